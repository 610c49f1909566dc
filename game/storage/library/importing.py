"""Imports games in batches. A game is skipped only if the library has all that it holds."""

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
from game.storage.library.comparison import Contents
from game.storage.library.indexed_game import IndexedGame, indexed_game_of
from game.storage.library.indexing import BATCH_BYTES, LEAST_BYTES
from game.storage.library.record_files import (
    FileId,
    RecordFiles,
    Segment,
    Source,
    digest,
    only_game,
)
from game.storage.library.report import Report


@dataclass
class Batch:
    """The games that an import has read and not yet stored."""

    games: list[tuple[bytes, IndexedGame]] = field(default_factory=list)
    report: Report = field(default_factory=Report)
    size: int = 0


@dataclass
class _Version:
    """One version of a game's record, stored in the library or about to be."""

    source: Source
    data: bytes
    place: tuple[FileId, Segment] | None = None
    """Its file and its bytes there, if it is already stored."""

    @cached_property
    def record(self) -> Record | None:
        """The game, unless its file has just been damaged."""
        entry = only_game(self.data, Path())
        return entry if isinstance(entry, Record) else None

    @cached_property
    def contents(self) -> Contents | None:
        """Its tags, dates and notes."""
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
    batch, limit = Batch(), BATCH_BYTES // 16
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
        if batch.size >= limit:
            yield batch
            batch, limit = Batch(), min(2 * limit, BATCH_BYTES)
    batch.report.share = 1
    yield batch


def store_batch(
    db: sqlite3.Connection, files: RecordFiles, batch: Batch, *, repeats: bool
) -> Report:
    """Write a batch's new games to files and index them. With `repeats`, none is skipped."""
    # A killed process may have left a file that is not indexed, or half of one.
    with locked(files.folder):
        remove_partial_files(files.folder / Source.IMPORTED.folder)
    for file in indexing.stale(db, files, [Source.IMPORTED]):
        indexing.update(db, files, file, {})
    report, new = Report(), []
    report.include(batch.report)
    known: dict[int, list[_Version]] = {}
    for data, indexed in batch.games:
        if indexed.duplicate_key not in known:
            known[indexed.duplicate_key] = [] if repeats else _versions_of(db, files, indexed)
        version, stored = _Version(Source.IMPORTED, data), known[indexed.duplicate_key]
        if _merge(version, [] if repeats else stored, report):
            stored.append(version)
            new.append(version)
    changes: dict[FileId, dict[Segment, bytes]] = defaultdict(dict)
    for stored in known.values():
        for version in stored:
            if version.place and version.data != version.place[1].data:
                changes[version.place[0]][version.place[1]] = version.data
    for file, segments in changes.items():
        files.rewrite(file, segments)
        indexing.update(db, files, file, {})
    if games := [version.data for version in new if version.source is Source.IMPORTED]:
        file = files.create(Source.IMPORTED, b"".join(games))
        indexing.update(
            db, files, file, {(file.source, data): indexed for data, indexed in batch.games}
        )
    for version in new:
        if version.source is Source.STUDY:
            indexing.update(db, files, files.create(Source.STUDY, version.data), {})
    return report


def _versions_of(
    db: sqlite3.Connection, files: RecordFiles, indexed: IndexedGame
) -> list[_Version]:
    """Return the stored records that may be versions of the same game."""
    found = []
    for file, start, length, checksum in index.possible_duplicates(db, indexed.duplicate_key):
        if files.stamp(file) and digest(data := files.read(file, start, length)) == checksum:
            found.append(_Version(file.source, data, (file, Segment(start, data))))
    return found


def _merge(version: _Version, stored: list[_Version], report: Report) -> bool:
    """Compare a record with the stored versions, update the report, and say whether to store it.

    Added tags go into the imported record. Notes, or tags that disagree with it, make a study.
    """
    if any(other.data == version.data and other.source is not Source.STUDY for other in stored):
        report.skipped += 1
        return False
    new = version.contents if stored else None
    same = {
        number: old
        for number, other in enumerate(stored)
        if new and (old := other.contents) and old.has_date_of(new)
    }
    games = [number for number in same if stored[number].source is not Source.STUDY]
    if not new or not games:
        report.added += 1
        return True
    if new.is_within(list(same.values())):
        report.skipped += 1
        return False
    game = stored[games[0]]
    tags = same[games[0]].tags_to_add(new) if game.source is Source.IMPORTED else None
    if tags and new.notes <= frozenset().union(*(old.notes for old in same.values())):
        game.add_tags(tags)
        report.updated += 1
        return False
    version.source = Source.STUDY
    report.studies += 1
    return True


def _stored(record: Record) -> bytes:
    """Return a game as an imported file holds it."""
    tags = record.tags
    if not tags.get("Format", "1").isdecimal():  # Such as `Swiss`.
        tags.setdefault("EventFormat", tags["Format"])
    if len(dates.game_dates(tags)) > 1:  # In an export, other dates must not decide its order.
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
            if isinstance(entry, Record) and (doubt := _date_warning(entry)) and doubt not in named:
                named.add(doubt)
                _warn(entry, raw, doubt, path)
            yield entry, min(1, (before + raw.passed + max(0, raw.end)) / total)
        before += size


def _date_warning(record: Record) -> str:
    """Say what is doubtful about a game's date, if anything is."""
    written, possible = dates.written(record.tags), dates.game_dates(record.tags)
    if dates.is_certain(record.tags) or not any(map(str.isalnum, written)):
        return ""
    if len(possible) > 1:
        return _(
            "the date {date} may be {one} or {other}, and the other dates in the file do not settle"
            " it: a search finds it under each"
        ).format(date=excerpt(written), one=", ".join(possible[:-1]), other=possible[-1])
    if possible:
        return _("only the year of the date {date} can be read").format(date=excerpt(written))
    return _("the date {date} cannot be read").format(date=excerpt(written))


def _warn(record: Record, raw: RawGame, doubt: str, path: Path) -> None:
    """Give a record a warning on the line of its date."""
    warning = raw.fault(doubt, raw.tag_offsets.get("date"))
    warning.source = str(path)
    record.warnings += (warning,)


def _size(path: Path) -> int:
    """Return a file's size, or 0 on an error, which reading the file will report."""
    try:
        return path.stat().st_size
    except OSError:
        return 0
