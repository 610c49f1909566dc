"""What a study's controller gives its view: a state to draw, and events to play once."""

from msgspec import Struct

from game.app.interface import Tool
from game.app.review.state import Event as ReviewEvent
from game.app.review.state import ReviewState
from game.app.study.commands import Detail, Tab
from game.records.commands import Drawing
from game.rules import Move
from game.study.explorer import Continuation


class AnalysisState(Struct):
    """The engine's best lines from the position on the board."""

    lines: list[tuple[str, tuple[Move, ...]]]
    """Each line's outlook and moves, the best first."""
    labels: tuple[str, ...]
    """The depth, and the side that the outlooks are for. Without lines, why there are none."""


class ExplorerState(Struct):
    """What the library holds for the position on the board, in the tab that is open."""

    mine: bool
    player: str
    moves: list[Continuation] = []
    games: list[tuple[str, str, str]] = []
    """Each game's title, result and date."""
    message: str = ""
    """Why there are no rows."""


class StudyState(Struct):
    """The review's state, and what a study adds to it."""

    review: ReviewState
    revision: int
    """Goes up at each edit."""
    title: str
    subtitle: str
    result: str
    saved: str
    problem: str
    """Why the last edit is not on disk."""
    leaving_loses_edits: bool
    may_move: bool
    """False once the game is over on the board."""
    chances: float | None
    analysis: AnalysisState | None
    tab: Tab
    explorer: ExplorerState
    comment: str
    marks: list[str]
    drawings: list[Drawing]
    details: dict[Detail, str]
    result_is_fixed: bool
    """Whether the final position decides the result."""
    tools: list[Tool]


class SaveFailed(Struct, tag="save-failed"):
    """An event: `SaveAs` could not write its file."""

    text: str


Event = ReviewEvent | SaveFailed
