"""An event in memory. It makes one change at a time, and shows none before the store has it."""

import asyncio
import time
from collections.abc import Callable, Sequence

from msgspec import json
from msgspec.structs import replace

from game.app.game.snapshot import GameSnapshot, Score
from game.i18n import _
from game.net.server.events.event import ConflictError, Event, Pairing, Player
from game.net.server.events.feed import Feed
from game.net.server.events.standings import standings
from game.net.server.events.views import EventView
from game.net.server.registry import RoomRegistry
from game.net.server.room import Room
from game.net.server.store_file import StoredEvent, StoredGame


def stored(event: Event) -> StoredEvent:
    """Return an event as the store takes it."""
    return StoredEvent(event.id, [*event.roles()], bool(event.round), json.encode(event))


class LiveEvent:
    """A method that raises `RefusedError`, or the store's `OSError`, has changed nothing."""

    def __init__(self, event: Event, rooms: RoomRegistry) -> None:
        self.event, self._rooms = event, rooms
        self.used = time.monotonic()
        """When a request last came for it."""
        self._pairings = {game.keys.watch: game for game in event.pairings}
        self._results: dict[int, str] = {}
        self._view: EventView | None = None
        self._lock = asyncio.Lock()
        self.feed = Feed(self.view, rooms.limits)
        rooms.listeners.append(self._room_changed)

    async def load(self) -> None:
        """Read the results, and go on with the round. A game lost to damage is set up again."""
        found = await self._rooms.store.find_all([*self._pairings])
        for keys, snapshot in found:  # A room may have told of a later result meanwhile.
            self._results.setdefault(self._pairings[keys.watch].id, snapshot.score)
        if lost := [game for game in self.event.pairings if game.id not in self._results]:
            await self._save(self.event, lost)
        await self._open_round()

    def close(self, code: int) -> None:
        """Close its connections, and stop following its games."""
        self._rooms.listeners.remove(self._room_changed)
        self.feed.close(code)

    def view(self) -> EventView:
        """Return the event as it stands. It is the same object until something changes."""
        self._view = self._view or EventView(self.event, dict(self._results))
        return self._view

    async def games(self) -> list[GameSnapshot]:
        """Return the games that have a move or a result, by round and board."""
        found = await self._rooms.store.find_all([*self._pairings])
        found.sort(key=lambda game: self._pairings[game.keys.watch].id)
        return [game.snapshot for game in found if game.snapshot.played]

    async def enter(self, name: str, *, by_organiser: bool, numbered: bool) -> Player:
        """Enter a person. The organiser can do so while entries are closed, and after the end.

        With `numbered`, a name that is taken gets a number instead of a refusal.
        """

        def entered(event: Event) -> Event:
            if self.view().over and not by_organiser:
                raise ConflictError(_("The event is over"))
            chosen = event.free_name(name) if numbered else name
            return event.with_person(chosen, admitted=event.open or by_organiser)

        return (await self.change(entered)).players[-1]

    async def configure(self, rounds: int | None, is_open: bool | None) -> None:
        """Change the number of rounds, or whether newcomers wait to be admitted."""

        def configured(event: Event) -> Event:
            if rounds and rounds < event.round:
                raise ConflictError(_("Round {number} has begun").format(number=event.round))
            opened = event.open if is_open is None else is_open
            return replace(event, rounds=rounds or event.rounds, open=opened)

        await self.change(configured)

    async def change(self, changed: Callable[[Event], Event]) -> Event:
        """Make a change that needs no new game, and return the event after it."""
        async with self._lock:
            await self._save(event := changed(self.event))
        return event

    async def start_round(self, number: int | None) -> int:
        """Pair the next round, which must have `number` if that is given, and return its number."""
        async with self._lock:
            before, view = self.event, self.view()
            if view.in_play:
                text = _("Round {number} is still being played")
                raise ConflictError(text.format(number=before.round))
            if view.over:
                raise ConflictError(_("The event is over"))
            if number not in (None, before.round + 1):
                text = _("The next round is round {number}")
                raise ConflictError(text.format(number=before.round + 1))
            points = {line.id: line.points for line in standings(before, view.results)}
            event = await asyncio.to_thread(before.with_next_round, points)
            await self._save(event, event.current)
            await self._open_round()
        return event.round

    async def adjudicate(self, game: int, score: Score) -> None:
        """Give a game a result: a forfeit if it has none, and otherwise a correction."""
        async with self._lock:
            pairing = self.event.find_game(game)
            if not (room := pairing and await self._rooms.find(pairing.keys.watch)):
                raise ConflictError(_("The event has no such game"))
            await room.adjudicate(score)

    async def _save(self, event: Event, new: Sequence[Pairing] = ()) -> None:
        """Store the event and make some of its games, in one transaction."""
        games = [StoredGame(game.keys, event.new_game(game)) for game in new]
        await self._rooms.store.save_event(stored(event), games)
        if event.round != self.event.round:
            self.feed.boards.clear()
        self.event, self._view = event, None
        self._pairings |= {game.keys.watch: game for game in new}
        self._results |= {game.id: "*" for game in new}
        self.feed.wake()

    async def _open_round(self) -> None:
        """Load the round's rooms, which shows their boards and starts the engines in them."""
        finding = (self._rooms.find(game.keys.watch) for game in self.event.current)
        for room in filter(None, await asyncio.gather(*finding)):
            self._room_changed(room)

    def _room_changed(self, room: Room) -> None:
        """Take in a change to any of the server's games."""
        if not (game := self._pairings.get(room.keys.watch)):
            return
        if room.saved.score != self._results.get(game.id):
            self._results[game.id], self._view = room.saved.score, None
            self.feed.wake()
        if game.round == self.event.round:
            self.feed.show(game.id, room)
