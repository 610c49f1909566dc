"""Measures `blocus serve` under many games at once: `python -m tools.measure.server`."""

import asyncio
import contextlib
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

import aiohttp
import msgspec
import psutil
import typer

from game.records import Node
from game.rules import GAMES, Move, judge

SCRIPTS = 8
"""How many different games of each kind are drawn. The server shares nothing between two."""
LOST_AFTER = 5


class _Heard(msgspec.Struct):
    """As much of a message as is needed here."""

    type: str
    moves: list[Move] = []


@dataclass
class Load:
    """The games being played, and what has been seen of them."""

    session: aiohttp.ClientSession
    until: float
    delays: list[float] = field(default_factory=list)
    acknowledged: dict[str, list[Move]] = field(default_factory=dict)
    """By the link that watches each game."""

    async def keep_playing(self, game: str, scripts: list[list[Move]], due: float) -> None:
        """Move once a second from some moment on, beginning another game when one ends."""
        order = {"game": game, "clock": "30+0", GAMES[game].option: GAMES[game].tournament_variant}
        while due < self.until:
            async with self.session.post("/games", json=order) as response:
                links = {
                    n: f"/g/{link.rpartition('/')[2]}"
                    for n, link in (await response.json()).items()
                }
            async with (
                self.session.ws_connect(f"{links['first']}/ws?page") as first,
                self.session.ws_connect(f"{links['second']}/ws?page") as second,
            ):
                for ply, move in enumerate(random.choice(scripts)):
                    if due >= self.until:
                        await asyncio.sleep(1)  # Nobody hangs up while others are still timed.
                        return
                    mover, other = (second, first) if ply % 2 else (first, second)
                    await asyncio.sleep(due - time.perf_counter())
                    sent, due = time.perf_counter(), due + 1
                    await mover.send_json({"type": "move", "ply": ply, "move": move})
                    await _hear(other, ply + 1)
                    self.delays.append(time.perf_counter() - sent)
                    self.acknowledged[links["watch"]] = await _hear(mover, ply + 1)


async def _hear(socket: aiohttp.ClientWebSocketResponse, plies: int) -> list[Move]:
    """Wait for a state with at least so many moves. An error, or none in time, ends the run."""
    while True:
        text = await socket.receive_str(timeout=LOST_AFTER)
        heard = msgspec.json.decode(text, type=_Heard)
        if heard.type != "state":
            raise RuntimeError(text)
        if len(heard.moves) >= plies:
            return heard.moves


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


async def measure(games: int, seconds: float, kinds: list[str]) -> dict[str, float]:
    """Play, kill the server, and look for every acknowledged move after a restart."""
    scripts = {game: [_script(game, n, int(seconds) + 1) for n in range(SCRIPTS)] for game in kinds}
    with tempfile.TemporaryDirectory() as home:
        with server(home) as (process, address):
            async with aiohttp.ClientSession(
                address, connector=aiohttp.TCPConnector(limit=0)
            ) as session:
                start, memory = time.perf_counter() + 1 + games / 100, 0
                load, order = Load(session, start + seconds), (kinds * games)[:games]
                playing = asyncio.gather(
                    *(load.keep_playing(g, scripts[g], start + random.random()) for g in order)
                )
                await asyncio.sleep(start - time.perf_counter())
                idle = sum(process.cpu_times()[:2])
                while not (await asyncio.wait([playing], timeout=0.5))[0]:
                    memory = max(memory, process.memory_info().rss)
                await playing
                busy = sum(process.cpu_times()[:2]) - idle
        with server(home) as (_process, address):
            async with aiohttp.ClientSession(address) as session:
                lost = 0
                for link, moves in load.acknowledged.items():
                    async with session.ws_connect(f"{link}/ws") as socket:
                        lost += await _hear(socket, 0) != moves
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


def main(
    games: int = 200,
    seconds: float = 60,
    game: Annotated[str | None, typer.Option(help="Only this game; else as many of each.")] = None,
) -> None:
    """Time each move from one seat's socket to the other's. Each game moves once a second."""
    figures = asyncio.run(measure(games, seconds, [game] if game else list(GAMES)))
    for name, figure in figures.items():
        print(f"{name:<24}{round(figure, 1):>8g}")


if __name__ == "__main__":
    typer.run(main)
