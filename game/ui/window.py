"""The window, and the ways from one screen to another."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.career.exercises import Exercise
from game.i18n import _, set_language
from game.records import Entry, Record, RecordError
from game.records.reader import load_text
from game.rules import Position
from game.session.live import LiveGame
from game.session.opponent import Opponent
from game.session.setup import Setup
from game.storage.library import Library
from game.storage.progress import Progress
from game.storage.saved_games import SavedGames
from game.storage.settings import SPEEDS, Settings, SettingsFile
from game.study.adviser import Adviser
from game.ui import clipboard
from game.ui.boards.base import Board
from game.ui.frame import Frame
from game.ui.speaker import Sound, Speaker
from game.ui.views.editor import EditorView
from game.ui.views.exercise import ExerciseView
from game.ui.views.game import GameView
from game.ui.views.library import LibraryView
from game.ui.views.menu import MenuView
from game.ui.views.puzzles import PuzzlesView
from game.ui.views.replay import ReplayView
from game.ui.views.result import ResultView
from game.ui.views.review import ReviewView
from game.ui.views.screen import Screen
from game.ui.views.settings import SettingsView
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import Dialog
from game.words import printable


class Window(Frame):
    """Owns what outlives a screen: the player's files, the engines and the speaker."""

    def __init__(self, setup: Setup | None = None) -> None:
        self.opponent = Opponent()
        self.adviser = Adviser()
        self.store = SavedGames()
        self.progress = Progress(self.store.folder)
        self.speaker = Speaker()
        self._settings = SettingsFile()
        self._setup = setup or self.settings.menu
        super().__init__()
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        """The player's settings."""
        return self._settings.value

    @property
    def setup(self) -> Setup:
        """The menu's choices, which are remembered."""
        return self._setup

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self._setup = setup
        self._settings.change(menu=setup)

    @property
    def speed(self) -> float:
        """How fast animations run; zero when they are off."""
        return SPEEDS[self.settings.animations]

    def change_settings(self, **changes: object) -> None:
        """Change some settings, and remember them."""
        self._settings.change(**changes)
        self._apply_settings()

    def sound(self, sound: Sound) -> None:
        """Play a sound."""
        self.speaker.play(sound, self.settings.volume)

    def take_notice(self) -> str | None:
        """Return, once, what is wrong with one of the player's files."""
        for document in (self._settings, self.progress):
            notice, document.notice = document.notice, None
            if notice:
                return notice
        return None

    @property
    def shown(self) -> Screen | None:
        """The screen that is showing."""
        return self.current_view if isinstance(self.current_view, Screen) else None

    def go(self, screen: Screen) -> None:
        """Change screens, through a fade unless the new one carries on from the old."""

        def show() -> None:
            self.adviser.drop_all()
            screen.enter(self.shown)
            self.stale = True
            self.show_view(screen)

        if self.shown:
            self.shown.suspend()
        if self.shown and screen.fades_in:
            self.shown.fade_out(show)
        else:
            show()

    def open_menu(self) -> None:
        """Show the menu, and give the adviser's memory back."""
        self.adviser.close()
        self.go(MenuView(self))

    def open_settings(self) -> None:
        """Show the settings."""
        self.go(SettingsView(self))

    def open_game(self, live: LiveGame) -> None:
        """Show a game in progress."""
        self.go(GameView(self, live))

    def open_result(self, live: LiveGame, board: Board) -> None:
        """Show how a game ended, on the board that it was played on."""
        self.progress.reload()
        self.go(ResultView(self, live, board))

    def open_review(
        self, record: Record, back: Callable[[], None], board: Board | None = None
    ) -> None:
        """Judge a game and analyse its positions, from its start or from where a board is."""
        self.go(ReviewView(self, record, back, board))

    def open_editor(self, position: Position, back: Callable[[], None]) -> None:
        """Set a position up."""
        self.go(EditorView(self, position, back))

    def open_puzzles(self, game: str) -> None:
        """List a game's puzzles."""
        self.go(PuzzlesView(self, game))

    def open_exercises(
        self, exercises: Sequence[Exercise], index: int, back: Callable[[], None]
    ) -> None:
        """Start on one of some exercises."""
        self.go(ExerciseView(self, exercises, index, back))

    def open_past_games(self) -> None:
        """List the saved games."""
        self.go(LibraryView(self, Library.saved(self.store), _("Past games")))

    def open_library(self, library: Library, title: str) -> None:
        """List the games that were brought in, or replay the only one."""
        if library.size == 1:
            self.open_replay(library.entry(0))
        else:
            self._leave_for(LibraryView(self, library, printable(title)))

    def open_replay(self, entry: Entry, back: Callable[[], None] | None = None) -> None:
        """Replay a game, or say what is wrong with it."""
        if isinstance(entry, RecordError):
            self._report(entry)
        else:
            self._leave_for(ReplayView(self, entry, back or self.open_menu))

    def resume(self, path: Path) -> None:
        """Continue a saved game."""
        try:
            self.open_game(LiveGame.resume(path, self.store))
        except RecordError as error:
            self._report(error)

    def paste(self) -> None:
        """Open the record or the position on the clipboard."""
        self.open_library(Library.of_text(clipboard.paste(self), _("Clipboard")), _("Pasted games"))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Open the first of the files dropped on the window."""
        for path in map(Path, paths[:1]):
            try:
                self.open_library(Library.of_text(load_text(path), path.name), path.name)
            except RecordError as error:
                self._report(error)

    def on_close(self) -> None:
        """Close, asking first in the middle of a game."""
        self.stale = True
        if self.shown:
            self.shown.confirm_leaving(self.close)
        else:
            self.close()

    def close(self) -> None:
        self.shut_down()
        super().close()

    def shut_down(self) -> None:
        """Save the game that is showing, and end both child processes."""
        if self.shown:
            self.shown.suspend()
        self.opponent.close()
        self.adviser.close()

    def _apply_settings(self) -> None:
        """Act on the settings that are not simply read where they are needed."""
        set_language(self.settings.language)
        self.fill_screen(self.settings.fullscreen)
        self.stale = True

    def _leave_for(self, screen: Screen) -> None:
        """Change screens, asking first in the middle of a game."""
        self.stale = True
        if self.shown:
            self.shown.confirm_leaving(lambda: self.go(screen))
        else:
            self.go(screen)

    def _report(self, error: RecordError) -> None:
        """Say why a game cannot be opened."""
        if self.shown:
            answers = [Button(_("Close"), None, primary=True)]
            self.shown.dialog = Dialog(_("This game cannot be read"), error.briefly(), answers)
