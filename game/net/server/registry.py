"""A server's rooms. One is in memory only while somebody is there or its clock runs."""

import asyncio
from collections.abc import Callable

from game.app.game.messages import GONE, RESTARTING
from game.app.game.snapshot import GameSnapshot
from game.net.limits import ServerLimits
from game.net.links import Keys
from game.net.server.archive import Archive
from game.net.server.engine_pool import EnginePool
from game.net.server.room import Room
from game.net.server.store import GameStore


class RoomRegistry:
    """Finds a room by a key. Its methods raise `OSError`, as the store's do."""

    def __init__(self, store: GameStore, archive: Archive, limits: ServerLimits) -> None:
        self.store, self.limits = store, limits
        self.listeners: list[Callable[[Room], None]] = []
        """Each is told of every saved change to a game, and when a seat comes or goes."""
        self._archive, self._engines = archive, EnginePool()
        self._rooms: dict[str, Room] = {}

    async def find(self, key: str) -> Room | None:
        """Return the room that a key opens."""
        games = [] if key in self._rooms else await self.store.find(key)
        if games and key not in self._rooms:  # Another request may have loaded it meanwhile.
            room = Room(games[-1], self.store, self.limits, self._engines, self._changed)
            self._rooms.update(dict.fromkeys(room.keys, room))
        return self._rooms.get(key)

    async def set_up(self, keys: Keys, snapshot: GameSnapshot) -> None:
        """Put a new game behind some links, unless a game has been played on them."""
        if room := await self.find(keys.watch):
            await room.replace_game(keys, snapshot)
        else:
            await self.store.save(keys, snapshot)

    async def remove(self, watch_key: str) -> bool:
        """Delete a link's games from the store, unless one would be lost. Say whether it did."""
        if room := self._rooms.get(watch_key):
            in_progress = room.saved.played and not room.saved.over
            await self._unload(room, RESTARTING if in_progress else GONE)
        await self._archive.update()
        return await self.store.remove(watch_key)

    async def sweep(self) -> None:
        """Unload the rooms where nothing is happening, and expire the games that nobody began."""
        self._rooms = {key: room for key, room in self._rooms.items() if not room.idle}
        for keys, expired in await self.store.expire(self.limits.expiry):
            if (room := self._rooms.get(keys.watch)) and room.saved.id == expired.id:
                # After an unplayed rematch, the links show the game before it again.
                await self._unload(room, RESTARTING if expired.round else GONE)

    async def close(self) -> None:
        """Close every connection, and end the engines."""
        await asyncio.gather(*(room.close(RESTARTING) for room in set(self._rooms.values())))
        await self._engines.close()

    def _changed(self, room: Room) -> None:
        """Tell the listeners of a change, and the archive of a game that is over."""
        if room.saved.over:
            self._archive.wake()
        for listener in self.listeners:
            listener(room)

    async def _unload(self, room: Room, code: int) -> None:
        """Close a room's connections with a code, and drop it."""
        await room.close(code)
        self._rooms = {key: other for key, other in self._rooms.items() if other is not room}
