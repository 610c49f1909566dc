"""Makes the screens and changes between them. It is the only module that knows them all."""

import importlib
import threading
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import arcade

from game.app.study.commands import ShowReview
from game.career.curriculum import lessons_of
from game.career.exercises import Exercise
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.career.puzzles.attempt import PuzzleAttempt
from game.career.puzzles.daily import daily_puzzle
from game.career.puzzles.puzzle import Puzzle
from game.career.puzzles.themes import Theme
from game.career.rated import count_finished
from game.i18n import _
from game.records import Entry, Hints, Node, Record, RecordError, read_file, read_text
from game.records.reader import NO_HINTS
from game.rules import Position
from game.session.setup import Players, Setup
from game.storage.invitations import Invitation
from game.ui.art import theme
from game.ui.boards.base import Board
from game.ui.context.navigator import Back
from game.ui.context.services import Services
from game.ui.platform.base_window import BaseWindow
from game.ui.views.custom import CustomView
from game.ui.views.editor import EditorView
from game.ui.views.engines import EnginesView
from game.ui.views.exercise import ExerciseView, Series
from game.ui.views.game import LocalGameView
from game.ui.views.home import HomeView
from game.ui.views.puzzles.hub import PuzzlesView
from game.ui.views.puzzles.rush import RushView
from game.ui.views.puzzles.solving import SolvingView
from game.ui.views.result import ResultView
from game.ui.views.screen import Screen
from game.ui.views.settings import SettingsView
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
            for adviser in self._services.advisers:
                adviser.drop_all()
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
        """Leave for a reason that came from outside the screen, which may ask first."""
        self._services.repaint()
        if self.shown:
            self.shown.confirm_leaving(leave)
        else:
            leave()

    def quit(self) -> None:
        self._window.close()

    def home(self) -> Screen:
        """Make the home screen."""
        count_finished(self._services.profile)
        return HomeView(self._services, self)

    def open_home(self) -> None:
        self._services.rest()
        self.go(self.home())

    def open_settings(self) -> None:
        self.go(SettingsView(self._services, self))

    def open_engines(self, back: Back) -> None:
        self.go(EnginesView(self._services, self, back))

    def open_custom(
        self, back: Back | None = None, start: Node | None = None, players: Players = 1
    ) -> None:
        self.go(CustomView(self._services, self, back or self.open_home, start, players))

    def open_game(self, config: GameConfig) -> None:
        if config.vacant is None:
            self.go(LocalGameView(self._services, self, config))
        else:
            self.go(EnginesView(self._services, self, self.open_home, config))

    def open_invitation(self, setup: Setup) -> None:
        def make() -> Screen:
            from game.ui.views.friend.invitation import InvitationView  # noqa: PLC0415

            return InvitationView(self._services, self, setup)

        _preload("game.ui.views.friend.invitation")
        self._change(make)

    def resume_invitation(self, invitation: Invitation) -> None:
        self._await_seat(invitation)

    def join(self, link: str) -> None:
        self._await_seat(link)

    def _await_seat(self, aim: str | Invitation) -> None:
        """Connect to a game. Home opens without the network's modules."""

        def make() -> Screen:
            from game.ui.views.friend.waiting import WaitingView  # noqa: PLC0415

            return WaitingView(self._services, self, aim)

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
        """Do the same with a text."""
        self._open_entries(read_text(text, hints, name), Path(name), hints, text)

    def take_dropped(self, paths: Sequence[Path]) -> None:
        """Import files that are dropped on the library. Anywhere else, open the first."""
        if paths and not (self.shown and self.shown.dropped(paths)):
            self.open_file(paths[0])

    def paste(self) -> None:
        self.open_text(self._services.pasted(), _("Clipboard"))

    def open_puzzles(self, game: str) -> None:
        self.go(PuzzlesView(self._services, self, game))

    def open_puzzle(self, puzzle: Puzzle, back: Back, topic: Theme | None = None) -> None:
        solving = PuzzleAttempt(self._services.profile, puzzle)
        self.go(SolvingView(self._services, self, solving, back, topic))

    def open_daily(self, game: str, back: Back | None = None) -> None:
        today = date.today()
        solving = PuzzleAttempt(self._services.profile, daily_puzzle(game, today), today)
        self.go(SolvingView(self._services, self, solving, back or self.open_home))

    def open_rush(self, game: str, back: Back) -> None:
        self.go(RushView(self._services, self, game, back))

    def open_lessons(self, game: str, then: Callable[[], None]) -> None:
        finish = Button(_("Play your first opponent"), then, icon="play")
        series = Series(_("How to play"), "graduation-cap", lessons_of(game), finish)
        self.go(ExerciseView(self._services, self, series, self.open_home))

    def open_exercises(self, exercises: Sequence[Exercise], back: Back) -> None:
        finish = Button(_("Finish"), back, icon="check")
        series = Series(_("Your mistakes"), "rotate-ccw", exercises, finish)
        self.go(ExerciseView(self._services, self, series, back))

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
    """Import a screen while the last one fades, since that would take several frames."""
    threading.Thread(target=importlib.import_module, args=[module]).start()
