"""The commands, the state and the events of a story's controller."""

from typing import Literal

from msgspec import Struct

from game.app.game.commands import MoveRequest, Shown
from game.app.interface import Notice, Tool
from game.app.line_player import Moved
from game.app.review.commands import Resume, Suspend
from game.app.routes import Route
from game.rules import Cell, Move, Side

Tone = Literal["bad", "good", "plain"]
Phase = Literal["searching", "reading", "watching", "trying", "judging", "wrong", "answered"]


class ShowMoment(Struct, tag="show-moment"):
    """Go to a moment's explanation. They are counted from 0."""

    index: int


class Watch(Struct, tag="watch"):
    """Play the moment's line on the board, or the better line once that is known."""


class Try(Struct, tag="try"):
    """Go back to the position before the mistake, to find a better move."""


class ShowAnswer(Struct, tag="show-answer"):
    """Give up looking, and see the better move."""


class ShowStory(Route):
    """The key moments of the game on screen."""


class Rematch(Route):
    """A new game between the players of the game on screen, with the sides swapped."""


class OpenStudy(Route):
    """The game on screen in the study, at a ply."""

    ply: int
    review: bool = True
    """Whether the engine is on, and judges the moves."""


class Marker(Struct):
    """Where a moment lies in the game."""

    label: str
    share: float
    """From 0 at the start of the game to 1 at its end."""
    tone: Tone
    command: ShowMoment


class StoryState(Struct, kw_only=True):
    """One moment of a finished game, or the wait for the first."""

    title: str
    subtitle: str
    phase: Phase
    progress: float
    """The share of the search that is done, while `searching`."""
    markers: list[Marker]
    """One for each moment, in the order in which they are shown."""
    index: int
    tag: str
    tone: Tone
    headline: str
    text: str
    note: str
    """That the mistake is a habit, and that it is in the player's practice."""
    fen: str
    """The position on the board, which is the controller's `node`."""
    you: Side | None
    may_move: bool
    cells: tuple[Cell, ...]
    """The cells to shade, in the colour of the tone."""
    arrow: Move | None
    """The reply that punishes a mistake, to draw on the board."""
    tools: list[Tool]
    """At most one main tool, which comes first, then buttons (`bar`) and links (`menu`)."""


class Judged(Struct, tag="judged"):
    """An event: a try has been found right or wrong."""

    correct: bool


Command = ShowMoment | Watch | Try | ShowAnswer | MoveRequest | Shown | Resume | Suspend
Event = Moved | Judged | Notice
