"""Puts a review into the words and figures of a `ReviewState`."""

from copy import copy
from functools import lru_cache

from game import words
from game.app.game.commands import LookRequest
from game.app.interface import Tool
from game.app.review.commands import ShowLine, StartReview, StopReview
from game.app.review.state import BadMove, Summary, Verdict
from game.coach import commentary
from game.coach.hints import praise
from game.coach.reasons import explain
from game.i18n import _, language
from game.records import Node
from game.records.commands import prose
from game.rules import Move, Side
from game.study.judgement import Grade, Judgement
from game.study.review import Review

_BETTER_PLIES = 4


class Verdicts:
    """Caches each explanation, since working one out compares many positions."""

    def __init__(self) -> None:
        self._explanation = lru_cache(None)(lambda j, _language: commentary.explanation(j))
        self._verdict = lru_cache(4)(lambda j, better, _language: _verdict(j, better=better))

    def summary(self, review: Review, node: Node) -> Summary:
        """Sum the review up, for a board that shows some node."""
        bad = [(judgement, judgement.grade) for judgement in review.judgements if judgement.grade]
        counts = [dict.fromkeys(Grade, 0) for _side in Side]
        for judgement, grade in bad:
            counts[judgement.mover][grade] += 1
        status = _("This turn lost the game.") if _lost_at(review, node) else ""
        if not review.done:
            status = _("Judging the game: {share}").format(
                share=commentary.percent(review.progress)
            )
        shares = map(review.accuracy, Side)
        return Summary(
            accuracy=["–" if share is None else commentary.percent(share) for share in shares],
            counts=counts,
            chances=tuple(review.chances),
            bad_moves={j.node.ply: self._bad_move(j, grade) for j, grade in bad},
            done=review.done,
            status=status,
        )

    def verdict(self, review: Review, node: Node, *, better: bool) -> Verdict:
        """Say what is known of the move that led to a node, or of the `better` move."""
        if not review.holds(node):
            return Verdict(_("Variation"), _("Step on to see where it leads.") * bool(node.next))
        if not (judged := review.judgement(node)):
            return Verdict(_("Not judged yet") if node.parent else _("Start position"))
        return copy(self._verdict(judged, better, language()))

    def _bad_move(self, judgement: Judgement, grade: Grade) -> BadMove:
        """Describe a bad move."""
        node, better = judgement.node, judgement.best.line[:_BETTER_PLIES]
        annotated = bool(node.comments) and commentary.verdict(judgement) in prose(node)
        label, why = f"{commentary.grade_name(grade)}.", self._explanation(judgement, language())
        return BadMove(node.ply, grade, label, why, better, annotated)


def refutation(bad: Judgement) -> tuple[Move, ...]:
    """Return the moves that show what is wrong with a bad move."""
    reason = explain(bad)
    return (reason and reason.line) or bad.played.line[1:]


def _verdict(judgement: Judgement, *, better: bool) -> Verdict:
    """Say what a good move achieves, or what a bad one costs and why."""
    title, node = commentary.verdict(judgement), judgement.node
    if not (reason := explain(judgement)):
        return Verdict(title, commentary.explanation(judgement))
    if better and node.parent:
        return Verdict(title, praise(node.parent.position, judgement.best)[0], judgement.grade)
    game = node.position.game
    cost = _("After {move}, {side}'s chances fall from {before} to {after}.").format(
        move=node.move,
        side=words.side_name(game, judgement.mover),
        before=commentary.percent(judgement.best.score.chances(game)),
        after=commentary.percent(judgement.played.score.chances(game)),
    )
    text = f"{reason.title}. {cost}" if reason.title else cost
    return Verdict(title, text, judgement.grade, judgement.best.move, reason.cells, reason.motif)


def no_verdict(review: Review) -> Verdict:
    """Say why there is no review to show."""
    if review.judgements:
        return Verdict("", _("This engine gives no scores, so it cannot judge a game."))
    return Verdict(
        "", _("The engine judges every move, marks the mistakes and shows what was better.")
    )


def review_tools(review: Review, node: Node, main_line_ply: int, *, running: bool) -> list[Tool]:
    """Return the tools that run the review, and those that lead to its findings."""
    if not (review.scored or running):
        start = StartReview(afresh=review.done) if review.record.root.next else None
        return [Tool("start-review", _("Review the game"), start)]
    bad = [judgement.node.ply for judgement in review.judgements if judgement.grade]
    later = [ply for ply in bad if ply > main_line_ply] or bad
    here = review.bad_move(node)
    punished = here and here.played.line[1:]
    tools = [
        Tool("better", _("Better move"), ShowLine("better") if here else None),
        Tool("refutation", _("Refutation"), ShowLine("refutation") if punished else None),
        Tool("next-mistake", _("Next mistake"), LookRequest(later[0]) if later else None),
    ]
    if not review.done:
        stop = Tool("stop-review", _("Stop"), StopReview())
        tools.append(
            stop if running else Tool("finish-review", _("Finish the review"), StartReview())
        )
    elif not _lost_at(review, node) and (turn := review.losing_turn()):
        text = _("Lost at turn {number} →").format(number=review.record.move_number(turn.node))
        tools.append(Tool("losing-turn", text, LookRequest(turn.node.ply)))
    return tools


def _lost_at(review: Review, node: Node) -> bool:
    """Say whether the move that led to a node lost the game."""
    losing = review.losing_turn()
    return bool(losing and losing.node is node)
