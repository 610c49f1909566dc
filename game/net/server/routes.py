"""The HTTP routes."""

import asyncio
import io
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence

import segno
from aiohttp import web

from game import words
from game.app.game.messages import RefusedError
from game.app.game.snapshot import GameSnapshot
from game.app.page import scenes, texts
from game.i18n import LANGUAGES, _, language, speaking
from game.net.links import LONGEST_LINK, PATH, Keys
from game.net.server import game_form, pages, visitors
from game.net.server.connection_limiter import ConnectionLimiter
from game.net.server.registry import RoomRegistry
from game.net.server.sockets import Socket
from game.records import write_record
from game.rules import parse_position
from game.storage.errors_log import report

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # A link is a secret.
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PASTED_LINK = re.compile(PATH.format(key="([a-z2-7]{26})") + r"[\s/.,;:!?'\")\]>»]+")
"""A link with the punctuation that followed it in a message."""
_ROOMS = web.AppKey("rooms", RoomRegistry)
_LIMITER = web.AppKey("gate", ConnectionLimiter)
_QUOTAS: web.AppKey[Callable[[str], visitors.TokenBucket]] = web.AppKey("allowances")


def application(
    rooms: RoomRegistry, limiter: ConnectionLimiter, *, makes_games: bool
) -> web.Application:
    """Return the site. The window's has no front page: only its host makes games."""
    app = web.Application(middlewares=[_localise], client_max_size=rooms.limits.message_bytes)
    app[_ROOMS], app[_LIMITER] = rooms, limiter
    app[_QUOTAS] = visitors.daily_quotas(rooms.limits.games_a_day)
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/page/{name}", _file)
    app.router.add_get(PATH, _game_page)
    app.router.add_get(f"{PATH}/ws", _socket)
    app.router.add_get(f"{PATH}/record", _record)
    app.router.add_get(f"{PATH}/records", _records)
    app.router.add_get(f"{PATH}/summary", _summary)
    app.router.add_get(f"{PATH}/qr", _qr_code)
    if makes_games:
        app.router.add_get("/", _front_page)
        app.router.add_post("/games", _new_game)
    return app


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    """Add the headers that every answer has."""
    response.headers.update(_HEADERS)


@web.middleware
async def _localise(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Answer in the visitor's language. An error is logged without the URL, which is secret."""
    request.app[_LIMITER].attribute(request.transport, visitors.visitor_of(request))
    asked = request.query.get("lang", "")
    header = request.headers.get("Accept-Language", "")
    with speaking(asked if asked in LANGUAGES else pages.preferred_language(header)):
        try:
            return await handler(request)
        except web.HTTPNotFound:
            if pasted := _PASTED_LINK.fullmatch(request.path):
                return web.Response(status=302, headers={"Location": PATH.format(key=pasted[1])})
            return _page("missing", {}, status=404)
        except web.HTTPException as error:
            return _refusal(error.status, error.reason)
        except Exception as error:
            report(error)
            return _refusal(500, _("Something went wrong"))


def _refusal(status: int, text: str) -> web.Response:
    """Return an error as JSON."""
    return web.json_response({"error": text}, status=status)


def _page(script: str, facts: Mapping[str, object], status: int = 200) -> web.Response:
    """Answer with a page."""
    return web.Response(text=pages.html(script, facts), content_type="text/html", status=status)


def _link(request: web.Request, key: str) -> str:
    """Return a link's URL as this visitor reaches it, through an HTTPS proxy if there is one."""
    secure = request.headers.get("X-Forwarded-Proto", "").startswith("https")
    return f"{'https' if secure else 'http'}://{request.host}{PATH.format(key=key)}"


async def _games(request: web.Request) -> list[GameSnapshot]:
    """Return the games that a link opens, oldest first."""
    key = request.match_info["key"]
    if games := key.isascii() and await request.app[_ROOMS].store.find(key):
        return [game.snapshot for game in games]
    raise web.HTTPNotFound


async def _file(request: web.Request) -> web.Response:
    """Send a script, a style sheet or a font."""
    if not (found := pages.files().get(request.match_info["name"])):
        raise web.HTTPNotFound
    return web.Response(body=found[0], headers={"Content-Type": found[1]})


async def _front_page(_request: web.Request) -> web.Response:
    """Send the page that makes a game."""
    return _page("front", game_form.choices())


async def _new_game(request: web.Request) -> web.Response:
    """Make a game, and give its links."""
    if visitors.from_another_site(request):
        text = _("Games are made on this server's own page, opened by its IP address or by HTTPS")
        return _refusal(403, text)
    rooms = request.app[_ROOMS]
    try:
        async with asyncio.timeout(rooms.limits.silence):
            snapshot = game_form.requested_game(await request.read())
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise web.HTTPBadRequest from None
    except RefusedError as error:
        return _refusal(400, str(error))
    if not request.app[_QUOTAS](visitors.visitor_of(request)).take():
        return _refusal(429, _("You have made too many games: try again later"))
    try:
        await rooms.store.save(keys := Keys.new(), snapshot)
    except OSError:
        return _refusal(503, _("The server cannot save the game: try again"))
    links = {name: _link(request, key) for name, key in keys._asdict().items()}
    return web.json_response(links, status=201)


async def _game_page(request: web.Request) -> web.Response:
    """Send a game's page."""
    start = parse_position((await _games(request))[-1].start)
    rules = words.of(start.game).rules(start)
    return _page("play", {"game": start.game, "rules": rules, "refusals": texts.refusals()})


async def _record(request: web.Request) -> web.Response:
    """Send the current game so far as a file."""
    games = await _games(request)
    return await _download(games[-1], games[-1:])


async def _records(request: web.Request) -> web.Response:
    """Send every game that was played on a link as one file."""
    games = await _games(request)
    return await _download(games[-1], [game for game in games if game.played])


async def _download(current: GameSnapshot, games: Sequence[GameSnapshot]) -> web.Response:
    """Answer with some games' records. Replaying them would hold up the event loop."""
    text = await asyncio.to_thread(lambda: "\n".join(write_record(g.replayed()) for g in games))
    name = parse_position(current.start).game
    headers = {"Content-Disposition": f'attachment; filename="{name}.pgn"'}
    # Safari would add `.txt` to plain text.
    return web.Response(text=text, headers=headers, content_type="application/x-chess-pgn")


async def _summary(request: web.Request) -> web.Response:
    """Send the players and the result of each game on a link."""
    return web.json_response([scenes.summary(game) for game in await _games(request)])


async def _qr_code(request: web.Request) -> web.Response:
    """Draw a link as a QR code."""
    await _games(request)
    link = _link(request, request.match_info["key"])
    if len(link) > LONGEST_LINK:
        raise web.HTTPBadRequest
    segno.make_qr(link, mask=0).save(picture := io.BytesIO(), "svg", omitsize=True, light="#fff")
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


async def _socket(request: web.Request) -> web.StreamResponse:
    """Take a seat, or watch."""
    key, rooms = request.match_info["key"], request.app[_ROOMS]
    if not (room := key.isascii() and await rooms.find(key)):
        raise web.HTTPNotFound
    socket = Socket(room.keys.index(key), language(), rooms.limits, is_page="page" in request.query)
    if not room.has_room_for(socket.seat):  # The page learns why by asking without a WebSocket.
        return _refusal(429, _("This game has too many watchers"))
    if not socket.response.can_prepare(request):
        raise web.HTTPUpgradeRequired
    await socket.serve(request, room)
    return socket.response
