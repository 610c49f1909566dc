"""A series of games and all who are connected to it, each told of changes in their language."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from game.app.game.commands import LookRequest, SeatRequest
from game.app.game.messages import (
    REPLACED,
    RESTARTING,
    PingRequest,
    Pong,
    RefusedError,
    Request,
    State,
)
from game.app.game.snapshot import GameSnapshot, Score
from game.i18n import _, speaking
from game.net.limits import ServerLimits
from game.net.links import Keys
from game.net.server.computer_seat import ComputerSeat
from game.net.server.engine_pool import EnginePool
from game.net.server.page_state import PageState
from game.net.server.series import GameSeries
from game.net.server.store import GameStore
from game.net.server.store_file import StoredGame
from game.records import Node, Record

WATCHER = Keys._fields.index("watch")
"""The seat index of a spectator."""
_RETRY_SECONDS = 1


class Subscriber(Protocol):
    """One connection. Neither method waits."""

    seat: int
    language: str
    is_page: bool
    """Whether it is our own page, which is also sent what each gesture means."""
    page: PageState | None

    def send(self, message: object) -> None: ...
    def close(self, code: int) -> None: ...


class Room:
    """Handles one thing at a time, and tells nobody of a change before the store has it."""

    def __init__(
        self,
        game: StoredGame,
        store: GameStore,
        limits: ServerLimits,
        engines: EnginePool,
        changed: Callable[["Room"], None],
    ) -> None:
        self.keys, self.saved = game
        self._store, self._limits = store, limits
        self._changed = changed
        """Called after each save."""
        self._loop = asyncio.get_running_loop()
        self._series = GameSeries(self.saved, limits, self._loop.time)
        self._subscribers: list[Subscriber] = []
        self._lock = asyncio.Lock()
        self._flag: asyncio.TimerHandle | None = None
        """Fires when the side to move would run out of time."""
        self._flag_check: asyncio.Task[None] | None = None
        self._closed = False
        self._computers = {
            seat: ComputerSeat(engines, partial(self._hear_computer, seat))
            for seat in self._series.computers
        }
        if self._computers:
            self._publish()

    @property
    def state(self) -> State:
        """The game as a watcher is told it, with the clocks as they stand."""
        return self._series.state()

    @property
    def record(self) -> Record:
        """The game, which must not be changed."""
        return self._series.referee.record

    @property
    def node(self) -> Node:
        """The position on the board."""
        return self._series.referee.node

    @property
    def idle(self) -> bool:
        """Whether nothing can happen until someone connects."""
        thinking = any(computer.busy for computer in self._computers.values())
        return not (self._subscribers or self._flag or self._lock.locked() or thinking)

    def has_room_for(self, seat: int) -> bool:
        """Say whether one more connection can enter."""
        return seat != WATCHER or len(self._at(seat)) < self._limits.watchers

    async def enter(self, subscriber: Subscriber) -> None:
        """Take a connection in, and tell it the state."""
        others = self._at(subscriber.seat)
        self._subscribers.append(subscriber)
        if subscriber.seat != WATCHER and len(others) >= self._limits.tabs:
            self._dismiss(others[:1], REPLACED)
        async with self._lock:
            if self._closed:
                self._dismiss([subscriber], RESTARTING)
            elif subscriber.seat == WATCHER or not await self._update_presence(subscriber.seat):
                self._tell([subscriber])

    async def leave(self, subscriber: Subscriber) -> None:
        """Let a connection go. The others are told when it was the last of its seat."""
        if subscriber in self._subscribers:
            self._subscribers.remove(subscriber)
            if subscriber.seat != WATCHER:
                async with self._lock:
                    await self._update_presence(subscriber.seat)

    async def hear(self, subscriber: Subscriber, request: Request) -> None:
        """Answer a request, or raise `RefusedError`."""
        async with self._lock:
            match request:
                case _ if subscriber not in self._subscribers:
                    pass  # It has been sent away, and this was already on the wire.
                case PingRequest():
                    subscriber.send(Pong())
                case LookRequest():
                    assert subscriber.page
                    state = self._state_for(subscriber, self.state)
                    subscriber.send(subscriber.page.look(request, state, self.record))
                case _ if subscriber.seat == WATCHER:
                    raise RefusedError(_("This link only watches"))
                case _:
                    await self._change(partial(self._series.ask, subscriber.seat, request))

    async def adjudicate(self, score: Score) -> None:
        """End the game with a result, or correct its result. Raises `RefusedError`."""
        async with self._lock:
            await self._change()
            await self._change(partial(self._series.adjudicate, score))

    async def replace_game(self, keys: Keys, snapshot: GameSnapshot) -> None:
        """Swap a first game with no move for another, and make everyone connect again."""
        async with self._lock:
            if not (self.saved.played or self.saved.round):
                await self._store.save(keys, snapshot)
                self.keys, self.saved = keys, snapshot
                self._series = GameSeries(snapshot, self._limits, self._loop.time)
                self._dismiss(self._subscribers, RESTARTING)

    async def close(self, code: int) -> None:
        """Close every connection, and save a running clock as it stands."""
        self._dismiss(self._subscribers, code)
        async with self._lock:
            for computer in self._computers.values():
                computer.stop()
            if self._flag and not self._closed:
                self._flag.cancel()
                with contextlib.suppress(OSError):
                    await self._store.save(self.keys, self._series.snapshot())
            self._closed = True

    async def _hear_computer(self, seat: int, request: SeatRequest) -> None:
        """Carry out the request of a seat that our engine holds, or raise `RefusedError`."""
        async with self._lock:
            if not self._closed:
                await self._change(partial(self._series.ask, seat, request))

    def _at(self, seat: int) -> list[Subscriber]:
        """Return a seat's connections, the oldest first."""
        return [subscriber for subscriber in self._subscribers if subscriber.seat == seat]

    def _dismiss(self, subscribers: list[Subscriber], code: int) -> None:
        """Close some connections."""
        self._subscribers = [other for other in self._subscribers if other not in subscribers]
        for subscriber in subscribers:
            subscriber.close(code)

    async def _update_presence(self, seat: int) -> bool:
        """Tell everyone if a seat has come or gone, and say whether it has."""
        series, present = self._series, bool(self._at(seat))
        if self._closed or present == series.is_present(series.side_of(seat)):
            return False
        series.set_present(seat, present=present)
        with contextlib.suppress(RefusedError):
            await self._change()
        self._changed(self)
        return True

    async def _change(self, request: Callable[[], None] | None = None) -> None:
        """Look at the clock, carry out any request, save, and tell everyone.

        Raises `RefusedError`. A change that cannot be saved is undone, and the clock runs on.
        """
        series = self._series
        before = series.snapshot()
        series.update_clock()
        try:
            if request and series.over == before.over:
                request()
        except RefusedError:
            if series.over == before.over:  # Or else the flag fell in that very instant.
                raise
        after = series.snapshot()
        if replace(after, left=before.left) != before:
            try:
                await self._store.save(self.keys, after)
            except OSError as error:
                series.load(before)
                self._publish(retry=True)
                raise RefusedError(_("The server cannot save the game: try again")) from error
            self.saved = after
            if after.moves != before.moves:
                series.restart_turn()
            self._changed(self)
        self._publish()

    async def _check_flag(self) -> None:
        """End the game if time is up. The timer may fire a little early, and is then set again."""
        async with self._lock:
            with contextlib.suppress(RefusedError):
                if not self._closed:
                    await self._change()

    def _publish(self, *, retry: bool = False) -> None:
        """Tell everyone the state, and set the timer for the side to move."""
        if self._flag:
            self._flag.cancel()
        self._flag, clock = None, self._series.referee.clock
        if clock and clock.running is not None:
            delay = max(clock.left(clock.running), _RETRY_SECONDS * retry)
            self._flag = self._loop.call_later(delay, self._flag_due)
        self._tell(self._subscribers)
        for seat, computer in self._computers.items():
            computer.follow(self._series.for_seat(self.state, seat), self.node)

    def _flag_due(self) -> None:
        """Start `_check_flag` when the timer fires."""
        self._flag_check = self._loop.create_task(self._check_flag())

    def _state_for(self, subscriber: Subscriber, shared: State) -> State:
        """Return a connection's own copy of the state."""
        seat = subscriber.seat
        return replace(shared) if seat == WATCHER else self._series.for_seat(shared, seat)

    def _tell(self, subscribers: list[Subscriber]) -> None:
        """Send the state."""
        record, shared = self.record, self.state
        for subscriber in subscribers:
            state = self._state_for(subscriber, shared)
            with speaking(subscriber.language):
                if not subscriber.page:
                    subscriber.page = PageState(state, record, with_gestures=subscriber.is_page)
                state.page = subscriber.page.update(state, record)
            subscriber.send(state)
