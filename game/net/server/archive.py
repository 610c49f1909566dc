"""Copies a server's games into the library: each that is over, and each that is left idle."""

import asyncio
import contextlib
import hashlib
from pathlib import Path

from game.app.game.snapshot import GameSnapshot
from game.i18n import _
from game.net.server.store import GameStore, StoredGame
from game.records import Record, read_file, write_record
from game.records.tags import FORMAT
from game.records.tree import UNFINISHED
from game.session.clock import CLOCKS_TAG
from game.storage.atomic import locked, replace_file
from game.storage.saved_games import SavedGames
from game.words import os_error

_RETRY_SECONDS = 60


def save_own_game(folder: Path, key: str, snapshot: GameSnapshot) -> None:
    """Put a finished game with the saved ones of the player who holds a key. Raises `OSError`."""
    games = SavedGames(folder)
    mark = hashlib.sha256(f"{key} {snapshot.round}".encode()).hexdigest()[:12]
    path = games.games / f"{snapshot.date.replace('.', '')}-friend-{mark}.pgn"
    if record := _revised(path, snapshot):
        games.save(path, record)


def _save_served_game(folder: Path, snapshot: GameSnapshot) -> None:
    """Put a game with the imported ones, which home never offers to continue. Raises `OSError`."""
    path = folder / "imported" / f"{snapshot.date.replace('.', '')}-served-{snapshot.id}.pgn"
    with locked(folder):
        path.parent.mkdir(exist_ok=True)
        if record := _revised(path, snapshot):
            record.tags["Format"] = str(FORMAT)
            replace_file(path, write_record(record))


def _revised(path: Path, snapshot: GameSnapshot) -> Record | None:
    """Return what to write in a game's file, keeping added tags, or None if it is up to date."""
    record = snapshot.replayed()
    if path.exists() and isinstance(old := next(iter(read_file(path))), Record):
        if old.result != UNFINISHED and old.players == record.players:
            return None
        old.tags.pop(CLOCKS_TAG, None)
        record.tags = old.tags | record.tags
    return record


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
