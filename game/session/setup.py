"""What is chosen before a game starts."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal, Self

from game.engine.levels import LEVELS
from game.rules import DEFAULT_GAME, GAME_OPTIONS, GAMES, Position, Side
from game.session.clock import TimeControl
from game.session.seats import Seat, Seats

Players = Literal[0, 1, 2]
"""How many people play."""


class SideChoice(Enum):
    """The side that a person asks for against the computer."""

    FIRST = "first"
    RANDOM = "random"
    SECOND = "second"

    def drawn(self) -> Side:
        """Return the side, drawing lots if that was asked."""
        return random.choice([*Side]) if self is SideChoice.RANDOM else Side[self.name]


@dataclass(frozen=True)
class Setup:
    """The choices made in the window, or of `blocus play`."""

    game: str = DEFAULT_GAME
    options: Mapping[str, str] = field(default_factory=dict)
    """The options that have been chosen, of any game."""
    players: Players = 1
    level: int = 3
    rating: int | None = None
    """Our engine's strength, in place of the level."""
    my_level: bool = True
    """Whether the custom game follows the player's own rating instead."""
    engines: tuple[str, str] = ("", "")
    """The names of the engines in the computers' seats. An empty name means our engine."""
    side: SideChoice = SideChoice.FIRST
    clock: str | None = None
    """The time control, written as in a record."""

    def __post_init__(self) -> None:
        known = all(
            n in GAME_OPTIONS and GAME_OPTIONS[n].read(v) == v for n, v in self.options.items()
        )
        if not (known and self.game in GAMES and self.level in LEVELS and (self.rating or 0) >= 0):
            raise ValueError(self)

    @property
    def chosen(self) -> dict[str, str]:
        """Every option of the chosen game."""
        return GAMES[self.game].among(self.options)

    def with_option(self, name: str, value: str) -> Self:
        """Return these choices with another value for an option."""
        return replace(self, options={**self.options, name: value})

    @property
    def start(self) -> Position:
        """The position that the game starts from."""
        return GAMES[self.game].start(**self.chosen)

    @property
    def control(self) -> TimeControl | None:
        """The time control, if there is one."""
        return TimeControl.read(self.clock or "")

    @property
    def computer(self) -> Seat:
        """Our engine's seat."""
        return Seat(rating=self.rating) if self.rating else Seat(level=self.level)

    def seats(self, names: Sequence[str], engines: Sequence[Seat | None] = ()) -> Seats:
        """Return the two seats. Our engine takes any that is left without a player."""
        computers = [engine or self.computer for engine in (*engines, None, None)]
        first, second = (*map(Seat, names[: self.players]), *computers)[:2]
        swapped = self.players == 1 and self.side.drawn() is Side.SECOND
        return (second, first) if swapped else (first, second)
