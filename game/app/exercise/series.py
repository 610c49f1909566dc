"""A fixed list of exercises: a lesson, or the mistakes of a review."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct

from game.app import routes
from game.app.exercise.source import ExerciseSource
from game.app.exercise.state import Step, Stop
from game.app.interface import Tool
from game.career.curriculum import lessons_of
from game.career.exercises import Exercise
from game.coach.lessons import motif_lessons
from game.i18n import _
from game.rules import parse_position

Kind = Literal["lessons", "mistakes", "practice"]


class SeriesPanel(Struct):
    """How far a series has come."""

    kind: Kind
    name: str
    index: int
    solved: list[bool]


class SeriesSource(ExerciseSource[SeriesPanel]):
    """Goes through exercises in order. `finish` is the main tool after the last."""

    knows_answers = False

    def __init__(
        self, kind: Kind, name: str, exercises: Sequence[Exercise], finish: Tool | None = None
    ) -> None:
        self._kind, self._name, self._exercises = kind, name, exercises
        self._finish = finish or Tool("finish", _("Finish"), routes.GoBack(), "main")
        self._index, self._solved = 0, [False] * len(exercises)
        self.exercise = exercises[0]

    @classmethod
    def lessons(cls, route: routes.Lessons) -> Self:
        """Return a game's lessons, which lead to its first opponent."""
        play = Tool("play", _("Play your first opponent"), routes.LadderGame(route.fen, 1), "main")
        return cls("lessons", _("How to play"), lessons_of(parse_position(route.fen).game), play)

    @classmethod
    def motif_lesson(cls, route: routes.MotifLesson) -> Self | None:
        """Return the lesson of a name, if there is one."""
        lesson = motif_lessons(route.game).get(route.name)
        return cls("lessons", _("Lesson"), lesson.exercises) if lesson else None

    @classmethod
    def mistakes(cls, exercises: Sequence[Exercise]) -> Self:
        """Return a review's mistakes, which lead back to the review."""
        return cls("mistakes", _("Your mistakes"), exercises)

    def count_success(self) -> None:
        self._solved[self._index] = True

    def do(self, command: Step | Stop) -> None:
        assert isinstance(command, Step)
        self._index += command.offset
        self.exercise = self._exercises[self._index]

    def tools(self, *, solved: bool) -> list[Tool]:
        last = self._index + 1 == len(self._exercises)
        onward = self._finish if last else Tool("continue", _("Continue"), Step(), "main")
        return [
            *([onward] if solved else []),
            Tool("previous", _("Previous"), Step(-1) if self._index else None),
            Tool("next", _("Next"), onward.command),
            self.analysis_tool(),
        ]

    def panel(self) -> SeriesPanel:
        return SeriesPanel(self._kind, self._name, self._index, [*self._solved])
