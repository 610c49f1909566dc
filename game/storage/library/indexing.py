"""Keeps the index in step with the record files."""

import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence

from game.records import Record
from game.storage.library import index
from game.storage.library.indexed_game import IndexedGame, indexed_game_of
from game.storage.library.record_files import FileId, RecordFiles, Segment, Source, Stamp, only_game
from game.words import searchable

BATCH_BYTES = 1 << 18
"""The most text in one transaction, and so in one imported file."""
LEAST_BYTES = 512
"""The least that a game or an error counts towards `BATCH_BYTES`."""


def stale(
    db: sqlite3.Connection, files: RecordFiles, sources: Sequence[Source]
) -> dict[FileId, int]:
    """Return the new, changed and deleted files, the oldest first, with their sizes."""
    known, present = index.stamps(db, sources), dict(files.stamps(sources))
    changed = [file for file, stamp in present.items() if known.get(file) != stamp]
    changed.sort(key=lambda file: present[file].nanoseconds)
    sizes = {file: max(present[file].size, LEAST_BYTES) for file in changed}
    return dict.fromkeys(known.keys() - present.keys(), LEAST_BYTES // 8) | sizes


def read_ahead(
    files: RecordFiles, wanted: Iterable[FileId]
) -> dict[tuple[Source, bytes], IndexedGame]:
    """Parse some files before a transaction, so that other processes do not wait meanwhile."""
    return {
        (file.source, segment.data): _read_game(files, file, segment)
        for file in wanted
        for segment in _content(files, file)[1]
    }


def update(
    db: sqlite3.Connection,
    files: RecordFiles,
    file: FileId,
    parsed: Mapping[tuple[Source, bytes], IndexedGame],
) -> None:
    """Index a file, parsing only the games that are neither indexed nor in `parsed`."""

    def indexed_for(segment: Segment) -> IndexedGame:
        return parsed.get((file.source, segment.data)) or _read_game(files, file, segment)

    index.store(db, file, *_content(files, file), indexed_for)


def _content(files: RecordFiles, file: FileId) -> tuple[Stamp | None, list[Segment]]:
    """Return a file's stamp and its games. One that cannot be opened has one empty game."""
    stamp = files.stamp(file)
    try:
        return stamp, files.segments(file) if stamp else []
    except OSError:
        return stamp, [Segment(0, b"")]


def _read_game(files: RecordFiles, file: FileId, segment: Segment) -> IndexedGame:
    """Read one game. A damaged one is listed under its file's name and today's date."""
    entry = only_game(segment.data, files.path(file))
    if isinstance(entry, Record):
        return indexed_game_of(entry, file.source)
    return IndexedGame(event=searchable(file.name), date=time.strftime("%Y-%m-%d"))
