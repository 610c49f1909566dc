"""Proves a puzzle at full width: every winning move at every step, against every defence."""

from game.career.puzzles import Solution
from game.engine.search import DECISIVE, WIN, Backend, Limits, Line
from game.rules import Position
from tools.measure.searching import searched

MOST_FIRST_MOVES = 3
MOST_LATER_MOVES = 12
MOST_MOVES = 120
"""In a whole solution, which is stored."""


class UnfitError(Exception):
    """A position that makes a poor puzzle, or that is too costly to prove."""


class Prover:
    """The searches for one puzzle, which share a budget of nodes."""

    def __init__(self, backend: Backend, nodes: int) -> None:
        self._backend = backend
        self._nodes = nodes
        self._moves = MOST_MOVES

    def solve(self, position: Position, turns: int, most: int = MOST_FIRST_MOVES) -> Solution:
        """Return every way to win in so many turns, and no fewer, or raise `UnfitError`."""
        plies = 2 * turns - 1
        lines = self._lines(position, plies, most + 1)
        moves = sorted(line.moves[0] for line in lines if line.score > DECISIVE)
        self._moves -= len(moves)
        if lines[0].score != WIN - plies or len(moves) > most or self._moves < 0:
            raise UnfitError
        return {move: self._defend(position.play(move), turns - 1) for move in moves}

    def _defend(self, position: Position, turns: int) -> tuple[str, Solution] | None:
        """Return the longest defence, and the ways to win after it."""
        if not turns:
            return None
        reply = self._lines(position, 2 * turns, 1)[0].moves[0]
        return reply, self.solve(position.play(reply), turns, MOST_LATER_MOVES)

    def _lines(self, position: Position, depth: int, count: int) -> list[Line]:
        """Return the best lines of a search that leaves no move out."""
        limits = Limits(depth=depth, nodes=self._nodes, lines=count, selective=False)
        last = searched(self._backend, [position], limits)
        self._nodes -= self._backend.nodes
        if last.depth < depth or not last.complete:
            raise UnfitError
        return last.lines
