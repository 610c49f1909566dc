"""The server's games on disk: an SQLite row for each game, found by the key of any of its links."""

import asyncio
import contextlib
import errno
import itertools
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from game.app.game.snapshot import GameSnapshot
from game.i18n import _
from game.net.links import Keys
from game.records.identity import new_id
from game.storage.atomic import OWNER_ONLY, locked

T = TypeVar("T")

FORMAT = 2
_WAIT_SECONDS = 1
_SETTINGS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
_SCHEMA = (
    """CREATE TABLE games (
        first TEXT, second TEXT, watch TEXT, round INTEGER, changed REAL,
        played INTEGER, over INTEGER, archived INTEGER, snapshot BLOB, PRIMARY KEY (watch, round)
    )""",
    "CREATE INDEX by_first ON games (first)",
    "CREATE INDEX by_second ON games (second)",
    "CREATE INDEX to_archive ON games (changed) WHERE played AND NOT archived",
    "CREATE INDEX to_expire ON games (changed) WHERE NOT played",
    f"PRAGMA user_version = {FORMAT}",
)
_SAVE = "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?)"
_GAMES = "SELECT first, second, watch, snapshot FROM games"
_ANY_FORMAT = "SELECT first, second, watch, changed, * FROM games"
"""The game itself is the last column in every format."""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoredGame(NamedTuple):
    """A game, and the keys of its links."""

    keys: Keys
    snapshot: GameSnapshot


class _DamageError(Exception):
    """The file is not as it was written."""


class GameStore:
    """One server's games. Every method raises `OSError`.

    Opening it raises `TimeoutError` while another server has it open.

    One thread does all the work, in the order asked and on one connection, so the event loop
    never waits for the disk. A damaged file is renamed, what can be read of it goes into a new
    one, and `notify` is told, on that thread.
    """

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self.path, self.notify = path, notify
        self._db: sqlite3.Connection | None = None
        self._queue: deque[tuple[Sequence[object], Future[None]]] = deque()
        with contextlib.ExitStack() as stack:
            stack.enter_context(locked(path.parent, f"{path.name}.lock", _WAIT_SECONDS))
            stack.callback(self._disconnect)
            self._transact(lambda _db: None)
            self._thread = stack.enter_context(ThreadPoolExecutor(1))
            self.close = stack.pop_all().close
            """Finishes the writes that are waiting, and releases the file."""

    async def save(self, keys: Keys, snapshot: GameSnapshot) -> None:
        """Store a game as it stands, and return once a power cut could not undo that.

        The saves that arrive during one commit share the next.
        """
        committed: Future[None] = Future()
        committed.set_running_or_notify_cancel()
        self._queue.append((_row(keys, snapshot, time.time()), committed))
        self._thread.submit(self._commit_queue)
        await asyncio.wrap_future(committed)

    async def find(self, key: str) -> list[StoredGame]:
        """Return the games that a key opens, oldest first."""
        query = f"{_GAMES} WHERE first = :key OR second = :key OR watch = :key ORDER BY round"
        return await self._run(lambda db: _games(db.execute(query, {"key": key})))

    async def to_archive(self, idle: float) -> list[StoredGame]:
        """Return the games, over or idle for some seconds, that the library lacks as they stand."""
        query = f"{_GAMES} WHERE played AND NOT archived AND (over OR changed < ?)"
        return await self._run(lambda db: _games(db.execute(query, [time.time() - idle])))

    async def mark_archived(self, games: Sequence[StoredGame]) -> None:
        """Note that the library has some games, except any that has changed since."""

        def mark(db: sqlite3.Connection) -> None:
            which = "WHERE watch = ? AND round = ?"
            for game in games:
                row = game.keys.watch, game.snapshot.round
                if _games(db.execute(f"{_GAMES} {which}", row)) == [game]:
                    db.execute(f"UPDATE games SET archived = 1 {which}", row)

        await self._run(mark)

    async def expire(self, idle: float) -> list[StoredGame]:
        """Delete the games that nobody began in so many seconds, and return them."""

        def delete(db: sqlite3.Connection) -> list[StoredGame]:
            which, limit = "WHERE NOT played AND changed < ?", [time.time() - idle]
            expired = _games(db.execute(f"{_GAMES} {which}", limit))
            db.execute(f"DELETE FROM games {which}", limit)
            return expired

        return await self._run(delete)

    async def remove(self, watch_key: str) -> bool:
        """Delete a link's games unless one is in progress or not in the library. Say if it did."""

        def delete(db: sqlite3.Connection) -> bool:
            needed = "SELECT 1 FROM games WHERE watch = ? AND played AND NOT (over AND archived)"
            if db.execute(needed, [watch_key]).fetchall():
                return False
            db.execute("DELETE FROM games WHERE watch = ?", [watch_key])
            return True

        return await self._run(delete)

    async def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a transaction on the store's thread."""
        return await asyncio.wrap_future(self._thread.submit(self._transact, work))

    def _commit_queue(self) -> None:
        """Write every waiting game in one transaction, and tell each caller how it went."""
        if not (group := [self._queue.popleft() for _each in range(len(self._queue))]):
            return
        try:
            self._transact(lambda db: db.executemany(_SAVE, [row for row, _done in group]).close())
        except Exception as error:
            for _row, done in group:
                done.set_exception(error)
        else:
            for _row, done in group:
                done.set_result(None)

    def _transact(self, work: Callable[[sqlite3.Connection], T], *, repair: bool = True) -> T:
        """Run a transaction. If the file proves damaged, run it again on a repaired one."""
        try:
            self._db = self._db or _open(self.path)
            with self._db:
                return work(self._db)
        except (sqlite3.Error, _DamageError) as error:
            damaged = isinstance(error, _DamageError) or (
                getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
            )
            if not (damaged and repair):
                raise OSError(errno.EIO, f"{self.path}: {error}") from error
        self._repair()
        return self._transact(work, repair=False)

    def _repair(self) -> None:
        """Set the damaged file aside, and put one with its readable games in its place."""
        self._disconnect()
        path, repaired = self.path, Path(f"{self.path}.repaired")
        repaired.unlink(missing_ok=True)
        try:
            with contextlib.closing(sqlite3.connect(path)) as db:
                rows = list(_salvage(db))
            with contextlib.closing(_open(repaired)) as db, db:
                db.executemany(_SAVE, rows)
        except sqlite3.Error as error:
            raise OSError(errno.EIO, f"{repaired}: {error}") from error
        names = (Path(f"{path}.damaged-{number}") for number in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}-wal").rename(f"{aside}-wal")
        path.rename(aside)
        repaired.rename(path)
        text = _("{file} was damaged, and is kept as {aside}. Games recovered from it: {count}")
        self.notify(text.format(file=path.name, aside=aside.name, count=len(rows)))

    def _disconnect(self) -> None:
        """Close the connection, if there is one."""
        if db := self._db:
            self._db = None
            db.close()


def _open(path: Path) -> sqlite3.Connection:
    """Connect to a file, check it, and create or migrate its table."""
    path.touch(OWNER_ONLY)  # It holds the keys.
    db = sqlite3.connect(path, _WAIT_SECONDS, check_same_thread=False)
    try:
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            text = _("{file} is from a later version, and is left as it is")
            raise OSError(errno.EIO, text.format(file=path))
        if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise _DamageError
        db.executescript(_SETTINGS)
        if version < FORMAT:
            _migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def _migrate(db: sqlite3.Connection) -> None:
    """Create the table, with the games of format 1, which had one row a link and no ids."""
    rows = []
    with db:
        db.execute("BEGIN")
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchall():
            rows = [_rewritten(row) for row in db.execute(_ANY_FORMAT).fetchall()]
            db.execute("DROP TABLE games")
        for statement in _SCHEMA:
            db.execute(statement)
        db.executemany(_SAVE, rows)


def _salvage(db: sqlite3.Connection) -> Iterator[Sequence[object]]:
    """Yield the readable rows of a damaged file. Each is read alone, to get past a bad page."""
    numbers: set[int] = set()
    for source in ("NOT INDEXED", "NOT INDEXED ORDER BY rowid DESC", "ORDER BY watch"):
        with contextlib.suppress(sqlite3.Error):
            numbers.update(row[0] for row in db.execute(f"SELECT rowid FROM games {source}"))
    for number in sorted(numbers):
        with contextlib.suppress(sqlite3.Error, _DamageError):
            yield from map(_rewritten, db.execute(f"{_ANY_FORMAT} WHERE rowid = ?", [number]))


def _rewritten(row: Sequence[Any]) -> Sequence[object]:
    """Return the values for `_SAVE`, from the answer to `_ANY_FORMAT`."""
    snapshot = _decoded(row[-1])
    snapshot.id = snapshot.id or new_id()
    return _row(Keys(*row[:3]), snapshot, row[3])


def _row(keys: Keys, snapshot: GameSnapshot, changed: float) -> Sequence[object]:
    """Return the values for `_SAVE`."""
    encoded = msgspec.json.encode(snapshot)
    return *keys, snapshot.round, changed, snapshot.played, snapshot.over, encoded


def _games(cursor: sqlite3.Cursor) -> list[StoredGame]:
    """Return the answer to a `_GAMES` query."""
    return [StoredGame(Keys(*row[:3]), _decoded(row[3])) for row in cursor.fetchall()]


def _decoded(data: bytes) -> GameSnapshot:
    """Read a stored game, or raise `_DamageError`."""
    try:
        return msgspec.json.decode(data, type=GameSnapshot)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise _DamageError(error) from error
