"""The SQLite index: its tables, opening it, and writing to it.

A connection lasts for one transaction, so that the file can be damaged, deleted or made again by
another running copy at any time.
"""

import contextlib
import os
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from game.records import RecordError
from game.storage.atomic import locked
from game.storage.library.indexed_game import IndexedGame
from game.storage.library.query import Order
from game.storage.library.record_files import FileId, Segment, Source, Stamp, digest

FORMAT = 4
BLOCK_SIZE = 1024
"""Positions are grouped by blocks of this many games, so that an import writes to few pages."""

_WAIT_SECONDS = 30
_NOT_DAMAGE = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL, sqlite3.SQLITE_NOMEM),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM),
}
_TABLES = """
    CREATE TABLE state (revision INTEGER);
    INSERT INTO state VALUES (random());
    CREATE TABLE files (
        file INTEGER PRIMARY KEY, source INTEGER, name BLOB, size INTEGER, nanoseconds INTEGER,
        UNIQUE (source, name));
    -- A row's number is never reused, so `positions` may go on listing a deleted game.
    CREATE TABLE games (
        row INTEGER PRIMARY KEY AUTOINCREMENT, source INTEGER, game INTEGER, first TEXT,
        second TEXT, event TEXT, date TEXT, result INTEGER, plies INTEGER, mine INTEGER,
        added_ns INTEGER);
    CREATE TABLE details (
        row INTEGER PRIMARY KEY, file INTEGER, start INTEGER, length INTEGER, checksum INTEGER,
        id TEXT, duplicate_key INTEGER, positions_hash INTEGER, summary TEXT);
    CREATE INDEX details_by_file ON details (file);
    CREATE INDEX details_by_id ON details (id);
    CREATE INDEX details_by_duplicate_key ON details (duplicate_key);
    CREATE TABLE positions (
        block INTEGER, position INTEGER, move INTEGER, games BLOB,
        PRIMARY KEY (block, position, move)) WITHOUT ROWID;
"""


class LibraryError(Exception):
    """The library cannot do what was asked. The message says why."""


class DamagedError(Exception):
    """The index cannot be trusted."""


class Index:
    """The index file of a data folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "library.sqlite"
        self.fresh = False
        """Whether the file has just been created, and so is empty. The caller resets it."""

    @contextlib.contextmanager
    def opened(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Run one transaction. Raises `DamagedError` or `OSError`."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            connection = sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None)
            with contextlib.closing(connection) as db:
                if _version(db) != FORMAT:
                    self._create(db)
                db.execute("PRAGMA synchronous = NORMAL")
                db.execute(f"PRAGMA cache_size = -{16_000 if write else 256}")  # In kB.
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield db
                if db.total_changes and write:
                    db.execute("UPDATE state SET revision = random()")
                db.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
                raise OSError(f"{self.path.name}: {error}") from error
            raise DamagedError from error
        except RecordError:
            raise
        except (ValueError, TypeError, LookupError) as error:  # SQLite checks no cell's content.
            raise DamagedError from error

    def discard(self) -> None:
        """Remove the file."""
        with locked(self.path.parent):
            for suffix in ("", "-wal", "-shm"):
                Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def _create(self, db: sqlite3.Connection) -> None:
        """Create the tables, unless another process has just done so."""
        with locked(self.path.parent):
            if (version := _version(db)) not in (0, FORMAT):
                raise DamagedError
            if not version:
                db.execute("PRAGMA journal_mode = WAL")
                script = _TABLES + "".join(map(_sorting, set(Order) - {Order.ADDED}))
                db.executescript(f"BEGIN; {script} PRAGMA user_version = {FORMAT}; COMMIT;")
        self.fresh = True


def _version(db: sqlite3.Connection) -> int:
    """Return the format of an index, which is zero for an empty file."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _sorting(order: Order) -> str:
    """Return the SQL that creates the index for a sort order."""
    return f"CREATE INDEX games_by_{order.name} ON games ({order.value});"


def public_id(file: FileId, indexed: IndexedGame, segment: Segment) -> str:
    """Return a game's id, which depends only on the files."""
    own = digest(os.fsencode(f"{file.source.folder}/{file.name}"))
    number = (indexed.identity or segment.checksum) if file.source is Source.IMPORTED else own
    return f"{number % (1 << 48):012x}"


def stamps(db: sqlite3.Connection, sources: Iterable[Source]) -> dict[FileId, Stamp]:
    """Return the stamps that the files of some folders had when they were indexed."""
    return {
        FileId(source, os.fsdecode(name)): Stamp(size, nanoseconds)
        for source in sources
        for name, size, nanoseconds in db.execute(
            "SELECT name, size, nanoseconds FROM files WHERE source = ?", (source.value,)
        )
    }


def possible_duplicates(
    db: sqlite3.Connection, duplicate_key: int
) -> list[tuple[FileId, int, int, int]]:
    """Return the file, start, length and checksum of each record with a `duplicate_key`."""
    return [
        (FileId(Source(source), os.fsdecode(name)), start, length, checksum)
        for source, name, start, length, checksum in db.execute(
            "SELECT source, name, start, length, checksum FROM details JOIN files USING (file)"
            " WHERE duplicate_key = ?",
            (duplicate_key,),
        )
    ]


def store(
    db: sqlite3.Connection,
    file: FileId,
    stamp: Stamp | None,
    segments: Sequence[Segment],
    indexed_for: Callable[[Segment], IndexedGame],
) -> None:
    """Make the index agree with a file, or with its absence. Unchanged games are not parsed."""
    key = file.source.value, os.fsencode(file.name)
    db.execute("INSERT OR IGNORE INTO files (source, name) VALUES (?, ?)", key)
    (number,) = db.execute("SELECT file FROM files WHERE source = ? AND name = ?", key).fetchone()
    old = defaultdict(list)
    for row, checksum, positions_hash in db.execute(
        "SELECT row, checksum, positions_hash FROM details WHERE file = ?", (number,)
    ):
        old[checksum].append((positions_hash, row))
    changed = []
    for added_ns, segment in enumerate(segments, start=stamp.nanoseconds if stamp else 0):
        if same := old[segment.checksum]:
            db.execute("UPDATE details SET start = ? WHERE row = ?", (segment.start, same.pop()[1]))
        else:
            changed.append((segment, added_ns))
    gone = [pair for pairs in old.values() for pair in pairs]
    for table in ("games", "details"):
        db.executemany(f"DELETE FROM {table} WHERE row = ?", (pair[1:] for pair in gone))
    rows = dict(gone)
    for segment, added_ns in changed:
        _insert(db, file, number, segment, indexed_for(segment), added_ns, rows)
    db.executemany(
        "DELETE FROM positions WHERE block = :block AND NOT EXISTS (SELECT 1 FROM games"
        f" WHERE row BETWEEN :block * {BLOCK_SIZE} AND (:block + 1) * {BLOCK_SIZE} - 1)",
        [{"block": block} for block in {row // BLOCK_SIZE for _positions_hash, row in gone}],
    )
    if stamp:
        db.execute("UPDATE files SET size = ?, nanoseconds = ? WHERE file = ?", (*stamp, number))
    else:
        db.execute("DELETE FROM files WHERE file = ?", (number,))


def _insert(
    db: sqlite3.Connection,
    file: FileId,
    number: int,
    segment: Segment,
    indexed: IndexedGame,
    added_ns: int,
    spare_rows: dict[int, int],
) -> None:
    """Add a game. If its positions are unchanged, reuse its old row and their entries."""
    positions_hash = hash(indexed.positions)
    former = spare_rows.pop(positions_hash, None)
    row = db.execute(
        "INSERT INTO games VALUES (:row, :source, :game, :first, :second, :event, :date, :result,"
        " :plies, :mine, :added_ns)",
        indexed._asdict() | {"row": former, "source": file.source.value, "added_ns": added_ns},
    ).lastrowid
    assert row
    where = number, segment.start, len(segment.data), segment.checksum
    what = public_id(file, indexed, segment), indexed.duplicate_key, positions_hash, indexed.summary
    db.execute("INSERT INTO details VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (row, *where, *what))
    if former is None:
        db.executemany(
            f"INSERT INTO positions VALUES ({row // BLOCK_SIZE}, ?, ?, x'{_packed(row)}')"
            " ON CONFLICT (block, position, move)"
            " DO UPDATE SET games = CAST(games || excluded.games AS BLOB)",
            indexed.positions,
        )


def _packed(row: int) -> str:
    """Return a row's number as `positions` holds it, in hexadecimal."""
    return array("I", [row]).tobytes().hex()
