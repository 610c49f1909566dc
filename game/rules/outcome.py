"""The two sides, and how a game ends."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

QUIET_PLIES_TO_DRAW = 200
OCCURRENCES_TO_DRAW = 3


class Side(IntEnum):
    """A player, by the order of play."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Side":
        """The opponent."""
        return _OTHERS[self]


_OTHERS = (Side.SECOND, Side.FIRST)


class Ending(Enum):
    """Why a game is over."""

    NO_MOVE = auto()
    SIX_EJECTED = auto()
    REPETITION = auto()
    NO_PROGRESS = auto()
    RESIGNATION = auto()
    AGREEMENT = auto()
    TIME = auto()
    DECLARED = auto()  # A record gives a result for a reason of its own.


class Outcome(NamedTuple):
    """The winner, or None for a draw, and the reason."""

    winner: Side | None
    ending: Ending
