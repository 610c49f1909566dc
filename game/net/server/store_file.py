"""The SQLite file of a `GameStore`: its tables, its migration, and its repair."""

import contextlib
import errno
import math
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from game.app.game.snapshot import GameSnapshot
from game.i18n import _
from game.net.links import Keys
from game.records.identity import new_id
from game.storage.atomic import OWNER_ONLY, damaged_copy_path, move_file

Row = Sequence[object]
T = TypeVar("T")

FORMAT = 3
WAIT_SECONDS = 1
SAVE = "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_SETTINGS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
_GAMES = (
    """CREATE TABLE games (
        first TEXT, second TEXT, watch TEXT, round INTEGER, changed REAL, played INTEGER,
        over INTEGER, archived INTEGER, checksum INTEGER, snapshot BLOB, PRIMARY KEY (watch, round)
    )""",
    "CREATE INDEX by_first ON games (first)",
    "CREATE INDEX by_second ON games (second)",
    "CREATE INDEX to_archive ON games (changed) WHERE played AND NOT archived",
    "CREATE INDEX to_expire ON games (changed) WHERE NOT played",
)
_EVENTS = (
    """CREATE TABLE events (
        id TEXT PRIMARY KEY, changed REAL, begun INTEGER, checksum INTEGER, keys TEXT, data BLOB
    )""",
    "CREATE TABLE event_keys (key TEXT PRIMARY KEY, event TEXT) WITHOUT ROWID",
    "CREATE INDEX by_event ON event_keys (event)",
)


class StoredGame(NamedTuple):
    """A game, and the keys of its links."""

    keys: Keys
    snapshot: GameSnapshot


class StoredEvent(NamedTuple):
    """An event, which the store does not look into, and the keys of its links."""

    id: str
    keys: list[str]
    begun: bool
    data: bytes


class DamageError(sqlite3.DatabaseError):
    """The file is not as it was written, though SQLite has not noticed."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def is_damage(error: sqlite3.Error) -> bool:
    """Say whether an error shows that the file is damaged, rather than busy or full."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def row_of(game: StoredGame, changed: float, *, archived: bool = False) -> Row:
    """Return the values for `SAVE`. An event's unplayed game is dated so as never to expire."""
    keys, snapshot = game
    changed = math.inf if snapshot.event and not snapshot.played else changed
    data = msgspec.json.encode(snapshot)
    flags = snapshot.played, snapshot.over, archived
    return *keys, snapshot.round, changed, *flags, zlib.crc32(data), data


def select(db: sqlite3.Connection, condition: str, *values: object) -> list[StoredGame]:
    """Return the games that meet a condition, oldest first. Raises `DamageError`."""
    rows = db.execute(f"SELECT * FROM games WHERE {condition} ORDER BY round", values).fetchall()
    return [_game(row) for row in rows]


def write_event(db: sqlite3.Connection, event: StoredEvent, changed: float) -> None:
    """Add or replace an event and its keys."""
    keys = " ".join(event.keys)
    row = event.id, changed, event.begun, zlib.crc32(keys.encode() + event.data), keys, event.data
    db.execute("REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?)", row)
    db.execute("DELETE FROM event_keys WHERE event = ?", [event.id])
    db.executemany("INSERT INTO event_keys VALUES (?, ?)", [(key, event.id) for key in event.keys])


def read_event(row: sqlite3.Row) -> StoredEvent:
    """Read an event's row, or raise `DamageError`."""
    keys, data = row["keys"], row["data"]
    typed = isinstance(keys, str) and isinstance(data, bytes)
    if not typed or row["checksum"] != zlib.crc32(keys.encode() + data):
        raise DamageError
    return StoredEvent(row["id"], keys.split(), bool(row["begun"]), data)


def connect(path: Path) -> sqlite3.Connection:
    """Open a file, check it, and create or migrate its tables."""
    if path.exists() and not path.stat().st_size:
        raise DamageError
    path.touch(OWNER_ONLY)  # It holds the keys.
    db = sqlite3.connect(path, WAIT_SECONDS, check_same_thread=False)
    db.row_factory = sqlite3.Row
    try:
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            text = _("{file} is from a later version, and is left as it is")
            raise OSError(errno.EIO, text.format(file=path))
        if db.execute("PRAGMA integrity_check(1)").fetchall()[0][0] != "ok":
            raise DamageError
        db.executescript(_SETTINGS)
        if version < FORMAT:
            _migrate(db, version)
    except BaseException:
        db.close()
        raise
    return db


def repair(path: Path, db: sqlite3.Connection | None) -> str:
    """Replace a damaged or deleted file with one of what can be read, and say what was done.

    Any connection to it is used for reading them, and closed.
    """
    with contextlib.closing(db or sqlite3.connect(path)) as damaged:
        rows = list(_salvage(damaged, "games", "watch", _copied))
        events = list(_salvage(damaged, "events", "id", lambda r: (read_event(r), r["changed"])))
    (repaired := Path(f"{path}.repaired")).unlink(missing_ok=True)
    with contextlib.closing(connect(repaired)) as new, new:
        new.executemany(SAVE, rows)
        for event in events:
            write_event(new, *event)
    aside = damaged_copy_path(path)
    text = _("{file} was deleted while in use. Games recovered from it: {count}")
    with contextlib.suppress(FileNotFoundError):
        move_file(Path(f"{path}-wal"), Path(f"{aside}-wal"))
    with contextlib.suppress(FileNotFoundError):
        move_file(path, aside)
        text = _("{file} was damaged, and is kept as {aside}. Games recovered from it: {count}")
    move_file(repaired, path)
    return text.format(file=path.name, aside=aside.name, count=len(rows))


def _migrate(db: sqlite3.Connection, version: int) -> None:
    """Create the missing tables. Format 1 had one row a link and no ids, and format 2 no events."""
    rows = []
    with db:
        db.execute("BEGIN")
        if version < 2:
            if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchall():
                rows = [_copied(row) for row in db.execute("SELECT * FROM games").fetchall()]
                db.execute("DROP TABLE games")
            for statement in _GAMES:
                db.execute(statement)
        for statement in (*_EVENTS, f"PRAGMA user_version = {FORMAT}"):
            db.execute(statement)
        db.executemany(SAVE, rows)


def _salvage(
    db: sqlite3.Connection, table: str, indexed: str, read: Callable[[sqlite3.Row], T]
) -> Iterator[T]:
    """Yield the readable rows of a damaged table. Each is read alone, to get past a bad page."""
    db.row_factory, numbers = sqlite3.Row, set[int]()
    for source in ("NOT INDEXED", "NOT INDEXED ORDER BY rowid DESC", f"ORDER BY {indexed}"):
        with contextlib.suppress(sqlite3.Error):
            db.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that is cut short.
            numbers.update(row[0] for row in db.execute(f"SELECT rowid FROM {table} {source}"))
    for number in sorted(numbers):
        with contextlib.suppress(sqlite3.Error):
            yield from map(read, db.execute(f"SELECT * FROM {table} WHERE rowid = ?", [number]))


def _copied(row: sqlite3.Row) -> Row:
    """Return the values for `SAVE`, from a row of any format."""
    game = _game(row)
    game.snapshot.id = game.snapshot.id or new_id()
    return row_of(game, row["changed"], archived=bool(dict(row).get("archived")))


def _game(row: sqlite3.Row) -> StoredGame:
    """Read a row of any format, or raise `DamageError`. Format 1 has no checksum."""
    data, checksum = row[-1], dict(row).get("checksum")
    try:
        snapshot = msgspec.json.decode(data, type=GameSnapshot)
        if checksum is None:
            snapshot.replayed()
        elif checksum != zlib.crc32(data):
            raise DamageError
    except (msgspec.DecodeError, ValueError, TypeError) as error:
        raise DamageError(error) from error
    return StoredGame(Keys(*row[:3]), snapshot)
