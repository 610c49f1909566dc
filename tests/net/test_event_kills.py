"""An event on a real server that is killed at seeded moments, most of them around a pairing."""

import asyncio
import contextlib
import random
import sqlite3
from urllib.parse import urlsplit

import aiohttp

from game.records import read_text
from game.rules import parse_position
from tests.net.club import Club
from tests.net.evening import Evening
from tests.support import blocus, main_moves
from tools.measure.server import server

PLAYERS, ROUNDS, SEED = 13, 2, 21


class Witness:
    """Runs an event from wherever it stands, and checks that nothing it was told is undone."""

    def __init__(self, night, chance):
        self.night, self.chance = night, chance
        self.games, self.results, self.moves = [], {}, {}
        self.pairing = asyncio.Event()

    async def look(self):
        state = await self.night.state(self.night.organiser)
        links = {player["name"]: player["link"] for player in state["players"]}
        assert self.night.players.items() <= links.items()
        self.night.players = links
        games = [{**game, "result": None} for game in state["games"]]
        assert games[: len(self.games)] == self.games
        assert len(games) == state["round"] * (PLAYERS // 2)
        results = {game["id"]: game["result"] for game in state["games"] if game["result"] != "*"}
        assert self.results.items() <= results.items()
        self.games, self.results = games, results
        return state

    async def run(self):
        while not (state := await self.look())["over"]:
            if len(state["players"]) < PLAYERS:
                await self.night.enter(f"P{len(state['players'])}")
            elif unfinished := [game for game in state["games"] if game["result"] == "*"]:
                await self.finish(unfinished[0])
            else:
                self.pairing.set()
                await self.night.start()

    async def finish(self, game):
        seats = await self.night.seats(game)
        known = self.moves.get(game["id"], [])
        assert seats[0].state["moves"][: len(known)] == known
        while (state := seats[0].state)["result"] == "*":
            if self.chance.random() < 0.1:
                result = self.chance.choice(["1-0", "0-1", "0-0"])
                await self.night.order(f"games/{game['id']}", result=result)
                self.results[game["id"]] = result
                return
            move = self.chance.choice(sorted(parse_position(state["position"]).legal_moves()))
            await seats[state["mover"]].send("move", ply=state["ply"], move=move)
            self.moves[game["id"]] = (await seats[0].sees(ply=state["ply"] + 1))["moves"]
        self.results[game["id"]] = state["result"]


async def test_no_game_is_lost_or_made_twice(home):
    chance, port, witness, kills = random.Random(SEED), 0, None, 0
    async with aiohttp.ClientSession() as session:
        while True:
            with server(str(home), port) as (process, address):
                port = urlsplit(address).port
                if not witness:
                    night = await Evening.new(Club(address, session), rounds=ROUNDS)
                    witness = Witness(night, random.Random(SEED))
                if (await witness.look())["over"]:
                    served = await (await night.club.get(f"{night.watch}/records")).text()
                    points = await night.points()
                    process.terminate()
                    process.wait(30)
                    break
                witness.pairing.clear()
                tasks = [
                    asyncio.create_task(job) for job in (witness.run(), witness.pairing.wait())
                ]
                patience = 0.2 if kills % 3 == 1 else None  # Then it falls among the moves.
                await asyncio.wait(tasks, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
                await asyncio.sleep(chance.random() * 0.004 * (kills := kills + 1))
                process.kill()
                for task in tasks:
                    task.cancel()
                    with contextlib.suppress(asyncio.CancelledError):
                        await task

    assert kills >= ROUNDS
    records = list(read_text(served))
    assert len(records) == len({frozenset(record.players) for record in records}) == 12
    for number, record in enumerate(records, start=1):
        moves = witness.moves.get(number, [])
        assert main_moves(record)[: len(moves)] == moves
        assert record.result == witness.results[number].replace("0-0", "*")
    assert sum(points.values()) == ROUNDS + sum(record.result != "*" for record in records)
    listed = read_text(blocus("library", "find", "--pgn").stdout)
    assert sorted((r.tags["GameId"], r.result) for r in listed) == sorted(
        (r.tags["GameId"], r.result) for r in records
    )
    with contextlib.closing(sqlite3.connect(home / "server.sqlite")) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (12,)
