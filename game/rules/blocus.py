"""Blocus: step to an adjacent cell, then condemn any free one. Whoever cannot step loses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import ClassVar, Self

from game.i18n import _
from game.rules.cell import STRIDE, Cell, cells_in, cells_of
from game.rules.errors import IllegalMoveError, PositionError, Refusal
from game.rules.options import Option
from game.rules.outcome import Ending, Outcome, Side
from game.rules.picture import Picture, square_board
from game.rules.position import Effects, Game, Move, MoveTable, Position, Slide
from game.rules.rows import Rows, read_rows, spell_rows, write_rows
from game.rules.symmetry import Symmetries, Symmetry, mapped

SIZES = range(3, 10)
SIDE_LETTERS = ("x", "o")


def grow(cells: int) -> int:
    """Return a bitboard with its eight-way neighbours, some of them off the board."""
    cells |= cells << 1 | cells >> 1
    return cells | cells << STRIDE | cells >> STRIDE


@cache
def rows(size: int) -> Rows:
    """Return a board's cells, row by row from the top."""
    return [[Cell(column, row) for column in range(size)] for row in reversed(range(size))]


@cache
def _board(size: int) -> int:
    """Return the bitboard of a whole board."""
    return sum(cell.bit for row in rows(size) for cell in row)


@cache
def _symmetries(size: int) -> Symmetries:
    """Return the eight symmetries of a square board."""
    return Symmetries(
        f"blocus {size}",
        cells_of(_board(size)),
        lambda cell: Cell(cell.digit, size - 1 - cell.letter),
    )


@cache
def _move_table(size: int) -> MoveTable:
    """List the moves by their step, then their condemned cell. A placement repeats its cell."""
    cells = list(cells_of(_board(size)))
    return MoveTable(f"{a}" if a == b else f"{a}/{b}" for a in cells for b in cells)


@lru_cache(maxsize=8192)
def _split(move: Move) -> tuple[Cell, Cell | None]:
    """Return where a move puts the pawn, and the cell that it condemns if any."""
    if not re.fullmatch(r"[a-z][1-9]\d?(/[a-z][1-9]\d?)?", move, re.ASCII):
        raise IllegalMoveError(Refusal.MALFORMED)
    step, *condemned = cells_in(move)
    return step, condemned[0] if condemned else None


@dataclass(frozen=True, slots=True)
class BlocusPosition(Position):
    """A Blocus board. Letters are columns, and digits are rows from the bottom."""

    game: ClassVar[str] = "blocus"

    size: int
    tiles: int
    """Bitboard of the cells that are not condemned, those under the pawns included."""
    pawns: tuple[int, int] = (0, 0)
    """Bitboard of each side's pawn, empty until it is placed."""
    side: Side = Side.FIRST

    @classmethod
    def from_fen(cls, text: str) -> Self:
        """Read a position string such as `5/1*3/2x2/3o1/5 o`."""
        board, *rest = text.lower().split() or [""]
        if len(rest) != 1 or rest[0] not in SIDE_LETTERS:
            raise PositionError(_("a Blocus position is its rows, then x or o"))
        size = board.count("/") + 1
        if size not in SIZES:
            raise PositionError(_("the size must be 3 to 9, not {size}").format(size=size))
        first, second, condemned = read_rows(board, rows(size), "xo*")
        side = Side(SIDE_LETTERS.index(rest[0]))
        if first.bit_count() > 1 or second.bit_count() > 1:
            raise PositionError(_("each side has one pawn at most"))
        if second and not first:
            raise PositionError(_("the first pawn (x) is placed before the second (o)"))
        if not second and side != (Side.SECOND if first else Side.FIRST):
            raise PositionError(_("the other side has yet to place its pawn, and is to move"))
        return cls(size, _board(size) & ~condemned, (first, second), side)

    @property
    def free(self) -> int:
        """Bitboard of the cells that are neither condemned nor occupied."""
        return self.tiles & ~self.pawns[0] & ~self.pawns[1]

    @property
    def placing(self) -> bool:
        """Whether the side to move has yet to place its pawn."""
        return not self.pawns[self.side]

    def pawn(self, side: Side) -> Cell | None:
        """Return the cell under a side's pawn."""
        return next(cells_of(self.pawns[side]), None)

    def exits(self, side: Side) -> int:
        """Return the bitboard of the cells that a side's pawn can step to, or be placed on."""
        return grow(self.pawns[side]) & self.free if self.pawns[side] else self.free

    def fen(self) -> str:
        return f"{write_rows(self.rows, self.symbols)} {SIDE_LETTERS[self.side]}"

    def diagram(self, *, turned: bool = False) -> str:
        way = -1 if turned else 1
        lines = [
            f"{row[0].digit + 1}  {' '.join(spell_rows([row[::way]], self.symbols))}"
            for row in self.rows[::way]
        ]
        return "\n".join([*lines, "   " + " ".join("abcdefghi"[: self.size][::way])])

    def picture(self) -> Picture:
        return square_board(self.size, self.tiles, self.pawns)

    @property
    def rows(self) -> Rows:
        return rows(self.size)

    @property
    def symbols(self) -> Mapping[str, int]:
        return {"x": self.pawns[0], "o": self.pawns[1], "*": _board(self.size) & ~self.tiles}

    def standing(self, side: Side) -> int | None:
        return self.exits(side).bit_count() if self.pawns[side] else None

    def outcome(self) -> Outcome | None:
        return None if self.exits(self.side) else Outcome(self.side.other, Ending.NO_MOVE)

    def legal_moves(self) -> list[Move]:
        return list(self.moves_condemning(self.tiles))

    @property
    def move_table(self) -> MoveTable:
        return _move_table(self.size)

    def moves_condemning(self, targets: int) -> Iterator[Move]:
        """Yield the legal moves that condemn among `targets`, or anywhere if none is free."""
        for step in cells_of(self.exits(self.side)):
            if self.placing:
                yield str(step)
                continue
            free = self.tiles & ~step.bit & ~self.pawns[self.side.other]
            yield from (f"{step}/{cell}" for cell in cells_of(free & targets or free))

    def check_step(self, step: Cell) -> None:
        """Refuse a cell that the side to move cannot step to, or be placed on."""
        exits = self.exits(self.side)
        if not exits & step.bit:
            if not exits:
                raise IllegalMoveError(Refusal.GAME_OVER)
            self._check_free(step, self.pawns[0] | self.pawns[1])
            raise IllegalMoveError(Refusal.NOT_ADJACENT)

    def play(self, move: Move) -> Self:
        step, condemned = self._checked(move)
        tiles = self.tiles & ~condemned.bit if condemned else self.tiles
        pawns = (self.pawns[0], step.bit) if self.side else (step.bit, self.pawns[1])
        return type(self)(self.size, tiles, pawns, self.side.other)

    def effects(self, move: Move) -> Effects:
        step, condemned = self._checked(move)
        return Effects((Slide(self.side, self.pawn(self.side), step),), condemned)

    def read_move(self, cells: Sequence[Cell], notation: str | None = None) -> Move:
        return "/".join(map(str, cells))

    def move_length(self, cells: Sequence[Cell]) -> int:
        return 1 if self.placing else 2

    @property
    def symmetries(self) -> Symmetries:
        return _symmetries(self.size)

    def image(self, symmetry: Symmetry) -> Self:
        first, second, tiles = (mapped(cells, symmetry) for cells in (*self.pawns, self.tiles))
        return replace(self, tiles=tiles, pawns=(first, second))

    def key(self, *, colours: bool = True) -> int:
        layers = self.pawns[self.side], self.pawns[not self.side], self.tiles
        return _symmetries(self.size).key(layers, (colours and self.side,))

    def _checked(self, move: Move) -> tuple[Cell, Cell | None]:
        """Split a move into its halves, refusing it if either is illegal."""
        step, condemned = _split(move)
        self.check_step(step)
        if self.placing != (condemned is None):
            raise IllegalMoveError(Refusal.PLACE_FIRST if condemned else Refusal.MUST_CONDEMN)
        if condemned:
            self._check_free(condemned, step.bit | self.pawns[self.side.other])
        return step, condemned

    def _check_free(self, cell: Cell, occupied: int) -> None:
        """Refuse a cell that is missing or has a pawn on it."""
        if not self.tiles & cell.bit:
            on_board = _board(self.size) & cell.bit
            raise IllegalMoveError(Refusal.CONDEMNED if on_board else Refusal.OFF_BOARD)
        if occupied & cell.bit:
            raise IllegalMoveError(Refusal.OCCUPIED)


def _size_named(text: str) -> str:
    """Reduce `7x7`, `7 × 7` or `07` to `7`."""
    pattern = r"0?([0-9])(?:[.,]0+)?(?:\s*(?:[x×*]|by|par)\s*0?\1)?"
    return found[1] if (found := re.fullmatch(pattern, text.strip().lower())) else text


SIZE = Option("size", tuple(map(str, SIZES)), "7", _size_named)

BLOCUS = Game(
    name=BlocusPosition.game,
    option=SIZE.name,
    starts={str(size): BlocusPosition(size, _board(size)) for size in SIZES},
    default_variant=SIZE.default,
    tournament_variant="7",
    side_letters=SIDE_LETTERS,
    parse=BlocusPosition.from_fen,
    notations=("blocus",),
    has_draws=False,
    options=(SIZE,),
)
