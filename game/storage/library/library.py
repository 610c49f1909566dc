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
from game.storage.library.record_files import FileId, RecordFiles, Slot, Source, only_game
from game.storage.library.report import Report
from game.words import os_error, printable

T = TypeVar("T")

_PAGE = 500
_ROUNDS = 3


class Library:
    """The games of a data folder. Any method may raise `LibraryError`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        self._shelves = RecordFiles(self.folder)
        self._index = Index(self.folder)
        self._last_search: tuple[object, bytes] = None, b""

    def count(self, query: GameQuery) -> int:
        """Count the games that match."""
        return search.count_of(self._ask(partial(self._matches, query=query)))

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

        return self._ask(page)

    def every(self, query: GameQuery, order: Order = Order.DATE) -> Iterator[Listing]:
        """Yield all the games that match."""
        rows = self._ask(
            lambda db: search.rows(db, self._matches(db, query), order, False, 0, sys.maxsize)
        )
        for start in range(0, len(rows), _PAGE):
            yield from self._ask(partial(self._listings, rows=rows[start : start + _PAGE]))

    def listing(self, game_id: str) -> Listing:
        """Return the game with an id."""
        self._ask(lambda db: search.rows_of_id(db, printable(game_id)))
        return self._run(partial(self._listing, game_id=game_id))

    def results_by_move(self, position: Position, query: GameQuery) -> dict[int, dict[str, int]]:
        """Count the matching games by result, for the `move_code` of each move from a position."""
        return self._ask(partial(search.results_by_move, position=position, query=query))

    def revision(self) -> int:
        """Return a number that changes whenever the library does."""
        return self._ask(search.revision)

    def load(self, listing: Listing) -> Record:
        """Return a game's record, or raise `RecordError`."""
        try:
            slot = self._slot(listing)
            if listing.source is Source.IMPORTED and slot.checksum != listing.stored.checksum:
                listing, slot = self._run(partial(self._current, listing=listing), write=True)
        except OSError as error:
            raise RecordError(os_error(error), source=str(listing.path)) from error
        if isinstance(entry := only_game(slot.data, listing.path), RecordError):
            raise entry
        return entry

    def rename(self, listing: Listing, title: str) -> None:
        """Give a game a title, or take it away. Raises `RecordError` if it is damaged."""

        @locked(self.folder)  # A move that is saved meanwhile must not be overwritten.
        def retitle(db: sqlite3.Connection) -> None:
            current, slot = self._current(db, listing)
            if isinstance(record := only_game(slot.data, current.path), RecordError):
                raise record
            record.tags.pop(TITLE_TAG, None)
            if title.strip():
                record.tags = {TITLE_TAG: title.strip(), **record.tags}
            gap = "\n" if current.source is Source.IMPORTED else ""
            self._shelves.rewrite(current.file, {slot: f"{write_record(record)}{gap}".encode()})
            indexing.update(db, self._shelves, current.file, {})

        self._ask(retitle, write=True)

    def delete(self, listing: Listing) -> Path:
        """Move a game to the trash, and return what `restore` takes."""

        def discard(db: sqlite3.Connection) -> Path:
            current, slot = self._current(db, listing)
            name = f"{current.id}.pgn" if current.source is Source.IMPORTED else current.file.name
            kept = self._shelves.discard(current.file, slot, name, current.stored.place)
            indexing.update(db, self._shelves, current.file, {})
            return kept

        return self._ask(discard, write=True)

    def has_trash(self) -> bool:
        """Say whether `restore` has a game to bring back."""
        with _explained():
            return bool(self._shelves.discarded())

    def restore(self, kept: Path | None = None) -> None:
        """Bring a game back from the trash, by default the last that was deleted."""

        def bring_back(db: sqlite3.Connection) -> None:
            path = kept or next(reversed(self._shelves.discarded()), None)
            if not path or not path.exists():
                raise LibraryError(_("There is no deleted game to bring back"))
            source, name = self._shelves.origin(path)
            if source is Source.IMPORTED and search.rows_of_id(db, Path(name).stem):
                source = Source.STUDY  # It has been imported again, perhaps with other notes.
            indexing.update(db, self._shelves, self._shelves.bring_back(path, source), {})

        self._ask(bring_back, write=True)

    def refresh(self) -> None:
        """Make the index agree with the files."""
        for _step in self.refreshing():
            pass

    def refreshing(self, *, anew: bool = False) -> Iterator[Report]:
        """Refresh in steps, each of them kept if the rest never happens."""
        if anew:
            with _explained():
                self._index.discard()
        for _round in range(_ROUNDS):  # The index may be lost again meanwhile.
            sizes, done, room = self._stale(), 0, 0
            files: list[FileId] = []
            self._index.fresh, total = False, sum(sizes.values())
            for number, (file, size) in enumerate(sizes.items(), start=1):
                files.append(file)
                room += size
                if room >= indexing.BATCH_BYTES or number == len(sizes):
                    self._update(files)
                    files, done, room = [], done + room, 0
                    yield Report(done / total)
            if not self._index.fresh:
                return

    def adding(
        self, paths: Sequence[Path], hints: Hints = NO_HINTS, *, repeats: bool = False
    ) -> Iterator[Report]:
        """Import the games of some files in steps. With `repeats`, none is skipped as known."""
        yield from (Report() for _step in self.refreshing())
        for batch in importing.batches(paths, hints):
            shelve = partial(importing.shelve, shelves=self._shelves, batch=batch, repeats=repeats)
            yield self._run(shelve, write=True)
        if self._index.fresh:
            yield from (Report(1) for _step in self.refreshing())

    def _stale(self) -> dict[FileId, int]:
        """Return the files that the index is wrong about, with their sizes."""
        return self._run(lambda db: indexing.stale(db, self._shelves, list(Source)))

    def _update(self, files: list[FileId]) -> None:
        """Index some files in one transaction."""

        def update(db: sqlite3.Connection) -> None:
            for file in files:
                indexing.update(db, self._shelves, file, cards)

        cards = indexing.read_cards(self._shelves, files)
        self._run(update, write=True)

    def _matches(self, db: sqlite3.Connection, query: GameQuery) -> bytes:
        """Return which games match. The last search is kept, for its other pages."""
        if (question := (query, search.revision(db))) != self._last_search[0]:
            self._last_search = question, search.matches(db, query)
        return self._last_search[1]

    def _listings(self, db: sqlite3.Connection, rows: Sequence[int]) -> list[Listing]:
        """Return the games of some rows."""
        return search.listings(db, self._shelves, rows)

    def _listing(self, db: sqlite3.Connection, game_id: str) -> Listing:
        """Return the game with an id."""
        if found := self._listings(db, search.rows_of_id(db, printable(game_id))):
            return found[0]
        raise LibraryError(_("The library has no game {id}").format(id=printable(game_id)))

    def _slot(self, listing: Listing) -> Slot:
        """Return the bytes that are now where a game was."""
        if listing.source is not Source.IMPORTED:
            return Slot(0, self._shelves.read(listing.file))
        start, length, *_others = listing.stored
        return Slot(start, self._shelves.read(listing.file, start, length))

    def _current(self, db: sqlite3.Connection, listing: Listing) -> tuple[Listing, Slot]:
        """Find a game again, since another copy may have changed its file."""
        indexing.update(db, self._shelves, listing.file, {})
        current = self._listing(db, listing.id)
        if current.file != listing.file:
            indexing.update(db, self._shelves, current.file, {})
            current = self._listing(db, listing.id)
        return current, self._slot(current)

    def _ask(self, work: Callable[[sqlite3.Connection], T], *, write: bool = False) -> T:
        """Run a transaction, and fill the index again if it was lost."""
        answer = self._run(work, write=write)
        if self._index.fresh:
            self.refresh()
            return answer if write else self._run(work)
        return answer

    def _run(self, work: Callable[[sqlite3.Connection], T], *, write: bool = False) -> T:
        """Run a transaction. If the index proves damaged, run it again on an empty one."""
        with _explained():
            with contextlib.suppress(DamagedError), self._index.opened(write=write) as db:
                return work(db)
            self._index.discard()
            with self._index.opened(write=write) as db:
                return work(db)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    """Turn what goes wrong with the files into a `LibraryError`."""
    try:
        yield
    except (OSError, DamagedError) as error:
        why = os_error(error) if isinstance(error, OSError) else str(error.__cause__)
        raise LibraryError(_("The library cannot be used: {why}").format(why=why)) from error
