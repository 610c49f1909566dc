"""Why a move is bad, in a player's words."""

from typing import NamedTuple

from game.coach.motif import Case, Line, Person
from game.coach.motifs import motifs
from game.rules import Cell, Move
from game.study.game_insights import fault
from game.study.review import Judgement
from game.words import side_name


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
    played, better = Line.of(start, judgement.played), Line.of(start, judgement.best)
    case, reverse = Case(played, better, people), Case(better, played, people)
    for motif in motifs(start.game).values():
        if (found := motif.find(case)) and not motif.find(reverse):
            line = played.moves[1:][: found.plies]
            return Reason(motif.name, found.title, found.text, found.cells, line, better.moves)
    text = fault(start, node.move, judgement.best.move)
    return Reason(None, "", text, (), played.moves[1:], better.moves)
