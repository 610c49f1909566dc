"""The two sides, and how a game ends."""

from collections.abc import Sequence
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from game.rules.position import Position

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


def judge(history: Sequence["Position"]) -> Outcome | None:
    """Return how a game stands at the last of its positions: won, drawn, or None to play on."""
    position = history[-1]
    if outcome := position.outcome():
        return outcome
    if position.quiet_plies >= QUIET_PLIES_TO_DRAW:
        return Outcome(None, Ending.NO_PROGRESS)
    if history[-1 - position.quiet_plies :].count(position) >= OCCURRENCES_TO_DRAW:
        return Outcome(None, Ending.REPETITION)
    return None
