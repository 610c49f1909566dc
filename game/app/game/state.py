"""What a game's controller gives its view: a state to draw, and events to play once."""

import math
from typing import Literal

from msgspec import Struct

from game.app.interface import Confirmation, Notice, Question, Tool
from game.career.opponents.character import Mood
from game.coach.hints import HintStep
from game.rules import Side


class PlayerCard(Struct):
    """What is shown of a player, beyond how the board stands."""

    name: str
    seconds: float | None = None
    """On the clock."""
    running: bool = False
    note: str = ""
    """That the player is away, or what an engine thinks."""
    rating: int | None = None
    """A person's. A computer's is in the record."""
    mood: Mood = Mood.CALM
    remark: str | None = None
    """What a character says. None for a player who never speaks."""
    motto: str = ""
    """What a character shows between remarks."""


class Countdown(Struct):
    """A wait, in words that a view can keep up to date without asking again."""

    seconds: float
    text: str
    """It has the field `{time}`."""
    expired: str

    def __str__(self) -> str:
        time = "{}:{:02}".format(*divmod(math.ceil(self.seconds), 60))
        return self.text.replace("{time}", time) if self.seconds else self.expired


class Status(Struct):
    """What a source has to say over the board. The controller fills in what is empty."""

    heading: str = ""
    prompt: str = ""
    """On a person's turn, a longer heading with a field `{prompt}` for the board's next step."""
    caption: str = ""
    countdown: Countdown | None = None
    """It takes the caption's place."""
    hint: HintStep | None = None
    thinking: bool = False
    """Whether an engine is at work."""
    rating_summary: str = ""
    """Whether the game is rated, and for how many points."""
    may_gain: bool = False
    question: Question | None = None
    """One that leaves the game going. One that stops it is an event."""


class GameState(Status, kw_only=True):
    """A game, as one person sees it."""

    title: str
    ply: int
    """Of the position on the board."""
    plies: int
    """How many have been shown. It is more than `ply` while looking back."""
    you: Side | None
    """The side of a person who plays only one."""
    active: Side | None
    """The side whose turn it looks like."""
    may_move: bool
    over: bool
    cards: tuple[PlayerCard, PlayerCard]
    remark_age: float
    """The seconds since a character last reacted."""
    tools: list[Tool]
    leaving: Confirmation | None
    """What to ask before leaving."""


class NewGame(Struct, tag="new-game"):
    """Another game has taken this one's place."""


class Advance(Struct, tag="advance"):
    """Animate the move of a ply, from the position before it, and then send `Shown`."""

    ply: int


class Jump(Struct, tag="jump"):
    """Show the position at a ply at once."""

    ply: int


class Finale(Struct, tag="finale"):
    """Mark the end of the game on the board, and then send `Shown`."""

    result: Literal["win", "loss", "draw"]
    """From the side of the people who are playing. For a watcher, any win is one."""


class Finished(Struct, tag="finished"):
    """The finale has been seen."""


Event = NewGame | Advance | Jump | Finale | Finished | Notice | Question
