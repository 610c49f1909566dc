"""The commands, the state and the events of an exercise's controller."""

from typing import Generic, TypeVar

from msgspec import Struct

from game.app.game.commands import Hint, MoveRequest, Retry, Shown
from game.app.game.state import Advance, Jump, NewGame
from game.app.interface import Notice, Tool
from game.career.exercises import Feedback
from game.rules import Cell, Move, Side

Panel = TypeVar("Panel")


class Reveal(Struct, tag="reveal"):
    """Show a correct move."""


class Step(Struct, tag="step"):
    """Go to the next exercise, or with -1 to the previous one."""

    offset: int = 1


class Stop(Struct, tag="stop"):
    """End a rush early."""


class Judged(Struct, tag="judged"):
    """An event: the state has feedback on the last try."""


class ExerciseState(Struct, Generic[Panel], kw_only=True):
    """An exercise, as the solver sees it."""

    title: str
    instruction: str
    fen: str
    """The position on the board."""
    side: Side
    """The solver's."""
    steps: int
    """How many correct moves solve the exercise."""
    steps_done: int
    may_move: bool
    judging: bool
    """Whether the engine is looking at a try."""
    feedback: Feedback | None
    hint_cell: Cell | None
    hint_move: Move | None
    tools: list[Tool]
    """The main one comes first."""
    panel: Panel
    """What the source adds: a series' progress, the puzzle rating, or a rush's clock."""


Command = MoveRequest | Shown | Retry | Hint | Reveal | Step | Stop
Event = NewGame | Advance | Jump | Judged | Notice
