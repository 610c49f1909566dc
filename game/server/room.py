"""A series of games and all who are connected to it, each told of changes in their language."""

import asyncio
import contextlib
from functools import partial
from typing import Protocol

from msgspec import Raw, Struct, json
from msgspec.structs import asdict

from game.i18n import _, speaking
from game.records import write_record
from game.rules import Side
from game.server import scenes
from game.server.limits import ServerLimits
from game.server.messages import (
    REPLACED,
    LookRequest,
    Past,
    PingRequest,
    Pong,
    RefusedError,
    Request,
    State,
)
from game.server.series import GameSeries
from game.server.sheet import Sheet
from game.server.sheet_file import Keys, SheetFile

WATCHER = Keys._fields.index("watch")
"""The seat of those who have none."""


class Reader(Protocol):
    """One connection. Neither method waits."""

    seat: int
    language: str

    def send(self, message: Struct) -> None: ...
    def close(self, code: int) -> None: ...


class Room:
    """It lives on the event loop, whose timer makes a flag fall when nobody is looking."""

    def __init__(self, keys: Keys, sheet: Sheet, sheets: SheetFile, limits: ServerLimits) -> None:
        self.keys = keys
        self._loop = asyncio.get_running_loop()
        self._series = GameSeries(sheet, partial(sheets.save, keys), self._loop.time)
        self._limits = limits
        self._readers: list[Reader] = []
        self._flag: asyncio.TimerHandle | None = None

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._series.referee.record.game

    @property
    def asleep(self) -> bool:
        """Whether nothing can happen until someone connects."""
        return not (self._readers or self._flag)

    def record_text(self) -> str:
        """Write the game so far."""
        return write_record(self._series.sheet().replayed())

    def has_room_for(self, seat: int) -> bool:
        """Say whether one more connection can enter."""
        return seat != WATCHER or len(self._at(seat)) < self._limits.watchers

    def enter(self, reader: Reader) -> None:
        """Take a connection in, and tell it the state."""
        others = self._at(reader.seat)
        self._readers.append(reader)
        if reader.seat != WATCHER and not others:
            self._check_flag()
            self._series.arrive(reader.seat)
            self._tell_all()
            return
        if reader.seat != WATCHER and len(others) >= self._limits.tabs:
            self._readers.remove(others[0])
            others[0].close(REPLACED)
        self._tell([reader])

    def leave(self, reader: Reader) -> None:
        """Let a connection go. The others are told when it was the last of its seat."""
        if reader in self._readers:
            self._readers.remove(reader)
            if reader.seat != WATCHER and not self._at(reader.seat):
                self._tell_all()

    def hear(self, reader: Reader, request: Request) -> None:
        """Answer a request, or raise `RefusedError`."""
        match request:
            case _ if reader not in self._readers:
                pass  # It has been sent away, and this was already on the wire.
            case PingRequest():
                reader.send(Pong())
            case LookRequest(ply):
                node = self._series.referee.node
                reader.send(Past(min(ply, node.ply), scenes.scene(node.path()[: ply + 1][-1])))
            case _ if reader.seat == WATCHER:
                raise RefusedError(_("This link only watches"))
            case _:
                self._check_flag()
                self._series.ask(reader.seat, request)
                self._tell_all()

    def close(self, code: int) -> None:
        """Send everyone away, and save a running clock as it stands."""
        readers, self._readers = self._readers, []
        for reader in readers:
            reader.close(code)
        if self._flag:
            self._flag.cancel()
            with contextlib.suppress(RefusedError):
                self._series.keep()

    def _at(self, seat: int) -> list[Reader]:
        """Return a seat's connections, the oldest first."""
        return [reader for reader in self._readers if reader.seat == seat]

    def _check_flag(self) -> None:
        """End the game if time is up."""
        if self._series.settle():
            with contextlib.suppress(RefusedError):
                self._series.keep()
            self._tell_all()

    def _await_flag(self) -> None:
        """Look at the clock again when the side to move would have no time left."""
        if self._flag:
            self._flag.cancel()
        self._flag, clock = None, self._series.referee.clock
        if clock and clock.running is not None:
            self._flag = self._loop.call_later(clock.left(clock.running), self._flag_due)

    def _flag_due(self) -> None:
        """Take the timer's call, which may come a little early."""
        self._check_flag()
        self._await_flag()

    def _tell_all(self) -> None:
        """Publish a change."""
        self._await_flag()
        if self._readers:
            self._tell(self._readers)

    def _tell(self, readers: list[Reader]) -> None:
        """Send the state, working out once what its readers share."""
        series, referee = self._series, self._series.referee
        sheet, position = asdict(series.sheet()), referee.node.position.fen()
        first, second = (bool(self._at(series.side_of(side))) for side in Side)
        pages = {}
        for language in {reader.language for reader in readers}:
            with speaking(language):
                pages[language] = scenes.shown_to_all(referee)
        for reader in readers:
            you = None if reader.seat == WATCHER else series.side_of(reader.seat)
            page = pages[reader.language]
            if you == referee.mover and not referee.outcome:
                page = {**page, "legal": scenes.legal(referee.node.position)}
            state = State(
                **sheet,
                ply=referee.node.ply,
                position=position,
                you=you,
                mover=referee.mover,
                present=(first, second),
                running=referee.clock.running if referee.clock else None,
                offered=series.offered,
                declined=series.declined,
                may_offer=() if you is None else series.may_offer(you),
                page=Raw(json.encode(page)),
            )
            reader.send(state)
