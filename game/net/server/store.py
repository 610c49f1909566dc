"""The server's games and events on disk, found by the key of any of their links."""

import asyncio
import contextlib
import errno
import json
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from game.app.game.snapshot import GameSnapshot
from game.net.links import Keys
from game.net.server import store_file
from game.net.server.store_file import (
    SAVE,
    WAIT_SECONDS,
    DamageError,
    Row,
    StoredEvent,
    StoredGame,
    select,
)
from game.storage.atomic import locked

T = TypeVar("T")


class GameStore:
    """One server's games. Every method raises `OSError`.

    Opening it raises `TimeoutError` while another server has it open.

    One thread does all the work, in the order asked and on one connection, so the event loop
    never waits for the disk. A damaged file is repaired, and `notify` is told on that thread.
    """

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self.path, self.notify = path, notify
        self._db: sqlite3.Connection | None = None
        self._queue: deque[tuple[Row, Future[None]]] = deque()
        with contextlib.ExitStack() as stack:
            stack.enter_context(locked(path.parent, f"{path.name}.lock", WAIT_SECONDS))
            stack.callback(lambda: self._db.close() if self._db else None)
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
        self._queue.append((store_file.row_of(StoredGame(keys, snapshot), time.time()), committed))
        self._thread.submit(self._commit_queue)
        await asyncio.wrap_future(committed)

    async def find(self, key: str) -> list[StoredGame]:
        """Return the games that a key opens, oldest first."""
        return await self._run(
            lambda db: select(db, "first = ? OR second = ? OR watch = ?", *[key] * 3)
        )

    async def find_all(self, watch_keys: Sequence[str]) -> list[StoredGame]:
        """Return the games that some keys watch."""
        keys = json.dumps(watch_keys)
        return await self._run(
            lambda db: select(db, "watch IN (SELECT value FROM json_each(?))", keys)
        )

    async def save_event(self, event: StoredEvent, games: Sequence[StoredGame]) -> None:
        """Store an event and some new games of it: all of that or, after a crash, none."""

        def write(db: sqlite3.Connection) -> None:
            store_file.write_event(db, event, now := time.time())
            db.executemany(SAVE, [store_file.row_of(game, now) for game in games])

        await self._run(write)

    async def find_event(self, key: str) -> StoredEvent | None:
        """Return the event that a key opens."""
        query = "SELECT events.* FROM event_keys JOIN events ON event = id WHERE key = ?"
        return await self._run(
            lambda db: next(map(store_file.read_event, db.execute(query, [key]).fetchall()), None)
        )

    async def expire_events(self, idle: float) -> list[str]:
        """Delete the events that have had no round and no change in so long. Return their ids."""

        def delete(db: sqlite3.Connection) -> list[str]:
            query = "SELECT id FROM events WHERE NOT begun AND changed < ?"
            expired = [tuple(row) for row in db.execute(query, [time.time() - idle])]
            db.executemany("DELETE FROM events WHERE id = ?", expired)
            db.executemany("DELETE FROM event_keys WHERE event = ?", expired)
            return [row[0] for row in expired]

        return await self._run(delete)

    async def to_archive(self, idle: float) -> list[StoredGame]:
        """Return the games, over or idle for some seconds, that the library lacks as they stand."""
        due = "played AND NOT archived AND (over OR changed < ?)"
        return await self._run(lambda db: select(db, due, time.time() - idle))

    async def mark_archived(self, games: Sequence[StoredGame]) -> None:
        """Note that the library has some games, except any that has changed since."""

        def mark(db: sqlite3.Connection) -> None:
            which = "watch = ? AND round = ?"
            for game in games:
                values = game.keys.watch, game.snapshot.round
                if select(db, which, *values) == [game]:
                    db.execute(f"UPDATE games SET archived = 1 WHERE {which}", values)

        await self._run(mark)

    async def expire(self, idle: float) -> list[StoredGame]:
        """Delete the games that nobody began in so many seconds, and return them."""

        def delete(db: sqlite3.Connection) -> list[StoredGame]:
            which, limit = "NOT played AND changed < ?", time.time() - idle
            expired = select(db, which, limit)
            db.execute(f"DELETE FROM games WHERE {which}", [limit])
            return expired

        return await self._run(delete)

    async def remove(self, watch_key: str) -> bool:
        """Delete a link's games unless one is in progress or not in the library. Say if it did."""

        def delete(db: sqlite3.Connection) -> bool:
            if select(db, "watch = ? AND played AND NOT (over AND archived)", watch_key):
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
            self._transact(lambda db: db.executemany(SAVE, [row for row, _done in group]).close())
        except Exception as error:
            for _row, done in group:
                done.set_exception(error)
        else:
            for _row, done in group:
                done.set_result(None)

    def _transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a transaction. If the file proves damaged, run it again on a repaired one."""
        try:
            try:
                return self._attempt(work)
            except sqlite3.Error as error:
                if not store_file.is_damage(error):
                    raise
            damaged, self._db = self._db, None
            self.notify(store_file.repair(self.path, damaged))
            return self._attempt(work)
        except sqlite3.Error as error:
            raise OSError(errno.EIO, f"{self.path}: {error}") from error

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a transaction once."""
        if self._db and not self.path.exists():  # SQLite would go on writing to a deleted file.
            raise DamageError
        self._db = self._db or store_file.connect(self.path)
        with self._db:
            return work(self._db)
