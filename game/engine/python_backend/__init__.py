"""The pure-Python back end: the reference for the native one, and its fallback."""

from collections.abc import Generator, Sequence
from functools import cache
from typing import ClassVar

from game.engine.game_specs import ENGINE_GAMES
from game.engine.python_backend.alphabeta import AlphaBeta
from game.engine.python_backend.network import Network
from game.engine.search import Iteration, Limits, Proof, StopSignal
from game.engine.weights import shipped_weights
from game.rules import Move, Position


class PythonBackend:
    """The `Backend` that needs no compiler. It has one thread and no transposition table."""

    name = "python"
    vectors: ClassVar[str] = "none"
    proof_nodes = 5000

    def __init__(self) -> None:
        self._search: AlphaBeta | None = None

    @property
    def nodes(self) -> int:
        return self._search.nodes if self._search else 0

    def configure(self, *, megabytes: int, threads: int) -> None:
        """Do nothing: there is no table to size, and threads would share one core."""

    def clear(self) -> None:
        """Do nothing: no state is kept between searches."""

    def legal_moves(self, position: Position) -> list[Move]:
        return position.legal_moves()

    def evaluate(self, position: Position) -> int:
        features = ENGINE_GAMES[position.game].features(position)
        return _network(position.game).score(features) if features else 0

    def perft(self, position: Position, depth: int, stop: StopSignal) -> int:
        if depth == 0 or stop:
            return 1
        moves = self.legal_moves(position)
        if depth == 1:
            return len(moves)
        return sum(self.perft(position.play(move), depth - 1, stop) for move in moves)

    def search(
        self, history: Sequence[Position], limits: Limits, stop: StopSignal
    ) -> Generator[Iteration, None, None]:
        self._search = AlphaBeta(history, self.evaluate, limits, stop)
        return self._search.iterate()

    def prove(
        self, position: Position, nodes: int, seconds: float, stop: StopSignal
    ) -> Proof | None:
        """Prove nothing: only the extension has a prover."""
        return None


@cache
def _network(game: str) -> Network:
    """Return a game's shipped network."""
    return Network(shipped_weights(game), ENGINE_GAMES[game].layout)
