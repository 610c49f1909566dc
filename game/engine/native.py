"""The back end that runs in the Cython extension. Importing it fails when that is not built."""

import os
import threading
from collections.abc import Generator, Sequence
from functools import cache, partial
from importlib import import_module
from typing import ClassVar

from engine_ext.prover import Prover
from engine_ext.rules import VECTOR_PATH, Game
from engine_ext.search import Searcher
from engine_ext.table import Transpositions
from game.engine.game_specs import ENGINE_GAMES
from game.engine.search import DEFAULT_HASH, Iteration, Limits, Line, Proof, StopSignal
from game.engine.weights import Weights, shipped_weights
from game.rules import Move, Position
from game.rules.outcome import QUIET_PLIES_TO_DRAW


def native_game(name: str, weights: Weights) -> Game:
    """Return the extension's implementation of a game, evaluating with the given weights."""
    module, kind = ENGINE_GAMES[name].native
    game: Game = getattr(import_module(module), kind)(weights)
    return game


@cache
def shipped_game(name: str) -> Game:
    """Return the extension's implementation of a game, with the weights that it plays with."""
    return native_game(name, shipped_weights(name))


class NativeBackend:
    """The fast `Backend`. Extra threads search the same position and share the table (Lazy SMP)."""

    name = "native"
    vectors: ClassVar[str] = VECTOR_PATH
    proof_nodes = 3_000_000

    def __init__(self, proof_megabytes: int = 16) -> None:
        self._games = {name: shipped_game(name) for name in ENGINE_GAMES}
        self._megabytes, self._threads = DEFAULT_HASH, 1
        self._table = Transpositions(self._megabytes)
        self._teams = self._new_teams()
        self._team: list[Searcher] = []
        self._prover: Prover | None = None
        self._proof_megabytes = proof_megabytes

    @property
    def nodes(self) -> int:
        return sum(searcher.nodes for searcher in self._team)

    def configure(self, *, megabytes: int, threads: int) -> None:
        # Threads that wait for a core add nothing, and make the move late.
        threads = min(threads, os.cpu_count() or 1)
        if threads != self._threads:
            self._threads = threads
            self._teams = self._new_teams()
        if megabytes != self._megabytes:
            self._table, self._megabytes = Transpositions(megabytes), megabytes
            self._teams, self._team = self._new_teams(), []

    def clear(self) -> None:
        self._table.clear()
        self._teams, self._prover = self._new_teams(), None

    def legal_moves(self, position: Position) -> list[Move]:
        return self._games[position.game].legal_moves(_state(position))

    def evaluate(self, position: Position) -> int:
        return self._games[position.game].evaluate(_state(position))

    def perft(self, position: Position, depth: int, stop: StopSignal) -> int:
        return self._games[position.game].perft(_state(position), depth, stop.flag)

    def search(
        self, history: Sequence[Position], limits: Limits, stop: StopSignal
    ) -> Generator[Iteration, None, None]:
        self._table.begin_search(self._threads)
        self._team = leader, *helpers = self._teams[history[-1].game]
        recurring = 1 + min(history[-1].quiet_plies, QUIET_PLIES_TO_DRAW)
        states, done = [_state(position) for position in history[-recurring:]], StopSignal()
        for searcher in self._team:
            searcher.prepare(
                states,
                stop.flag if searcher is leader else done.flag,
                depth=limits.depth,
                nodes=limits.nodes // len(self._team),
                seconds=limits.seconds,
                lines=limits.lines,
                selective=limits.selective,
                only=limits.only,
                pressing=limits.pressing,
            )
        threads = [threading.Thread(target=helper.assist) for helper in helpers]
        for thread in threads:
            thread.start()
        try:
            for depth, lines, complete in leader.iterate():
                yield Iteration(depth, [Line(*line) for line in lines], complete)
        finally:
            done.set()
            for thread in threads:
                thread.join()

    def prove(
        self, position: Position, nodes: int, seconds: float, stop: StopSignal
    ) -> Proof | None:
        own, foe, *_ = state = _state(position)
        if not (ENGINE_GAMES[position.game].provable and own and foe):
            return None
        self._prover = self._prover or Prover(self._games[position.game], self._proof_megabytes)
        found = self._prover.prove(state, stop.flag, nodes=nodes, seconds=seconds)
        return Proof(*found) if found else None

    def _new_teams(self) -> dict[str, list[Searcher]]:
        """Return new searchers for each game, one for each thread."""
        teams = {}
        for name, game in self._games.items():
            member = partial(Searcher, game, self._table, ENGINE_GAMES[name].pruning._asdict())
            teams[name] = [leader := member(), *(member(leader) for _ in range(self._threads - 1))]
        return teams


def _state(position: Position) -> tuple[int, int, int, int, int, int]:
    """Convert a position to the extension's `State` fields."""
    return ENGINE_GAMES[position.game].state(position)
