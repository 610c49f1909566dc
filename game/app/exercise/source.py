"""Where exercises come from, and what their results count for."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic

from game.app import routes
from game.app.exercise.state import Panel, Step, Stop
from game.app.interface import Tool
from game.career.exercises import Exercise
from game.i18n import _


class ExerciseSource(ABC, Generic[Panel]):
    """The exercises behind an `ExerciseController`."""

    exercise: Exercise
    """The controller starts afresh when another takes its place."""
    hints_first: ClassVar[bool] = False
    """Whether a hint marks a cell before a whole move can be shown."""
    knows_answers: ClassVar[bool] = True
    """Whether a try that needs the engine is sure to be wrong, and so fails at once."""

    @property
    def running(self) -> bool:
        """Whether moves can be made."""
        return True

    def tick(self, now: float, still_for: float) -> None:
        """Take the time, and the seconds since the board's last animation ended."""

    def count_failure(self, *, revealed: bool = False) -> None:
        """Count a hint, a revealed move, or a wrong try."""

    @abstractmethod
    def count_success(self) -> None:
        """Count the exercise as solved."""

    @abstractmethod
    def do(self, command: Step | Stop) -> None:
        """Carry out the command of one of the source's tools."""

    @abstractmethod
    def tools(self, *, solved: bool) -> list[Tool]:
        """List the source's tools. A main one comes first, and replaces the hint."""

    @abstractmethod
    def panel(self) -> Panel:
        """Return the source's part of the state."""

    def analysis_tool(self, *, enabled: bool = True) -> Tool:
        """Return the tool that opens the exercise's position in the study."""
        route = routes.Analysis(self.exercise.start.position.fen())
        return Tool("analyse", _("Analyse"), route if enabled else None)
