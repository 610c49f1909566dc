"""The overlay, the explanations and the editor's draft of each game, behind one interface."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from game.rules import Cell, Move, Position, Side
from game.study.editor.abalone import AbaloneDraft
from game.study.editor.blocus import BlocusDraft
from game.study.editor.draft import Draft
from game.study.insight import abalone, blocus

Marks = Mapping[Cell, Side | None]
"""Cells, each with the side that it favours."""


class _StudyGame(NamedTuple):
    """A game's entry. The functions take that game's positions, and yield the main point first."""

    marks: Callable[[Any], Marks]
    merits: Callable[[Any, Move], Iterator[str]]
    draft: Callable[[Any], Draft]


_STUDY_GAMES = {
    "blocus": _StudyGame(blocus.first_to_reach, blocus.merits, BlocusDraft),
    "abalone": _StudyGame(abalone.ejectable, abalone.merits, AbaloneDraft),
}


@lru_cache(maxsize=8)
def marks(position: Position) -> Marks:
    """Return what a game's overlay shows."""
    return _STUDY_GAMES[position.game].marks(position)


def merit(position: Position, move: Move) -> str:
    """Say what a move achieves, if anything stands out."""
    return next(_STUDY_GAMES[position.game].merits(position, move), "")


def draft_of(position: Position) -> Draft:
    """Start editing a position."""
    return _STUDY_GAMES[position.game].draft(position)
