"""What is chosen before a game starts."""

import random
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

from game.rules import GAMES, Position
from game.session.clock import TimeControl

Levels = tuple[int | None, int | None]
"""For each side, the computer's level, or None for a person."""
Names = tuple[str, str]
"""What the person at the controls is called, then a second player. Either may be empty."""


class Seat(Enum):
    """The side that a lone player asks for."""

    FIRST = "first"
    RANDOM = "random"
    SECOND = "second"


@dataclass(frozen=True)
class Setup:
    """The choices of the menu, or of `blocus play`."""

    game: str = "blocus"
    variants: tuple[tuple[str, str], ...] = ()
    """The variant chosen for each game, where it is not the default."""
    players: int = 1
    level: int = 3
    seat: Seat = Seat.FIRST
    clock: TimeControl | None = None

    def variant(self, game: str | None = None) -> str:
        """Return the size or layout chosen for a game, by default the chosen one."""
        game = game or self.game
        return dict(self.variants).get(game, GAMES[game].default_variant)

    def with_variant(self, variant: str) -> Self:
        """Return these choices with another size or layout."""
        return replace(self, variants=tuple((dict(self.variants) | {self.game: variant}).items()))

    @property
    def start(self) -> Position:
        """The position that the game starts from."""
        return GAMES[self.game].starts[self.variant()]

    def levels(self) -> Levels:
        """Seat the players, drawing lots if that was asked."""
        if self.players == 2:
            return None, None
        seat = random.choice((Seat.FIRST, Seat.SECOND)) if self.seat is Seat.RANDOM else self.seat
        return (None, self.level) if seat is Seat.FIRST else (self.level, None)
