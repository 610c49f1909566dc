"""What a game supplies to name its kinds of mistake, and what it is given to find them."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic, NamedTuple, Self, TypeVar

from game.engine.score import Score
from game.engine.ugi.query import Answer
from game.rules import Cell, Move, Position, Side

P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Person:
    """A side in a sentence, which lets one message serve for "you" and for a name.

    `{mover:You are|@ is}` gives the first form to "you", and the second, with the name in place
    of `@`, to anyone else. A translation picks its own words for both forms.
    """

    name: str | None
    """None for "you"."""

    def __format__(self, forms: str) -> str:
        you, named = forms.split("|")
        return you if self.name is None else named.replace("@", self.name)


@dataclass(frozen=True)
class Line(Generic[P]):
    """A move and the best play after it, until the position is quiet."""

    moves: tuple[Move, ...]
    positions: tuple[P, ...]
    """The position before each move, then the last one."""
    score: Score
    """For the side that makes the first move."""

    @classmethod
    def of(cls, start: P, answer: Answer) -> Self:
        """Play out the line of a search."""
        positions = accumulate(answer.line, lambda at, move: at.play(move), initial=start)
        return cls(answer.line, tuple(positions), answer.score)

    @property
    def start(self) -> P:
        """The position before the first move."""
        return self.positions[0]

    @property
    def after(self) -> P:
        """The position just after the first move."""
        return self.positions[1]

    @property
    def end(self) -> P:
        """The position after the last move."""
        return self.positions[-1]

    @property
    def wins(self) -> bool:
        """Whether the first move is proved to win."""
        return self.score.proved and self.score.value > 0

    @property
    def loses(self) -> bool:
        """Whether the first move is proved to lose. Only then may a text say "whatever you do"."""
        return self.score.proved and self.score.value < 0


@dataclass(frozen=True)
class Case(Generic[P]):
    """A line to find fault with, beside the other line from the same position."""

    line: Line[P]
    other: Line[P]
    people: dict[str, Person]
    """The fields `mover` and `opponent` of a message."""

    @property
    def side(self) -> Side:
        """Who makes the first move of both lines."""
        return self.line.start.side

    def say(self, message: str, **fields: object) -> str:
        """Fill in a translated message: `mover`, `opponent` and any other fields."""
        return message.format(**self.people, **fields)


class Finding(NamedTuple):
    """A motif as it shows in one line."""

    title: str
    text: str
    cells: tuple[Cell, ...]
    """The cells to shade, on the board just after the first move."""
    plies: int | None = None
    """How many moves after the first it takes to show, if not the whole line."""


class Motif(NamedTuple):
    """A kind of mistake."""

    name: str
    """Stable and in English, such as `dead-end`. Files and JSON hold it."""
    label: str
    """Its name in a list, translated: "Walking into a dead end"."""
    find: Callable[[Case[Any]], Finding | None]
    """Describes the motif if it holds in `Case.line`."""
