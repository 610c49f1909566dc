"""Keeps the index true to the files, and files new games."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import tee
from pathlib import Path

from game.records import Entry, Hints, Record, write_record
from game.records.reader import read_games, split_file
from game.records.tags import FORMAT
from game.storage.atomic import sweep
from game.storage.library import index
from game.storage.library.card import IndexCard, card_of, searchable
from game.storage.library.report import Report
from game.storage.library.shelves import FileId, Shelves, Slot, Source, Stamp, only_game

BATCH_BYTES = 1 << 18
"""How much text one transaction takes, and so one imported file."""

_LEAST_BYTES = 512
"""What a game or a fault counts for at least."""


@dataclass
class Batch:
    """The games that an import has read and not yet filed."""

    games: list[tuple[bytes, IndexCard]] = field(default_factory=list)
    report: Report = field(default_factory=Report)
    size: int = 0


def stale(db: sqlite3.Connection, shelves: Shelves, sources: Sequence[Source]) -> dict[FileId, int]:
    """Return the files that the index is wrong about, the oldest first, with their sizes."""
    known, present = index.stamps(db, sources), dict(shelves.stamps(sources))
    changed = [file for file, stamp in present.items() if known.get(file) != stamp]
    changed.sort(key=lambda file: present[file].nanoseconds)
    sizes = {file: max(present[file].size, _LEAST_BYTES) for file in changed}
    return dict.fromkeys(known.keys() - present.keys(), _LEAST_BYTES // 8) | sizes


def read_cards(shelves: Shelves, files: Iterable[FileId]) -> dict[tuple[Source, bytes], IndexCard]:
    """Read some files ahead of a transaction, so that other copies need not wait for it."""
    return {
        (file.source, slot.data): _card(shelves, file, slot)
        for file in files
        for slot in _content(shelves, file)[1]
    }


def update(
    db: sqlite3.Connection,
    shelves: Shelves,
    file: FileId,
    cards: Mapping[tuple[Source, bytes], IndexCard],
) -> None:
    """Index a file as it is, reading only the games that are neither indexed nor among `cards`."""

    def card_for(slot: Slot) -> IndexCard:
        return cards.get((file.source, slot.data)) or _card(shelves, file, slot)

    index.store(db, file, *_content(shelves, file), card_for)


def batches(paths: Sequence[Path], hints: Hints) -> Iterator[Batch]:
    """Read the games of some files. The first batches are small, so that something shows soon."""
    batch, room = Batch(), BATCH_BYTES // 16
    for entry, share in _entries(paths, hints):
        batch.report.share = share
        if isinstance(entry, Record):
            entry.tags["Format"] = str(FORMAT)
            data = f"{write_record(entry)}\n".encode()
            batch.games.append((data, card_of(entry, Source.IMPORTED)))
            batch.report.warnings += map(str, entry.warnings)
            batch.size += max(len(data), _LEAST_BYTES)
        else:
            batch.report.faults.append(str(entry))
            batch.size += _LEAST_BYTES
        if batch.size >= room:
            yield batch
            batch, room = Batch(), min(2 * room, BATCH_BYTES)
    batch.report.share = 1
    yield batch


def shelve(db: sqlite3.Connection, shelves: Shelves, batch: Batch, *, repeats: bool) -> Report:
    """Write the new games of a batch to a file, then index it. With `repeats`, all are new."""
    # A copy that was killed may have left a file that is not indexed, or half of one.
    sweep(shelves.folder / Source.IMPORTED.folder)
    for file in stale(db, shelves, [Source.IMPORTED]):
        update(db, shelves, file, {})
    report, new, studies = Report(), [], []
    seen: dict[int, list[tuple[int, int]]] = {}
    for data, card in batch.games:
        if card.identity not in seen:
            seen[card.identity] = index.notes_of(db, card.identity)
        twins = seen[card.identity]
        if repeats or all(source == Source.STUDY for source, _notes in twins):
            new.append((data, card))
        elif card.notes and all(notes != card.notes for _source, notes in twins):
            studies.append(data)
        twins.append((Source.IMPORTED, card.notes))
    if new:
        file = shelves.create(Source.IMPORTED, b"".join(data for data, _card in new))
        update(db, shelves, file, {(file.source, data): card for data, card in new})
    for data in studies:
        update(db, shelves, shelves.create(Source.STUDY, data), {})
    report.include(batch.report)
    report.added, report.studies = len(new), len(studies)
    report.skipped = len(batch.games) - len(new) - len(studies)
    return report


def _entries(paths: Sequence[Path], hints: Hints) -> Iterator[tuple[Entry, float]]:
    """Yield each game of some files, with the share of their text that has been read."""
    sizes = [_size(path) for path in paths]
    before, total = 0, sum(sizes) or 1
    for path, size in zip(paths, sizes, strict=True):
        raws, places = tee(split_file(path))
        for entry, raw in zip(read_games(raws, hints, str(path)), places, strict=False):
            yield entry, min(1, (before + raw.passed + max(0, raw.end)) / total)
        before += size


def _size(path: Path) -> int:
    """Return a file's size. Reading it will say why it has none."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _content(shelves: Shelves, file: FileId) -> tuple[Stamp | None, list[Slot]]:
    """Return a file's stamp and its games. One that cannot be opened has one empty game."""
    stamp = shelves.stamp(file)
    try:
        return stamp, shelves.slots(file) if stamp else []
    except OSError:
        return stamp, [Slot(0, b"")]


def _card(shelves: Shelves, file: FileId, slot: Slot) -> IndexCard:
    """Read one game. A damaged one is listed under its file's name and today's date."""
    entry = only_game(slot.data, shelves.path(file))
    if isinstance(entry, Record):
        return card_of(entry, file.source)
    return IndexCard(event=searchable(file.name), date=time.strftime("%Y-%m-%d"))
