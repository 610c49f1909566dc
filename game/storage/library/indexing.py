"""Keeps the index true to the files."""

import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence

from game.records import Record
from game.storage.library import index
from game.storage.library.indexed_game import IndexedGame, indexed_game_of, searchable
from game.storage.library.record_files import FileId, RecordFiles, Slot, Source, Stamp, only_game

BATCH_BYTES = 1 << 18
"""How much text one transaction takes, and so one imported file."""
LEAST_BYTES = 512
"""What a game or a fault counts for at least."""


def stale(
    db: sqlite3.Connection, shelves: RecordFiles, sources: Sequence[Source]
) -> dict[FileId, int]:
    """Return the files that the index is wrong about, the oldest first, with their sizes."""
    known, present = index.stamps(db, sources), dict(shelves.stamps(sources))
    changed = [file for file, stamp in present.items() if known.get(file) != stamp]
    changed.sort(key=lambda file: present[file].nanoseconds)
    sizes = {file: max(present[file].size, LEAST_BYTES) for file in changed}
    return dict.fromkeys(known.keys() - present.keys(), LEAST_BYTES // 8) | sizes


def read_cards(
    shelves: RecordFiles, files: Iterable[FileId]
) -> dict[tuple[Source, bytes], IndexedGame]:
    """Read some files ahead of a transaction, so that other copies need not wait for it."""
    return {
        (file.source, slot.data): _card(shelves, file, slot)
        for file in files
        for slot in _content(shelves, file)[1]
    }


def update(
    db: sqlite3.Connection,
    shelves: RecordFiles,
    file: FileId,
    cards: Mapping[tuple[Source, bytes], IndexedGame],
) -> None:
    """Index a file as it is, reading only the games that are neither indexed nor among `cards`."""

    def card_for(slot: Slot) -> IndexedGame:
        return cards.get((file.source, slot.data)) or _card(shelves, file, slot)

    index.store(db, file, *_content(shelves, file), card_for)


def _content(shelves: RecordFiles, file: FileId) -> tuple[Stamp | None, list[Slot]]:
    """Return a file's stamp and its games. One that cannot be opened has one empty game."""
    stamp = shelves.stamp(file)
    try:
        return stamp, shelves.slots(file) if stamp else []
    except OSError:
        return stamp, [Slot(0, b"")]


def _card(shelves: RecordFiles, file: FileId, slot: Slot) -> IndexedGame:
    """Read one game. A damaged one is listed under its file's name and today's date."""
    entry = only_game(slot.data, shelves.path(file))
    if isinstance(entry, Record):
        return indexed_game_of(entry, file.source)
    return IndexedGame(event=searchable(file.name), date=time.strftime("%Y-%m-%d"))
