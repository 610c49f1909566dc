"""Why a move is good, and a hint that gives it away in steps: the idea, the piece, the move."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Protocol

from msgspec import Struct

from game.coach.commentary import outlook
from game.coach.hints import abalone, blocus
from game.coach.hints.idea import Idea, Start
from game.coach.motif import Line
from game.engine.ugi.query import Answer
from game.i18n import _, ngettext
from game.rules import Cell, Move, Position

_AHEAD, _BEHIND = 0.8, 0.25
"""The winning chances beyond which a hint says how the player stands."""


class _GameHints(Protocol):
    """What each game's module in this package provides."""

    def ideas(self, line: Line[Any]) -> Iterator[Idea]: ...
    def start_of(self, line: Line[Any]) -> Start: ...
    def cost(self, line: Line[Any], *, named: bool) -> str: ...


_GAMES: dict[str, _GameHints] = {"blocus": blocus, "abalone": abalone}


class HintStep(Struct, frozen=True):
    """What one press of **Hint** shows."""

    title: str
    text: str
    cells: tuple[Cell, ...] = ()
    """The cells to shade."""
    move: Move | None = None
    """Only the last step gives it."""


class Hinter:
    """Words the hints of one game. It avoids the ideas of the last two, where another is true."""

    def __init__(self) -> None:
        self._recent: deque[str] = deque(maxlen=2)

    def steps(self, position: Position, best: Answer) -> list[HintStep]:
        """Return the steps of the hint that leads to a search's move."""
        game, line = _GAMES[position.game], Line.of(position, best)
        ideas = list(game.ideas(line))
        idea = next((i for i in ideas if i.decisive or i.kind not in self._recent), ideas[0])
        self._recent.append(idea.kind)
        start = game.start_of(line)
        standing = "" if line.after.outcome() else _standing(position, best)
        aim = _joined(standing, idea.aim, game.cost(line, named=False))
        reason = _joined(idea.reason, game.cost(line, named=True))
        return [
            HintStep(_("Hint 1 of 3: the idea"), aim),
            HintStep(_("Hint 2 of 3: where to start"), start.text, start.cells),
            HintStep(_("Hint 3 of 3: {move}").format(move=best.move), reason, move=best.move),
        ]


def praise(position: Position, answer: Answer) -> tuple[str, tuple[Cell, ...]]:
    """Tell a player why their move is good, and return the cells that this is about."""
    game, line = _GAMES[position.game], Line.of(position, answer)
    idea = next(game.ideas(line))
    forced = line.wins and not line.after.outcome()
    rest = _("It wins by force.") if forced else game.cost(line, named=True)
    return _joined(idea.reason, rest), tuple(idea.cells)


def _standing(position: Position, best: Answer) -> str:
    """Say that the side to move is winning or in danger, if so. Only a proof reads as certain."""
    score = best.score
    if score.proved and score.value < 0:
        return _("You are in danger: you lose against perfect play, so make it hard.")
    if score.proved and score.fastest:
        return ngettext(
            "You can force a win this turn.", "You can force a win in {count} turns.", score.value
        )
    if score.proved:
        return _("You can force a win.")
    chances, share = score.chances(position.game), outlook(score, position.game)
    if chances >= _AHEAD:
        return _("You seem to be winning: your chances are about {share}.").format(share=share)
    if chances <= _BEHIND:
        return _("You are in danger: your chances are about {share}.").format(share=share)
    return ""


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
