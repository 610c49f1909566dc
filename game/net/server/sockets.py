"""One WebSocket: validates and rate-limits what comes in, and queues what goes out."""

import asyncio
import contextlib
from typing import Protocol

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from game.app.game.messages import Error, RefusedError, Request
from game.i18n import _
from game.net.limits import ServerLimits
from game.net.server.page_state import PageState
from game.net.server.room import Subscriber
from game.net.server.visitors import TokenBucket

_DECODER = msgspec.json.Decoder(Request)
_LONGEST_DETAIL = 120


class Audience(Protocol):
    """What a connection joins: a game's room, or an event's feed."""

    async def enter(self, subscriber: Subscriber, /) -> None: ...
    async def leave(self, subscriber: Subscriber, /) -> None: ...
    async def hear(self, subscriber: Subscriber, request: Request, /) -> None: ...


class Socket:
    """A room's `Subscriber`. Nobody else ever waits for it, however slow it is."""

    def __init__(
        self, seat: int, language: str, limits: ServerLimits, *, is_page: bool = False
    ) -> None:
        self.seat, self.is_page = seat, is_page
        self.page: PageState | None = None
        self.language = language
        self.response = web.WebSocketResponse(
            timeout=1,
            heartbeat=limits.silence * 2 / 3,  # It then waits half as long for the answer.
            max_msg_size=limits.message_bytes,
            compress=False,
            autoping=False,  # Pings count towards the rate limit too.
        )
        self._limits = limits
        self._outbox: asyncio.Queue[bytes | int] = asyncio.Queue()
        """Messages, and at last the code to close with."""
        self._closed = False
        self._rate_limit = TokenBucket(limits.burst, limits.messages_a_second)

    async def serve(self, request: web.Request, room: Audience) -> web.WebSocketResponse:
        """Join a room and pass messages until either end disconnects."""
        if not self.response.can_prepare(request):
            raise web.HTTPUpgradeRequired
        self._transport = request.transport
        writer = None
        try:
            await room.enter(self)  # Before any other wait, in which it could be unloaded as idle.
            await self.response.prepare(request)
            writer = asyncio.create_task(self._write())
            async for message in self.response:
                await self._take(message, room)
                await asyncio.sleep(0)  # A burst of messages takes turns with the other games.
        except ConnectionError:
            pass
        finally:
            await room.leave(self)
            if writer:
                self.close(WSCloseCode.OK)
                await asyncio.wait([writer], timeout=1)
                writer.cancel()
        return self.response

    def send(self, message: object) -> None:
        """Queue a message, or drop a reader that has stopped reading."""
        if self._outbox.qsize() >= self._limits.backlog and self._transport:
            self._transport.abort()
        elif not self._closed:
            self._outbox.put_nowait(msgspec.json.encode(message))

    def close(self, code: int) -> None:
        """Disconnect once the queued messages have been sent."""
        if not self._closed:
            self._closed = True
            self._outbox.put_nowait(code)

    async def _write(self) -> None:
        """Send the queued messages."""
        with contextlib.suppress(ConnectionError):
            while isinstance(item := await self._outbox.get(), bytes):
                await self.response.send_frame(item, WSMsgType.TEXT)
            await self.response.close(code=item)

    async def _take(self, message: WSMessage, room: Audience) -> None:
        """Answer one frame."""
        if self._closed or message.type is WSMsgType.ERROR:
            return
        if not self._rate_limit.take():
            self.send(Error(_("Too many messages")))
            self.close(WSCloseCode.POLICY_VIOLATION)
        elif message.type is WSMsgType.PING:
            await self.response.pong(message.data)
        elif message.type is not WSMsgType.PONG:
            try:
                await room.hear(self, _DECODER.decode(message.data))
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                text = _("That message is not understood: {why}")
                self.send(Error(text.format(why=str(error)[:_LONGEST_DETAIL])))
            except RefusedError as error:
                self.send(Error(str(error)))
