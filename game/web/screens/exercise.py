"""Lessons, puzzles, the rush and practice, and the lists that lead to them."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from game import words
from game.app import routes
from game.app.exercise.controller import ExerciseController
from game.app.exercise.lessons import LessonList
from game.app.exercise.overview import PuzzleOverview
from game.app.exercise.puzzles import PuzzleSource
from game.app.exercise.rush import MAX_MISSES, SECONDS, RushSource
from game.app.exercise.series import SeriesSource
from game.app.exercise.source import ExerciseSource
from game.app.exercise.state import Command, Step
from game.app.interface import Tool
from game.career.puzzles.themes import wording
from game.career.rating import spell_change
from game.i18n import _
from game.records import Node
from game.web import links
from game.web.routes import LessonStep
from game.web.screens.base import Screen, Services, Share, State, marks, offered

_PAUSE = 0.35
"""The seconds between a try's animation and the reply."""


class ShareDaily(Struct, tag="share-daily"):
    """A command: tell someone that today's puzzle is solved."""


class ExerciseScreen(Screen):
    """A series of exercises, such as today's practice."""

    name, commands = "series", Command | ShareDaily
    replaced_by = ("game", "puzzle", "rush", "series")

    def __init__(self, services: Services, route: routes.Route, source: ExerciseSource[Any]):
        super().__init__(services, route)
        self._controller = ExerciseController(source, services.queue, _PAUSE)

    @property
    def node(self) -> Node:
        return self._controller.node

    def handle(self, command: Any) -> None:
        self._controller.handle(command)

    def tick(self, now: float) -> None:
        self._controller.tick(now)
        self.events += self._controller.take_events()

    def state(self) -> dict[str, Any]:
        state = self._controller.state()
        shaded = state.hint_cell, *(state.feedback.cells if state.feedback else ())
        return asdict(state) | {
            "you": state.side,
            "feedback": state.feedback
            and {**state.feedback._asdict(), "solved": state.feedback.solved},
            "tone": "bad" if state.feedback and not state.feedback.correct else "good",
            "tools": offered(state.tools),
            **marks(self.node, filter(None, shaded), state.hint_move),
        }


class LessonScreen(ExerciseScreen):
    """A lesson. A reload keeps the exercise that is on the board."""

    def __init__(self, services: Services, route: LessonStep, source: SeriesSource) -> None:
        self._source, self._lesson = source, route.lesson
        if 0 < route.index < len(source.panel().solved):
            source.do(Step(route.index))
        super().__init__(services, route, source)

    def tick(self, now: float) -> None:
        super().tick(now)
        self.route = LessonStep(self._lesson, self._source.panel().index)


class RushScreen(ExerciseScreen):
    """Puzzles against the clock."""

    name = "rush"

    def __init__(self, services: Services, route: routes.Rush) -> None:
        super().__init__(services, route, RushSource(services.profile, route.game))

    def state(self) -> dict[str, Any]:
        return super().state() | {"max_misses": MAX_MISSES, "duration": SECONDS}


class PuzzleScreen(ExerciseScreen):
    """Puzzles without a clock. A reload keeps the one that is on the board."""

    name = "puzzle"

    def __init__(self, services: Services, route: routes.Puzzles) -> None:
        self._source, self._opened = PuzzleSource(services.profile, route), route
        super().__init__(services, route, self._source)

    def handle(self, command: Any) -> None:
        attempt, streak = self._source.attempt, self._source.panel().streak
        if not isinstance(command, ShareDaily):
            super().handle(command)
        elif attempt.day and streak:
            game = self._opened.game
            text = _("I solved the daily {game} puzzle of {day}: {streak}.").format(
                game=words.of(game).name(), day=attempt.day, streak=streak.text
            )
            self.events.append(Share(_("Daily puzzle"), links.daily_fragment(game), text))

    def tick(self, now: float) -> None:
        super().tick(now)
        attempt, opened = self._source.attempt, self._opened
        self.route = routes.Puzzles(
            opened.game, opened.theme, attempt.puzzle.fen, bool(attempt.day)
        )

    def state(self) -> dict[str, Any]:
        state = super().state()
        state["change"] = spell_change(change) if (change := state["panel"].change) else ""
        if state["panel"].celebrating:
            state["tools"] = [state["tools"][0], Tool("share", _("Share"), ShareDaily())]
        return state


class PuzzleListScreen(Screen):
    """The choice among a game's puzzles."""

    name = "puzzles"

    def __init__(self, services: Services, route: routes.PuzzleOverview) -> None:
        super().__init__(services, route)
        self._overview = PuzzleOverview.of(self.profile, route.game)

    def state(self) -> State:
        overview, game = self._overview, self._overview.game
        themes = [
            (Tool("theme", wording(theme).name, routes.Puzzles(game, theme)), count.text())
            for theme, count in overview.themes.items()
        ]
        return asdict(overview) | {
            "solved": overview.solved.text(),
            "next_puzzle": Tool("play", _("Solve"), overview.next_puzzle, "main"),
            "daily": Tool("daily", _("Daily puzzle"), routes.Puzzles(game, daily=True)),
            "rush": Tool("rush", _("Rush"), routes.Rush(game)),
            "themes": themes,
        }


class LessonListScreen(Screen):
    """The choice among a game's lessons, under what there is to practise."""

    name = "lessons"

    def __init__(self, services: Services, game: str) -> None:
        super().__init__(services, routes.LessonList(game))
        self._list = LessonList.of(self.profile, game)

    def state(self) -> State:
        return asdict(self._list)
