"""What a player can ask of a review."""

from typing import Literal

from msgspec import Struct

from game.app.game.commands import Covered, LookRequest, Shown

Direction = Literal["start", "previous", "next", "end", "main-line"]


class Step(Struct, tag="step"):
    """Move along the current line, or back to the main line."""

    to: Direction


class ToggleAutoplay(Struct, tag="toggle-autoplay"):
    """Start or pause stepping forward automatically."""


class StartReview(Struct, tag="start-review"):
    """Judge the moves that are not judged yet, or all of them `afresh`."""

    afresh: bool = False


class StopReview(Struct, tag="stop-review"):
    """Stop judging, and keep what has been found."""


class ShowLine(Struct, tag="show-line"):
    """At a bad move, play the better line or the one that punishes it. Neither is saved."""

    line: Literal["better", "refutation"]


class AskForHelp(Struct, tag="ask-for-help"):
    """Show what is hidden because it would help in a rated game. This asks first."""


class AcceptHelp(Struct, tag="accept-help"):
    """Answer yes to the last `Confirmation`, which carries out the command that raised it."""


class Resume(Struct, tag="resume"):
    """From a view: it is showing, perhaps after another screen has used the engine."""


class Suspend(Struct, tag="suspend"):
    """From a view: it is about to be hidden, so everything must be saved."""


Command = (Step | LookRequest | ToggleAutoplay | StartReview | StopReview | ShowLine) | (
    AskForHelp | AcceptHelp | Shown | Covered | Resume | Suspend
)
