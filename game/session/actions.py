"""What a side may do, and what the referee says has happened."""

from dataclasses import dataclass
from enum import Enum

from game.records import Node
from game.rules import Move, Outcome, Side


class Offer(Enum):
    """An action that needs the other side's consent. It lapses at the next move."""

    DRAW = "draw"
    TAKE_BACK = "take-back"


@dataclass(frozen=True)
class Play:
    """Make a move."""

    move: Move
    commands: tuple[tuple[str, str], ...] = ()
    """What to keep in its comments: `("hint", "")` is written `[%hint]`."""


@dataclass(frozen=True)
class Resign:
    """Give the game up."""


@dataclass(frozen=True)
class Reply:
    """Accept or decline the other side's offer."""

    accepts: bool


Action = Play | Resign | Offer | Reply


@dataclass(frozen=True)
class Moved:
    """A move was made. If it ends the game, `Ended` follows."""

    node: Node


@dataclass(frozen=True)
class TookBack:
    """The game went back to an earlier node."""

    node: Node


@dataclass(frozen=True)
class Offered:
    """A side made an offer."""

    side: Side
    offer: Offer


@dataclass(frozen=True)
class Declined:
    """A side declined an offer."""

    side: Side
    offer: Offer


@dataclass(frozen=True)
class Ended:
    """The game is over."""

    outcome: Outcome


Event = Moved | TookBack | Offered | Declined | Ended
