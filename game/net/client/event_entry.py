"""A place in an event on a server, followed from round to round."""

import asyncio
from collections.abc import AsyncIterator
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import urlsplit

import aiohttp
import msgspec

from game.app.game.snapshot import clean_name
from game.i18n import _, language
from game.net.client.connection import EndedError, why_not
from game.words import printable

T = TypeVar("T")
_POLL_SECONDS = 0.5
_LARGEST_ANSWER = 4 * 1024 * 1024


class _Player(msgspec.Struct):
    """The holder of a player's link."""

    name: str
    status: str


class EventState(msgspec.Struct):
    """What an entrant needs of `GET LINK/state`."""

    role: str
    over: bool
    seat: str | None = None
    you: _Player | None = None


class _Entered(msgspec.Struct):
    """The answer to `POST JOIN/players`."""

    link: str
    name: str


class _Refusal(msgspec.Struct):
    """The answer to a request that is refused."""

    error: str


class EventEntry:
    """An event's join link, or a player's own. Its methods raise `EndedError`."""

    def __init__(self, session: aiohttp.ClientSession, link: str) -> None:
        self.link, self._session = link, session

    async def state(self) -> EventState:
        """Return the event's state."""
        return await self._ask_once("state", EventState)

    async def enter(self, name: str, *, numbered: bool) -> str:
        """Enter by the join link, and keep the player's own. Return the name that was given.

        With `numbered`, a name that is taken gets a number.
        """
        fields = {"name": clean_name(name), "if_taken": "number"} if numbered else {"name": name}
        entered = await self._ask_once("players", _Entered, fields)
        self.link = self._on_this_server(entered.link)
        return clean_name(entered.name)

    async def seats(self) -> AsyncIterator[str]:
        """Yield the link of each game as it is paired. A server that is down is waited for."""
        played = None
        while True:
            try:
                state = await self._request("state", EventState)
            except (aiohttp.ClientError, OSError):
                pass
            else:
                if state.seat and state.seat != played:
                    yield self._on_this_server(played := state.seat)
                elif state.over:
                    return
                elif state.you and state.you.status == "withdrawn":
                    raise EndedError(_("The organiser has withdrawn this player"))
            await asyncio.sleep(_POLL_SECONDS)

    def _on_this_server(self, link: str) -> str:
        """Keep only the path of a link, so that a server cannot send us to another machine."""
        return urlsplit(self.link)._replace(path=printable("/" + link.split("/", 3)[-1])).geturl()

    async def _ask_once(self, path: str, kind: type[T], body: object = None) -> T:
        """Make a request, and give up on a server that is down."""
        try:
            return await self._request(path, kind, body)
        except (aiohttp.ClientError, OSError) as error:
            raise EndedError(why_not(error)) from error

    async def _request(self, path: str, kind: type[T], body: object = None) -> T:
        """Get, or post a body. A failure of the server is a `ClientError`."""
        method, url = "POST" if body else "GET", f"{self.link}/{path}"
        async with self._session.request(
            method, url, json=body, params={"lang": language()}
        ) as response:
            if response.status == HTTPStatus.NOT_FOUND:
                raise EndedError(_("This link no longer opens an event"))
            if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                response.raise_for_status()
            text = b""
            while part := await response.content.read(_LARGEST_ANSWER - len(text)):
                text += part
        try:
            if response.ok:
                return msgspec.json.decode(text, type=kind)
            raise EndedError(printable(msgspec.json.decode(text, type=_Refusal).error[:200]))
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise EndedError(_("The server has sent something that is not a game")) from error
