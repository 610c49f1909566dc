"""Many games on a real server, through kills, reconnections, rematches and failed writes."""

import asyncio
import contextlib
import random
from collections import Counter
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest

from game.records import read_text
from game.rules import parse_position
from tests.net.club import Club
from tests.support import blocus, main_moves
from tools.measure.server import server

LINKS, KILLS = 12, 5


class Seat:
    """Plays at random, and notes the furthest that it has been told each game went."""

    def __init__(self, session, link, seed, told, counts):
        self.session, self.link, self.told, self.counts = session, link, told, counts
        self.chance = random.Random(seed)

    async def run(self):
        while True:
            with contextlib.suppress(aiohttp.ClientError, ConnectionError):
                async with self.session.ws_connect(f"{self.link}/ws") as socket:
                    await self.converse(socket)
            await asyncio.sleep(0.05)

    async def converse(self, socket):
        state = None
        async for frame in socket:
            if frame.type is not aiohttp.WSMsgType.TEXT:
                return
            if (message := frame.json())["type"] == "error":
                if "cannot save" not in message["message"]:
                    continue
                self.counts["failed writes"] += 1
                await asyncio.sleep(0.02)
            else:
                fields = "id", "ply", "result", "offered"
                news = not state or any(state[name] != message[name] for name in fields)
                self.note(state := message)
                if not news:
                    continue
            if self.chance.random() < 0.03:
                self.counts["reconnections"] += 1
                return
            if request := self.request(state):
                await socket.send_json(request)

    def note(self, state):
        moves, result = self.told.get(state["round"], ([], "*"))
        shared = min(len(moves), state["ply"])
        assert moves[:shared] == state["moves"][:shared]
        if state["ply"] > len(moves) or state["result"] != "*":
            assert result in ("*", state["result"])
            self.counts["moves"] += state["ply"] - len(moves)
            self.told[state["round"]] = state["moves"], state["result"]

    def request(self, state):
        if state["result"] != "*":
            waiting = state["offered"] and state["offered"]["side"] == state["you"]
            return None if waiting else {"type": "offer", "offer": "rematch"}
        if state["mover"] != state["you"]:
            return None
        if self.chance.random() < 0.05:
            return {"type": "resign"}
        move = self.chance.choice(sorted(parse_position(state["position"]).legal_moves()))
        return {"type": "move", "ply": state["ply"], "move": move}


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="only Linux can fail the writes")
@pytest.mark.parametrize("seed", [2026])
async def test_every_acknowledged_move_is_found_afterwards(home, seed):
    chance, counts, told, seats, port = random.Random(seed), Counter(), {}, [], 0

    async def wait_for(event, more):
        goal = counts[event] + more
        while counts[event] < goal:
            for stopped in (await asyncio.wait(seats, timeout=0.002))[0]:
                stopped.result()

    async with aiohttp.ClientSession() as session:
        for _kill in range(KILLS):
            with server(str(home), port) as (process, address):
                club, port = Club(address, session), urlsplit(address).port
                while len(told) < LINKS:
                    orders = {"size": 4}, {"size": 5, "clock": "30+1"}, {"game": "abalone"}
                    made = await club.new(**chance.choice(orders))
                    games = told[made["watch"]] = {}
                    for link in (made["first"], made["second"]):
                        seat = Seat(session, link, chance.random(), games, counts)
                        seats.append(asyncio.create_task(seat.run()))
                await wait_for("moves", chance.randrange(20, 100))
                usual = process.rlimit(psutil.RLIMIT_FSIZE)
                process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))  # No file can be written to.
                await wait_for("failed writes", chance.randrange(1, 30))
                process.rlimit(psutil.RLIMIT_FSIZE, usual)
                await wait_for("moves", chance.randrange(20, 100))
        for seat in seats:
            seat.cancel()
        await asyncio.wait(seats)
        with server(str(home), port) as (process, _address):
            kept = {link: await (await club.get(f"{link}/records")).text() for link in told}
            process.terminate()
            process.wait(30)

    finished = {}
    for link, games in told.items():
        records = list(read_text(kept[link]))
        for number, (moves, result) in games.items():
            assert main_moves(records[number])[: len(moves)] == moves
            assert result in ("*", records[number].result)
        finished |= {
            r.tags["GameId"]: (main_moves(r), r.result) for r in records if r.result != "*"
        }
    listed = list(read_text(blocus("library", "find", "--pgn").stdout))
    assert {r.tags["GameId"]: (main_moves(r), r.result) for r in listed} == finished
    assert len(listed) == len(finished) > LINKS
    assert counts["reconnections"] > KILLS
    assert not [*home.glob("*.damaged-*")]
