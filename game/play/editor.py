"""A position that is being set up, and may not be a legal one yet."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, cast

from game.i18n import _
from game.rules import GAMES, Cell, Position, PositionError, Side, parse_position
from game.rules.abalone import AbalonePosition
from game.rules.abalone.position import EJECTIONS_TO_WIN
from game.rules.blocus import BLOCUS, BlocusPosition

Brush = Side | None
"""A side's piece; or else a hole in Blocus, and an empty cell in Abalone."""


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

    def problem(self) -> str | None:
        """Say why the position cannot be played from."""
        try:
            position = parse_position(self.position.fen())
        except PositionError as error:
            return str(error)
        return _("the side to move has no move") if position.outcome() else None


class _BlocusDraft(Draft):
    """Two pawns and any holes."""

    def __init__(self, position: BlocusPosition) -> None:
        self.position: BlocusPosition = position

    def brush_name(self) -> str:
        return _("Hole")

    def variant(self) -> str:
        return str(self.position.size)

    def holds(self, cell: Cell, brush: Brush) -> bool:
        return bool(
            cell.bit & (~self.position.tiles if brush is None else self.position.pawns[brush])
        )

    def paint(self, cell: Cell, brush: Brush, *, erase: bool) -> None:
        if erase and not self.holds(cell, brush):
            return
        old, bit = self.position, cell.bit
        first, second = (bit if s == brush and not erase else old.pawns[s] & ~bit for s in Side)
        tiles = old.tiles & ~bit if brush is None and not erase else old.tiles | bit
        self.position = replace(old, tiles=tiles, pawns=(first, second))

    def clear(self) -> None:
        self.position = cast(BlocusPosition, BLOCUS.starts[self.variant()])

    def set_side(self, side: Side) -> None:
        self.position = replace(self.position, side=side)


class _AbaloneDraft(Draft):
    """Marbles, and how many each side has won."""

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


_DRAFTS: dict[str, Callable[[Any], Draft]] = {"blocus": _BlocusDraft, "abalone": _AbaloneDraft}


def draft_of(position: Position) -> Draft:
    """Start editing a position."""
    return _DRAFTS[position.game](position)
