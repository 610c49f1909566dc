"""An Abalone position and its moves."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from game.i18n import _
from game.rules.abalone import notation as notations
from game.rules.abalone.geometry import (
    BOARD,
    RADIUS,
    ROWS,
    SYMMETRIES,
    shift,
)
from game.rules.abalone.moves import Shape, move_table, movers, moves_of, shape_of, shape_of_cells
from game.rules.cell import Cell, cells_of
from game.rules.errors import IllegalMoveError, PositionError, Refusal
from game.rules.outcome import Ending, Outcome, Side
from game.rules.picture import Picture, hexagonal_board
from game.rules.position import Effects, Move, MoveTable, Position, Slide
from game.rules.rows import Rows, read_rows, spell_rows, write_rows
from game.rules.symmetry import Symmetries, Symmetry, mapped

MARBLES = 14
EJECTIONS_TO_WIN = 6
SIDE_LETTERS = ("b", "w")

_BLACK, _WHITE = Side
_FRESH = [[side, "0", "1"] for side in SIDE_LETTERS]
_FEN = re.compile(r"(\S+) ([0-6]) ([0-6]) ([bwBW])(?: ([0-9]{1,6})(?: ([0-9]{1,6}))?)?")


def doubt_about(fen: str) -> str | None:
    """Return a warning if a position string's counters look like counts of lost marbles."""
    rows, *fields = fen.split() or [""]
    missing = sorted(str(MARBLES - rows.count(symbol)) for symbol in "Ss")
    if fields[:2] != ["0", "0"] or fields[2:] in _FRESH or missing == ["0", "0"]:
        return None
    if sorted(fields[3:]) != missing:
        return None
    return _(
        "marbles are missing, but the scores are 0 0. The last two fields, which some programs use"
        " for lost marbles, are counters here: write what each side has won before b or w"
    )


@dataclass(frozen=True, slots=True)
class AbalonePosition(Position):
    """An Abalone board. Black is the first side."""

    game: ClassVar[str] = "abalone"

    marbles: tuple[int, int]
    """Bitboard of each side's marbles."""
    score: tuple[int, int] = (0, 0)
    """How many enemy marbles each side has ejected."""
    side: Side = Side.FIRST
    plies_since_ejection: int = field(default=0, compare=False)
    move_number: int = field(default=1, compare=False)

    @classmethod
    def from_fen(cls, text: str) -> Self:
        """Read PlayStrategy's FEN, whose two counters are optional."""
        fields = _FEN.fullmatch(" ".join(text.split()))
        if not fields:
            raise PositionError(
                _(
                    "an Abalone position is its rows, two scores from 0 to 6, b or w,"
                    " and two optional counters"
                )
            )
        black, white = read_rows(fields[1], ROWS, "Ss")
        score = int(fields[2]), int(fields[3])
        if max(black.bit_count(), white.bit_count()) > MARBLES:
            raise PositionError(_("each side has {count} marbles at most").format(count=MARBLES))
        if min(score) == EJECTIONS_TO_WIN:
            raise PositionError(_("both sides cannot have won"))
        if fields[4].isupper() and (doubt := doubt_about(text)):
            raise PositionError(doubt)
        side = Side(SIDE_LETTERS.index(fields[4].lower()))
        return cls((black, white), score, side, int(fields[5] or 0), max(1, int(fields[6] or 1)))

    @property
    def quiet_plies(self) -> int:
        return self.plies_since_ejection

    @property
    def first_move_number(self) -> int:
        return self.move_number

    @property
    def goal(self) -> int:
        """How many ejections win: six, less any head start that both scores include."""
        black = self.score[0] - MARBLES + self.marbles[1].bit_count()
        white = self.score[1] - MARBLES + self.marbles[0].bit_count()
        return EJECTIONS_TO_WIN - (black if black == white and 0 < black < EJECTIONS_TO_WIN else 0)

    def won(self, side: Side) -> int:
        """Return how many marbles a side has won towards the goal."""
        return self.score[side] - EJECTIONS_TO_WIN + self.goal

    def owner(self, cell: Cell) -> Side | None:
        """Say whose marble is on a cell."""
        return next((side for side in Side if self.marbles[side] & cell.bit), None)

    def fen(self) -> str:
        board = write_rows(ROWS, dict(zip("Ss", self.marbles, strict=True)))
        fields = (*self.score, SIDE_LETTERS[self.side], self.quiet_plies, self.move_number)
        return " ".join(map(str, (board, *fields)))

    def diagram(self, *, turned: bool = False) -> str:
        way = -1 if turned else 1
        lines = []
        for index, row in enumerate(row[::way] for row in ROWS[::way]):
            # Below the middle, each row ends with the diagonal that has just left the board.
            diagonal = f" {row[-1].digit + 1 + way}" if index > RADIUS else ""
            marbles = " ".join(spell_rows([row], self.symbols))
            lines.append(f"{' ' * abs(index - RADIUS)}{str(row[0])[0]} {marbles}{diagonal}")
        return "\n".join([*lines, "       " + " ".join("123456789"[::way][: RADIUS + 1])])

    def picture(self) -> Picture:
        return hexagonal_board(ROWS, self.marbles, (self.won(_BLACK), self.won(_WHITE)), self.goal)

    @property
    def rows(self) -> Rows:
        return ROWS

    @property
    def symbols(self) -> Mapping[str, int]:
        return dict(zip(SIDE_LETTERS, self.marbles, strict=True))

    def standing(self, side: Side) -> int:
        return self.score[side]

    def outcome(self) -> Outcome | None:
        if EJECTIONS_TO_WIN in self.score:
            return Outcome(Side(self.score.index(EJECTIONS_TO_WIN)), Ending.SIX_EJECTED)
        can_move = any(moves_of(*self._own_and_foes()))
        return None if can_move else Outcome(self.side.other, Ending.NO_MOVE)

    def legal_moves(self) -> list[Move]:
        return [] if EJECTIONS_TO_WIN in self.score else list(moves_of(*self._own_and_foes()))

    @property
    def move_table(self) -> MoveTable:
        return move_table()

    def play(self, move: Move) -> Self:
        shape, (own, foes) = self._shape(move), self._own_and_foes()
        pushers, pushed = movers(shape, own, foes)
        offset, side, score = shape.bits[2], self.side, self.score
        own = own ^ pushers | shift(pushers, offset)
        quiet_plies = self.plies_since_ejection + 1
        if pushed:
            landed = shift(pushed, offset) & BOARD
            foes = foes ^ pushed | landed
            if landed.bit_count() < pushed.bit_count():
                score, quiet_plies = (score[0] + (not side), score[1] + side), 0
        if side:
            return type(self)((foes, own), score, _BLACK, quiet_plies, self.move_number + 1)
        return type(self)((own, foes), score, _WHITE, quiet_plies, self.move_number)

    def effects(self, move: Move) -> Effects:
        shape = self._shape(move)
        way, (pushers, pushed) = shape.way, movers(shape, *self._own_and_foes())
        return Effects(
            tuple(
                Slide(side, cell, cell.shifted(way), ejected=not cell.shifted(way).bit & BOARD)
                for side, marbles in ((self.side, pushers), (self.side.other, pushed))
                for cell in cells_of(marbles)
            )
        )

    def read_move(self, cells: Sequence[Cell], notation: str | None = None) -> Move:
        return notations.read(tuple(cells), *self._own_and_foes(), notation)

    def move_length(self, cells: Sequence[Cell]) -> int:
        # A broadside's third cell is empty, and the first cell of the reply cannot be.
        try:
            shape = shape_of_cells(tuple(cells[:3]))
        except IllegalMoveError:
            return 2
        return 3 if shape.broadside and self._allows(shape) else 2

    def write_move(self, move: Move, notation: str) -> str:
        if notation == notations.ABA_PRO:
            return move
        start, landing = notations.far_cells(shape_of(move), *self._own_and_foes(), notation)
        return f"{start}{landing}"

    @property
    def symmetries(self) -> Symmetries:
        return SYMMETRIES

    def image(self, symmetry: Symmetry) -> Self:
        black, white = (mapped(marbles, symmetry) for marbles in self.marbles)
        return replace(self, marbles=(black, white))

    def key(self, *, colours: bool = True) -> int:
        head_start = EJECTIONS_TO_WIN - self.goal
        black, white = self.score[0] - head_start, self.score[1] - head_start
        if colours or not self.side:
            return SYMMETRIES.key(self.marbles, (self.side, black, white))
        return SYMMETRIES.key(self.marbles[::-1], (Side.FIRST, white, black))

    def _own_and_foes(self) -> tuple[int, int]:
        """Return the marbles of the side to move, then the opponent's."""
        return self.marbles[::-1] if self.side else self.marbles

    def _allows(self, shape: Shape) -> bool:
        """Say whether nothing stands in the way of a move."""
        try:
            movers(shape, *self._own_and_foes())
        except IllegalMoveError:
            return False
        return True

    def _shape(self, move: Move) -> Shape:
        """Read a move, unless the game is over."""
        if EJECTIONS_TO_WIN in self.score:
            raise IllegalMoveError(Refusal.GAME_OVER)
        return shape_of(move)
