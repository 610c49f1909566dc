"""The benchmark: the same positions for each back end, and for any other UGI engine."""

import random
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from game.engine.board import Board
from game.engine.search import Backend, Limits, StopSignal
from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError
from game.engine.ugi.query import info_field, position_command
from game.rules import GAMES, Position, judge

ROUNDS = 3
"""Timing is noisy, so engines alternate for this many rounds and the best speed is kept."""
TURN_SECONDS = 0.3


class Case(NamedTuple):
    """A position to measure. Each pair of depths is for the native back end, then Python's."""

    name: str
    position: Position
    perft_depths: tuple[int, int]
    signature_depths: tuple[int, int]


CASES = (
    Case("Blocus 7×7, d4 d5", GAMES["blocus"].starts["7"].play("d4").play("d5"), (3, 2), (8, 2)),
    Case("Abalone, Belgian Daisy", GAMES["abalone"].starts["belgian"], (5, 2), (9, 2)),
)


class BenchRow(NamedTuple):
    """One engine's figures on one position. Another engine may not give them all."""

    position: str
    engine: str
    perft_per_second: int | None
    nodes_per_second: int | None
    depth_in_one_second: int | None
    signature: int | None
    """The nodes of a fixed-depth search: any change in the search changes it."""
    random_games_per_second: dict[str, float] | None = None
    """By the ways of `random_games`. Only the back end that a `Board` runs on has them."""


class Subject(Protocol):
    """An engine under test."""

    name: str

    def perft(self, case: Case) -> int | None:
        """Count move sequences."""

    def think(self, case: Case) -> tuple[int | None, int | None]:
        """Search for a second, and return the nodes per second and the depth completed."""

    def signature(self, case: Case) -> int | None:
        """Count the nodes of a search to a fixed depth."""


class OwnBackend:
    """One of our back ends, in this process."""

    def __init__(self, backend: Backend) -> None:
        self.name = backend.name
        self._backend = backend
        self._slow = backend.name == "python"

    def perft(self, case: Case) -> int:
        return self._backend.perft(case.position, case.perft_depths[self._slow], StopSignal())

    def think(self, case: Case) -> tuple[int, int]:
        depth, seconds = self._search(case, Limits(seconds=1))
        return round(self._backend.nodes / seconds), depth

    def signature(self, case: Case) -> int:
        self._search(case, Limits(depth=case.signature_depths[self._slow]))
        return self._backend.nodes

    def _search(self, case: Case, limits: Limits) -> tuple[int, float]:
        """Search afresh, and return the depth completed and the seconds taken."""
        self._backend.clear()
        started = time.perf_counter()
        iterations = list(self._backend.search([case.position], limits, StopSignal()))
        depth = max((done.depth for done in iterations if done.complete), default=0)
        return depth, time.perf_counter() - started


class OtherEngine:
    """Any UGI engine. Its speed is what its last `info` line says."""

    def __init__(self, client: Client) -> None:
        self._client = client
        client.greet()
        client.wait()
        self.name = client.name or "other"
        self._counts_moves = True

    def perft(self, case: Case) -> int | None:
        try:
            if self._counts_moves:
                return int(self._go(case, f"perft {case.perft_depths[0]}", "perft")[-1].split()[1])
        except (EngineError, ValueError, IndexError):
            self._counts_moves = False  # `go perft` is not part of UGI.
            self._client.close()
        return None

    def think(self, case: Case) -> tuple[int | None, int | None]:
        for line in reversed(self._go(case, "movetime 1000", "bestmove")):
            nodes, milliseconds = info_field(line, "nodes"), info_field(line, "time")
            if nodes and milliseconds:
                return 1000 * nodes // milliseconds, info_field(line, "depth")
        return None, None

    def signature(self, case: Case) -> None:
        return None

    def _go(self, case: Case, limit: str, keyword: str) -> list[str]:
        """Start a new game, send `go`, and return the lines received up to `keyword`."""
        self._client.new_game(case.position)
        self._client.wait()
        assert self._client.process
        self._client.process.send(position_command(case.position))
        return self._client.process.ask(f"go {limit}", keyword, timeout=30)


def measure(subjects: Sequence[Subject], progress: Callable[[str], None]) -> list[BenchRow]:
    """Return a row for each position and engine. The first subject is the back end in use."""
    rows = []
    for case in CASES:
        progress(case.name)
        perfts = [_perft_speed(subject, case) for subject in subjects]
        rounds = [[subject.think(case) for subject in subjects] for _ in range(ROUNDS)]
        for subject, perft, runs in zip(subjects, perfts, zip(*rounds, strict=True), strict=True):
            speed, depth = max(runs, key=lambda run: run[0] or 0)
            games = speeds(random_games(case.position)) if subject is subjects[0] else None
            signature = subject.signature(case)
            rows.append(BenchRow(case.name, subject.name, perft, speed, depth, signature, games))
    return rows


def random_games(start: Position) -> dict[str, Callable[[], object]]:
    """Return the three ways to play a random game from Python, by name."""
    board = Board(start)

    def on_positions() -> None:
        history = [start]
        while not judge(history):
            history.append(history[-1].play(random.choice(history[-1].legal_moves())))

    def by_actions() -> None:
        game = board.copy()
        while actions := game.legal_actions():
            game.push(random.choice(actions))

    return {"position": on_positions, "board": by_actions, "playout": board.playout}


def speeds(tasks: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Return how many times a second each task runs. They take turns, so that noise hits all."""
    runs, spent = dict.fromkeys(tasks, 0), dict.fromkeys(tasks, 0.0)
    for name, task in list(tasks.items()) * ROUNDS:
        started = time.perf_counter()
        while (elapsed := time.perf_counter() - started) < TURN_SECONDS:
            task()
            runs[name] += 1
        spent[name] += elapsed
    return {name: round(runs[name] / spent[name], 1) for name in tasks}


def _perft_speed(subject: Subject, case: Case) -> int | None:
    """Return the sequences counted per second."""
    started = time.perf_counter()
    count = subject.perft(case)
    return round(count / (time.perf_counter() - started)) if count else None
