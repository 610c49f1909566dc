"""Keeps the index in step with the record files."""

import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence

from game.records import Record
from game.storage.library import index
from game.storage.library.indexed_game import IndexedGame, indexed_game_of, searchable
from game.storage.library.record_files import (
    FileId,
    FileStamp,
    RecordFiles,
    Segment,
    Source,
    only_game,
)

BATCH_BYTES = 1 << 18
"""The most text in one transaction, and so in one imported file."""
LEAST_BYTES = 512
"""The least that a game or an error counts towards `BATCH_BYTES`."""


def stale(
    db: sqlite3.Connection, record_files: RecordFiles, sources: Sequence[Source]
) -> dict[FileId, int]:
    """Return the new, changed and deleted files, the oldest first, with their sizes."""
    known, present = index.stamps(db, sources), dict(record_files.stamps(sources))
    changed = [file for file, stamp in present.items() if known.get(file) != stamp]
    changed.sort(key=lambda file: present[file].nanoseconds)
    sizes = {file: max(present[file].size, LEAST_BYTES) for file in changed}
    return dict.fromkeys(known.keys() - present.keys(), LEAST_BYTES // 8) | sizes


def read_ahead(
    record_files: RecordFiles, files: Iterable[FileId]
) -> dict[tuple[Source, bytes], IndexedGame]:
    """Parse some files before a transaction, so that other processes do not wait meanwhile."""
    return {
        (file.source, segment.data): _read_game(record_files, file, segment)
        for file in files
        for segment in _content(record_files, file)[1]
    }


def update(
    db: sqlite3.Connection,
    record_files: RecordFiles,
    file: FileId,
    known_games: Mapping[tuple[Source, bytes], IndexedGame],
) -> None:
    """Index a file, parsing only the games that are neither indexed nor in `known_games`."""

    def indexed_for(segment: Segment) -> IndexedGame:
        return known_games.get((file.source, segment.data)) or _read_game(
            record_files, file, segment
        )

    index.store(db, file, *_content(record_files, file), indexed_for)


def _content(record_files: RecordFiles, file: FileId) -> tuple[FileStamp | None, list[Segment]]:
    """Return a file's stamp and its games. One that cannot be opened has one empty game."""
    stamp = record_files.stamp(file)
    try:
        return stamp, record_files.segments(file) if stamp else []
    except OSError:
        return stamp, [Segment(0, b"")]


def _read_game(record_files: RecordFiles, file: FileId, segment: Segment) -> IndexedGame:
    """Read one game. A damaged one is listed under its file's name and today's date."""
    entry = only_game(segment.data, record_files.path(file))
    if isinstance(entry, Record):
        return indexed_game_of(entry, file.source)
    return IndexedGame(event=searchable(file.name), date=time.strftime("%Y-%m-%d"))
