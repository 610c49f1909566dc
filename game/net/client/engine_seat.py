"""A UGI engine on this machine, playing one game on a server."""

import asyncio
from collections.abc import Callable

from game.app.game.commands import MoveRequest, NameRequest, ReplyRequest, ResignRequest
from game.app.game.messages import State
from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError
from game.engine.ugi.query import Query
from game.i18n import _
from game.net.client.connection import Connection, EndedError
from game.records import Node, Record
from game.session.clock import TimeControl

FAILURES_TO_RESIGN = 3
_NETWORK_MARGIN = 0.3
"""The seconds kept back from the engine's clock, for its move to reach the server."""
_POLL_SECONDS = 0.005


class EngineSeat:
    """Plays a seat's moves and declines every offer. An engine that fails is started again."""

    def __init__(self, engine: Client, seconds: float, warn: Callable[[object], None]) -> None:
        """`seconds` is the time for a move in a game without clocks."""
        self._engine, self._seconds, self._warn = engine, seconds, warn
        self._asked: object = None
        """The game and the moves that the engine was last asked about."""
        self._failures = 0

    async def play(self, link: str, name: str, *, patient: bool = False) -> Record:
        """Play until the game is over, and return it. Raises `EndedError`, as `Connection` does."""
        connection = Connection(link, self._refused)
        running = asyncio.create_task(connection.run(patient=patient))
        seen, self._asked, self._failures = None, None, 0
        try:
            while not running.done():
                if (latest := connection.latest) and connection.connected:
                    state, record = latest.state, latest.record
                    if state.you is None:
                        raise EndedError(_("This link only watches"))
                    if state.over:
                        return record
                    if not seen:
                        self._engine.new_game(record.root.position)
                        if not state.names[state.you]:
                            connection.send(NameRequest(name))
                    if latest is not seen and state.offered:
                        connection.send(ReplyRequest(state.offered.offer, accept=False))
                    seen = latest
                    self._step(connection, state, record.end)
                await asyncio.sleep(_POLL_SECONDS)
            raise running.exception() or AssertionError
        finally:
            self._engine.cancel()
            running.cancel()
            await asyncio.wait([running])

    def _step(self, connection: Connection, state: State, node: Node) -> None:
        """Ask the engine on its turn, and send its move once it has one."""
        if self._asked != (asked := (state.id, state.moves)):
            self._asked = asked
            if self._failures >= FAILURES_TO_RESIGN:
                connection.send(ResignRequest())
            elif state.mover == state.you:
                self._engine.ask(self._query(state, node))
        try:
            if answer := self._engine.poll():
                connection.send(MoveRequest(node.ply, answer.move))
        except EngineError as error:
            self._warn(error)
            self._asked, self._failures = None, self._failures + 1
            self._engine.new_game(node.path()[0].position)

    def _query(self, state: State, node: Node) -> Query:
        """Give the engine the clocks, or else its time for a move."""
        if not (state.left and (control := TimeControl.read(state.control or ""))):
            return Query(node, self._seconds)
        times = (max(left - _NETWORK_MARGIN, left / 2) for left in state.left)
        return Query(node, None, clocks=tuple((left, control.increment) for left in times))

    def _refused(self, text: str) -> None:
        """Report a refusal, and look at the position afresh."""
        self._warn(text)
        self._asked = None
