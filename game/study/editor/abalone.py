"""Setting an Abalone position up."""

from dataclasses import replace

from game.i18n import _
from game.rules import Cell, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.position import EJECTIONS_TO_WIN
from game.study.editor.draft import Brush, Draft


class AbaloneDraft(Draft):
    """A draft with marbles, and the number that each side has ejected."""

    scores = range(EJECTIONS_TO_WIN)

    def __init__(self, position: AbalonePosition) -> None:
        black, white = (min(score, self.scores[-1]) for score in position.score)
        self.position: AbalonePosition = AbalonePosition(
            position.marbles, (black, white), position.side
        )

    def brush_name(self) -> str:
        return _("Empty")

    def holds(self, cell: Cell, brush: Brush) -> bool:
        return brush is not None and self.position.owner(cell) == brush

    def paint(self, cell: Cell, brush: Brush, *, erase: bool) -> None:
        if erase and not self.holds(cell, brush):
            return
        marbles, bit = self.position.marbles, cell.bit
        black, white = (
            marbles[s] | bit if s == brush and not erase else marbles[s] & ~bit for s in Side
        )
        self.position = replace(self.position, marbles=(black, white))

    def clear(self) -> None:
        self.position = AbalonePosition((0, 0))

    def set_side(self, side: Side) -> None:
        self.position = replace(self.position, side=side)

    def set_score(self, side: Side, score: int) -> None:
        black, white = (score if s == side else self.position.score[s] for s in Side)
        self.position = replace(self.position, score=(black, white))
