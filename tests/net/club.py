"""A real server on loopback, and the sockets of those who remote it."""

import asyncio
import contextlib
import sqlite3

import aiohttp

from game.net import links
from game.net.limits import ServerLimits
from game.net.server import ports
from game.net.server.serving import serving
from game.net.server.store import GameStore
from game.records import read_text
from game.resources import data_folder
from tests.support import blocus, main_moves

PATIENCE = 20


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.state = None

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def next(self, kind, **wanted):
        """Return the next message of a kind that has some fields. Only states may come first."""
        while True:
            message = await self.socket.receive_json(timeout=PATIENCE)
            self.state = message if message["type"] == "state" else self.state
            if message["type"] == kind and wanted.items() <= message.items():
                return message
            assert message["type"] == "state", message

    async def sees(self, **wanted):
        return await self.next("state", **wanted)

    async def now(self):
        """Return the state, once all that was on its way has come."""
        await self.send("ping")
        await self.next("pong")
        return self.state

    async def refused(self, kind, **fields):
        await self.send(kind, **fields)
        return (await self.next("error"))["message"]

    async def closed(self):
        """Return the code that the connection is closed with."""
        while (frame := await self.socket.receive(PATIENCE)).type is aiohttp.WSMsgType.TEXT:
            pass
        return frame.data


class Club:
    def __init__(self, address, session, rooms=None, sockets=(), notices=()):
        self.address, self.session, self.rooms, self.sockets = address, session, rooms, sockets
        self.notices = notices
        self.clients = []  # One that nothing refers to would hang up.

    async def post(self, headers=None, **order):
        async with self.session.post(
            f"{self.address}/games", json=order, headers=headers
        ) as response:
            return response.status, await response.json()

    async def get(self, link, **headers):
        async with self.session.get(link, headers=headers, allow_redirects=False) as response:
            await response.read()
            return response

    def moved(self, link):
        """Return a link of an earlier server on the same folder, at this one's address."""
        return f"{self.address}/g/{key_of(link)}"

    async def records(self, link):
        """Return the moves and the result of each game on a link."""
        text = await (await self.get(f"{link}/records")).text()
        return [(" ".join(main_moves(r)), r.result) for r in (read_text(text) if text else ())]

    async def new(self, **order):
        status, answer = await self.post(**order)
        assert status == 201, answer
        return answer

    async def enter(self, link, **options):
        client = Client(await self.session.ws_connect(f"{link}/ws", **options))
        self.clients.append(client)
        await client.sees()
        return client

    async def seat(self, made):
        first, second = [await self.enter(made[seat]) for seat in ("first", "second")]
        await first.sees(present=[True, True])
        return first, second

    async def game(self, moves="", **order):
        """Return a new game's links and its two seats, after some moves."""
        made = await self.new(**order)
        seats = await self.seat(made)
        await play(seats, moves)
        return made, *seats


async def play(seats, moves):
    for move in moves.split():
        ply, mover = seats[0].state["ply"], seats[0].state["mover"]
        await next(s for s in seats if s.state["you"] == mover).send("move", ply=ply, move=move)
        for seat in seats:
            await seat.sees(ply=ply + 1)


@contextlib.asynccontextmanager
async def open_club(port=0, *, public=True, **limits):
    sockets = ports.bind([links.LOOPBACK], port)
    address = links.address(*sockets[0].getsockname())
    notices, host_keys = [], frozenset(() if public else ["host"])
    with contextlib.closing(GameStore(data_folder() / "server.sqlite", notices.append)) as store:
        async with (
            serving(sockets, store, ServerLimits(**limits), host_keys) as rooms,
            aiohttp.ClientSession() as session,
        ):
            yield Club(address, session, rooms, sockets, notices)


def key_of(link):
    return link.rpartition("/")[2]


def age(days):
    """Make every stored game older."""
    with contextlib.closing(sqlite3.connect(data_folder() / "server.sqlite")) as db, db:
        db.execute("UPDATE games SET changed = changed - ?", [days * 86400])


async def library():
    """Return the players, the result and the plies of each game in the library, sorted."""
    lines = (await asyncio.to_thread(blocus, "library", "find")).stdout.splitlines()
    return sorted(" ".join(line.split("\t")[2:]) for line in lines)


async def rematch(first, second):
    """Have two seats agree on another game."""
    following = first.state["round"] + 1
    await first.send("offer", offer="rematch")
    await second.sees(offered={"side": first.state["you"], "offer": "rematch"})
    await second.send("reply", offer="rematch", accept=True)
    for seat in (first, second):
        await seat.sees(round=following)
