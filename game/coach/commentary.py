"""A review in words, as an annotated record and as data."""

from game.coach.reasons import Reason, explain
from game.engine.score import Score
from game.i18n import _
from game.records import Node, Record
from game.records.commands import Drawing, drawings, set_drawings
from game.rules import Side
from game.study.game_insights import merit
from game.study.judgement import Grade, Judgement
from game.study.review import Review

JSON_FORMAT = 1
_VARIATION_PLIES = 4
_RED = "R"


def grade_name(grade: Grade) -> str:
    """Name a grade."""
    return {
        Grade.INACCURACY: _("Inaccuracy"),
        Grade.MISTAKE: _("Mistake"),
        Grade.BLUNDER: _("Blunder"),
    }[grade]


def percent(share: float) -> str:
    """Spell a share from 0 to 1 as a percentage."""
    return _("{number}%").format(number=round(100 * share))


def outlook(score: Score, game: str) -> str:
    """Say in a word or two how the side to move stands. Only a proof reads as certain."""
    if not score.proved:
        return percent(min(0.99, max(0.01, score.chances(game))))
    if not score.fastest:
        return _("winning") if score.value > 0 else _("losing")
    text = _("wins in {turns}") if score.value > 0 else _("loses in {turns}")
    return text.format(turns=abs(score.value))


def verdict(judgement: Judgement) -> str:
    """Judge a move in a few words."""
    if grade := judgement.grade:
        return _("{grade}: {move} was better").format(
            grade=grade_name(grade), move=judgement.best.move
        )
    if judgement.hinted:
        return _("The hint's move")
    if judgement.best.score.proved and judgement.best.score.value < 0:
        return _("The game was already lost")
    return _("Best move") if judgement.node.move == judgement.best.move else _("Good move")


def explanation(judgement: Judgement) -> str:
    """Say what is wrong with a bad move, or what a good one achieves."""
    return _in_words(judgement, explain(judgement))


def _in_words(judgement: Judgement, reason: Reason | None) -> str:
    """Join a bad move's headline and reason. A move with no reason gets its merit."""
    node = judgement.node
    assert node.parent
    if not reason:
        return merit(node.parent.position, node.move)
    thrown = _("It turns a win into a loss.") if judgement.throws_the_game else ""
    return f"{reason.title}. {reason.text} {thrown}".rstrip()


def annotated(review: Review) -> Record:
    """Return a copy of the record with the marks, the reasons and the better moves."""
    record = review.record.copy()
    record.tags["Annotator"] = "Blocus"
    for side, tag in zip(Side, ("FirstAccuracy", "SecondAccuracy"), strict=True):
        if (accuracy := review.accuracy(side)) is not None:
            record.tags[tag] = str(round(100 * accuracy))
    losing = review.losing_turn()
    for node, judgement in zip(list(record.root.main_line())[1:], review.judgements, strict=False):
        if judgement.grade:
            _annotate(node, judgement, judgement.grade, lost_here=judgement is losing)
    return record


def _annotate(node: Node, judgement: Judgement, grade: Grade, *, lost_here: bool) -> None:
    """Mark a bad move. The record's own marks, comments and drawings stay, and none is repeated."""
    assert node.parent
    game, reason = node.position.game, explain(judgement)
    change = " → ".join(outlook(a.score, game) for a in (judgement.best, judgement.played))
    parts = (f"{verdict(judgement)} ({change}).", _in_words(judgement, reason))
    comment = " ".join(filter(None, (*parts, _("This turn lost the game.") if lost_here else "")))
    if not any(mark[0] in "!?" for mark in node.annotations):
        node.annotations = (grade.value, *node.annotations)
    if comment not in node.comments:
        node.comments += (comment,)
    if reason and reason.motif and not drawings(node):  # The reason speaks of these cells.
        set_drawings(node, (Drawing(_RED, cell, cell) for cell in reason.cells))
    if not node.parent.find(judgement.best.move):
        end = node.parent
        for move in judgement.best.line[:_VARIATION_PLIES]:
            end = end.add(move)


def as_data(review: Review) -> dict[str, object]:
    """Return what `blocus review --json` prints for a game."""
    record, losing = review.record, review.losing_turn()
    accuracies = (review.accuracy(side) for side in Side)
    return {
        "format": JSON_FORMAT,
        "game": record.game,
        "players": record.players,
        "result": record.result,
        "accuracy": [None if share is None else round(share, 3) for share in accuracies],
        "losing_ply": losing and losing.node.ply,
        "moves": [_move_data(judgement, record.game) for judgement in review.judgements],
    }


def _move_data(judgement: Judgement, game: str) -> dict[str, object]:
    """Return one move's judgement. Scores and chances are its mover's."""
    assert judgement.node.parent
    reason = explain(judgement)
    return {
        "ply": judgement.node.ply,
        "side": judgement.mover.name.lower(),
        "position": judgement.node.parent.position.fen(),
        "move": judgement.node.move,
        "score": str(judgement.played.score),
        "chances": round(judgement.played.score.chances(game), 3),
        "best": judgement.best.move,
        "best_score": str(judgement.best.score),
        "best_line": judgement.best.line,
        "loss": round(judgement.loss, 3),
        "grade": judgement.grade and judgement.grade.name.lower(),
        "hint": judgement.hinted,
        "explanation": _in_words(judgement, reason),
        "motif": reason and reason.motif,
        "cells": [str(cell) for cell in reason.cells] if reason else [],
        "line": reason.line if reason else [],
    }
