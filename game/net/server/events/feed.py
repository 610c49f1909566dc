"""Sends an event's changes to its open pages: a few times a second at most, and encoded once."""

import asyncio
import time
from collections.abc import Callable
from functools import cache

from msgspec import Raw, json

from game.app.game.messages import GONE, REPLACED, PingRequest, Pong, RefusedError, Request
from game.app.page import scenes
from game.i18n import _, speaking
from game.net.limits import ServerLimits
from game.net.server.events.views import EventView
from game.net.server.room import Room, Subscriber

_PAUSE_SECONDS = 0.25
_BOARD_FIELDS = ("ply", "present", "ratings", "left", "running")
_ROLES_WITH_BOARDS = ("watch", "organiser")
_SHARED_ROLES = ("join", "watch")


class Feed:
    """One event's connections. `view` gives the event as it stands."""

    def __init__(self, view: Callable[[], EventView], limits: ServerLimits) -> None:
        self.view, self.limits = view, limits
        self.followers: list[Follower] = []
        self.boards: dict[int, Callable[[str], Raw]] = {}
        """For each game of the round, by its id, what gives its board in a language."""
        self._due = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    def wake(self) -> None:
        """Have the connections brought up to date soon."""
        self._due.set()

    def show(self, game: int, room: Room) -> None:
        """Take a game's board as it stands. It is described only if somebody wants it."""
        state, node, now = room.state, room.node, time.monotonic()

        @cache
        def board(language: str) -> Raw:
            with speaking(language):
                scene = scenes.scene(node)
            fields = {name: getattr(state, name) for name in _BOARD_FIELDS}
            return Raw(json.encode({"id": game, "scene": scene, "at": now, **fields}))

        self.boards[game] = board
        self.wake()

    def has_room_for(self, key: str) -> bool:
        """Say whether a key can have one more connection. A personal one replaces its oldest."""
        shared = self.view().roles[key] in _SHARED_ROLES
        return not shared or len(self.following(key)) < self.limits.event_watchers

    def following(self, key: str) -> list["Follower"]:
        """Return a key's connections, the oldest first."""
        return [follower for follower in self.followers if follower.key == key]

    def close(self, code: int) -> None:
        """Close every connection, for good."""
        self._task.cancel()
        for follower in [*self.followers]:
            follower.dismiss(code)

    async def _run(self) -> None:
        """After each change, update every connection. The games' moves can come in between."""
        while await self._due.wait():
            self._due.clear()
            for follower in [*self.followers]:
                if follower.update():
                    await asyncio.sleep(0)
            await asyncio.sleep(_PAUSE_SECONDS)


class Follower:
    """One connection, and what it was last sent. It is the `Audience` of its `Socket`."""

    def __init__(self, feed: Feed, key: str, socket: Subscriber) -> None:
        self.key = key
        self._feed, self._socket = feed, socket
        self._told: EventView | None = None
        self._boards: dict[int, Callable[[str], Raw]] = {}

    async def enter(self, _socket: Subscriber) -> None:
        """Join the feed, and send everything."""
        feed = self._feed
        others = feed.following(self.key)
        if feed.view().roles[self.key] not in _SHARED_ROLES and len(others) >= feed.limits.tabs:
            others[0].dismiss(REPLACED)
        feed.followers.append(self)
        self.update()

    async def leave(self, _socket: Subscriber) -> None:
        """Leave the feed."""
        self._remove()

    async def hear(self, _socket: Subscriber, request: Request) -> None:
        """Answer a ping, or raise `RefusedError`."""
        if not isinstance(request, PingRequest):
            raise RefusedError(_("This link only watches"))
        self._socket.send(Pong())

    def dismiss(self, code: int) -> None:
        """Close the connection."""
        self._remove()
        self._socket.close(code)

    def update(self) -> bool:
        """Send what has changed, and say whether anything has."""
        view, boards, messages = self._feed.view(), self._feed.boards, []
        if not (role := view.roles.get(self.key)):
            self.dismiss(GONE)
            return False
        if view is not self._told:
            self._told = view
            messages.append({"type": "state", **view.state(self.key, history=role == "organiser")})
        if role in _ROLES_WITH_BOARDS and boards != self._boards:
            changed = [board for game, board in boards.items() if board != self._boards.get(game)]
            self._boards = dict(boards)
            encoded = [board(self._socket.language) for board in changed]
            messages.append({"type": "boards", "now": time.monotonic(), "boards": encoded})
        for message in messages:
            self._socket.send(message)
        return bool(messages)

    def _remove(self) -> None:
        """Stop being updated."""
        if self in self._feed.followers:
            self._feed.followers.remove(self)
