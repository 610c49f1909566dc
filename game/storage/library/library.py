"""The library: searching it, changing it, and mending its index when need be."""

import contextlib
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.i18n import _
from game.records import Hints, Record, RecordError, write_record
from game.records.reader import NO_HINTS
from game.resources import data_folder
from game.rules import Position
from game.storage.atomic import locked
from game.storage.library import importing, indexing, search
from game.storage.library.index import DamagedError, Index, LibraryError
from game.storage.library.indexed_game import TITLE_TAG
from game.storage.library.listing import Listing
from game.storage.library.query import GameQuery, Order
from game.storage.library.record_files import FileId, RecordFiles, Segment, Source, only_game
from game.storage.library.report import Report
from game.words import os_error, printable

T = TypeVar("T")

_PAGE = 100
_ROUNDS = 3


class Library:
    """The games of a data folder. Any method may raise `LibraryError`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        self._files = RecordFiles(self.folder)
        self._index = Index(self.folder)
        self._last_search: tuple[object, bytes] = None, b""

    def count(self, query: GameQuery) -> int:
        """Count the games that match."""
        return search.count_of(self._with_index(partial(self._matches, query=query)))

    def find(
        self,
        query: GameQuery,
        order: Order = Order.DATE,
        offset: int = 0,
        limit: int = 50,
        *,
        reverse: bool = False,
    ) -> list[Listing]:
        """Return one page of the games that match."""

        def page(db: sqlite3.Connection) -> list[Listing]:
            found = self._matches(db, query)
            return self._listings(db, search.rows(db, found, order, reverse, offset, limit))

        return self._with_index(page)

    def every(self, query: GameQuery, order: Order = Order.DATE) -> Iterator[Listing]:
        """Yield all the games that match."""
        rows = self._with_index(
            lambda db: search.rows(db, self._matches(db, query), order, False, 0, sys.maxsize)
        )
        for start in range(0, len(rows), _PAGE):
            yield from self._with_index(partial(self._listings, rows=rows[start : start + _PAGE]))

    def listing(self, game_id: str) -> Listing:
        """Return the game with an id."""
        self._with_index(lambda db: search.rows_of_id(db, printable(game_id)))
        return self._run(partial(self._listing, game_id=game_id))

    def results_by_move(self, position: Position, query: GameQuery) -> dict[int, dict[str, int]]:
        """Count the matching games by result, for the `move_code` of each move from a position."""
        return self._with_index(
            lambda db: search.results_by_move(db, position, self._matches(db, query))
        )

    def revision(self) -> int:
        """Return a number that changes whenever the library does."""
        return self._with_index(search.revision)

    def load(self, listing: Listing) -> Record:
        """Return a game's record, or raise `RecordError`."""
        try:
            segment = self._segment(listing)
            if listing.source is Source.IMPORTED and segment.checksum != listing.stored.checksum:
                listing, segment = self._run(partial(self._current, listing=listing), write=True)
        except OSError as error:
            raise RecordError(os_error(error), source=str(listing.path)) from error
        if isinstance(entry := only_game(segment.data, listing.path), RecordError):
            raise entry
        return entry

    def rename(self, listing: Listing, title: str) -> None:
        """Give a game a title, or take it away. Raises `RecordError` if it is damaged."""

        @locked(self.folder)  # A move that is saved meanwhile must not be overwritten.
        def retitle(db: sqlite3.Connection) -> None:
            current, segment = self._current(db, listing)
            if isinstance(record := only_game(segment.data, current.path), RecordError):
                raise record
            record.tags.pop(TITLE_TAG, None)
            if title.strip():
                record.tags = {TITLE_TAG: title.strip(), **record.tags}
            gap = "\n" if current.source is Source.IMPORTED else ""
            self._files.rewrite(current.file, {segment: f"{write_record(record)}{gap}".encode()})
            indexing.update(db, self._files, current.file, {})

        self._with_index(retitle, write=True)

    def delete(self, listing: Listing) -> Path:
        """Move a game to the trash, and return what `restore` takes."""

        def discard(db: sqlite3.Connection) -> Path:
            current, segment = self._current(db, listing)
            name = f"{current.id}.pgn" if current.source is Source.IMPORTED else current.file.name
            trashed = self._files.discard(current.file, segment, name, current.stored.added_ns)
            indexing.update(db, self._files, current.file, {})
            return trashed

        return self._with_index(discard, write=True)

    def has_trash(self) -> bool:
        """Say whether `restore` has a game to bring back."""
        with _as_library_error():
            return bool(self._files.discarded())

    def restore(self, trashed: Path | None = None) -> None:
        """Bring a game back from the trash, by default the last that was deleted."""

        def move_back(db: sqlite3.Connection) -> None:
            path = trashed or next(reversed(self._files.discarded()), None)
            if not path or not path.exists():
                raise LibraryError(_("There is no deleted game to bring back"))
            source, name = self._files.original_file(path)
            if source is Source.IMPORTED and search.rows_of_id(db, Path(name).stem):
                source = Source.STUDY  # It has been imported again, perhaps with other notes.
            indexing.update(db, self._files, self._files.restore(path, source), {})

        self._with_index(move_back, write=True)

    def refresh(self) -> None:
        """Make the index agree with the files."""
        for _step in self.refreshing():
            pass

    def refreshing(self, *, anew: bool = False) -> Iterator[Report]:
        """Refresh in steps. Each is committed, so an interruption loses little."""
        if anew:
            with _as_library_error():
                self._index.discard()
        for _round in range(_ROUNDS):  # The index may be lost again meanwhile.
            sizes, done, batch_size = self._stale(), 0, 0
            files: list[FileId] = []
            self._index.fresh, total = False, sum(sizes.values())
            for number, (file, size) in enumerate(sizes.items(), start=1):
                files.append(file)
                batch_size += size
                if batch_size >= indexing.BATCH_BYTES or number == len(sizes):
                    self._update(files)
                    files, done, batch_size = [], done + batch_size, 0
                    yield Report(done / total)
            if not self._index.fresh:
                return

    def adding(
        self, paths: Sequence[Path], hints: Hints = NO_HINTS, *, repeats: bool = False
    ) -> Iterator[Report]:
        """Import the games of some files in steps. With `repeats`, none is skipped as known."""
        yield from (Report() for _step in self.refreshing())
        for batch in importing.batches(paths, hints):
            store = partial(importing.store_batch, files=self._files, batch=batch, repeats=repeats)
            yield self._run(store, write=True)
        if self._index.fresh:
            yield from (Report(1) for _step in self.refreshing())

    def _stale(self) -> dict[FileId, int]:
        """Return the new, changed and deleted files, with their sizes."""
        return self._run(lambda db: indexing.stale(db, self._files, list(Source)))

    def _update(self, files: list[FileId]) -> None:
        """Index some files in one transaction."""

        def update(db: sqlite3.Connection) -> None:
            for file in files:
                indexing.update(db, self._files, file, parsed)

        parsed = indexing.read_ahead(self._files, files)
        self._run(update, write=True)

    def _matches(self, db: sqlite3.Connection, query: GameQuery) -> bytes:
        """Return the mask of the games that match. The last is cached, for paging and exploring."""
        if (question := (query, search.revision(db))) != self._last_search[0]:
            self._last_search = question, search.matches(db, query)
        return self._last_search[1]

    def _listings(self, db: sqlite3.Connection, rows: Sequence[int]) -> list[Listing]:
        """Return the games of some rows."""
        return search.listings(db, self._files, rows)

    def _listing(self, db: sqlite3.Connection, game_id: str) -> Listing:
        """Return the game with an id."""
        if found := self._listings(db, search.rows_of_id(db, printable(game_id))):
            return found[0]
        raise LibraryError(_("The library has no game {id}").format(id=printable(game_id)))

    def _segment(self, listing: Listing) -> Segment:
        """Read the bytes where a game was when it was indexed."""
        if listing.source is not Source.IMPORTED:
            return Segment(0, self._files.read(listing.file))
        start, length, *_others = listing.stored
        return Segment(start, self._files.read(listing.file, start, length))

    def _current(self, db: sqlite3.Connection, listing: Listing) -> tuple[Listing, Segment]:
        """Find a game again, since another process may have changed its file."""
        indexing.update(db, self._files, listing.file, {})
        current = self._listing(db, listing.id)
        if current.file != listing.file:
            indexing.update(db, self._files, current.file, {})
            current = self._listing(db, listing.id)
        return current, self._segment(current)

    def _with_index(self, work: Callable[[sqlite3.Connection], T], *, write: bool = False) -> T:
        """Run a transaction, and fill the index again if it was lost."""
        answer = self._run(work, write=write)
        if self._index.fresh:
            self.refresh()
            return answer if write else self._run(work)
        return answer

    def _run(self, work: Callable[[sqlite3.Connection], T], *, write: bool = False) -> T:
        """Run a transaction. If the index proves damaged, run it again on an empty one."""
        with _as_library_error():
            with contextlib.suppress(DamagedError), self._index.opened(write=write) as db:
                return work(db)
            self._index.discard()
            with self._index.opened(write=write) as db:
                return work(db)


@contextlib.contextmanager
def _as_library_error() -> Iterator[None]:
    """Turn what goes wrong with the files into a `LibraryError`."""
    try:
        yield
    except (OSError, DamagedError) as error:
        why = os_error(error) if isinstance(error, OSError) else str(error.__cause__)
        raise LibraryError(_("The library cannot be used: {why}").format(why=why)) from error
