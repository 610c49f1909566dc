"""A position that is being set up, and may not be a legal one yet."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from game.i18n import _
from game.rules import GAMES, Cell, Position, PositionError, Side, parse_position
from game.rules.cell import cells_in
from game.storage.recent_work import SavedDraft

Brush = Side | None
"""A side's piece, or None: a condemned cell in Blocus, and an empty cell in Abalone."""
_BRUSHES = (*Side, None)


class Draft(ABC):
    """The editor's state."""

    scores: ClassVar[range] = range(0)
    """What a side's score can be set to, in a game that has one."""
    position: Position

    @abstractmethod
    def brush_name(self) -> str:
        """Name the brush that is not a piece."""

    @abstractmethod
    def holds(self, cell: Cell, brush: Brush) -> bool:
        """Say whether a cell already is as a brush would make it."""

    @abstractmethod
    def paint(self, cell: Cell, brush: Brush, *, erase: bool) -> None:
        """Apply a brush to a cell, or take back what it put there."""

    @abstractmethod
    def clear(self) -> None:
        """Empty the board."""

    @abstractmethod
    def set_side(self, side: Side) -> None:
        """Choose who is to move."""

    def set_score(self, side: Side, score: int) -> None:
        """Set a side's score to one of `scores`."""
        raise ValueError(score)

    def variant(self) -> str:
        """Return the size or the layout that the position has, or else the usual one."""
        game = GAMES[self.position.game]
        return game.variant_of(self.position) or game.default_variant

    def saved(self, variant: str) -> SavedDraft:
        """Return the draft in the form that is stored."""
        position = self.position
        first, second, third = (
            " ".join(str(cell) for cell in self._cells if self.holds(cell, brush))
            for brush in _BRUSHES
        )
        one, other = ((position.standing(side) or 0) * bool(self.scores) for side in Side)
        return SavedDraft(variant, int(position.side), (first, second, third), (one, other))

    def restore(self, saved: SavedDraft) -> None:
        """Load a stored draft, leaving out whatever does not fit this board."""
        self.clear()
        for brush, names in zip(_BRUSHES, saved.cells, strict=True):
            for cell in set(cells_in(names)).intersection(self._cells):
                self.paint(cell, brush, erase=False)
        self.set_side(Side(bool(saved.side)))
        for side, score in zip(Side, saved.scores, strict=True):
            if score in self.scores:
                self.set_score(side, score)

    @property
    def _cells(self) -> Iterable[Cell]:
        """Every cell of the board."""
        return next(iter(self.position.symmetries))

    def problem(self) -> str | None:
        """Say why the position cannot be played from."""
        try:
            position = parse_position(self.position.fen())
        except PositionError as error:
            return str(error)
        return _("the side to move has no move") if position.outcome() else None
