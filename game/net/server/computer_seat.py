"""Our engine in a seat of a room."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from game.app.game.commands import MoveRequest, ReplyRequest, SeatRequest
from game.app.game.messages import RefusedError, State
from game.engine.ugi.errors import EngineError
from game.engine.ugi.query import Answer
from game.net.server.engine_pool import EnginePool
from game.records import Node
from game.session.players.engine import accepts_draw
from game.storage.errors_log import report

_RETRY_SECONDS = 1


class ComputerSeat:
    """Moves on its turn, agrees to take-backs and rematches, and judges an offer of a draw."""

    def __init__(self, pool: EnginePool, send: Callable[[SeatRequest], Awaitable[None]]) -> None:
        self._pool, self._send = pool, send
        self._task: asyncio.Task[None] | None = None
        self._subject: object = None
        """The position and the offer that the task is about."""
        self._last = Answer()

    @property
    def busy(self) -> bool:
        """Whether it has a move or a reply to make."""
        return bool(self._task and not self._task.done())

    def follow(self, state: State, node: Node) -> None:
        """Take its seat's state, and start on whatever that asks of it."""
        if (subject := (state.id, state.moves, state.offered, state.over)) != self._subject:
            self.stop()
            self._subject, self._task = subject, asyncio.create_task(self._act(state, node))

    def stop(self) -> None:
        """Withdraw what it has not yet sent."""
        if self._task:
            self._task.cancel()

    async def _act(self, state: State, node: Node) -> None:
        """Reply or move, trying again after a failure of the engine or of the disk."""
        while True:
            with contextlib.suppress(RefusedError):
                try:
                    if request := await self._request(state, node):
                        await asyncio.shield(self._send(request))  # A save must not be cut short.
                    return
                except EngineError as error:
                    report(error)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _request(self, state: State, node: Node) -> SeatRequest | None:
        """Return what to do in a state, if anything."""
        assert state.you is not None
        if (offered := state.offered) and offered.side != state.you:
            accept = offered.offer != "draw" or accepts_draw(self._last, node.ply)
            return ReplyRequest(offered.offer, accept)
        if state.over or state.mover != state.you:
            return None
        rating = state.ratings[state.you]
        self._last = await self._pool.search(node, rating, casual=not state.event)
        return MoveRequest(node.ply, self._last.move)
