"""`blocus join --engine`: an engine plays a game on a server, or all its games of an event."""

import asyncio
from contextlib import closing

from game.cli.output import fail, warn
from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError
from game.i18n import _
from game.net.client.connection import EndedError, open_session
from game.net.client.engine_seat import EngineSeat
from game.net.client.event_entry import EventEntry
from game.net.links import is_event
from game.records import Record
from game.rules import Side
from game.session import descriptions
from game.session.seats import UNNAMED_ENGINE


def join_with_engine(link: str, command: str, name: str, seconds: float) -> None:
    """Play, and print a line for each game. An engine that will not start never enters."""
    with closing(Client(command)) as engine:
        try:
            engine.greet()
            engine.wait()
            seat = EngineSeat(engine, seconds, warn)
            asyncio.run(_play(link, seat, name or engine.name or UNNAMED_ENGINE, numbered=not name))
        except (EngineError, EndedError) as error:
            fail(error)


async def _play(link: str, seat: EngineSeat, name: str, *, numbered: bool) -> None:
    """Play whatever a link leads to."""
    if not is_event(link):
        _print_result(await seat.play(link, name))
        return
    async with open_session() as session:
        event = await (entry := EventEntry(session, link)).state()
        if event.role == "join":
            name = await entry.enter(name, numbered=numbered)
            text = _("Entered as {name}. To carry on after a stop, join {link}")
            warn(text.format(name=name, link=entry.link))
        elif event.role != "player":
            raise EndedError(_("An engine needs the event's join link, or a player's own"))
        async for game in entry.seats():
            _print_result(await seat.play(game, name, patient=True))


def _print_result(record: Record) -> None:
    """Print a game's players, its result and why it ended."""
    names = (descriptions.player_name(record, side) for side in Side)
    reason = descriptions.reason(record, record.outcome())
    print(*names, record.result, reason, sep="\t", flush=True)
