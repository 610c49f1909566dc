"""Proves a puzzle at full width: every right move at every step, against every defence."""

from dataclasses import replace

from game.career.puzzles.puzzle import Objective, Solution
from game.engine.search import DECISIVE, WIN, Backend, Limits, Line
from game.rules import Move, Position
from game.rules.abalone import AbalonePosition
from tools.assets.mining.marbles import MarbleSearch
from tools.measure.searching import searched

MOST_FIRST_MOVES = 3
MOST_SAVING_MOVES = 4
MOST_LATER_MOVES = 12
MOST_MOVES = 120
"""The most moves in a stored solution, over all its lines."""
SAFE_TURNS = 3
"""A marble is saved when the opponent cannot force one off in this many turns."""
_EVERY_LINE = 1000
_DEFENCE_NODES = 10_000


class UnfitError(Exception):
    """A position that makes a poor puzzle, or that is too costly to prove."""


class Prover:
    """The searches for one puzzle, which share a budget of nodes."""

    def __init__(self, backend: Backend, objective: Objective, nodes: int) -> None:
        self._backend = backend
        self._objective = objective
        self._nodes = nodes
        self._moves = MOST_MOVES
        self._marbles = MarbleSearch(backend.legal_moves)

    def solve(self, position: Position, turns: int, most: int = MOST_FIRST_MOVES) -> Solution:
        """Return every right move of a puzzle of exactly this length, or raise `UnfitError`."""
        if self._objective is Objective.SAVE:
            return self._save(position, turns)
        moves = self.winning_moves(position, turns, most)
        return {move: self._defend(position.play(move), turns - 1) for move in moves}

    def winning_moves(self, position: Position, turns: int, most: int) -> list[Move]:
        """Return the moves that win in exactly so many turns, or raise `UnfitError`."""
        plies = 2 * turns - 1
        lines = self._lines(position, plies, most + 1)
        moves = sorted(line.moves[0] for line in lines if line.score > DECISIVE)
        self._moves -= len(moves)
        _require(lines[0].score == WIN - plies)
        _require(len(moves) <= most and self._moves >= 0)
        if self._objective is Objective.GAIN:
            assert isinstance(position, AbalonePosition)
            _require(all(self._marbles.wins(position, move, turns) for move in moves))
        return moves

    def _defend(self, position: Position, turns: int) -> tuple[Move, Solution] | None:
        """Return the likeliest of the longest defences, and the ways to win after it."""
        if not turns:
            return None
        lines = self._lines(position, 2 * turns, _EVERY_LINE)
        longest = frozenset(line.moves[0] for line in lines if line.score == lines[0].score)
        limits = Limits(nodes=_DEFENCE_NODES, only=longest)
        reply = searched(self._backend, [position], limits).lines[0].moves[0]
        return reply, self.solve(position.play(reply), turns, MOST_LATER_MOVES)

    def _save(self, position: Position, turns: int) -> Solution:
        """Return the moves that keep every marble, where the threat is to win one outright."""
        assert isinstance(position, AbalonePosition)
        lines = self._lines(position, 2 * turns, MOST_SAVING_MOVES + 1)
        safe = sorted(line.moves[0] for line in lines if line.score > -DECISIVE)
        _require(0 < len(safe) < len(lines) and lines[0].score < DECISIVE)
        _require(lines[len(safe)].score == 2 * turns - WIN)
        passed = replace(position, side=position.side.other)
        _require(any(self._marbles.can_win(passed, n + 1) for n in range(turns)))
        for move in safe:
            _require(self._lines(position.play(move), 2 * SAFE_TURNS - 1, 1)[0].score < DECISIVE)
        return dict.fromkeys(safe)

    def _lines(self, position: Position, depth: int, count: int) -> list[Line]:
        """Return the best lines of a search that leaves no move out."""
        limits = Limits(depth=depth, nodes=self._nodes, lines=count, selective=False)
        last = searched(self._backend, [self._objective.as_game(position)], limits)
        self._nodes -= self._backend.nodes
        _require(last.depth == depth and last.complete)
        return last.lines


def _require(condition: bool) -> None:
    """Give up on a position unless something holds."""
    if not condition:
        raise UnfitError
