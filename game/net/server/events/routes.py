"""The HTTP routes of events. `docs/events.md` lists them."""

from functools import partial
from typing import get_args

from aiohttp import web
from msgspec import json

from game.app.game.snapshot import LONGEST_GUEST_NAME, Score
from game.i18n import _, language
from game.net.links import EVENT_PATH, new_key
from game.net.server import forms, responses
from game.net.server.events import standings
from game.net.server.events.event import MOST_ROUNDS, Event, Role, Status, System, comparable
from game.net.server.events.feed import Follower
from game.net.server.events.live_event import LiveEvent
from game.net.server.events.registry import EventRegistry
from game.net.server.responses import LIMITS, StatusError
from game.net.server.sockets import Socket
from game.net.server.visitors import Quotas, daily_quotas, visitor_of
from game.records import Node, Record
from game.records.identity import new_id
from game.rules import parse_position
from game.session import descriptions
from game.session.clock import TimeControl

LONGEST_NAME = 60
USUAL_ROUNDS = 5
CHOICES: dict[str, object] = {
    "longest_name": LONGEST_NAME,
    "rounds": USUAL_ROUNDS,
    "most_rounds": MOST_ROUNDS["swiss"],
}
"""What the front page's form needs to know."""
_EVENTS = web.AppKey("events", EventRegistry)
_QUOTAS: web.AppKey[Quotas] = web.AppKey("event quotas")
_NUMBER = "{number:[0-9]{1,9}}"


def add_routes(app: web.Application, events: EventRegistry) -> None:
    """Add the events' routes to the site."""
    app[_EVENTS], app[_QUOTAS] = events, daily_quotas(app[LIMITS].events_a_day)
    app.router.add_post("/events", _new_event)
    app.router.add_get(EVENT_PATH, _page)
    app.router.add_get(f"{EVENT_PATH}/state", _state)
    app.router.add_get(f"{EVENT_PATH}/ws", _socket)
    app.router.add_get(f"{EVENT_PATH}/games/{_NUMBER}", _game_page)
    app.router.add_get(f"{EVENT_PATH}/qr", _own_code)
    app.router.add_get(f"{EVENT_PATH}/code", _joining_code)
    app.router.add_get(f"{EVENT_PATH}/records", _records)
    app.router.add_get(f"{EVENT_PATH}/standings.csv", _table)
    app.router.add_post(f"{EVENT_PATH}/players", _new_player)
    app.router.add_post(f"{EVENT_PATH}/players/{_NUMBER}", _set_status)
    app.router.add_post(f"{EVENT_PATH}/rounds", _start_round)
    app.router.add_post(f"{EVENT_PATH}/games/{_NUMBER}", _set_result)
    app.router.add_post(f"{EVENT_PATH}/settings", _configure)


async def _find(request: web.Request, *allowed: Role) -> tuple[LiveEvent, Role]:
    """Return a link's event and its role, which must be one of any that are named."""
    key = request.match_info["key"]
    if not (live := key.isascii() and await request.app[_EVENTS].find(key)):
        raise web.HTTPNotFound
    role = live.view().roles[key]
    if allowed and role not in allowed:
        raise StatusError(403, _("This link cannot do that"))
    return live, role


def _link(request: web.Request, key: str) -> str:
    """Return the URL of one of an event's keys."""
    return responses.url(request, EVENT_PATH.format(key=key))


def _name(form: forms.Form, longest: int) -> str:
    """Take a name that can be seen."""
    if not comparable(name := form.text("name", longest)):
        raise StatusError(400, _("A name is needed"))
    return name


async def _new_event(request: web.Request) -> web.Response:
    """Make an event, and give its links."""
    form = await forms.posted(request)
    name = _name(form, LONGEST_NAME)
    system: System = form.choice("system", get_args(System), "swiss")
    most = MOST_ROUNDS[system]
    rounds = form.number("rounds", 1, most) or (USUAL_ROUNDS if system == "swiss" else most)
    game = form.game()
    if not request.app[_QUOTAS](visitor_of(request)).take():
        raise StatusError(429, _("You have made too many events: try again later"))
    keys = {role: new_key() for role in ("organiser", "join", "watch")}
    event = Event(
        id=new_id(),
        name=name,
        system=system,
        rounds=rounds,
        start=game.start,
        control=game.control,
        organiser=keys["organiser"],
        join=keys["join"],
        watch=keys["watch"],
    )
    await request.app[_EVENTS].create(event)
    return web.json_response({role: _link(request, key) for role, key in keys.items()}, status=201)


async def _page(request: web.Request) -> web.Response:
    """Send the page of a link's role."""
    live, role = await _find(request)
    event, control = live.event, TimeControl.read(live.event.control or "")
    facts = {
        "event": event.id,
        "game": event.game,
        "title": descriptions.title(Record(Node(parse_position(event.start)))),
        "clock": control and control.label,
        "tie_breaks": standings.tie_break_names(event),
        "most_rounds": MOST_ROUNDS[event.system],
        "characters": forms.characters(event.game),
    }
    return responses.page(f"event_{role}", facts)


async def _game_page(request: web.Request) -> web.Response:
    """Send the page of one of the games, which leads back to the link's own page."""
    live, _role = await _find(request)
    key, game = request.match_info["key"], live.event.find_game(int(request.match_info["number"]))
    if not game:
        raise web.HTTPNotFound
    paths = {"path": live.view().game_path(key, game), "event_path": EVENT_PATH.format(key=key)}
    return responses.game_page(live.event.start, paths)


async def _state(request: web.Request) -> web.Response:
    """Describe the event."""
    live, _role = await _find(request)
    link = partial(responses.url, request)
    state = live.view().state(request.match_info["key"], link, history=True)
    return web.Response(body=json.encode(state), content_type="application/json")


async def _socket(request: web.Request) -> web.StreamResponse:
    """Follow the event."""
    live, _role = await _find(request)
    key, socket = request.match_info["key"], Socket(0, language(), request.app[LIMITS])
    if not live.feed.has_room_for(key):
        raise StatusError(429, _("This event has too many watchers"))
    return await socket.serve(request, Follower(live.feed, key, socket))


async def _own_code(request: web.Request) -> web.Response:
    """Draw a link as a QR code."""
    await _find(request)
    return responses.qr_code(_link(request, request.match_info["key"]))


async def _joining_code(request: web.Request) -> web.Response:
    """Draw the code that the wall shows while entries are open."""
    live, _role = await _find(request, "watch")
    if not live.event.open or live.view().over:
        raise StatusError(403, _("Entries are closed"))
    return responses.qr_code(_link(request, live.event.join))


async def _records(request: web.Request) -> web.Response:
    """Send the games as one file."""
    live, _role = await _find(request)
    return await responses.records(live.event.game, await live.games())


async def _table(request: web.Request) -> web.Response:
    """Send the standings as a file."""
    view = (await _find(request))[0].view()
    body = standings.as_csv(view.event, standings.standings(view.event, view.results))
    headers = {"Content-Disposition": 'attachment; filename="standings.csv"'}
    return web.Response(body=body, headers=headers, content_type="text/csv", charset="utf-8")


async def _new_player(request: web.Request) -> web.Response:
    """Enter a person, or for the organiser our engine too."""
    form = await forms.posted(request)
    live, role = await _find(request, "join", "organiser")
    if rating := form.rating("rating", live.event.game):
        await _find(request, "organiser")  # The link to join cannot enter our engine.
        form.finish()
        player = (await live.change(lambda event: event.with_computer(rating))).players[-1]
    else:
        name = _name(form, LONGEST_GUEST_NAME)
        numbered = form.choice("if_taken", ("refuse", "number"), "refuse") == "number"
        form.finish()
        player = await live.enter(name, by_organiser=role == "organiser", numbered=numbered)
    link = _link(request, player.key) if player.key else None
    return web.json_response({"link": link, "id": player.id, "name": player.name}, status=201)


async def _set_status(request: web.Request) -> web.Response:
    """Admit or withdraw a player."""
    form = await forms.posted(request)
    live, _role = await _find(request, "organiser")
    status: Status = form.choice("status", ("playing", "withdrawn"))
    form.finish()
    await live.change(lambda event: event.with_status(int(request.match_info["number"]), status))
    return web.json_response({})


async def _start_round(request: web.Request) -> web.Response:
    """Pair the next round, and make its games."""
    form = await forms.posted(request)
    live, _role = await _find(request, "organiser")
    number = form.number("round", 1, MOST_ROUNDS[live.event.system])
    form.finish()
    return web.json_response({"round": await live.start_round(number)}, status=201)


async def _set_result(request: web.Request) -> web.Response:
    """Award a forfeit, or correct a result."""
    form = await forms.posted(request)
    live, _role = await _find(request, "organiser")
    score: Score = form.choice("result", ("1-0", "0-1", "1/2-1/2", "0-0"))
    form.finish()
    await live.adjudicate(int(request.match_info["number"]), score)
    return web.json_response({})


async def _configure(request: web.Request) -> web.Response:
    """Change the number of rounds, or open or close the entries."""
    form = await forms.posted(request)
    live, _role = await _find(request, "organiser")
    rounds = form.number("rounds", 1, MOST_ROUNDS[live.event.system])
    entries = form.choice("entries", ("open", "closed"), "")
    form.finish()
    await live.configure(rounds, entries == "open" if entries else None)
    return web.json_response({})
