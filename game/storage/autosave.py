"""The referee's listener that saves the game after every change."""

from collections.abc import Callable
from pathlib import Path

from game.i18n import _
from game.session.actions import Ended, Event, Moved, TookBack
from game.session.referee import Referee
from game.storage.saved_games import SavedGames
from game.words import os_error


class Autosave:
    """Saves one game. A failure is reported once, and every later save tries again."""

    def __init__(self, games: SavedGames, referee: Referee, path: Path | None = None) -> None:
        self.path = path or games.new_path()
        self.saved = True
        self.notice: str | None = None
        """Why the game is not saved, for the interface to show and clear."""
        self.before: Callable[[Path], Path] = lambda path: path
        """Called before each write. It is given the game's file, and returns the one to use."""
        self._games = games
        self._referee = referee
        self._warned = False
        referee.listeners.append(self._on_event)

    def save(self) -> None:
        """Write the game as it stands."""
        referee = self._referee
        if referee.clock:
            referee.clock.note(referee.record)
        self.path = self.before(self.path)
        try:
            self._games.save(self.path, referee.record)
        except OSError as error:
            self.saved = False
            if not self._warned:
                self._warned = True
                self.notice = _("This game cannot be saved: {why}").format(why=os_error(error))
            return
        self.saved = True

    def _on_event(self, event: Event) -> None:
        """Save after a change. A last move is saved with the result that follows it."""
        if isinstance(event, Ended | TookBack) or (
            isinstance(event, Moved) and not self._referee.outcome
        ):
            self.save()
