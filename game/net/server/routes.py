"""The HTTP routes."""

import re
from collections.abc import Awaitable, Callable

from aiohttp import web

from game.app.faces.svg import face
from game.app.game.messages import RefusedError
from game.app.game.snapshot import GameSnapshot
from game.app.page import scenes
from game.career.ladder import nearest
from game.i18n import LANGUAGES, _, language, speaking
from game.net.links import PATH, Keys
from game.net.server import forms, pages, responses, visitors
from game.net.server.connection_limiter import ConnectionLimiter
from game.net.server.events import routes as event_routes
from game.net.server.events.event import ConflictError
from game.net.server.events.registry import EventRegistry
from game.net.server.registry import RoomRegistry
from game.net.server.responses import LIMITS, StatusError
from game.net.server.sockets import Socket
from game.rules import GAMES, parse_position
from game.storage.errors_log import report

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # A link is a secret.
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
}
_KEPT = {"Cache-Control": "max-age=86400"}
"""For what is the same for everyone. In an event, each phone opens two pages a round."""
_PASTED_LINK = re.compile(r"(/[eg]/[a-z2-7]{26})[\s/.,;:!?'\")\]>»]+")
"""A link with the punctuation that followed it in a message."""
_ROOMS = web.AppKey("rooms", RoomRegistry)
_LIMITER = web.AppKey("gate", ConnectionLimiter)
_QUOTAS: web.AppKey[visitors.Quotas] = web.AppKey("allowances")


def application(
    rooms: RoomRegistry, limiter: ConnectionLimiter, events: EventRegistry | None
) -> web.Application:
    """Return the site. The window's has no events and no front page: only its host makes games."""
    app = web.Application(middlewares=[_localise], client_max_size=rooms.limits.message_bytes)
    app[_ROOMS], app[_LIMITER], app[LIMITS] = rooms, limiter, rooms.limits
    app[_QUOTAS] = visitors.daily_quotas(rooms.limits.games_a_day)
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/page/{version:([0-9a-f]+/)?}{name}", _file)
    app.router.add_get(PATH, _game_page)
    app.router.add_get(f"{PATH}/ws", _socket)
    app.router.add_get(f"{PATH}/record", _record)
    app.router.add_get(f"{PATH}/records", _records)
    app.router.add_get(f"{PATH}/summary", _summary)
    app.router.add_get(f"{PATH}/qr", _qr_code)
    if events:
        event_routes.add_routes(app, events)
        app.router.add_get(f"/faces/{{game:{'|'.join(GAMES)}}}/{{rating:[0-9]{{1,5}}}}", _face)
        app.router.add_get("/", _front_page)
        app.router.add_post("/games", _new_game)
    return app


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    """Add the headers that every answer has."""
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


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
                return web.Response(status=302, headers={"Location": pasted[1]})
            return responses.page("missing", {}, status=404)
        except web.HTTPException as error:
            return _refusal(error.status, error.reason)
        except StatusError as error:
            return _refusal(error.status, str(error))
        except RefusedError as error:
            if isinstance(error.__cause__, OSError):
                return _refusal(503, str(error))
            return _refusal(409 if isinstance(error, ConflictError) else 400, str(error))
        except Exception as error:
            report(error)
            if isinstance(error, OSError) and request.method == "POST":
                return _refusal(503, _("The server cannot save the game: try again"))
            return _refusal(500, _("Something went wrong"))


def _refusal(status: int, text: str) -> web.Response:
    """Return an error as JSON."""
    return web.json_response({"error": text}, status=status)


def _link(request: web.Request, key: str) -> str:
    """Return the URL of one of a game's keys."""
    return responses.url(request, PATH.format(key=key))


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
    kept = _KEPT if request.match_info["version"] == f"{pages.version()}/" else {}
    return web.Response(body=found[0], headers={"Content-Type": found[1], **kept})


async def _face(request: web.Request) -> web.Response:
    """Draw the character who is nearest to a rating."""
    opponent = nearest(request.match_info["game"], int(request.match_info["rating"]))
    return web.Response(text=face(opponent.name), headers=_KEPT, content_type="image/svg+xml")


async def _front_page(_request: web.Request) -> web.Response:
    """Send the page that makes a game or an event."""
    return responses.page("front", forms.choices() | event_routes.CHOICES)


async def _new_game(request: web.Request) -> web.Response:
    """Make a game, and give its links. A seat that the computer holds has none."""
    snapshot = (await forms.posted(request)).game(may_seat_computer=True)
    if not request.app[_QUOTAS](visitors.visitor_of(request)).take():
        raise StatusError(429, _("You have made too many games: try again later"))
    await request.app[_ROOMS].store.save(keys := Keys.new(), snapshot)
    links = {name: _link(request, key) for name, key in keys._asdict().items()}
    return web.json_response(
        links | ({"second": None} if any(snapshot.ratings) else {}), status=201
    )


async def _game_page(request: web.Request) -> web.Response:
    """Send a game's page."""
    return responses.game_page((await _games(request))[-1].start, {})


async def _record(request: web.Request) -> web.Response:
    """Send the current game so far as a file."""
    games = await _games(request)
    return await responses.records(parse_position(games[-1].start).game, games[-1:])


async def _records(request: web.Request) -> web.Response:
    """Send every game that was played on a link as one file."""
    games = await _games(request)
    played = [game for game in games if game.played]
    return await responses.records(parse_position(games[-1].start).game, played)


async def _summary(request: web.Request) -> web.Response:
    """Send the players and the result of each game on a link."""
    return web.json_response([scenes.summary(game) for game in await _games(request)])


async def _qr_code(request: web.Request) -> web.Response:
    """Draw a link as a QR code."""
    await _games(request)
    return responses.qr_code(_link(request, request.match_info["key"]))


async def _socket(request: web.Request) -> web.StreamResponse:
    """Take a seat, or watch."""
    key, rooms = request.match_info["key"], request.app[_ROOMS]
    if not (room := key.isascii() and await rooms.find(key)):
        raise web.HTTPNotFound
    socket = Socket(room.keys.index(key), language(), rooms.limits, is_page="page" in request.query)
    if not room.has_room_for(socket.seat):  # The page learns why by asking without a WebSocket.
        raise StatusError(429, _("This game has too many watchers"))
    return await socket.serve(request, room)
