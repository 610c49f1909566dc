"""Makes the screens and changes between them. It is the only module that knows them all."""

import importlib
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import arcade

from game.app import routes
from game.app.exercise.practice import PracticeSource
from game.app.exercise.puzzles import PuzzleSource
from game.app.exercise.rush import RushSource
from game.app.exercise.series import SeriesSource
from game.app.story.controller import StoryController
from game.app.study.commands import ShowReview
from game.career.exercises import Exercise
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.i18n import _
from game.records import Entry, Hints, Node, Record, RecordError, read_file, read_text
from game.records.reader import NO_HINTS
from game.rules import Position, parse_position
from game.session.setup import Players, Setup
from game.storage.invitations import Invitation
from game.ui.art import theme
from game.ui.boards.base import Board
from game.ui.context.navigator import Back, Room
from game.ui.context.services import Services
from game.ui.platform.base_window import BaseWindow
from game.ui.views.custom import CustomView
from game.ui.views.editor import EditorView
from game.ui.views.engines import EnginesView
from game.ui.views.exercises.lessons import LessonListView
from game.ui.views.exercises.overview import PuzzleOverviewView
from game.ui.views.exercises.puzzle import PuzzleView
from game.ui.views.exercises.rush import RushView
from game.ui.views.exercises.series import SeriesView
from game.ui.views.game import LocalGameView
from game.ui.views.home import HomeView
from game.ui.views.result import ResultView
from game.ui.views.screen import Screen
from game.ui.views.settings import SettingsView
from game.ui.views.story import StoryView
from game.ui.widgets.buttons import Button
from game.ui.widgets.file_chooser import FileChooser, FileEntry
from game.ui.widgets.overlays import Dialog
from game.words import os_error

if TYPE_CHECKING:
    from game.storage.library import GameQuery, Preview
    from game.ui.views.study.view import StudyView


class Router:
    """The window's `Navigator`."""

    def __init__(self, window: BaseWindow, services: Services) -> None:
        self._window = window
        self._services = services
        self._room: Room | None = None

    @property
    def shown(self) -> Screen | None:
        """The screen that is showing."""
        view = self._window.current_view
        return view if isinstance(view, Screen) else None

    def go(self, screen: arcade.View) -> None:
        """Change screens, through a fade unless the new one carries on from the old."""
        assert isinstance(screen, Screen)
        self._change(lambda: screen, fading=screen.fades_in)

    def _change(self, make: Callable[[], Screen], *, fading: bool = True) -> None:
        """Show a screen that is made only once the old one has gone."""

        def show() -> None:
            for queue in self._services.analysis_queues:
                queue.drop_all()
            (screen := make()).enter(self.shown)
            self._services.repaint()
            self._window.show_view(screen)

        self.suspend()
        if self.shown and fading:
            self.shown.fade_out(show)
        else:
            show()

    def suspend(self) -> None:
        """Save whatever is not yet saved."""
        if self.shown:
            self.shown.suspend()
        self._services.profile.retry()

    def confirm_leaving(self, leave: Back) -> None:
        """Leave the screen, letting it ask the player first."""
        self._services.repaint()
        if self.shown:
            self.shown.confirm_leaving(leave)
        else:
            leave()

    def open(self, route: routes.Route, back: Back | None = None) -> None:
        services, profile, back = self._services, self._services.profile, back or self.open_home
        match route:
            case routes.GoBack():
                back()
            case routes.LadderGame():
                self.open_game(route.config(profile))
            case routes.NewGame(setup):
                self.open_game(GameConfig.of(setup, services.settings))
            case routes.Continue(path):
                self.resume(Path(path) if path else None)
            case routes.Replay(path):
                self.open_replay(profile.games.load(Path(path)), back)
            case routes.Analysis(fen):
                self.open_review(Record(Node(parse_position(fen))), back)
            case routes.Invite(setup):
                self.open_invitation(setup)
            case routes.Rejoin(invitation):
                self._connect(invitation)
            case routes.Lessons():
                self.go(SeriesView(services, self, SeriesSource.lessons(route), back))
            case routes.Practice(game) if source := PracticeSource.open(profile, game):
                self.go(SeriesView(services, self, source, back))
            case routes.MotifLesson() if lesson := SeriesSource.motif_lesson(route):
                self.go(SeriesView(services, self, lesson, back))
            case routes.Practice(game) | routes.LessonList(game) | routes.MotifLesson(game):
                self.go(LessonListView(services, self, game, back))
            case routes.Report():
                from game.ui.views.report.view import ReportView  # noqa: PLC0415 - home opens without it

                self.go(ReportView(services, self, route, back))
            case routes.PuzzleOverview(game):
                self.go(PuzzleOverviewView(services, self, game, back))
            case routes.Puzzles():
                self.go(PuzzleView(services, self, PuzzleSource(profile, route), back))
            case routes.Rush(game):
                self.go(RushView(services, self, RushSource(profile, game), back))

    def quit(self) -> None:
        self._window.close()

    def home(self) -> Screen:
        """Make the home screen."""
        return HomeView(self._services, self)

    def keep_room(self, room: Room | None) -> None:
        self._room = room

    def leave_room(self) -> None:
        """Leave any room that is open behind the screen."""
        if room := self._room:
            self._room = None
            room.disconnect()

    def tick(self, seconds: float) -> None:
        """Let any room follow its server, except during a change of screen."""
        if self._room and self.shown and self.shown.settled:
            self._room.tick_behind(seconds)

    def announce(self, text: str) -> None:
        if self.shown:
            self.shown.say(text, theme.ACCENT, theme.NOTICE)
            self._services.repaint()

    def open_home(self) -> None:
        self.leave_room()
        self._services.close_engines()
        self._change(self.home)

    def open_settings(self) -> None:
        self.go(SettingsView(self._services, self))

    def open_engines(self, back: Back) -> None:
        self.go(EnginesView(self._services, self, back))

    def open_custom(
        self, back: Back | None = None, start: Node | None = None, players: Players = 1
    ) -> None:
        self.go(CustomView(self._services, self, back or self.open_home, start, players))

    def open_game(self, config: GameConfig) -> None:
        self.leave_room()
        if config.vacant is None:
            self.go(LocalGameView(self._services, self, config))
        else:
            self.go(EnginesView(self._services, self, self.open_home, config))

    def open_invitation(self, setup: Setup) -> None:
        """Invite a friend to a game, by a link."""

        def make() -> Screen:
            from game.ui.views.friend.invitation import InvitationView  # noqa: PLC0415

            return InvitationView(self._services, self, setup)

        self.leave_room()
        _preload("game.ui.views.friend.invitation")
        self._change(make)

    def join(self, link: str) -> None:
        self._connect(link)

    def _connect(self, target: str | Invitation) -> None:
        """Connect to a friend's game. The network's modules are imported only now."""

        def make() -> Screen:
            from game.ui.views.friend.waiting import WaitingView  # noqa: PLC0415

            return WaitingView(self._services, self, target)

        self.leave_room()
        _preload("game.ui.views.friend.waiting")
        self._change(make)

    def resume(self, path: Path | None = None) -> None:
        profile = self._services.profile
        try:
            if path := path or profile.games.last_unfinished_path():
                self.open_game(GameConfig.resumed(profile, path))
            elif self.shown:
                self.shown.say(_("There is no game to continue"), seconds=theme.NOTICE)
        except RecordError as error:
            self._report(error)

    def open_result(self, local: LocalGame, board: Board) -> None:
        self.go(ResultView(self._services, self, local, board))

    def open_story(
        self, story: StoryController, back: Back, config: GameConfig | None = None
    ) -> None:
        self.go(StoryView(self._services, self, story, back, config))

    def open_replay(self, entry: Entry, back: Back | None = None, at: Node | None = None) -> None:
        if isinstance(entry, RecordError):
            self._report(entry)
        else:
            view = self._study(entry, back or self.open_home, at)
            if entry.warnings:
                view.say(entry.warnings[0].briefly(), theme.WARNING, theme.NOTICE)
            self._leave_for(view)

    def open_review(self, record: Record, back: Back, at: Node | None = None) -> None:
        view = self._study(record, back, at)
        view.send(ShowReview(with_analysis=True))
        self.go(view)

    def new_study(self, record: Record, back: Back) -> None:
        self.go(self._study(record, back, resume=False))

    def open_editor(self, position: Position, back: Back, *, anew: bool = False) -> None:
        self.go(EditorView(self._services, self, position, back, anew=anew))

    def ask_for_file(self) -> None:
        recent_work = self._services.profile.recent_work
        recent = [
            FileEntry(f.path, f.title, where="" if recent_work.owns(f.path) else f.path.parent.name)
            for f in recent_work.recent
        ]
        if self.shown:
            self.shown.dialog = FileChooser(_("Open"), self.open_file, recent_work.folder, recent)

    def open_library(self, query: "GameQuery | None" = None, back: Back | None = None) -> None:
        self.go(self._library_view(query, back))

    def open_file(self, path: Path, hints: Hints = NO_HINTS) -> None:
        """Study the game of a file, or list its games."""
        if self._open_entries(read_file(path, hints), path, hints):
            self._services.profile.recent_work.add_file(path)

    def open_text(self, text: str, name: str, hints: Hints = NO_HINTS) -> None:
        """Study the game in a text, or list its games."""
        self._open_entries(read_text(text, hints, name), Path(name), hints, text)

    def take_dropped(self, paths: Sequence[Path]) -> None:
        """Import files that are dropped on the library. Anywhere else, open the first."""
        if paths and not (self.shown and self.shown.dropped(paths)):
            self.open_file(paths[0])

    def paste(self) -> None:
        self.open_text(self._services.pasted(), _("Clipboard"))

    def open_exercises(self, exercises: Sequence[Exercise], back: Back) -> None:
        self.go(SeriesView(self._services, self, SeriesSource.mistakes(exercises), back))

    def _open_entries(
        self, entries: Iterator[Entry], path: Path, hints: Hints, text: str | None = None
    ) -> bool:
        """Study a lone game or list several, and say whether there was any."""
        first = next(entries)
        if next(entries, None) is None:
            self.open_replay(first)
            return isinstance(first, Record)

        def list_them() -> None:
            try:
                preview = self._services.profile.preview(path, hints, text)
            except OSError as error:
                self._report(RecordError(os_error(error)))
            else:
                self.go(self._library_view(preview=preview))

        self.confirm_leaving(list_them)
        return True

    def _library_view(
        self,
        query: "GameQuery | None" = None,
        back: Back | None = None,
        preview: "Preview | None" = None,
    ) -> Screen:
        """Make the library's screen."""
        from game.ui.views.library.view import LibraryView  # noqa: PLC0415 - home opens without it

        return LibraryView(self._services, self, query, back or self.open_home, preview)

    def _study(
        self, record: Record, back: Back, at: Node | None = None, *, resume: bool = True
    ) -> "StudyView":
        """Make the study's screen."""
        from game.study.study import Study  # noqa: PLC0415 - home opens without these
        from game.ui.views.study.view import StudyView  # noqa: PLC0415

        study = Study(record, self._services.profile.games.folder, resume=resume)
        return StudyView(self._services, self, study, back, at)

    def _leave_for(self, screen: Screen) -> None:
        """Change screens, asking first in the middle of a game."""
        self.confirm_leaving(partial(self.go, screen))

    def _report(self, error: RecordError) -> None:
        """Say why a game cannot be opened."""
        if self.shown:
            answers = [Button(_("Close"), None, primary=True)]
            self.shown.dialog = Dialog(_("This game cannot be read"), error.briefly(), answers)


def _preload(module: str) -> None:
    """Import a screen's module during the fade, since an import takes several frames."""
    threading.Thread(target=importlib.import_module, args=[module]).start()
