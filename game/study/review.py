"""Judging a game: what each move cost, against the best one at the same depth."""

import math
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from game.engine.score import Score
from game.engine.ugi.query import Answer, Query
from game.records import Node, Record
from game.records.commands import HINT, command
from game.rules import Side, judge
from game.study.analysis_queue import Job
from game.study.quiet_lines import played_out

NODES = 200_000
SECONDS = 0.5
"""The time limit of one search. The solver needs one, and the Python back end reaches it first."""
ACCURACY_SCALE = 0.23
"""A move that loses this share of the winning chances is 1/e accurate."""
LEAST_WEIGHT = 0.05
_STILL_OPEN = 0.35


class Grade(Enum):
    """How bad a move is. The value is its annotation."""

    INACCURACY = "?!"
    MISTAKE = "?"
    BLUNDER = "??"


_THRESHOLDS = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.1, Grade.INACCURACY: 0.05}


@dataclass(frozen=True)
class Judgement:
    """The searches of a move and of the best move in its place, both scored for the mover."""

    node: Node
    best: Answer
    played: Answer

    @property
    def mover(self) -> Side:
        """Who made the move."""
        return self.node.position.side.other

    @property
    def hinted(self) -> bool:
        """Whether the hint gave the move."""
        return command(self.node, HINT) is not None

    @property
    def loses(self) -> bool:
        """Whether the mover is proved lost after it."""
        return self.played.score.proved and self.played.score.value < 0

    @property
    def throws_the_game(self) -> bool:
        """Whether it turns a proved win into a proved loss."""
        return self.loses and self.best.score.proved and self.best.score.value > 0

    @cached_property
    def loss(self) -> float:
        """The winning chances that it gave away, from 0 to 1."""
        if (self.hinted and not self.loses) or not (self.best.depth and self.played.depth):
            return 0
        game = self.node.position.game
        return max(0, self.best.score.chances(game) - self.played.score.chances(game))

    @cached_property
    def grade(self) -> Grade | None:
        """How bad it is, if it is bad."""
        return next((grade for grade, least in _THRESHOLDS.items() if self.loss >= least), None)


def first_side_chances(node: Node, score: Score) -> float:
    """Return the share of the points that the first side can expect, from the mover's score."""
    chances = score.chances(node.position.game)
    return 1 - chances if node.position.side else chances


def final_chances(node: Node) -> float | None:
    """Return the first side's share of the points, if the game is over on the board."""
    outcome = judge(node.history())
    return outcome and {Side.FIRST: 1.0, Side.SECOND: 0.0, None: 0.5}[outcome.winner]


def _for_previous_mover(node: Node, reply: Answer) -> Answer:
    """Return the search of a node as an answer for the side that moved there."""
    value = -reply.score.value + (reply.score.proved and reply.score.value < 0)
    return reply._replace(line=(node.move, *reply.line), score=reply.score._replace(value=value))


def weigh(node: Node, best: Answer) -> Job[Judgement]:
    """Judge the move that led to a node, given the search of the position before it."""
    return (yield from _with_quiet_lines((yield from _compare(node, best))))


def _with_quiet_lines(judgement: Judgement) -> Job[Judgement]:
    """Play out both lines of a bad move."""
    if not (judgement.grade and (before := judgement.node.parent)):
        return judgement
    best = yield from played_out(before, judgement.best)
    return Judgement(judgement.node, best, (yield from played_out(before, judgement.played)))


def _compare(node: Node, best: Answer) -> Job[Judgement]:
    """Search a move as deeply as the best one was."""
    assert node.parent
    if node.move == best.move:
        return Judgement(node, best, best)
    if (won := node.position.outcome()) and won.winner != node.position.side:
        return Judgement(node, best, Answer((node.move,), Score(1, proved=True), depth=1))
    played = yield Query(node.parent, SECONDS, NODES, max(1, best.depth), only=(node.move,))
    if played.move != node.move:  # Another engine ignores `only`, so it searches the next position.
        played = _for_previous_mover(node, (yield Query(node, SECONDS)))
    return Judgement(node, best, played)


class Review:
    """The judgements of a record's main line, which fill in as its job runs."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.nodes = list(record.root.main_line())
        self.chances: list[float] = []
        """The first side's winning chances, at each node searched so far."""
        self.judgements: list[Judgement] = []

    @property
    def done(self) -> bool:
        """Whether every move has been judged."""
        return len(self.chances) == len(self.nodes)

    @property
    def progress(self) -> float:
        """The share of the positions that have been searched."""
        return len(self.chances) / len(self.nodes)

    @property
    def scored(self) -> bool:
        """Whether the engine has given any score. Not every engine does."""
        return any(judgement.best.depth for judgement in self.judgements)

    def run(self) -> Job[None]:
        """Search each position in turn, going on from where an earlier job was dropped."""
        for node in self.nodes[len(self.chances) :]:
            if not node.next and (final := final_chances(node)) is not None:
                if last := self.judgement(node):
                    self.judgements[-1] = yield from _with_quiet_lines(last)
                self.chances.append(final)
                return
            best = yield Query(node, SECONDS, NODES)
            yield from self._refine_previous(node, best)
            if node.next:
                self.judgements.append((yield from _compare(node.next, best)))
            self.chances.append(first_side_chances(node, best.score))

    def inherit(self, other: "Review") -> None:
        """Take what a review of the same tree found, as far as the two main lines agree."""
        shared = [judgement for judgement in other.judgements if self.holds(judgement.node)]
        if len(shared) > len(self.judgements):
            self.judgements, self.chances = shared, other.chances[: len(shared)]

    def holds(self, node: Node) -> bool:
        """Say whether a node is in the line that is reviewed."""
        return node.ply < len(self.nodes) and self.nodes[node.ply] is node

    def judgement(self, node: Node) -> Judgement | None:
        """Return the judgement of the move that led to a node, if there is one yet."""
        found = self.judgements[node.ply - 1] if 0 < node.ply <= len(self.judgements) else None
        return found if found and found.node is node else None

    def bad_move(self, node: Node) -> Judgement | None:
        """Return a move's judgement if it is an inaccuracy, a mistake or a blunder."""
        found = self.judgement(node)
        return found if found and found.grade else None

    def accuracy(self, side: Side) -> float | None:
        """Return a side's mean accuracy. A move counts less the less there was left to lose."""
        total = weights = 0.0
        for judgement in self.judgements:
            if judgement.mover == side:
                weight = max(LEAST_WEIGHT, judgement.best.score.chances(self.record.game))
                total += weight * math.exp(-judgement.loss / ACCURACY_SCALE)
                weights += weight
        return total / weights if weights else None

    def mistakes(self, sides: tuple[Side, ...]) -> list[Judgement]:
        """Return the mistakes and blunders of some sides, or else their inaccuracies."""
        graded = [j for j in self.judgements if j.grade and j.mover in sides]
        return [j for j in graded if j.grade is not Grade.INACCURACY] or graded

    def losing_turn(self) -> Judgement | None:
        """Return the move by which the loser gave up a proved win for the last time."""
        outcome = self.record.outcome() if self.done else None
        proofs = [j for j in self.judgements if j.throws_the_game]
        loser = outcome.winner.other if outcome and outcome.winner is not None else None
        return next((j for j in reversed(proofs) if j.mover == loser), None)

    def deciding_turn(self) -> Judgement | None:
        """Return `losing_turn`, or the loser's last mistake with fair chances, or its worst."""
        outcome = self.record.outcome() if self.done else None
        if not outcome or outcome.winner is None:
            return None
        bad = self.mistakes((outcome.winner.other,))
        open_game = (j for j in bad[::-1] if j.best.score.chances(self.record.game) >= _STILL_OPEN)
        worst = max(bad, key=lambda judgement: judgement.loss, default=None)
        return self.losing_turn() or next(open_game, worst)

    def _refine_previous(self, node: Node, best: Answer) -> Job[None]:
        """Update the previous move's judgement from this position's search, one ply deeper."""
        if (earlier := self.judgement(node)) is None:
            return
        played = _for_previous_mover(node, best)
        # If the best move has only an estimate, it might be lost too, one ply beyond the search.
        if not (best.score.proved and (best.score.value < 0 or earlier.best.score.proved)):
            played = earlier.played._replace(line=played.line)
        self.judgements[node.ply - 1] = yield from _with_quiet_lines(
            replace(earlier, played=played)
        )
