"""A server's events. One is in memory only while it is in use."""

import asyncio
import time

from msgspec import json

from game.app.game.messages import GONE, RESTARTING
from game.net.server.events.event import Event
from game.net.server.events.live_event import LiveEvent, stored
from game.net.server.registry import RoomRegistry

_UNUSED_SECONDS = 600


class EventRegistry:
    """Finds an event by any of its keys. Its methods raise `OSError`, as the store's do."""

    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms = rooms
        self._events: dict[str, LiveEvent] = {}
        self._keys: dict[str, str] = {}
        """The id of the event of each key that was looked up."""
        self._loading = asyncio.Lock()

    async def create(self, event: Event) -> None:
        """Store a new event."""
        await self._rooms.store.save_event(stored(event), [])

    async def find(self, key: str) -> LiveEvent | None:
        """Return the event that a key opens."""
        if key not in self._keys:
            async with self._loading:
                if not (found := await self._rooms.store.find_event(key)):
                    return None
                if found.id not in self._events:
                    await self._load(json.decode(found.data, type=Event))
                self._keys |= dict.fromkeys(found.keys, found.id)
        live = self._events[self._keys[key]]
        live.used = time.monotonic()
        return live if key in live.view().roles else None

    async def sweep(self) -> None:
        """Unload the events that are not in use, and expire those that never began."""
        async with self._loading:
            for expired in await self._rooms.store.expire_events(self._rooms.limits.expiry):
                self._unload(expired, GONE)
            for event_id, live in [*self._events.items()]:
                if not live.feed.followers and time.monotonic() - live.used > _UNUSED_SECONDS:
                    self._unload(event_id, RESTARTING)

    def close(self) -> None:
        """Close every connection."""
        for event_id in [*self._events]:
            self._unload(event_id, RESTARTING)

    async def _load(self, event: Event) -> None:
        """Bring an event into memory."""
        live = LiveEvent(event, self._rooms)
        try:
            await live.load()
        except BaseException:
            live.close(RESTARTING)
            raise
        self._events[event.id] = live

    def _unload(self, event_id: str, code: int) -> None:
        """Drop an event if it is in memory, and close its connections with a code."""
        if live := self._events.pop(event_id, None):
            live.close(code)
            self._keys = {key: other for key, other in self._keys.items() if other != event_id}
