"""Measures `blocus serve` under many games at once: `python -m tools.measure.server`."""

import asyncio
import contextlib
import itertools
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import urlsplit

import aiohttp
import msgspec
import psutil
import typer

from game.records import Node
from game.rules import GAMES, Move, judge

SCRIPTS = 8
"""How many different games of each kind are drawn. The server shares nothing between two."""
LOST_AFTER = 5
PLAYERS, WATCHERS, ROUNDS = 128, 50, 5
SLOWEST_MS, STEP = 100, 50
"""The capacity is the most games, in steps of so many, whose 99th percentile is under that."""
Figures = dict[str, float]


class _Heard(msgspec.Struct):
    """As much of a message as is needed here."""

    type: str
    moves: list[Move] = []
    you: int | None = None
    result: str = ""


class _Call(msgspec.Struct):
    """As much of an event's state as a player needs."""

    over: bool
    seat: str | None
    to_play: int | None


@dataclass
class Load:
    """The games being played, and what has been seen of them."""

    session: aiohttp.ClientSession
    until: float = math.inf
    delays: list[float] = field(default_factory=list)
    acknowledged: dict[str, list[Move]] = field(default_factory=dict)
    """By a link of each game."""

    async def post(self, path: str, **fields: object) -> dict[str, str]:
        """Make a request. Return its answer, with each link as a path."""
        async with self.session.post(path, json=fields, raise_for_status=True) as response:
            return {name: urlsplit(str(v)).path for name, v in (await response.json()).items()}

    async def keep_playing(self, game: str, scripts: list[list[Move]], due: float) -> None:
        """Move once a second from some moment on, beginning another game when one ends."""
        while due < self.until:
            links = await self.post("/games", **_order(game))
            due = await self.play([links["first"], links["second"]], random.choice(scripts), due)

    async def play(self, seats: list[str], moves: list[Move], due: float) -> float:
        """Play some moves, and then resign. Return when the next move would be due."""
        async with (
            self.session.ws_connect(f"{seats[0]}/ws?page") as first,
            self.session.ws_connect(f"{seats[1]}/ws?page") as second,
        ):
            for ply, move in enumerate(moves):
                if due >= self.until:
                    await asyncio.sleep(1)  # Nobody hangs up while others are still timed.
                    return due
                mover, other = (second, first) if ply % 2 else (first, second)
                await asyncio.sleep(due - time.perf_counter())
                sent, due = time.perf_counter(), due + 1
                await mover.send_json({"type": "move", "ply": ply, "move": move})
                await _hear(other, ply + 1)
                self.delays.append(time.perf_counter() - sent)
                heard = await _hear(mover, ply + 1)
                self.acknowledged[seats[0]] = heard.moves
            if heard.result == "*":
                await random.choice((first, second)).send_json({"type": "resign"})
        return due


@dataclass
class Swiss:
    """An event whose players do as their pages would: follow it, and leave that for each game."""

    load: Load
    scripts: list[list[Move]]
    pairings: list[float] = field(default_factory=list)
    """How long each round took to be paired and stored."""
    _tables: dict[int, tuple[str, asyncio.Event]] = field(default_factory=dict)
    """The seat of the player who was called to each game first, and the game's end."""

    async def run(self, game: str) -> None:
        """Hold the event, starting each round a second after the last has ended."""
        load = self.load
        links = await load.post("/events", name="Measured", rounds=ROUNDS, **_order(game))
        async with asyncio.TaskGroup() as tasks:
            for number in range(PLAYERS):
                entered = await load.post(f"{links['join']}/players", name=f"Player {number}")
                tasks.create_task(self._take_part(entered["link"]))
            for link in (links["organiser"], *[links["watch"]] * WATCHERS):
                tasks.create_task(self._watch(link))
            for _round in range(ROUNDS):
                await asyncio.sleep(1)
                asked = time.perf_counter()
                await load.post(f"{links['organiser']}/rounds")
                self.pairings.append(time.perf_counter() - asked)
                await self._watch(links["join"], until='"in_play":false')

    async def _watch(self, link: str, until: str = '"over":true') -> None:
        """Take every message up to one that holds some text."""
        async with self.load.session.ws_connect(f"{link}/ws") as socket:
            while until not in await socket.receive_str():
                pass

    async def _take_part(self, link: str) -> None:
        """Play each game that a player is called to. The later of the two moves for both."""
        played = None
        while True:
            await self._open(link)
            async with self.load.session.ws_connect(f"{link}/ws") as socket:
                call = _Call(over=False, seat=None, to_play=None)
                while not call.over and call.to_play in (None, played):
                    call = msgspec.json.decode(await socket.receive_str(), type=_Call)
            if not (call.seat and (played := call.to_play)):
                return
            await self._open(f"{link}/games/{played}")
            seat, ended = self._tables.setdefault(played, (call.seat, asyncio.Event()))
            if seat != call.seat:
                async with self.load.session.ws_connect(f"{seat}/ws") as socket:
                    seats = [seat, call.seat][:: -1 if (await _hear(socket, 0)).you else 1]
                moves = random.choice(self.scripts)
                moves = moves[: random.randint(len(moves) // 2, len(moves))]
                await self.load.play(seats, moves, time.perf_counter() + 1 + random.random())
                ended.set()
            await ended.wait()

    async def _open(self, path: str) -> None:
        """Fetch a page. A browser has its scripts already."""
        async with self.load.session.get(path, raise_for_status=True) as response:
            await response.read()


def _order(game: str) -> dict[str, object]:
    """Return the fields that ask for a game's tournament variant, with clocks."""
    return {"game": game, "clock": "30+0", GAMES[game].option: GAMES[game].tournament_variant}


async def _hear(socket: aiohttp.ClientWebSocketResponse, plies: int) -> _Heard:
    """Wait for a state with at least so many moves. An error, or none in time, ends the run."""
    while True:
        text = await socket.receive_str(timeout=LOST_AFTER)
        heard = msgspec.json.decode(text, type=_Heard)
        if heard.type != "state":
            raise RuntimeError(text)
        if len(heard.moves) >= plies:
            return heard


def _script(game: str, seed: int, plies: int) -> list[Move]:
    """Return the moves of a random game."""
    chance, rules = random.Random(seed), GAMES[game]
    node = Node(rules.starts[rules.tournament_variant])
    while node.ply < plies and not judge(node.history()):
        node = node.add(chance.choice(sorted(node.position.legal_moves())))
    return [step.move for step in node.path()[1:]]


@contextlib.contextmanager
def server(home: str, port: int = 0) -> Iterator[tuple[psutil.Process, str]]:
    """Run `blocus serve` on loopback, give it and its address, and at last kill it outright."""
    command = [sys.executable, "-m", "game", "serve", "--port", str(port)]
    environment = {**os.environ, "BLOCUS_HOME": home}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
        try:
            assert child.stdout
            yield psutil.Process(child.pid), child.stdout.readline().strip()
        finally:
            child.kill()


async def _measured(play: Callable[[Load], Awaitable[object]]) -> Figures:
    """Play, kill the server, and look for every acknowledged move after a restart."""
    with tempfile.TemporaryDirectory() as home:
        with server(home) as (process, address):
            async with aiohttp.ClientSession(
                address, connector=aiohttp.TCPConnector(limit=0)
            ) as session:
                playing = asyncio.ensure_future(play(load := Load(session)))
                idle = memory = 0.0
                while not (await asyncio.wait([playing], timeout=0.1))[0]:
                    memory = max(memory, process.memory_info().rss)
                    idle = idle if load.delays else sum(process.cpu_times()[:2])
                await playing
                busy = sum(process.cpu_times()[:2]) - idle
        with server(home) as (_process, address):
            async with aiohttp.ClientSession(address) as session:
                lost = 0
                for link, moves in load.acknowledged.items():
                    async with session.ws_connect(f"{link}/ws") as socket:
                        lost += (await _hear(socket, 0)).moves != moves
    percentiles = statistics.quantiles(load.delays, n=100, method="inclusive")
    return {
        "moves": len(load.delays),
        "median ms": 1000 * percentiles[49],
        "99th percentile ms": 1000 * percentiles[98],
        "slowest ms": 1000 * max(load.delays),
        "server's CPU ms a move": 1000 * busy / len(load.delays),
        "server's MB": memory / 1e6,
        "games that lost a move": lost,
    }


async def measure(games: int, seconds: float, kinds: list[str]) -> Figures:
    """Measure so many games at once."""
    scripts = {game: [_script(game, n, int(seconds) + 1) for n in range(SCRIPTS)] for game in kinds}

    async def play(load: Load) -> None:
        start = time.perf_counter() + 1 + games / 100
        load.until, order = start + seconds, (kinds * games)[:games]
        await asyncio.gather(
            *(load.keep_playing(game, scripts[game], start + random.random()) for game in order)
        )

    return await _measured(play)


async def measure_event(game: str, seconds: float) -> Figures:
    """Measure a Swiss whose rounds take about so many seconds in all."""
    scripts = [_script(game, n, max(2, int(seconds / ROUNDS))) for n in range(SCRIPTS)]
    pairings: list[float] = []
    figures = await _measured(lambda load: Swiss(load, scripts, pairings).run(game))
    return figures | {"slowest pairing ms": 1000 * max(pairings)}


async def measure_capacity(least: int, seconds: float, kinds: list[str]) -> Figures:
    """Add games until the 99th percentile is too slow. Give the last figures before that."""
    held: Figures = {"games held": 0}
    with contextlib.suppress(TimeoutError):
        for games in itertools.count(least, STEP):
            slow = (figures := await measure(games, seconds, kinds))["99th percentile ms"]
            print(f"{games} games: {slow:.0f} ms", flush=True)
            if slow > SLOWEST_MS:
                break
            held = {"games held": games, **figures}
    return held


def main(
    games: int = 200,
    seconds: float = 60,
    game: Annotated[str | None, typer.Option(help="Only this game; else as many of each.")] = None,
    event: Annotated[bool, typer.Option(help="A Swiss of each game, with watchers.")] = False,
    capacity: Annotated[
        bool, typer.Option(help="From --games up, find how many it holds.")
    ] = False,
) -> None:
    """Time each move from one seat's socket to the other's. Each game moves once a second."""
    kinds = [game] if game else list(GAMES)
    if event:
        runs = {kind: asyncio.run(measure_event(kind, seconds)) for kind in kinds}
    else:
        runs = {"": asyncio.run((measure_capacity if capacity else measure)(games, seconds, kinds))}
    for title, figures in runs.items():
        for name, figure in figures.items():
            print(f"{f'{title} {name}'.strip():<32}{round(figure, 1):>8g}")


if __name__ == "__main__":
    typer.run(main)
