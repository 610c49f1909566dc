"""The HTTP routes."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Mapping

import segno
from aiohttp import web

from game import words
from game.i18n import LANGUAGES, _, language, speaking
from game.rules import GAMES
from game.server import orders, pages
from game.server.hall import Hall
from game.server.links import LONGEST_LINK, PATH
from game.server.messages import RefusedError
from game.server.room import Room
from game.server.sheet_file import Keys
from game.server.sockets import Socket
from game.storage.errors_log import report

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # A link is a key.
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_HALL = web.AppKey("hall", Hall)


def application(hall: Hall, *, makes_games: bool) -> web.Application:
    """Return the site. The window's has no front page: only its host makes games."""
    app = web.Application(middlewares=[_attend], client_max_size=hall.limits.message_bytes)
    app[_HALL] = hall
    app.on_response_prepare.append(_protect)
    app.router.add_get("/page/{name}", _file)
    app.router.add_get(PATH, _game_page)
    app.router.add_get(f"{PATH}/ws", _socket)
    app.router.add_get(f"{PATH}/record", _record)
    app.router.add_get(f"{PATH}/qr", _qr_code)
    if makes_games:
        app.router.add_get("/", _front_page)
        app.router.add_post("/games", _new_game)
    return app


async def _protect(_request: web.Request, response: web.StreamResponse) -> None:
    """Add the headers that every answer has."""
    response.headers.update(_HEADERS)


@web.middleware
async def _attend(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Answer in the reader's language. A fault is logged without its address, which is a key."""
    asked = request.query.get("lang", "")
    header = request.headers.get("Accept-Language", "")
    with speaking(asked if asked in LANGUAGES else pages.preferred_language(header)):
        try:
            return await handler(request)
        except web.HTTPNotFound:
            return _page("missing", {}, status=404)
        except web.HTTPException as error:
            return _refusal(error.status, error.reason)
        except Exception as error:
            report(error)
            return _refusal(500, _("Something went wrong"))


def _refusal(status: int, text: str) -> web.Response:
    """Say why not."""
    return web.json_response({"error": text}, status=status)


def _page(script: str, facts: Mapping[str, object], status: int = 200) -> web.Response:
    """Answer with a page."""
    return web.Response(text=pages.html(script, facts), content_type="text/html", status=status)


def _link(request: web.Request, key: str) -> str:
    """Spell a link as whoever asks would reach it, through an HTTPS proxy if there is one."""
    secure = request.headers.get("X-Forwarded-Proto", "").startswith("https")
    return f"{'https' if secure else 'http'}://{request.host}{PATH.format(key=key)}"


def _room(request: web.Request) -> Room:
    """Return the room that a link opens."""
    key = request.match_info["key"]
    if room := key.isascii() and request.app[_HALL].find(key):
        return room
    raise web.HTTPNotFound


async def _file(request: web.Request) -> web.Response:
    """Send a script, a style sheet or a font."""
    if not (found := pages.files().get(request.match_info["name"])):
        raise web.HTTPNotFound
    return web.Response(body=found[0], headers={"Content-Type": found[1]})


async def _front_page(_request: web.Request) -> web.Response:
    """Send the page that makes a game."""
    return _page("front", orders.choices())


async def _new_game(request: web.Request) -> web.Response:
    """Make a game, and give its links."""
    hall = request.app[_HALL]
    try:
        async with asyncio.timeout(hall.limits.silence):
            sheet = orders.ordered_sheet(await request.read())
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise web.HTTPBadRequest from None
    except RefusedError as error:
        return _refusal(400, str(error))
    try:
        hall.open(keys := Keys.new(), sheet)
    except RefusedError as error:
        return _refusal(429, str(error))
    links = {name: _link(request, key) for name, key in keys._asdict().items()}
    return web.json_response(links, status=201)


async def _game_page(request: web.Request) -> web.Response:
    """Send a game's page."""
    game = _room(request).game
    facts = {"game": game, "rules": words.of(game).rules(), "draws": GAMES[game].has_draws}
    return _page("play", facts)


async def _record(request: web.Request) -> web.Response:
    """Send the game so far as a file."""
    room = _room(request)
    headers = {"Content-Disposition": f'attachment; filename="{room.game}.pgn"'}
    return web.Response(text=room.record_text(), headers=headers)


async def _qr_code(request: web.Request) -> web.Response:
    """Draw a link as a QR code."""
    _room(request)
    link = _link(request, request.match_info["key"])
    if len(link) > LONGEST_LINK:
        raise web.HTTPBadRequest
    segno.make_qr(link, mask=0).save(picture := io.BytesIO(), "svg", omitsize=True, light="#fff")
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


async def _socket(request: web.Request) -> web.StreamResponse:
    """Take a seat, or watch."""
    room = _room(request)
    socket = Socket(
        room.keys.index(request.match_info["key"]), language(), request.app[_HALL].limits
    )
    if not socket.response.can_prepare(request):
        raise web.HTTPUpgradeRequired
    if not room.has_room_for(socket.seat):
        return _refusal(429, _("This game has too many watchers"))
    await socket.attend(request, room)
    return socket.response
