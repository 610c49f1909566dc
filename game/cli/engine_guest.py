"""`blocus join --engine`: an engine plays a game on a server, or all its games of an event."""

import asyncio
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple

from aiohttp import ClientSession

from game.app.game.snapshot import clean_name
from game.cli.output import fail, warn
from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError
from game.i18n import _
from game.net.client.connection import EndedError, open_session
from game.net.client.engine_seat import EngineSeat
from game.net.client.event_entry import EventEntry
from game.net.links import is_event
from game.records import Record
from game.resources import data_folder
from game.rules import Side
from game.session import descriptions
from game.session.seats import UNNAMED_ENGINE
from game.storage.event_entries import EventEntries


class _Bot(NamedTuple):
    """How an engine enters an event."""

    name: str
    identity: str
    """What it is recognised by when it is started again."""
    numbered: bool
    """Whether a name that is taken gets a number."""


def join_with_engine(link: str, command: str, name: str, seconds: float) -> None:
    """Play, and print a line for each game. An engine that will not start never enters."""
    with closing(Client(command)) as engine:
        try:
            engine.greet()
            engine.wait()
            seat = EngineSeat(engine, seconds, warn)
            bot = _Bot(name or engine.name or UNNAMED_ENGINE, name or command, numbered=not name)
            if is_event(link):
                asyncio.run(_play_event(link, seat, bot))
            else:
                _print_result(asyncio.run(seat.play(link, bot.name)))
        except (EngineError, EndedError) as error:
            fail(error)


async def _play_event(link: str, seat: EngineSeat, bot: _Bot) -> None:
    """Play each game of an event, from its join link or a player's own."""
    async with open_session() as session:
        entry = EventEntry(session, link)
        with ExitStack() as held:
            if (role := (await entry.state()).role) == "join":
                entry = await _take_place(session, link, bot, held)
            elif role != "player":
                raise EndedError(_("An engine needs the event's join link, or a player's own"))
            async for game in entry.seats():
                _print_result(await seat.play(game, bot.name, patient=True))


async def _take_place(session: ClientSession, join: str, bot: _Bot, held: ExitStack) -> EventEntry:
    """Take back a place that this engine left, or else enter it. `held` keeps other copies off."""
    entries = EventEntries(data_folder())
    for link in entries.links(join, bot.identity):
        with suppress(OSError, EndedError):  # Another copy is playing it, or it was removed.
            held.enter_context(entries.in_use(link))
            if you := (await (entry := EventEntry(session, link)).state()).you:
                warn(_("Carrying on as {name}").format(name=clean_name(you.name)))
                return entry
    name = await (entry := EventEntry(session, join)).enter(bot.name, numbered=bot.numbered)
    with suppress(OSError):  # It can play without a data folder.
        held.enter_context(entries.in_use(entry.link))
        entries.keep(join, bot.identity, entry.link)
    text = _("Entered as {name}. To carry on after a stop, join {link}")
    warn(text.format(name=name, link=entry.link))
    return entry


def _print_result(record: Record) -> None:
    """Print a game's players, its result and why it ended."""
    names = (descriptions.player_name(record, side) for side in Side)
    reason = descriptions.reason(record, record.outcome())
    print(*names, record.result, reason, sep="\t", flush=True)
