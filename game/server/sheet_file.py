"""The server's games on disk: one SQLite row each, found by the key of any of its links."""

import base64
import contextlib
import errno
import secrets
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.i18n import _
from game.records.tree import UNFINISHED
from game.server.limits import ServerLimits
from game.server.sheet import Sheet

FORMAT = 1
_KEY_BYTES = 16
_BUSY_SECONDS = 1
_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA wal_autocheckpoint = 10000;
    CREATE TABLE IF NOT EXISTS games (
        first TEXT UNIQUE, second TEXT UNIQUE, watch TEXT UNIQUE,
        changed REAL, begun INTEGER, finished INTEGER, sheet BLOB
    );
    PRAGMA user_version = {FORMAT};
    PRAGMA synchronous = OFF;
"""


class Keys(NamedTuple):
    """The secret parts of a game's links. A seat keeps its link when a rematch swaps the sides."""

    first: str
    second: str
    watch: str

    @classmethod
    def new(cls) -> "Keys":
        """Draw three keys of 128 bits, in letters that can be read off a screen and typed."""
        keys = (base64.b32encode(secrets.token_bytes(_KEY_BYTES)) for _link in cls._fields)
        return cls(*(key.decode().rstrip("=").lower() for key in keys))


class SheetFile:
    """What is saved outlives the process, however it ends. Every method raises `OSError`.

    Saving never waits for the disk, since every game would wait with it: `flush` does.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # It holds the keys.
        with self._as_os_error():
            self._db = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None)
            try:
                if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    text = _("{file} is from a later version, and is left as it is")
                    raise OSError(errno.EIO, text.format(file=path))
                self._db.executescript(_SCHEMA)
            except BaseException:
                self._db.close()
                raise

    def add(self, keys: Keys, sheet: Sheet) -> None:
        """Store a new game, in place of any that has those keys."""
        self._run("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", *keys, *_columns(sheet))

    def save(self, keys: Keys, sheet: Sheet) -> None:
        """Store a game as it now stands."""
        query = "UPDATE games SET changed = ?, begun = ?, finished = ?, sheet = ? WHERE watch = ?"
        self._run(query, *_columns(sheet), keys.watch)

    def find(self, key: str) -> tuple[Keys, Sheet] | None:
        """Return the game that a key opens."""
        query = "SELECT first, second, watch, sheet FROM games WHERE first=? OR second=? OR watch=?"
        if not (row := self._run(query, key, key, key).fetchone()):
            return None
        with self._as_os_error():
            return Keys(*row[:3]), msgspec.json.decode(row[3], type=Sheet)

    def remove(self, keys: Keys) -> None:
        """Forget a game."""
        self._run("DELETE FROM games WHERE watch = ?", keys.watch)

    def unfinished(self) -> int:
        """Count the open games."""
        return int(self._run("SELECT count(*) FROM games WHERE NOT finished").fetchone()[0])

    def expired(self, limits: ServerLimits) -> list[Keys]:
        """Return the games that have been idle for too long, or are finished and too many."""
        query = """
            SELECT first, second, watch FROM games
            WHERE ? - changed > CASE WHEN begun AND NOT finished THEN ? ELSE ? END OR watch IN
                (SELECT watch FROM games WHERE finished ORDER BY changed DESC LIMIT -1 OFFSET ?)
        """
        rows = self._run(query, time.time(), limits.idle, limits.idle_unplayed, limits.games)
        return [Keys(*row) for row in rows]

    @property
    def changes(self) -> int:
        """How many rows have been written."""
        return self._db.total_changes

    def flush(self) -> None:
        """Put what is saved beyond the reach of a power cut. It may run on another thread."""
        with self._as_os_error(), contextlib.closing(sqlite3.connect(self._path)) as db:
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        """Give the file back."""
        self._run("PRAGMA synchronous = NORMAL")
        self._db.close()

    def _run(self, query: str, *values: object) -> sqlite3.Cursor:
        """Run a statement, as a transaction of its own."""
        with self._as_os_error():
            return self._db.execute(query, values)

    @contextlib.contextmanager
    def _as_os_error(self) -> Iterator[None]:
        """Report whatever is wrong with the file as one kind of error."""
        try:
            yield
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise OSError(errno.EIO, f"{self._path}: {error}") from error


def _columns(sheet: Sheet) -> tuple[float, bool, bool, bytes]:
    """Return what a row holds besides its keys."""
    return time.time(), bool(sheet.moves), sheet.result != UNFINISHED, msgspec.json.encode(sheet)
