"""Chooses the few moments of a finished game that a player should look at, and words them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from game.coach import commentary
from game.coach.hints import praise
from game.coach.mistake_exercise import without_answer
from game.coach.reasons import Reason, Voice, explain
from game.i18n import _
from game.records import Node, Record
from game.rules import Cell, Ending, Move, Side
from game.session import descriptions
from game.session.inherited_moves import inherited_plies
from game.study.analysis_queue import Job
from game.study.game_insights import merit
from game.study.judgement import Grade, Judgement
from game.study.review import Review
from game.words import side_name

MOST = 3
_STILL_OPEN = 0.35
"""With these winning chances or more, a game is not yet decided."""
_EVEN = 0.5
_SERIOUS = Grade.MISTAKE, Grade.BLUNDER
_SHORTEST_PLIES = 4
_REPLAYED_PLIES = 6


class Moment(NamedTuple):
    """A position of the game, with what to say of it and what to show."""

    kind: Literal["mistake", "best", "summary"]
    node: Node
    """The position to show: the one just after the move."""
    tag: str
    title: str
    text: str
    cells: tuple[Cell, ...] = ()
    line: tuple[Move, ...] = ()
    """The moves to watch, from `node`. A summary has none: it shows the game's last moves."""
    mistake: Judgement | None = None
    motif: str | None = None
    note: str = ""
    """That the mistake is a habit, and that it is in the player's practice."""


def last_moves(record: Record) -> Sequence[Node]:
    """Return the last few positions of a game."""
    return record.end.path()[-_REPLAYED_PLIES - 1 :]


class MomentFinder:
    """Chooses a finished game's moments for one side, or for an onlooker if `you` is None."""

    def __init__(self, record: Record, you: Side | None) -> None:
        outcome = record.outcome()
        assert outcome
        self._record, self._you, self._outcome = record, you, outcome
        self._loser = None if outcome.winner is None else outcome.winner.other
        self._shows_best = self._loser is not None and you != self._loser
        self.progress = 0.0
        """Roughly the share of `find` that is done."""

    def name(self, side: Side) -> str:
        """Name a player. An unnamed computer goes by its colour, which fits any sentence."""
        if self._record.players[side] == "Computer":
            return side_name(self._record.game, side)
        return descriptions.player_name(self._record, side)

    def title(self) -> str:
        """Say what the moments tell."""
        winner = self._outcome.winner
        if winner is None:
            return _("How it came to a draw")
        text = _("How you won") if winner == self._you else _("How {name} won")
        return text.format(name=self.name(winner))

    def find(self, review: Review) -> Job[list[Moment]]:
        """Return from one to three moments, the most important first.

        Each move gets a glance, and only those that may be a moment are judged in full.
        """
        nodes, judged = review.nodes[inherited_plies(self._record) + 1 :], []
        glances: list[Judgement] = []
        for node in nodes:
            self.progress = 0.7 * len(glances) / len(nodes)
            glances.append((yield from review.glance(node)))
        if self._shows_best:
            for slip, reply in self._punished(glances)[:MOST]:
                judged.append((yield from review.judge(slip.node)))
                judged.append((yield from review.judge(reply.node)))
                if self._punished(judged[-2:]):
                    break
        if self._you in (None, self._loser):
            for suspect in filter(self._may_have_lost, reversed(glances)):
                judged.append((yield from review.judge(suspect.node)))
                if self._may_have_lost(judged[-1]):
                    break
        self.progress = 0.85
        own = [glance.node for glance in glances if self._you in (None, glance.mover)]
        judged += yield from review.worst_moves(own, MOST + 1 - self._shows_best)
        for node in nodes[-len(Side) :]:
            judged.append((yield from review.judge(node)))
        return self._choose(sorted({j.node: j for j in judged}.values(), key=lambda j: j.node.ply))

    def _choose(self, judgements: Sequence[Judgement]) -> list[Moment]:
        """Make moments of the most telling among some moves, which are in the game's order."""
        mistakes = self._mistakes(judgements)
        best = self._best(judgements) if self._shows_best else []
        won = self._outcome.winner == self._you
        chosen = best + mistakes if won else mistakes[:1] + best + mistakes[1:]
        if early_end := self._early_end(judgements):
            chosen.insert(0, early_end)
        return chosen[:MOST] or [self._summary(judged=bool(judgements))]

    def _may_have_lost(self, judgement: Judgement) -> bool:
        """Say whether a move is the loser's mistake or blunder in a game that was still open."""
        serious = judgement.mover == self._loser and judgement.grade in _SERIOUS
        return serious and self._chances(judgement)[0] >= _STILL_OPEN

    def _is_good(self, judgement: Judgement) -> bool:
        """Say whether the winner made a move unaided, and stood better after it."""
        sound = judgement.played.depth > 0 and not (judgement.grade or judgement.hinted)
        return sound and judgement.mover != self._loser and self._chances(judgement)[1] > _EVEN

    def _punished(self, judgements: Sequence[Judgement]) -> list[tuple[Judgement, Judgement]]:
        """Return the loser's bad moves that got a good reply, with that reply, the worst first."""
        pairs = [(a, b) for a, b in pairwise(judgements) if a.grade and b.node.parent is a.node]
        good = [(slip, reply) for slip, reply in pairs if self._is_good(reply)]
        return sorted(good, key=lambda pair: (pair[0].loss, pair[0].node.ply), reverse=True)

    def _mistakes(self, judgements: Sequence[Judgement]) -> list[Moment]:
        """Return the turning point, then the costliest mistakes with a motif, then the others."""
        own = [j for j in judgements if j.grade and self._you in (None, j.mover)]
        serious = [j for j in own if j.grade in _SERIOUS]
        ranked = sorted(serious or own, key=lambda j: (-j.cost, -j.loss))
        turning = self._turning_point(serious)
        described = [self._mistake(each, turning=each is turning) for each in ranked]
        moments: list[Moment] = []
        for moment in sorted(described, key=lambda m: (m.mistake is not turning, not m.motif)):
            if not any(_repeats(moment, other) for other in moments):
                moments.append(moment)
        return moments

    def _turning_point(self, mistakes: Sequence[Judgement]) -> Judgement | None:
        """Return the loser's last mistake in a game that was still open, if it left them behind."""
        if self._outcome.ending is Ending.TIME:
            return None
        for mistake in reversed(mistakes):
            if self._may_have_lost(mistake):
                return mistake if self._chances(mistake)[1] < _EVEN else None
        return None

    def _mistake(self, judgement: Judgement, *, turning: bool) -> Moment:
        """Describe a bad move."""
        node, grade, reason = judgement.node, judgement.grade, self._reason(judgement)
        assert grade
        label = commentary.grade_name(grade)
        if turning:
            label = _("This lost the game") if judgement.throws_the_game else _("The turning point")
        shown = reason.title, without_answer(reason), reason.cells, reason.line
        return Moment("mistake", node, self._tag(node, label), *shown, judgement, reason.motif)

    def _best(self, judgements: Sequence[Judgement]) -> list[Moment]:
        """Return the winner's good answer to the loser's worst move, or else the last good move."""
        if not (good := list(filter(self._is_good, judgements))):
            return []
        slip, best = next(iter(self._punished(judgements)), (None, good[-1]))
        node, you = best.node, best.mover == self._you
        assert node.parent
        if node.position.outcome():
            title = _("You finished it off") if you else _("{name} finished it off")
        elif slip:
            title = _("You seized your chance") if you else _("{name} seized the chance")
        else:
            title = _("You kept the upper hand") if you else _("{name} kept the upper hand")
        text, cells = praise(node.parent.position, best.played)
        if not you:  # Praise would address the mover.
            score, outlook = best.played.score, _("It gives {name} chances of about {share}.")
            share = commentary.outlook(score, self._record.game)
            outlook = _("It wins by force.") if score.proved else outlook
            outlook = outlook.format(name=self.name(best.mover), share=share)
            text, cells = merit(node.parent.position, node.move) or outlook, ()
        if slip:
            opening = _("{name} slipped with {slip}, and the answer was {move}.")
            opening = _("{name} slipped with {slip}, and you found {move}.") if you else opening
            name = self.name(slip.mover)
            text = f"{opening.format(name=name, slip=slip.node.move, move=node.move)} {text}"
        tag = self._tag(node, _("Your best move") if you else _("The best move"))
        title = title.format(name=self.name(best.mover))
        return [Moment("best", node, tag, title, text, cells, best.played.line[1:])]

    def _early_end(self, judgements: Sequence[Judgement]) -> Moment | None:
        """Tell a player who resigned, or ran out of time, that the game was still open."""
        end, ending = self._record.end, self._outcome.ending
        last = judgements[-1] if judgements and judgements[-1].node is end else None
        if not last or self._you != self._loser or ending not in (Ending.RESIGNATION, Ending.TIME):
            return None
        after = self._chances(last)[1]
        chances = after if last.mover == self._you else 1 - after
        if chances < _STILL_OPEN or end.ply < _SHORTEST_PLIES or not last.played.depth:
            return None
        title = _("The clock decided it") if ending is Ending.TIME else _("You resigned too soon")
        text = _("On the board the game was still open: your chances were about {share}.")
        text = text.format(share=commentary.percent(min(0.99, chances)))
        return Moment("summary", end, _("The final position"), title, text)

    def _summary(self, *, judged: bool) -> Moment:
        """Say why there is no move to show."""
        end = self._record.end
        if not judged or end.ply < _SHORTEST_PLIES:
            title, text = _("Over too soon"), _("The game was too short for a move to decide it.")
        elif self._you == self._loser is not None:
            title = _("No one move lost it")
            text = _(
                "The engine finds no mistake in your play. The game slipped away little by"
                " little, or was hard from the start."
            )
        else:
            title, text = _("A clean game"), _("The engine finds no mistake to go over.")
        return Moment("summary", end, _("The final position"), title, text)

    def _reason(self, mistake: Judgement) -> Reason:
        """Explain a mistake to whoever is looking."""
        names = (
            None if s == self._you else self.name(s) for s in (mistake.mover, mistake.mover.other)
        )
        reason = explain(mistake, Voice(*names))
        assert reason
        return reason

    def _chances(self, judgement: Judgement) -> tuple[float, float]:
        """Return the mover's winning chances after the best move, and after the one played."""
        game = self._record.game
        return judgement.best.score.chances(game), judgement.played.score.chances(game)

    def _tag(self, node: Node, label: str) -> str:
        return _("Turn {number} · {label}").format(
            number=self._record.move_number(node), label=label
        )


def _repeats(moment: Moment, other: Moment) -> bool:
    """Say whether two mistakes are of one kind, on a side's consecutive turns."""
    return moment.motif == other.motif and abs(moment.node.ply - other.node.ply) == len(Side)
