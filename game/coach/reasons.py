"""Why a move is bad, in a player's words."""

from typing import NamedTuple

from game.coach.motif import Case, Finding, Line, Person
from game.coach.motifs import motifs
from game.engine.score import Score
from game.engine.ugi.query import Answer
from game.i18n import _
from game.rules import Cell, Move, Position
from game.rules.cell import cells_in
from game.study.judgement import Judgement
from game.words import side_name

_LEAST_BLAME = 0.3
"""A half of a turn is not blamed for less than this share of the chances lost."""


class Voice(NamedTuple):
    """How to name the two sides of a mistake. None stands for "you"; at most one is None."""

    mover: str | None
    opponent: str | None


class Reason(NamedTuple):
    """What is wrong with a move, and how to show it on the board."""

    motif: str | None
    title: str
    """A headline, such as "You walked into a dead end"."""
    text: str
    cells: tuple[Cell, ...]
    """The cells to shade, on the board just after the move."""
    line: tuple[Move, ...]
    """The moves that show it, from just after the one played."""
    better: tuple[Move, ...]
    """The line to play instead, from just before it."""


def explain(judgement: Judgement, voice: Voice | None = None) -> Reason | None:
    """Return why a move is bad, or None if it is not. By default the sides go by their colours.

    The reason is the game's first motif that holds in the line played and not in the better one.
    It asks no engine: a judgement already holds both lines.
    """
    node, side = judgement.node, judgement.mover
    if not (judgement.grade and node.parent):
        return None
    start = node.parent.position
    voice = voice or Voice(side_name(start.game, side), side_name(start.game, side.other))
    people = {"mover": Person(voice.mover), "opponent": Person(voice.opponent)}
    played, best = Line.of(start, judgement.played), Line.of(start, judgement.best)
    cases = [Case(played, Line.of(start, answer), people) for answer in _corrections(judgement)]
    if draw := _draw(judgement, cases[0]):
        return _reason(None, draw, cases[0])
    for case in cases:
        for motif in motifs(start.game).values():
            found = motif.find(case)
            if found and not any(motif.find(Case(it, played, people)) for it in {case.other, best}):
                return _reason(motif.name, found, case)
    return _reason(None, _unnamed(cases[0]), cases[0])


def _corrections(judgement: Judgement) -> list[Answer]:
    """Return the better moves to compare a bad one with, the most telling first.

    One with the same step shows that the cell condemned was at fault, as far as it recovers the
    chances lost.
    """
    best, played, same = judgement.best, judgement.played, judgement.same_step
    if not same or same.move == played.move or best.score == Score(1, proved=True):
        return [best]
    game = judgement.node.position.game
    recovered = (same.score.chances(game) - played.score.chances(game)) / judgement.loss
    shares = ((recovered, same), (1 - recovered, best))
    return [
        answer
        for share, answer in sorted(shares, reverse=True)
        if share >= _LEAST_BLAME or (answer is best and best.score.proved)
    ]


def _reason(motif: str | None, found: Finding, case: Case[Position]) -> Reason:
    line = case.line.moves[1:][: found.plies]
    return Reason(motif, found.title, found.text, found.cells, line, case.other.moves)


def _draw(judgement: Judgement, case: Case[Position]) -> Finding | None:
    """Describe a bad move that allows a draw or misses one, which no motif would explain."""
    played, best = judgement.draws
    if played == best:
        return None
    if played:
        title = _("{mover:You|@} allowed a draw")
        text = _("{move} lets the game end in a draw. {better} plays on for a win.")
    else:
        title = _("{mover:You|@} missed a draw")
        text = _("{better} leads to a draw, which is more than {move} can hope for.")
    move = case.line.moves[0]
    return Finding(
        case.say(title), text.format(move=move, better=case.other.moves[0]), cells_in(move)
    )


def _unnamed(case: Case[Position]) -> Finding:
    """Describe a bad move that has no motif, by what it costs."""
    line, other = case.line, case.other
    if line.loses:
        text = _("{move} loses by force, though no single threat explains it. {better} was better.")
    else:
        text = _(
            "No single threat explains it. {better} keeps a {before}% chance of winning, "
            "against {after}% for {move}."
        )
    before, after = (round(100 * it.score.chances(line.start.game)) for it in (other, line))
    move = line.moves[0]
    text = case.say(text, move=move, better=other.moves[0], before=before, after=after)
    return Finding(case.say(_("{mover:You|@} had a stronger move")), text, cells_in(move))
