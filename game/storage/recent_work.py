"""The recently opened files and the position editor's drafts."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from game.storage.json_store import JsonStore
from game.words import printable

FORMAT = 1
_MOST_RECENT = 30


@dataclass(frozen=True)
class RecentFile:
    """A file that was opened or written, and what to call it."""

    quoted: str
    """Its path, percent-encoded, which is plain text whatever bytes the name holds."""
    title: str

    @property
    def path(self) -> Path:
        """The file."""
        return Path(os.fsdecode(unquote_to_bytes(self.quoted)))


@dataclass(frozen=True)
class SavedDraft:
    """A position that is being set up. It may not be legal, so it has no position string."""

    variant: str
    side: int
    cells: tuple[str, str, str]
    """The cells of each side's pieces, then the condemned or the empty cells."""
    scores: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class _Content:
    """The content of `recent_work.json`."""

    recent: tuple[RecentFile, ...] = ()
    drafts: Mapping[str, SavedDraft] = field(default_factory=dict)
    """One for each game."""


class RecentWork(JsonStore[_Content]):
    """Stores the recent files and the editor's drafts."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "desk.json", FORMAT, _Content)
        self._home = folder

    @property
    def recent(self) -> list[RecentFile]:
        """The recent files that are still there, the latest first."""
        self.reload()
        return [file for file in self.value.recent if os.path.isfile(file.path)]  # noqa: PTH113

    @property
    def folder(self) -> Path | None:
        """Where the player last opened or saved a file of their own."""
        paths = (file.path for file in self.recent)
        return next((path.parent for path in paths if not self.owns(path)), None)

    def owns(self, path: Path) -> bool:
        """Say whether a file is in the program's data folder."""
        return path.is_relative_to(self._home.absolute())

    def add_file(self, path: Path, title: str = "") -> None:
        """Put a file first among the recent ones, by default under its last title or its name."""
        quoted = quote(os.fsencode(path.absolute()))
        known = (file.title for file in self.value.recent if file.quoted == quoted)
        file = RecentFile(quoted, title or next(known, printable(path.name)))

        def first(old: _Content) -> _Content:
            others = (other for other in old.recent if other.quoted != file.quoted)
            return replace(old, recent=(file, *others)[:_MOST_RECENT])

        if self.value.recent[:1] != (file,):
            self.update(first)

    def save_draft(self, game: str, draft: SavedDraft) -> None:
        """Remember what the editor shows."""
        self.update(lambda old: replace(old, drafts={**old.drafts, game: draft}))
