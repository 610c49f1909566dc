"""The saved games: one file each, and each file with a single writer."""

import contextlib
import os
import secrets
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.i18n import _
from game.records.errors import RecordError
from game.records.reader import Entry, read_file
from game.records.tags import FORMAT
from game.records.tree import UNFINISHED, Record
from game.records.writer import write_record
from game.resources import data_folder
from game.storage.atomic import replace_file

_UNFINISHED_TAG = f'[Result "{UNFINISHED}"]'.encode()
_HEADER_BYTES = 4096


class SavedGames:
    """The games in a data folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder = folder or data_folder()
        self.games = folder / "games"
        self.sequence = folder / "sequence.txt"

    def new_path(self) -> Path:
        """Return a name that no other game, in any running copy, has or will have."""
        return self.games / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.pgn"

    def save(self, path: Path, record: Record) -> None:
        """Write a game, and `sequence.txt` once it is finished. Raises `OSError`."""
        record.tags["Format"] = str(FORMAT)
        text = write_record(record)
        self.games.mkdir(parents=True, exist_ok=True)
        replace_file(path, text)
        if record.result != UNFINISHED:
            replace_file(self.sequence, text)

    def paths(self) -> list[Path]:
        """Return the saved games, the last played first, without reading any."""
        dated = []
        with contextlib.suppress(OSError), os.scandir(self.games) as entries:
            for entry in entries:
                with contextlib.suppress(OSError):  # Another copy may have just renamed it.
                    if entry.is_file() and not entry.name.startswith("."):
                        dated.append((entry.stat().st_mtime_ns, entry.name))
        return [self.games / name for _time, name in sorted(dated, reverse=True)]

    def load(self, path: Path) -> Entry:
        """Return a saved game, or what is wrong with its file."""
        entry, *others = read_file(path)
        if others and isinstance(entry, Record):
            return RecordError(_("a saved file holds one game"), source=str(path))
        return entry

    def unfinished(self, paths: Iterable[Path]) -> Iterator[tuple[Path, Record]]:
        """Yield those of some saved games that can be continued."""
        for path in paths:
            with contextlib.suppress(OSError), path.open("rb", buffering=0) as file:
                # The tag is checked first, so that thousands of finished games cost little.
                record = self.load(path) if _UNFINISHED_TAG in file.read(_HEADER_BYTES) else None
                if isinstance(record, Record) and record.result == UNFINISHED:
                    yield path, record

    def claim(self, path: Path) -> tuple[Path, Record]:
        """Take a game over to continue it, or raise `RecordError`.

        The file is renamed. A copy of the program that is still playing this game then
        writes its own file again, so neither overwrites the other and no lock can go stale.
        """
        claimed = self.new_path()
        entry = self.load(path)  # A damaged file is left as it is.
        if isinstance(entry, Record):
            with contextlib.suppress(OSError):  # In a read-only folder, play goes on unsaved.
                path.rename(claimed)
                entry = self.load(claimed)
        if isinstance(entry, RecordError):
            raise entry
        return claimed, entry
