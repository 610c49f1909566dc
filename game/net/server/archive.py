"""Copies a server's games into the library: each that is over, and each that is left idle."""

import asyncio
import contextlib
import hashlib
import re
from pathlib import Path

from game.app.game.snapshot import OVERRULED, GameSnapshot
from game.i18n import _
from game.net.server.store import GameStore
from game.net.server.store_file import StoredGame
from game.records import Record, read_file, write_record
from game.records.identity import ID_TAG
from game.records.tags import FORMAT
from game.records.tree import UNFINISHED
from game.session.clock import CLOCKS_TAG
from game.storage.atomic import locked, replace_file
from game.storage.saved_games import SavedGames
from game.words import os_error

_RETRY_SECONDS = 60
_CLOCK = re.compile(r"\[%clk[^]]*\]")


def save_own_game(folder: Path, key: str, snapshot: GameSnapshot) -> None:
    """Put a finished game with the saved ones of the player who holds a key. Raises `OSError`."""
    games, mark = SavedGames(folder), _digest(key, snapshot.round)[:12]
    path = games.games / f"{snapshot.date.replace('.', '')}-friend-{mark}.pgn"
    if revision := _revision(path, snapshot.replayed()):
        games.save(*revision)


def _save_served_game(folder: Path, snapshot: GameSnapshot) -> None:
    """Put a game with the imported ones, which home never offers to continue. Raises `OSError`."""
    path = folder / "imported" / f"{snapshot.date.replace('.', '')}-served-{snapshot.id}.pgn"
    with locked(folder):
        path.parent.mkdir(exist_ok=True)
        if revision := _revision(path, snapshot.as_ruled(), may_be_ruled=bool(snapshot.event)):
            path, record = revision
            record.tags["Format"] = str(FORMAT)
            replace_file(path, write_record(record))


def _revision(
    path: Path, record: Record, *, may_be_ruled: bool = False
) -> tuple[Path, Record] | None:
    """Return the file to write and its record, or None if the library is up to date.

    Tags and notes that were added to an earlier copy are kept. An organiser's ruling replaces
    that copy's result, and may add or remove its last move.
    """
    if not path.exists():
        return path, record
    old, moves = next(iter(read_file(path))), [node.move for node in record.root.main_line()]
    if isinstance(old, Record) and may_be_ruled:
        ours, theirs = record.end.history(), old.end.history()
        shared = min(len(ours), len(theirs))
        if ours[:shared] == theirs[:shared] and max(len(ours), len(theirs)) - shared <= 1:
            old.tags.pop("Termination", None)
            old.end.comments = tuple(c for c in old.end.comments if OVERRULED not in c)
            return path, _with_notes(record, old)
    if isinstance(old, Record) and old.result == UNFINISHED:
        return path, _with_notes(record, old)
    if isinstance(old, Record) and (old.result, old.end.history()) == (
        record.result,
        record.end.history(),
    ):
        return None if old.players == record.players else (path, _with_notes(record, old))
    # The file is damaged, or the store was put back to an earlier state. Both games are kept.
    record.tags[ID_TAG] = mark = _digest(path.name, record.result, *moves)[:16]
    return _revision(path.with_stem(f"{path.stem.rpartition('-')[0]}-{mark}"), record)


def _with_notes(record: Record, old: Record) -> Record:
    """Add an earlier copy's tags, comments, marks and variations to a record."""
    old.tags.pop(CLOCKS_TAG, None)
    record.tags = old.tags | record.tags
    for before, node in zip(old.root.main_line(), record.root.main_line(), strict=False):
        if before.move != node.move:
            break
        typed = (note for note in before.comments if not _CLOCK.fullmatch(note))
        notes = (_CLOCK.sub("", note).strip() for note in typed)
        node.comments, node.annotations = (*notes, *node.comments), before.annotations
        for variation in before.variations if node.children else ():
            variation.parent = node
            node.children.append(variation)
    return record


def _digest(*parts: object) -> str:
    """Return hexadecimal digits that depend on some values."""
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()


class Archive:
    """Works from the store, so a game that it misses through a crash or an error comes up again.

    The finished games that `own_keys` open are the player's own, and join their saved games.
    """

    def __init__(self, store: GameStore, idle: float, own_keys: frozenset[str]) -> None:
        self._store, self._idle, self._own_keys = store, idle, own_keys
        self._folder = store.path.parent
        self._due = asyncio.Event()
        self._lock = asyncio.Lock()
        self._last_failure = ""

    def wake(self) -> None:
        """Have `run` look at the store now."""
        self._due.set()

    async def run(self) -> None:
        """Keep the library up to date, until cancelled."""
        while True:
            self._due.clear()
            await asyncio.shield(self.update())
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._due.wait(), _RETRY_SECONDS)

    async def update(self) -> None:
        """Write the games that the library lacks. A failure is reported once."""
        async with self._lock:
            try:
                games = await self._store.to_archive(self._idle)
                written = [game for game in games if await asyncio.to_thread(self._write, game)]
                await self._store.mark_archived(written)
            except OSError as error:
                self._report(os_error(error))

    def _write(self, game: StoredGame) -> bool:
        """Write one game, and say whether that worked."""
        keys, snapshot = game
        try:
            if snapshot.result != UNFINISHED and (own := self._own_keys.intersection(keys)):
                save_own_game(self._folder, min(own), snapshot)
            else:
                _save_served_game(self._folder, snapshot)
        except (OSError, ValueError) as error:
            self._report(os_error(error) if isinstance(error, OSError) else str(error))
            return False
        return True

    def _report(self, why: str) -> None:
        """Say why a game is not in the library, unless that was just said."""
        if why != self._last_failure:
            self._last_failure = why
            text = _("A game is kept, but cannot join the library yet: {why}")
            self._store.notify(text.format(why=why))
