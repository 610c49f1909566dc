"""Plain iterative-deepening alpha-beta: what the native search computes when not selective."""

import time
from collections.abc import Callable, Generator, Sequence

from game.engine.game_specs import ENGINE_GAMES
from game.engine.search import WIN, Iteration, Limits, Line, StopSignal
from game.rules import Move, Position, judge


class _LimitReachedError(Exception):
    """Unwinds the search."""


class AlphaBeta:
    """One search, from the last position of a game."""

    def __init__(
        self,
        history: Sequence[Position],
        evaluate: Callable[[Position], int],
        limits: Limits,
        stop: StopSignal,
    ) -> None:
        self.nodes = 0
        self._path = list(history)
        self._root_length = len(history)
        self._evaluate = evaluate
        self._limits = limits
        self._stop = stop
        self._deadline = time.monotonic() + limits.seconds
        self._refutations: dict[Move, int] = {}

    def iterate(self) -> Generator[Iteration, None, None]:
        """Yield the best lines at each depth."""
        moves = sorted(self._limits.only) or self._moves(self._path[-1])
        yield Iteration(0, [Line(0, (moves[0],))], complete=False)
        for depth in range(1, self._limits.depth + 1):
            lines: list[Line] = []
            try:
                self._rank(moves, depth, lines)
            except _LimitReachedError:
                improved = self._limits.lines == 1 and lines and lines[0].moves[0] != moves[0]
                if lines and (depth == 1 or improved):
                    yield Iteration(depth, lines[: self._limits.lines], complete=False)
                return
            moves = [line.moves[0] for line in lines]
            yield Iteration(depth, lines[: self._limits.lines], complete=True)

    def _rank(self, moves: list[Move], depth: int, lines: list[Line]) -> None:
        """Score the root moves into `lines`, best first. Only `Limits.lines` scores are exact."""
        wanted = self._limits.lines
        for move in moves:
            alpha = lines[wanted - 1].score if len(lines) >= wanted else -WIN
            lines.append(self._try(move, depth, alpha, WIN))
            lines.sort(key=lambda line: -line.score)

    def _try(self, move: Move, depth: int, alpha: int, beta: int) -> Line:
        """Play a move in the current position, and return the best line that starts with it."""
        self._path.append(self._path[-1].play(move))
        reply = self._search(depth - 1, -beta, -alpha)
        self._path.pop()
        return Line(-reply.score, (move, *reply.moves))

    def _search(self, depth: int, alpha: int, beta: int) -> Line:
        """Return the best line from the current position, which is the last of `_path`."""
        if self._stop or self.nodes >= self._limits.nodes or time.monotonic() >= self._deadline:
            raise _LimitReachedError
        self.nodes += 1
        position = self._path[-1]
        if outcome := judge(self._path):
            ply = len(self._path) - self._root_length
            return Line(0 if outcome.winner is None else ply - WIN, ())
        # Inside the search, one repetition counts as a draw, since it could be repeated again.
        if position in self._path[self._root_length : -1]:
            return Line(0, ())
        if depth == 0:
            return Line(self._evaluate(position), ())
        best = Line(-WIN, ())
        for move in self._moves(position):
            line = self._try(move, depth, max(alpha, best.score), beta)
            if line.score > best.score:
                best = line
            if best.score >= beta:
                self._refutations[move] = self._refutations.get(move, 0) + depth * depth
                break
        return best

    def _moves(self, position: Position) -> list[Move]:
        """Return the moves to search, those that have caused the most cutoffs first."""
        likely = ENGINE_GAMES[position.game].likely_moves
        moves = likely(position) if self._limits.selective else position.legal_moves()
        return sorted(moves, key=lambda move: -self._refutations.get(move, 0))
