"""A client's connection to a server. It reconnects by itself, and validates every state."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
import msgspec

from game.app.game.commands import MoveRequest, SeatRequest
from game.app.game.messages import GONE, REPLACED, RESTARTING, Error, State
from game.i18n import _, language
from game.net.limits import LARGEST_STATE, ServerLimits
from game.net.links import is_event
from game.records import Record
from game.words import printable

_DECODER = msgspec.json.Decoder(State | Error)
_DATA = (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY)
_FIRST_RETRY, _SLOWEST_RETRY = 0.1, 3.0
_LONGEST_ERROR = 200


class Update(NamedTuple):
    """A state, its game as our own rules replayed it, and when it came."""

    state: State
    record: Record
    received: float


class EndedError(Exception):
    """There is no point in connecting again. The text says why."""


class Connection:
    """It runs on an event loop. Another thread may read `latest` and `connected`."""

    def __init__(self, link: str, refused: Callable[[str], None]) -> None:
        self.latest: Update | None = None
        self.connected = False
        self.lost = 0.0
        """When the connection last broke."""
        self._link = link
        self._refused = refused
        self._outbox: asyncio.Queue[SeatRequest] = asyncio.Queue()
        self._unanswered: MoveRequest | None = None

    def send(self, request: SeatRequest) -> None:
        """Send a request. An unanswered move is sent again after reconnecting."""
        if isinstance(request, MoveRequest):
            self._unanswered = request
        if self.connected:
            self._outbox.put_nowait(request)

    async def run(self, *, patient: bool = False) -> None:
        """Stay connected, until `EndedError` says that it cannot.

        A server that has never answered is given up at once, unless `patient`.
        """
        if is_event(self._link):
            raise EndedError(_("That is an event's link: open it in a browser"))
        limits, retry = ServerLimits(), _FIRST_RETRY
        async with open_session() as session:
            while True:
                before, code = self.latest, None
                try:
                    code = await self._connect_once(session, limits)
                except (aiohttp.ClientError, OSError, ValueError) as error:
                    missing = getattr(error, "status", None) == HTTPStatus.NOT_FOUND
                    if missing or not (self.latest or patient):
                        raise EndedError(why_not(error)) from error
                finally:
                    if self.connected:
                        self.lost, self.connected = time.monotonic(), False
                if not (self.latest or patient) and code != RESTARTING:
                    raise EndedError(_("The server does not answer"))
                retry = min(2 * retry, _SLOWEST_RETRY) if self.latest is before else _FIRST_RETRY
                await asyncio.sleep(retry)

    async def _connect_once(self, session: aiohttp.ClientSession, limits: ServerLimits) -> object:
        """Hold one connection for as long as it lasts, and return the code that closed it."""
        async with session.ws_connect(
            f"{self._link}/ws",
            params={"lang": language()},
            max_msg_size=LARGEST_STATE,
            heartbeat=limits.silence * 2 / 3,
            timeout=aiohttp.ClientWSTimeout(ws_close=0.2),
        ) as socket:
            writer = asyncio.create_task(self._write(socket))
            try:
                async with asyncio.timeout(limits.silence) as greeting:
                    while (frame := await socket.receive()).type in _DATA:
                        self._take(frame.data)
                        if self.connected:
                            greeting.reschedule(None)
                        # A server that floods us gets only a share of our time.
                        await asyncio.sleep(0.2 / limits.messages_a_second)
            finally:
                writer.cancel()
        if isinstance(frame.data, aiohttp.WebSocketError):
            raise EndedError(_("The server has sent something that is not a game"))
        if frame.data == GONE:
            raise EndedError(_("This game is no longer here"))
        if frame.data == REPLACED:
            raise EndedError(_("This game is open in too many tabs"))
        return frame.data

    async def _write(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """Send the queued messages."""
        with contextlib.suppress(ConnectionError):
            while True:
                await socket.send_str(msgspec.json.encode(await self._outbox.get()).decode())

    def _take(self, text: str) -> None:
        """Decode a message. A state is accepted only if our own rules can replay it."""
        try:
            message = _DECODER.decode(text)
            if isinstance(message, Error):
                self._unanswered = None
                self._refused(printable(message.message[:_LONGEST_ERROR]))
                return
            record = message.replayed()
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise EndedError(_("The server has sent something that is not a game")) from error
        self.latest = Update(message, record, time.monotonic())
        if self._unanswered and self._unanswered.ply != len(message.moves):
            self._unanswered = None
        if self._unanswered and not self.connected:
            self._outbox.put_nowait(self._unanswered)
        self.connected = True


def open_session() -> aiohttp.ClientSession:
    """Return a session that gives up on a silent server, and follows no redirection."""
    timeout = aiohttp.ClientTimeout(total=ServerLimits().silence)
    return aiohttp.ClientSession(timeout=timeout, middlewares=[_refuse_redirects])


def why_not(error: Exception) -> str:
    """Say why a link does not open."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        why = getattr(error.certificate_error, "verify_message", "")
        return _("The server's certificate is not trusted: {why}").format(why=why)
    if isinstance(error, aiohttp.ClientSSLError):
        return _("The server does not speak HTTPS as the link says")
    reasons: dict[object, str] = {
        HTTPStatus.NOT_FOUND: _("No game has this link"),
        HTTPStatus.TOO_MANY_REQUESTS: _("This game has too many watchers"),
        HTTPStatus.SERVICE_UNAVAILABLE: _("The server has no room: try again later"),
    }
    return reasons.get(getattr(error, "status", None), _("The server does not answer"))


async def _refuse_redirects(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Refuse a redirection, with which a server could aim us at another machine."""
    response = await handler(request)
    if response.status // 100 == 3:
        response.close()
        raise aiohttp.ClientError(response.status)
    return response
