"""Chooses one move: by search, from a solved position's verdict, or as a weak player."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from game.engine.perfect import Verdict
from game.engine.score import Score, SearchReport
from game.engine.search import DECISIVE, WIN, Backend, Iteration, Limits, Line, Proof, StopSignal
from game.engine.strength.weak_player import WeakPlayer
from game.rules import Move, Position

TRICKY_MOVES = 7
"""In a lost position, the engine compares this many moves that leave the fewest winning replies."""
PROMISING = 350
"""Once the score is this far from zero, the prover gets as many nodes as the search."""


class MoveChooser:
    """Runs the searches for one move. They share one budget of time and nodes."""

    def __init__(
        self,
        backend: Backend,
        history: Sequence[Position],
        limits: Limits,
        stop: StopSignal,
        report: Callable[[SearchReport], None],
        started: float,
    ) -> None:
        self._backend = backend
        self._history = history
        self._limits = limits
        self._stop = stop
        self._report = report
        self._started = started
        self._nodes = 0
        self._known: Score | None = None
        self._proof: Proof | None = None
        self._sees_fastest = True

    def by_search(self) -> Move:
        """Return the best move found within the limits."""
        # Prove and press only in play, that is, for one line limited by time alone. Other searches
        # must keep to their depth or nodes, and give unbiased scores for every line.
        playing = self._limits == Limits(seconds=self._limits.seconds)
        best = self._best(replace(self._limits, pressing=playing), proving=playing)
        if self._proof and self._proof.move:  # The search's own move may not win.
            line = best.lines[0]
            if line.moves[0] != self._proof.move:
                line = Line(line.score, (self._proof.move,))
                self._report_iteration(best._replace(lines=[line]), exhaustive=False)
            return line.moves[0]
        return best.lines[0].moves[0]

    def by_weak_player(self, weak_player: WeakPlayer, chance: random.Random) -> Move:
        """Return a weak player's move. It overlooks moves, so no score is reported as proved."""

        def search(limits: Limits) -> Iteration:
            *_, last = self._search(limits)
            return last

        chosen = weak_player.decide(self._history, self._backend, search, self._limits, chance)
        if chosen.depth:
            self._report_iteration(chosen, exhaustive=False)
        return chosen.lines[0].moves[0]

    def by_verdict(self, verdict: Verdict) -> Move:
        """Return the best move of a solved position: the fastest win, or the hardest defence."""
        allowed = self._limits.only
        winning = verdict.winning_moves & allowed if allowed else verdict.winning_moves
        if not (winning or verdict.complete):
            return self.by_search()
        self._known = Score.proof(winning=bool(winning), plies=verdict.most_plies, fastest=False)
        if not verdict.complete:  # A move that is not listed may win faster.
            nodes = min(self._limits.nodes // 2, self._backend.proof_nodes // 100)
            *_, quick = self._search(replace(self._limits, selective=False, nodes=nodes))
            if quick.lines[0].score > DECISIVE:
                self._report_iteration(quick, exhaustive=True)
                return quick.lines[0].moves[0]
            self._sees_fastest = False
        if winning:
            return self._best(replace(self._limits, only=winning)).lines[0].moves[0]
        if allowed or not verdict.refutations:
            return self._best(self._limits).lines[0].moves[0]
        halfway = (self._elapsed() + self._limits.seconds) / 2
        longest = self._best(replace(self._limits, seconds=halfway))
        tricky = sorted(verdict.refutations, key=verdict.refutations.__getitem__)[:TRICKY_MOVES]
        only = frozenset({longest.lines[0].moves[0], *tricky})
        limits = replace(self._limits, only=only, lines=len(only), depth=longest.depth)
        *_, compared = self._search(limits)
        if not compared.complete or (compared.depth < longest.depth and self._out_of_time()):
            return longest.lines[0].moves[0]
        # The selective search may have missed the fastest way to beat a tricky move.
        nodes = min(limits.nodes, self._nodes + self._backend.proof_nodes // 10)
        checks = self._search(replace(limits, selective=False, nodes=nodes))
        exact = [line for check in checks if check.complete for line in check.lines]
        ends = dict.fromkeys(only, -DECISIVE)
        for score, (move, *_rest) in (*compared.lines, *exact):
            ends[move] = min(ends[move], score)
        return max(sorted(only), key=lambda move: (ends[move], -verdict.refutations[move]))

    def _best(self, limits: Limits, *, proving: bool = False) -> Iteration:
        """Search and report. A selective search's win or loss is then checked at full width."""
        tried = 0
        for best in self._search(limits):
            if proving and best.complete and abs(best.lines[0].score) >= PROMISING:
                self._prove(self._nodes - tried)
                tried = self._nodes
            if best.depth:
                self._report_iteration(best, exhaustive=not limits.selective)
        plies = WIN - abs(best.lines[0].score)
        if not limits.selective or plies > WIN - DECISIVE:
            return best
        if proving:
            self._prove(self._backend.proof_nodes // 4)
        *_, check = self._search(
            replace(
                limits,
                selective=False,
                depth=min(plies, limits.depth),
                nodes=min(limits.nodes, self._nodes + self._backend.proof_nodes),
            )
        )
        if _is_proof(check.lines[0].score, check) or (check.complete and check.depth == plies):
            self._report_iteration(
                check._replace(depth=max(check.depth, best.depth)), exhaustive=True
            )
            if check.lines[0].score > DECISIVE:
                self._proof = None  # This move wins too, and none is faster.
            return check
        return best

    def _prove(self, nodes: int) -> None:
        """Run the prover for up to `nodes` nodes, unless it already has a proof."""
        if not self._proof:
            seconds = self._limits.seconds - self._elapsed()
            self._proof = self._backend.prove(self._history[-1], nodes, seconds, self._stop)
        if proof := self._proof:
            self._known = Score.proof(winning=bool(proof.move), plies=proof.plies, fastest=False)

    def _search(self, limits: Limits) -> Iterator[Iteration]:
        """Search within the remaining budget, stopping once more depth cannot change the result."""
        before = self._nodes
        left = replace(
            limits, nodes=max(0, limits.nodes - before), seconds=limits.seconds - self._elapsed()
        )
        # A selective search goes a little further, as its reductions can hide a faster win.
        margin = 2 if limits.selective else 0
        with closing(self._backend.search(self._history, left, self._stop)) as iterations:
            for iteration in iterations:
                self._nodes = before + self._backend.nodes
                yield iteration
                shown = iteration.lines[: self._limits.lines]
                if all(WIN - abs(line.score) + margin <= iteration.depth for line in shown):
                    break
        self._nodes = before + self._backend.nodes

    def _report_iteration(self, iteration: Iteration, *, exhaustive: bool) -> None:
        """Report an iteration's lines, marking a score as proved only if it is."""
        lines = []
        for score, moves in iteration.lines[: self._limits.lines]:
            if exhaustive and _is_proof(score, iteration):
                plies, fastest = WIN - abs(score), self._sees_fastest
                lines.append((Score.proof(winning=score > 0, plies=plies, fastest=fastest), moves))
            else:
                lines.append((self._known or Score.estimate(score), moves))
        self._report(SearchReport(iteration.depth, self._nodes, self._elapsed(), lines))

    def _out_of_time(self) -> bool:
        """Say whether the time has run out or the search was stopped."""
        return bool(self._stop) or self._elapsed() >= self._limits.seconds

    def _elapsed(self) -> float:
        """Return the seconds since the move was asked for."""
        return time.monotonic() - self._started


def _is_proof(score: int, iteration: Iteration) -> bool:
    """Say whether a full-width score settles the game. A loss needs every move searched."""
    return score > DECISIVE or (score < -DECISIVE and iteration.complete)
