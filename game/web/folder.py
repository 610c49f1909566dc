"""Finds what has changed in the player's folder, for the page to copy to the browser's storage."""

import os
import time
from pathlib import Path

_MARGIN_NS = 50_000_000
"""File times are coarse, so a folder that changed just before it was listed is listed again."""


class FolderWatcher:
    """Compares a folder with its last listing. Locks and temporary files are left out.

    Files are replaced by renaming, which changes their folder's time. A folder whose time is old
    is therefore skipped, and thousands of saved games cost nothing.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._listed_at: dict[Path, int] = {root: 0}
        self._files: dict[Path, dict[str, int]] = {}
        """The inode of each file, by its folder and its name."""
        root.mkdir(parents=True, exist_ok=True)
        self.changes()

    def changes(self) -> list[str]:
        """Return the files that were written or removed since the last call, from the root."""
        changed: list[str] = []
        folders = [*self._listed_at]
        for folder in folders:  # It grows as new folders are found.
            if folder.is_dir() and folder.stat().st_mtime_ns < self._listed_at[folder] - _MARGIN_NS:
                continue
            self._listed_at[folder] = time.time_ns()
            entries = [*os.scandir(folder)] if folder.is_dir() else []
            found = {Path(entry) for entry in entries if entry.is_dir()} - self._listed_at.keys()
            self._listed_at |= dict.fromkeys(found, 0)
            folders += found
            now = {e.name: e.inode() for e in entries if e.is_file() and e.name[0] != "."}
            before, self._files[folder] = self._files.get(folder, {}), now
            names = {name for name, _inode in before.items() ^ now.items()}
            changed += ((folder / name).relative_to(self._root).as_posix() for name in names)
        return sorted(changed)
