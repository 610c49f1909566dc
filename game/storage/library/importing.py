"""Imports games in batches. One is skipped only if the library holds everything in it."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import tee
from pathlib import Path

from game.i18n import _
from game.records import Entry, Hints, Record, dates, write_record
from game.records.errors import excerpt
from game.records.raw import RawGame
from game.records.reader import read_games, split_file
from game.records.tags import FORMAT
from game.storage.atomic import locked, remove_partial_files
from game.storage.library import index, indexing
from game.storage.library.contents import Contents
from game.storage.library.indexed_game import IndexedGame, indexed_game_of
from game.storage.library.indexing import BATCH_BYTES, LEAST_BYTES
from game.storage.library.record_files import FileId, RecordFiles, Slot, Source, digest, only_game
from game.storage.library.report import Report


@dataclass
class Batch:
    """The games that an import has read and not yet filed."""

    games: list[tuple[bytes, IndexedGame]] = field(default_factory=list)
    report: Report = field(default_factory=Report)
    size: int = 0


@dataclass
class _Copy:
    """One record of a game, in the library or about to be."""

    source: Source
    data: bytes
    place: tuple[FileId, Slot] | None = None
    """Where it is stored, and as what bytes."""

    @cached_property
    def record(self) -> Record | None:
        """The game, unless its file has just been damaged."""
        entry = only_game(self.data, Path())
        return entry if isinstance(entry, Record) else None

    @cached_property
    def contents(self) -> Contents | None:
        """What it holds."""
        return Contents.of(self.record) if self.record else None

    def add_tags(self, tags: dict[str, str]) -> None:
        """Write it again with more tags."""
        assert self.record
        names = {name.lower() for name in tags}  # A blank one may be there, in another case.
        others = {
            name: text for name, text in self.record.tags.items() if name.lower() not in names
        }
        self.record.tags = others | tags
        self.data, self.contents = _stored(self.record), Contents.of(self.record)


def batches(paths: Sequence[Path], hints: Hints) -> Iterator[Batch]:
    """Read the games of some files. The first batches are small, so that something shows soon."""
    batch, room = Batch(), BATCH_BYTES // 16
    for entry, share in _entries(paths, hints):
        batch.report.share = share
        if isinstance(entry, Record):
            data = _stored(entry)
            batch.games.append((data, indexed_game_of(entry, Source.IMPORTED)))
            batch.report.warnings += map(str, entry.warnings)
            batch.size += max(len(data), LEAST_BYTES)
        else:
            batch.report.faults.append(str(entry))
            batch.size += LEAST_BYTES
        if batch.size >= room:
            yield batch
            batch, room = Batch(), min(2 * room, BATCH_BYTES)
    batch.report.share = 1
    yield batch


def shelve(db: sqlite3.Connection, shelves: RecordFiles, batch: Batch, *, repeats: bool) -> Report:
    """Write what is new in a batch to files, then index them. With `repeats`, all is new."""
    # A copy that was killed may have left a file that is not indexed, or half of one.
    with locked(shelves.folder):
        remove_partial_files(shelves.folder / Source.IMPORTED.folder)
    for file in indexing.stale(db, shelves, [Source.IMPORTED]):
        indexing.update(db, shelves, file, {})
    report, new = Report(), []
    report.include(batch.report)
    known: dict[int, list[_Copy]] = {}
    for data, card in batch.games:
        if card.likeness not in known:
            known[card.likeness] = [] if repeats else _held(db, shelves, card)
        copy, held = _Copy(Source.IMPORTED, data), known[card.likeness]
        if _merge(copy, [] if repeats else held, report):
            held.append(copy)
            new.append(copy)
    changes: dict[FileId, dict[Slot, bytes]] = defaultdict(dict)
    for held in known.values():
        for copy in held:
            if copy.place and copy.data != copy.place[1].data:
                changes[copy.place[0]][copy.place[1]] = copy.data
    for file, slots in changes.items():
        shelves.rewrite(file, slots)
        indexing.update(db, shelves, file, {})
    if games := [copy.data for copy in new if copy.source is Source.IMPORTED]:
        file = shelves.create(Source.IMPORTED, b"".join(games))
        indexing.update(
            db, shelves, file, {(file.source, data): card for data, card in batch.games}
        )
    for copy in new:
        if copy.source is Source.STUDY:
            indexing.update(db, shelves, shelves.create(Source.STUDY, copy.data), {})
    return report


def _held(db: sqlite3.Connection, shelves: RecordFiles, card: IndexedGame) -> list[_Copy]:
    """Return the library's records that may be of a card's game."""
    found = []
    for file, start, length, checksum in index.alike(db, card.likeness):
        if shelves.stamp(file) and digest(data := shelves.read(file, start, length)) == checksum:
            found.append(_Copy(file.source, data, (file, Slot(start, data))))
    return found


def _merge(copy: _Copy, held: list[_Copy], report: Report) -> bool:
    """Count what a record adds to those that are held, and say whether it must itself be stored.

    Added tags go into the imported record. Notes, or tags that disagree with it, make a study.
    """
    if any(other.data == copy.data and other.source is not Source.STUDY for other in held):
        report.skipped += 1
        return False
    new = copy.contents if held else None
    same = {
        number: old
        for number, other in enumerate(held)
        if new and (old := other.contents) and old.has_date_of(new)
    }
    games = [number for number in same if held[number].source is not Source.STUDY]
    if not new or not games:
        report.added += 1
        return True
    if new.is_within(list(same.values())):
        report.skipped += 1
        return False
    game = held[games[0]]
    tags = same[games[0]].tags_to_add(new) if game.source is Source.IMPORTED else None
    if tags and new.notes <= frozenset().union(*(old.notes for old in same.values())):
        game.add_tags(tags)
        report.updated += 1
        return False
    copy.source = Source.STUDY
    report.studies += 1
    return True


def _stored(record: Record) -> bytes:
    """Return a game as an imported file holds it."""
    tags = record.tags
    if not tags.get("Format", "1").isdecimal():  # Such as `Swiss`.
        tags.setdefault("EventFormat", tags["Format"])
    if len(dates.game_dates(tags)) > 1:  # In an export, games from other files must not settle it.
        tags[dates.ORDER_TAG] = "?"
    tags["Format"] = str(FORMAT)
    return f"{write_record(record)}\n".encode()


def _entries(paths: Sequence[Path], hints: Hints) -> Iterator[tuple[Entry, float]]:
    """Yield each game of some files, with the share of their text that has been read."""
    sizes = [_size(path) for path in paths]
    before, total = 0, sum(sizes) or 1
    for path, size in zip(paths, sizes, strict=True):
        raws, places = tee(split_file(path))
        named: set[str] = set()
        for entry, raw in zip(read_games(raws, hints, str(path)), places, strict=False):
            if isinstance(entry, Record) and (doubt := _doubt(entry)) and doubt not in named:
                named.add(doubt)
                _warn(entry, raw, doubt, path)
            yield entry, min(1, (before + raw.passed + max(0, raw.end)) / total)
        before += size


def _doubt(record: Record) -> str:
    """Say what is doubtful about a game's date, if anything is."""
    written, possible = dates.written(record.tags), dates.game_dates(record.tags)
    if dates.is_certain(record.tags) or not any(map(str.isalnum, written)):
        return ""
    if len(possible) > 1:
        return _(
            "the date {date} may be {one} or {other}, and the other dates in the file do not settle"
            " it: a search finds it under both"
        ).format(date=excerpt(written), one=possible[0], other=possible[1])
    if possible:
        return _("only the year of the date {date} can be read").format(date=excerpt(written))
    return _("the date {date} cannot be read").format(date=excerpt(written))


def _warn(record: Record, raw: RawGame, doubt: str, path: Path) -> None:
    """Give a record a warning on the line of its date."""
    warning = raw.fault(doubt, raw.tag_offsets.get("date"))
    warning.source = str(path)
    record.warnings += (warning,)


def _size(path: Path) -> int:
    """Return a file's size. Reading it will say why it has none."""
    try:
        return path.stat().st_size
    except OSError:
        return 0
