"""Access to all the local player's files."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from game.records import Hints
from game.storage.autosave import Autosave
from game.storage.invitations import Invitations
from game.storage.json_store import JsonStore
from game.storage.practice import PracticeStore
from game.storage.progress import Progress
from game.storage.puzzles import PuzzleStats
from game.storage.rated_games import RatedGames
from game.storage.recent_work import RecentWork
from game.storage.saved_games import SavedGames
from game.storage.settings import SettingsFile

if TYPE_CHECKING:
    from game.storage.library import BackgroundLibrary, Preview


class _HasNotice(Protocol):
    """A store that can report a problem with its file."""

    notice: str | None


class Profile:
    """The player's files, each read when it is first needed."""

    def __init__(self) -> None:
        self.settings = SettingsFile()
        self.games = SavedGames()
        self._autosaves: list[Autosave] = []
        self._preview: Preview | None = None

    @cached_property
    def progress(self) -> Progress:
        """What the player has achieved."""
        return Progress(self.games.folder)

    @cached_property
    def rated(self) -> RatedGames:
        """The rated games that have not been counted yet."""
        return RatedGames(self.games.folder)

    @cached_property
    def puzzles(self) -> PuzzleStats:
        """Where the player stands with puzzles."""
        return PuzzleStats(self.games.folder)

    @cached_property
    def practice(self) -> PracticeStore:
        """The mistakes to practise, and the attempts."""
        return PracticeStore(self.games.folder)

    @cached_property
    def recent_work(self) -> RecentWork:
        """The recent files, and the editor's drafts."""
        return RecentWork(self.games.folder)

    @cached_property
    def library(self) -> "BackgroundLibrary":
        """The saved games, the studies and the imported games."""
        from game.storage.library import BackgroundLibrary  # noqa: PLC0415 - home opens without it

        return BackgroundLibrary(self.games.folder)

    @cached_property
    def invitations(self) -> Invitations:
        """The games with friends that this machine hosts."""
        return Invitations(self.games.folder)

    def preview(self, path: Path, hints: Hints, text: str | None = None) -> "Preview":
        """Start listing the games of a file or a text, in place of the last. Raises `OSError`."""
        from game.storage.library import Preview  # noqa: PLC0415 - home opens without it

        if self._preview:
            self._preview.discard()
        self._preview = Preview(path, hints, text)
        return self._preview

    def close(self) -> None:
        """Stop whatever is being imported or listed."""
        if "library" in vars(self):
            self.library.close()
        if self._preview:
            self._preview.discard()

    def watch(self, autosave: Autosave) -> None:
        """Track this autosave, and keep any earlier one that failed."""
        self._autosaves = [*(old for old in self._autosaves if not old.saved), autosave]

    def retry(self) -> None:
        """Try again to save the games and the other files that could not be."""
        for autosave in self._autosaves:
            if not autosave.saved:
                autosave.save()
        for opened in [*vars(self).values()]:
            if isinstance(opened, JsonStore):
                opened.retry()

    def take_notice(self) -> str | None:
        """Return, once, what is wrong with one of the files."""
        owners: list[_HasNotice] = [
            *self._autosaves,
            self.games,
            self.settings,
            self.progress,
            self.rated,
            self.puzzles,
            self.practice,
            self.recent_work,
            self.invitations,
        ]
        for owner in owners:
            notice, owner.notice = owner.notice, None
            if notice:
                return notice
        return None
