"""What a game must supply. Everything above the rules is written against this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import ClassVar, NamedTuple, Self

from game.rules.cell import Cell, cell_named
from game.rules.options import Option
from game.rules.outcome import OCCURRENCES_TO_DRAW, QUIET_PLIES_TO_DRAW, Ending, Outcome, Side
from game.rules.picture import Picture, svg
from game.rules.rows import EMPTY, Rows
from game.rules.symmetry import Symmetries, Symmetry

Move = str
"""Moves are strings in the game's own notation, with one canonical spelling each."""


class Slide(NamedTuple):
    """One piece's part in a move. A placement has no origin; an ejection ends off the board."""

    side: Side
    origin: Cell | None
    target: Cell
    ejected: bool = False


class Effects(NamedTuple):
    """What a move does to the board, for animations and previews."""

    slides: tuple[Slide, ...]
    condemned: Cell | None = None


class MoveTable:
    """Every move that is legal in some position of one board, and its number."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self.moves = tuple(moves)
        self.numbers = {move: number for number, move in enumerate(self.moves)}


class Position(ABC):
    """An immutable position. Two are equal when they would count as a repetition."""

    __slots__ = ()

    game: ClassVar[str]
    side: Side

    def __str__(self) -> str:
        return f"{self.diagram()}\n{self.fen()}"

    @property
    def quiet_plies(self) -> int:
        """Plies since the last one that can never be reversed."""
        return 0

    @property
    def first_move_number(self) -> int:
        """The number of the first move in a record that starts here."""
        return 1

    @abstractmethod
    def fen(self) -> str:
        """Return the position string."""

    @abstractmethod
    def diagram(self, *, turned: bool = False) -> str:
        """Return the board as lines of text with its coordinates, turned round if asked."""

    def svg(
        self, arrows: Iterable[str] = (), cells: Iterable[Cell | str] = (), *, turned: bool = False
    ) -> str:
        """Return a picture of the board. Raises `ValueError` for a cell that is not on it.

        An arrow is two cells, as in `"a1b2"`. Either kind of mark may start with its colour:
        `G` (the default), `R`, `Y` or `B`, as in `"Rc3"`.
        """
        return svg(self.picture(), self.fen(), arrows, cells, turned=turned)

    def _repr_svg_(self) -> str:
        """Let a notebook draw the board."""
        return self.svg()

    @abstractmethod
    def picture(self) -> Picture:
        """Return the shapes that show the board."""

    @property
    @abstractmethod
    def rows(self) -> Rows:
        """The board's cells, row by row from the top."""

    @property
    @abstractmethod
    def symbols(self) -> Mapping[str, int]:
        """The bitboard that each symbol of the diagram stands for."""

    def at(self, cell: Cell | str) -> str:
        """Return the diagram's symbol for a cell, or raise `ValueError` if it is off the board."""
        bit = cell_named(cell, self.rows).bit
        return next((symbol for symbol, cells in self.symbols.items() if cells & bit), EMPTY)

    @abstractmethod
    def standing(self, side: Side) -> int | None:
        """Return a side's simple measure of progress: its exits, or its marbles won."""

    @abstractmethod
    def outcome(self) -> Outcome | None:
        """Return the win that this position shows, if any. Draws need a history: see `judge`."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """Return every legal move. A won position has none."""

    @property
    @abstractmethod
    def move_table(self) -> MoveTable:
        """The moves of this board. Programs store their numbers, so the order is fixed."""

    @abstractmethod
    def play(self, move: Move) -> Self:
        """Return the position after a move, or raise `IllegalMoveError`."""

    @abstractmethod
    def effects(self, move: Move) -> Effects:
        """Say what a move would do, or raise `IllegalMoveError`."""

    @abstractmethod
    def read_move(self, cells: Sequence[Cell], notation: str | None = None) -> Move:
        """Return the move that cells spell, or raise `IllegalMoveError`.

        Without a notation, any of the game's notations will do. Only `play` proves it legal.
        """

    @abstractmethod
    def move_length(self, cells: Sequence[Cell]) -> int:
        """Say how many of some space-separated cells belong to the next move."""

    def write_move(self, move: Move, notation: str) -> str:
        """Spell a legal move in one of the game's notations."""
        return move

    @property
    @abstractmethod
    def symmetries(self) -> Symmetries:
        """The rotations and reflections of the board."""

    @abstractmethod
    def image(self, symmetry: Symmetry) -> Self:
        """Return the position rotated or reflected by a symmetry. This is called its image."""

    @abstractmethod
    def key(self, *, colours: bool = True) -> int:
        """Return a signed 64-bit number that is the same for all images, on every machine.

        It tells apart the side to move and what each side has won, but not goals or counters.
        Without `colours`, a position is also the same with the sides exchanged.
        """


def judge(history: Sequence[Position]) -> Outcome | None:
    """Return how a game stands at the last of its positions: won, drawn, or None to play on."""
    position = history[-1]
    if outcome := position.outcome():
        return outcome
    if position.quiet_plies >= QUIET_PLIES_TO_DRAW:
        return Outcome(None, Ending.NO_PROGRESS)
    if history[-1 - position.quiet_plies :].count(position) >= OCCURRENCES_TO_DRAW:
        return Outcome(None, Ending.REPETITION)
    return None


@dataclass(frozen=True)
class Game:
    """A game's entry in the table of games."""

    name: str
    option: str
    """The name of the option that chooses its variant."""
    starts: Mapping[str, Position]
    """The start position of each variant."""
    default_variant: str
    tournament_variant: str
    side_letters: tuple[str, str]
    parse: Callable[[str], Position]
    notations: tuple[str, ...]
    """The notations that it writes, its own first."""
    has_draws: bool
    options: tuple[Option, ...] = ()
    """What can be chosen before it starts, the variant first."""
    adjust: Callable[[Position, Mapping[str, str]], Position] = lambda start, _chosen: start
    """Applies the other options to a variant's start."""

    def start(self, /, **choices: str | int) -> Position:
        """Return the start position for some options, or raise `ValueError`."""
        chosen = {}
        for option in self.options:
            given = str(choices.pop(option.name, option.default))
            if (choice := option.read(given)) is None:
                raise ValueError(f"{option.name} takes {option.summary}, not {given!r}")
            chosen[option.name] = choice
        if choices:
            raise ValueError(f"{self.name} has no option {', '.join(choices)}")
        return self.adjust(self.starts[chosen[self.option]], chosen)

    def among(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """Pick this game's options from a mapping, using defaults for the missing ones."""
        return {option.name: chosen.get(option.name, option.default) for option in self.options}

    def choices_of(self, position: Position) -> Mapping[str, str] | None:
        """Return the options that give exactly this start position, if any do."""
        return self._choices.get(position.fen())

    def variant_of(self, position: Position) -> str | None:
        """Name the variant that starts from exactly this position."""
        return self._variants.get(position.fen())

    @cached_property
    def _variants(self) -> dict[str, str]:
        """The variants, by their start position's string, which includes its counters."""
        return {start.fen(): name for name, start in self.starts.items()}

    @cached_property
    def _choices(self) -> dict[str, dict[str, str]]:
        """Every combination of options, by its start position's string."""
        names = [option.name for option in self.options]
        values = product(*(option.choices for option in self.options))
        combinations = (dict(zip(names, chosen, strict=True)) for chosen in values)
        return {self.start(**chosen).fen(): chosen for chosen in combinations}
