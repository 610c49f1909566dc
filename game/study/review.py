"""Judges a game: what each move cost, against the best one at the same depth.

Every position gets a quick search. Only the moves that then look suspect are searched again.
"""

import math
from collections.abc import Iterable

from game.engine.backends import backend_class
from game.engine.game_specs import ENGINE_GAMES
from game.engine.score import Score
from game.engine.ugi.query import Answer, Query
from game.records import Node, Record
from game.rules import Move, Side, judge
from game.study.analysis_queue import Job
from game.study.judgement import Grade, Judgement
from game.study.quiet_lines import played_out

QUICK_NODES = 8_000
NODES = 160_000
DEEPER_LOOKS = ((0.03, 30_000), (0.09, NODES))
"""The searches that follow the quick one: the least loss that calls for each, and its nodes."""
SECONDS = 0.5
"""The time limit of one search. The solver needs one, and another engine gets no other."""
ACCURACY_SCALE = 0.23
"""A move that loses this share of the winning chances is 1/e accurate."""
LEAST_WEIGHT = 0.05
_NEARLY_LOST = 0.2
_NODE_DIVISORS = {"native": 1, "python": 16}


def first_side_chances(node: Node, score: Score) -> float:
    """Return the share of the points that the first side can expect, from the mover's score."""
    chances = score.chances(node.position.game)
    return 1 - chances if node.position.side else chances


def final_chances(node: Node) -> float | None:
    """Return the first side's share of the points, if the game is over on the board."""
    outcome = judge(node.history())
    return outcome and {Side.FIRST: 1.0, Side.SECOND: 0.0, None: 0.5}[outcome.winner]


def _search(node: Node, nodes: int) -> Query:
    """Return a search of so many nodes, or of fewer on the Python back end."""
    return Query(node, SECONDS, nodes // _NODE_DIVISORS[backend_class().name], insistent=True)


def best_move(node: Node, nodes: int = NODES) -> Job[Answer]:
    """Search a position. If it looks lost, the Python back end also tries the moves it skips."""
    position, query = node.position, _search(node, nodes)
    best = yield query
    if backend_class().name == "native" or best.score.chances(position.game) > _NEARLY_LOST:
        return best
    likely = set(ENGINE_GAMES[position.game].likely_moves(position))
    if not (skipped := tuple(move for move in position.legal_moves() if move not in likely)):
        return best
    candidate = yield query._replace(only=skipped)
    other = yield query._replace(only=(candidate.move,), depth=max(1, best.depth))
    return max(best, other, key=lambda answer: answer.score.chances(position.game))


def _for_previous_mover(node: Node, reply: Answer) -> Answer:
    """Return the search of a node as an answer for the side that moved there."""
    value = -reply.score.value + (reply.score.proved and reply.score.value < 0)
    return reply._replace(line=(node.move, *reply.line), score=reply.score._replace(value=value))


def _for_next_mover(played: Answer) -> Answer:
    """Return the search of a move as an answer for the side that replies to it."""
    value = -played.score.value + (played.score.proved and played.score.value > 0)
    return played._replace(line=played.line[1:], score=played.score._replace(value=value))


def weigh(node: Node, best: Answer) -> Job[Judgement]:
    """Judge the move that led to a node, given the search of the position before it."""
    return (yield from _with_quiet_lines((yield from _compare(node, best))))


def _compare(node: Node, best: Answer) -> Job[Judgement]:
    """Search a move as deeply as the best one was."""
    assert node.parent
    if node.move == best.move:
        return Judgement(node, best, best)
    if (won := node.position.outcome()) and won.winner != node.position.side:
        return Judgement(node, best, Answer((node.move,), Score(1, proved=True), depth=1))
    query = _search(node.parent, NODES)
    played = yield query._replace(depth=max(1, best.depth), only=(node.move,))
    if played.move != node.move:  # Another engine ignores `only`, so it searches the next position.
        played = _for_previous_mover(node, (yield Query(node, SECONDS)))
    return Judgement(node, best, played)


def _with_quiet_lines(judgement: Judgement) -> Job[Judgement]:
    """Play out both lines of a bad move."""
    if not (judgement.grade and (before := judgement.node.parent)):
        return judgement
    best = yield from played_out(before, judgement.best)
    played = yield from played_out(before, judgement.played)
    same_step = yield from _best_with_step(before, played.move, best)
    return Judgement(judgement.node, best, played, same_step)


def _best_with_step(before: Node, move: Move, best: Answer) -> Job[Answer | None]:
    """Search the moves that differ from one only in the cell condemned, unless the best is one."""
    step, slash, _cell = move.partition("/")
    if not slash or best.move.startswith(step):
        return None
    moves = tuple(other for other in before.position.legal_moves() if other.startswith(step))
    query = _search(before, NODES // 2)
    found = yield query._replace(depth=max(1, best.depth), only=moves)
    return (yield from played_out(before, found)) if found.move in moves else None


def _with_proof(judgement: Judgement, reply: Answer | None) -> Judgement:
    """Add what the search of the next position proved: the solver may start just there."""
    if not (reply and reply.score.proved) or judgement.played.score.proved:
        return judgement
    if reply.score.value > 0 and not judgement.best.score.proved:
        return judgement  # The best move might lose too, one ply beyond its search.
    return Judgement(judgement.node, judgement.best, _for_previous_mover(judgement.node, reply))


def _severity(judgement: Judgement) -> tuple[float, float]:
    """Return the key that sorts moves from harmless to worst."""
    return judgement.cost, judgement.loss


class Review:
    """The judgements of a record's main line, which fill in as its job runs."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.nodes = list(record.root.main_line())
        self.chances: list[float] = []
        """The first side's winning chances, at each node searched so far."""
        self.judgements: list[Judgement] = []
        self.ahead: dict[Node, Judgement] = {}
        """The judgements of moves that `run` has not reached. It takes them up when it does."""
        self._searches: dict[Node, Answer] = {}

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
        return any(each.best.depth for each in (*self.judgements, *self.ahead.values()))

    def run(self) -> Job[None]:
        """Judge each move in turn, going on from where an earlier job was dropped."""
        for node in self.nodes[len(self.chances) :]:
            if node.next:
                judgement = yield from self.judge(node.next)
                self.judgements.append(judgement)
                self.ahead.pop(node.next, None)
                self.chances.append(first_side_chances(node, judgement.best.score))
            elif (final := final_chances(node)) is not None:
                self.chances.append(final)
            else:
                self.chances.append(
                    first_side_chances(node, (yield from self._searched(node)).score)
                )

    def worst_moves(self, nodes: Iterable[Node], count: int) -> Job[list[Judgement]]:
        """Return up to `count` bad moves among some, worst first, without judging the rest.

        It looks deeper at the most suspect moves only, so the whole review may find a worse one.
        No later call repeats its work, and neither does `run`.
        """
        suspects = []
        for node in nodes:
            suspects.append((yield from self.glance(node)))
        found: list[Judgement] = []
        for suspect in sorted(suspects, key=_severity, reverse=True):
            if len(found) >= count and found[count - 1].cost >= suspect.cost:
                break
            if (judgement := (yield from self.judge(suspect.node))).grade:
                found = sorted([*found, judgement], key=_severity, reverse=True)
        return found[:count]

    def glance(self, node: Node) -> Job[Judgement]:
        """Estimate a move's judgement from the quick searches around it, unless it is known."""
        assert node.parent
        if known := self.judgement(node):
            return known
        best = yield from self._searched(node.parent)
        if not node.next and final_chances(node) is not None:
            return (yield from _compare(node, best))
        played = _for_previous_mover(node, (yield from self._searched(node)))
        estimate = Judgement(node, best, played)
        # The search's own choice is suspect too, if the score then falls.
        agreed = node.move == best.move and estimate.cost < DEEPER_LOOKS[0][0]
        return Judgement(node, played, played) if agreed else estimate

    def judge(self, node: Node) -> Job[Judgement]:
        """Judge the move that led to a node of the main line, unless that is already done."""
        assert node.parent
        if known := self.judgement(node):
            return known
        judgement = glance = yield from self.glance(node)
        for least, nodes in DEEPER_LOOKS:
            if judgement.cost >= least and not judgement.throws_the_game:
                best = yield from best_move(node.parent, nodes)
                judgement = _with_proof((yield from _compare(node, best)), self._searches.get(node))
        if judgement is not glance and judgement.played.line[1:]:
            reply = _for_next_mover(judgement.played)
            if not (yield from self._searched(node)).score.proved:
                self._searches[node] = reply  # The reply is measured against the deeper search.
        self.ahead[node] = yield from _with_quiet_lines(judgement)
        return self.ahead[node]

    def inherit(self, other: "Review") -> None:
        """Take what a review of the same tree found, as far as the two main lines agree."""
        shared = [judgement for judgement in other.judgements if self.holds(judgement.node)]
        if len(shared) > len(self.judgements):
            self.judgements, self.chances = shared, other.chances[: len(shared)]
            self.ahead = {n: j for n, j in self.ahead.items() if n.ply > len(shared)}

    def holds(self, node: Node) -> bool:
        """Say whether a node is in the line that is reviewed."""
        return node.ply < len(self.nodes) and self.nodes[node.ply] is node

    def judgement(self, node: Node) -> Judgement | None:
        """Return the judgement of the move that led to a node, if there is one yet."""
        found = self.judgements[node.ply - 1] if 0 < node.ply <= len(self.judgements) else None
        return found if found and found.node is node else self.ahead.get(node)

    def bad_move(self, node: Node) -> Judgement | None:
        """Return a move's judgement if it is an inaccuracy, a mistake or a blunder."""
        found = self.judgement(node)
        return found if found and found.grade else None

    def accuracy(self, side: Side) -> float | None:
        """Return a side's mean accuracy. A move counts less the less there was left to lose."""
        game, total, weights = self.record.game, 0.0, 0.0
        for judgement in self.judgements:
            if judgement.mover == side:
                weight, loss = judgement.best.score.chances(game), judgement.loss
                if judgement.drops_material:  # It counts as it would in a level game.
                    drop = Score(judgement.best.score.value - judgement.played.score.value)
                    weight, loss = max(weight, 0.5), max(judgement.cost, drop.chances(game) - 0.5)
                weight = max(LEAST_WEIGHT, weight)
                total += weight * math.exp(-loss / ACCURACY_SCALE)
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

    def _searched(self, node: Node) -> Job[Answer]:
        """Return the quick search of a position, which is made only once."""
        if node not in self._searches:
            self._searches[node] = yield from best_move(node, QUICK_NODES)
        return self._searches[node]
