"""What a review's controller gives its view: a state to draw, and events to play once."""

from msgspec import Struct

from game.app.interface import Confirmation, Notice, Tool
from game.app.line_player import Moved
from game.rules import Cell, Move
from game.study.judgement import Grade


class BadMove(Struct):
    """An inaccuracy, a mistake or a blunder of the main line."""

    ply: int
    grade: Grade
    label: str
    explanation: str
    better: tuple[Move, ...]
    annotated: bool
    """Whether the record's own comment already gives this verdict."""


class Verdict(Struct):
    """What the review says of the move on the board."""

    title: str
    text: str = ""
    grade: Grade | None = None
    better: Move | None = None
    """The move to draw beside the one played, when that is bad."""
    cells: tuple[Cell, ...] = ()
    """The cells to shade, which the reason for a bad move is about."""
    motif: str | None = None


class Summary(Struct):
    """The review of the whole game, as far as it has come."""

    accuracy: list[str]
    """For each side."""
    counts: list[dict[Grade, int]]
    chances: tuple[float, ...]
    """The first side's, at each ply judged."""
    bad_moves: dict[int, BadMove]
    """By ply."""
    done: bool
    status: str
    """The progress, or that the move on the board lost the game."""


class ReviewState(Struct):
    """The board's position, the words around it, and the review."""

    fen: str
    ply: int
    """Of the main line: where the board is, or where its variation starts."""
    plies: int
    in_variation: bool
    autoplay: bool
    heading: str
    caption: str
    ending: str
    clocks: list[float] | None
    chances: float | None
    summary: Summary | None
    """None until there is a review to show. The verdict then says why."""
    verdict: Verdict
    help_hidden: bool
    """Whether a view must hide advice, because it would help in a rated game."""
    retry: str
    """The label of the way to one player's mistakes as exercises, if there are any."""
    tools: list[Tool]


Event = Moved | Notice | Confirmation
