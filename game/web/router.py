"""Makes the screen that a route names. It is the only module that knows them all."""

import re
from dataclasses import replace
from pathlib import Path

from game.app import routes as shared
from game.app.exercise.practice import PracticeSource
from game.app.exercise.series import SeriesSource
from game.app.result import ResultController
from game.app.story.controller import StoryController
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.engine.levels import FULL_STRENGTH
from game.i18n import _
from game.records import Node, Record, RecordError
from game.records.identity import ID_TAG, OUR_ID, game_id
from game.records.tree import UNFINISHED
from game.rules import parse_position
from game.session.seats import own_side, seats_of
from game.session.setup import Setup, SideChoice
from game.web import links, routes
from game.web.screens.base import Screen, Services
from game.web.screens.exercise import (
    ExerciseScreen,
    LessonListScreen,
    LessonScreen,
    PuzzleListScreen,
    PuzzleScreen,
    RushScreen,
)
from game.web.screens.game import GameScreen
from game.web.screens.game_list import GameListScreen
from game.web.screens.home import HomeScreen
from game.web.screens.problem import ProblemScreen
from game.web.screens.replay import ReplayScreen
from game.web.screens.result import ResultScreen, StoryScreen
from game.web.screens.settings import SettingsScreen

_ID = re.compile(rf'\[{ID_TAG} "({OUR_ID.pattern})"\]'.encode())


class Router:
    """Opens routes. One may come from an old entry of the history, and name a game that is gone."""

    def __init__(self, services: Services) -> None:
        self._services, self._profile = services, services.profile
        self._last_game: LocalGame | None = None
        """It knows the opponent's last remark, which its record does not."""

    def open(self, route: routes.AnyRoute) -> Screen:
        """Return a route's screen, or one that says why there is none."""
        try:
            return self._screen(route)
        except RecordError as error:
            return ProblemScreen(self._services, route, error.briefly())

    def _screen(self, route: routes.AnyRoute) -> Screen:
        """Return a route's screen, or raise `RecordError`."""
        services, games = self._services, self._profile.games
        match route:
            case routes.Home():
                services.queue.close()  # To free its memory.
                return HomeScreen(services)
            case routes.Settings():
                return SettingsScreen(services)
            case routes.GameList():
                return GameListScreen(services)
            case routes.Link(fragment):
                if game := links.daily_game(fragment):
                    return self._screen(shared.Puzzles(game, daily=True))
                return ReplayScreen(services, route, links.read_fragment(fragment))
            case shared.Replay(path):
                return ReplayScreen(services, route, self._load(games.games / Path(path).name))
            case shared.Continue(path):
                found = games.games / Path(path).name if path else games.last_unfinished_path()
                if not found:
                    raise RecordError(_("There is no game to continue"))
                return self._play(route, GameConfig.resumed(self._profile, found))
            case routes.SavedGame():
                return self._saved_game(route)
            case routes.SavedReplay(key):
                return ReplayScreen(services, route, self._find(key)[1])
            case routes.Story(key):
                return StoryScreen(services, route, self._story(key))
            case shared.PuzzleOverview():
                return PuzzleListScreen(services, route)
            case shared.Puzzles():
                return PuzzleScreen(services, route)
            case shared.Rush():
                return RushScreen(services, route)
            case shared.Practice(game) if practice := PracticeSource.open(self._profile, game):
                return ExerciseScreen(services, route, practice)
            case shared.Practice(game) | shared.LessonList(game):
                return LessonListScreen(services, game)
            case shared.Lessons() | shared.MotifLesson():
                return self._lesson(routes.LessonStep(route, 0))
            case routes.LessonStep():
                return self._lesson(route)
        return self._play(route, self._new_game(route))

    def _lesson(self, route: routes.LessonStep) -> Screen:
        """Open a lesson, or the list of lessons if this version has none of that name."""
        if isinstance(route.lesson, shared.Lessons):
            return LessonScreen(self._services, route, SeriesSource.lessons(route.lesson))
        if source := SeriesSource.motif_lesson(route.lesson):
            return LessonScreen(self._services, route, source)
        return LessonListScreen(self._services, route.lesson.game)

    def _new_game(self, route: routes.NewGameRoute) -> GameConfig:
        """Seat the players of a new game."""
        settings = self._profile.settings.value
        match route:
            case shared.LadderGame():
                return route.config(self._profile)
            case shared.NewGame(setup):
                return GameConfig.of(setup, settings)
            case routes.PlayFrom(fen, computer):
                start = parse_position(fen)
                setup = Setup(start.game, level=FULL_STRENGTH, side=SideChoice[start.side.name])
                setup = replace(setup, players=1 if computer else 2)
                return GameConfig.of(setup, settings, start=Node(start))
            case routes.PlayAgain(key):
                _path, record = self._find(key)
                return GameConfig(record, seats_of(record)).rematch()

    def _play(self, route: shared.Route, config: GameConfig) -> Screen:
        """Return the screen of a game that goes on."""
        if config.vacant is not None:
            raise RecordError(_("This game needs an engine that only the window can run."))
        screen = GameScreen(self._services, route, config)
        self._last_game = screen.local
        return screen

    def _saved_game(self, route: routes.SavedGame) -> Screen:
        """Play a game on, or show how it ended."""
        if not (local := self._just_played(route.game_id)):
            path, record = self._find(route.game_id)
            if record.result == UNFINISHED:
                return self._play(route, GameConfig.resumed(self._profile, path))
            config = GameConfig(record, seats_of(record), path)
            local = LocalGame(self._profile, config, self._services.engines.engine)
            local.rating_update = local.tracker.earned()
        return ResultScreen(self._services, route, local)

    def _story(self, key: str) -> StoryController:
        """Return a game's story. That of the game just played leads to the next game."""
        profile, queue = self._profile, self._services.queue
        if local := self._just_played(key):
            return ResultController(local, profile, queue).story
        _path, record = self._find(key, finished=True)
        you = own_side(record, profile.settings.value.names[:1])
        return StoryController(profile, record, queue, you)

    def _just_played(self, key: str) -> LocalGame | None:
        """Return the last game, if it has this id and is over."""
        local = self._last_game
        over = local and local.referee.outcome and game_id(local.referee.record) == key
        return local if over else None

    def _find(self, key: str, *, finished: bool = False) -> tuple[Path, Record]:
        """Return a saved game by its id, or raise `RecordError`."""
        for path in self._profile.games.paths():
            tagged = _ID.search(path.read_bytes())  # Far quicker than reading the game.
            if tagged and tagged[1].decode() != key:
                continue
            record = self._profile.games.load(path)
            if isinstance(record, RecordError) or (finished and record.result == UNFINISHED):
                continue
            if game_id(record) == key:
                return path, record
        raise RecordError(_("This game is no longer saved in this browser."))

    def _load(self, path: Path) -> Record:
        """Return a saved game, or raise `RecordError`."""
        if isinstance(entry := self._profile.games.load(path), RecordError):
            raise entry
        return entry
