"""The saved games. Each has its own file, which only one process writes."""

import contextlib
import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from game.i18n import _
from game.records import Entry, Record, RecordError, read_file, write_record
from game.records.tags import FORMAT
from game.records.tree import UNFINISHED
from game.resources import data_folder
from game.storage.atomic import locked, move_file, remove_partial_files, replace_file
from game.storage.json_store import JsonStore
from game.words import os_error

_FINISHED = re.compile(rb'\[Result "(?:1-0|0-1|1/2-1/2)"\]')
_TITLE = "Title"
_HEADER_BYTES = 4096
_RECENT_FORMAT = 1
_MOST_RECENT = 200


@dataclass(frozen=True)
class _Recent:
    """The content of `recent.json`. File times cannot give the order, since clocks get set."""

    games: tuple[str, ...] = ()
    """The files' names, the last played first."""


class SavedGames:
    """The games in a data folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder = folder or data_folder()
        self.games = folder / "games"
        self.sequence = folder / "sequence.txt"
        self.notice: str | None = None
        """Why `sequence.txt` was not written, for the interface to show and clear."""
        self._recent = JsonStore(folder / "recent.json", _RECENT_FORMAT, _Recent)
        self._finished: set[str] = set()

    def new_path(self) -> Path:
        """Return a name that no other game, in any running copy, has or will have."""
        return self.games / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.pgn"

    def undamaged_path(self, name: str) -> Path:
        """Return the path of a saved game, or a new one if a damaged file is in the way."""
        path = self.games / Path(name).name
        damaged = os.path.exists(path) and isinstance(self.load(path), RecordError)  # noqa: PTH110 - it never raises
        return self.new_path() if damaged else path

    def save(self, path: Path, record: Record) -> None:
        """Write a game, and `sequence.txt` once it is finished. Raises `OSError` for the game."""
        record.tags["Format"] = str(FORMAT)
        with locked(self.folder):
            self._take_title(path, record)
            text = write_record(record)
            self.games.mkdir(exist_ok=True)
            replace_file(path, text)
            try:
                if record.result != UNFINISHED:
                    replace_file(self.sequence, text)
            except OSError as error:
                problem = _("{file} cannot be saved: {why}")
                self.notice = problem.format(file=self.sequence.name, why=os_error(error))
        self._put_first(path.name)

    def tidy(self) -> None:
        """Remove the temporary files of any process that was killed while it wrote."""
        with contextlib.suppress(OSError):
            if self.games.is_dir():
                with locked(self.folder):
                    remove_partial_files(self.games)
                    remove_partial_files(self.folder)

    def paths(self) -> Iterator[Path]:
        """Yield the saved games, the last played first, without reading any."""
        return self._in_order(lambda _name: True)

    def load(self, path: Path) -> Entry:
        """Return a saved game, or what is wrong with its file."""
        entry, *others = read_file(path)
        if others and isinstance(entry, Record):
            return RecordError(_("a saved file holds one game"), source=str(path))
        return entry

    def unfinished(self) -> Iterator[tuple[Path, Entry]]:
        """Yield the games that can be continued, the last played first, and the damaged ones."""
        for path in self._in_order(self._may_be_unfinished):
            entry = self.load(path)
            if isinstance(entry, RecordError) or entry.result == UNFINISHED:
                yield path, entry

    def last_unfinished(self) -> tuple[Path, Record] | None:
        """Return the game that Continue brings back."""
        return next(((path, e) for path, e in self.unfinished() if isinstance(e, Record)), None)

    def last_unfinished_path(self) -> Path | None:
        """Return the current file of the game that Continue brings back."""
        return found[0] if (found := self.last_unfinished()) else None

    def claim(self, path: Path) -> tuple[Path, Record]:
        """Take a game over to continue it, or raise `RecordError`.

        The file is renamed. A copy of the program that is still playing this game then
        writes its own file again, so neither overwrites the other and no lock can go stale.
        """
        claimed = self.new_path()
        entry = self.load(path)  # A damaged file is left as it is.
        if isinstance(entry, Record):
            with contextlib.suppress(OSError):  # In a read-only folder, play goes on unsaved.
                move_file(path, claimed)
                entry = self.load(claimed)
                self._put_first(claimed.name, path.name)
        if isinstance(entry, RecordError):
            raise entry
        return claimed, entry

    def _take_title(self, path: Path, record: Record) -> None:
        """Copy the saved file's title to the record, since the library may have changed it."""
        with contextlib.suppress(OSError):
            titled = _TITLE in record.tags or f"[{_TITLE} ".encode() in path.read_bytes()
            if titled and isinstance(on_disk := self.load(path), Record):
                record.tags.pop(_TITLE, None)
                if _TITLE in on_disk.tags:
                    record.tags[_TITLE] = on_disk.tags[_TITLE]

    def _put_first(self, name: str, former: str = "") -> None:
        """Note that a file is the last played."""

        def first(recent: _Recent) -> _Recent:
            others = (other for other in recent.games if other not in (name, former))
            return _Recent((name, *others)[:_MOST_RECENT])

        self._recent.reload()
        if self._recent.value.games[:1] != (name,):
            self._recent.update(first)

    def _in_order(self, wanted: Callable[[str], bool]) -> Iterator[Path]:
        """Yield the wanted files: the recent ones, then the others by modification time."""
        self._recent.reload()
        recent = dict.fromkeys(Path(name).name for name in self._recent.value.games)
        yield from (
            path for name in recent if (path := self.games / name).is_file() and wanted(name)
        )
        names, dated = [], []
        with contextlib.suppress(OSError), os.scandir(self.games) as entries:
            names = [entry.name for entry in entries if entry.name[0] != "." and entry.is_file()]
        # Names begin with a date, so the first that is wanted is nearly always the answer. The
        # files after it need only their times, which cost less than their tags.
        others = sorted((name for name in names if name not in recent), reverse=True)
        for name in dropwhile(lambda name: not wanted(name), others):
            try:
                time_ns = os.stat(f"{self.games}{os.sep}{name}").st_mtime_ns  # noqa: PTH116 - faster
            except OSError:  # Another copy has just renamed it.
                continue
            dated.append((time_ns, name))
        yield from (self.games / name for _ns, name in sorted(dated, reverse=True) if wanted(name))

    def _may_be_unfinished(self, name: str) -> bool:
        """Check only a file's tags, so that thousands of finished games cost little."""
        if name in self._finished:
            return False
        try:
            file = os.open(f"{self.games}{os.sep}{name}", os.O_RDONLY)
            try:
                header = os.read(file, _HEADER_BYTES)
            finally:
                os.close(file)
        except OSError:
            return True  # Loading it says what is wrong.
        if finished := _FINISHED.search(header):
            self._finished.add(name)
        return not finished
