"""Why a move or a position is refused."""

from enum import Enum, auto


class Refusal(Enum):
    """The reason why a move is illegal. `game.words` puts it into words."""

    MALFORMED = auto()
    GAME_OVER = auto()
    OFF_BOARD = auto()
    OCCUPIED = auto()
    # Blocus
    CONDEMNED = auto()
    NOT_ADJACENT = auto()
    PLACE_FIRST = auto()
    MUST_CONDEMN = auto()
    # Abalone
    NOT_YOUR_MARBLE = auto()
    NOT_A_LINE = auto()
    ONE_CELL_ONLY = auto()
    TOO_MANY_MARBLES = auto()
    OWN_MARBLE_IN_THE_WAY = auto()
    OWN_MARBLE_OFF = auto()
    BROADSIDE_BLOCKED = auto()
    ONE_AGAINST_ONE = auto()
    TWO_AGAINST_TWO = auto()
    THREE_AGAINST_THREE = auto()
    OUTNUMBERED = auto()
    WRONG_LANDING = auto()
    AMBIGUOUS_WAY = auto()
    # A game between two players
    OUT_OF_TURN = auto()
    NO_DRAWS = auto()
    NO_OFFER = auto()
    NOTHING_TO_TAKE_BACK = auto()


class IllegalMoveError(ValueError):
    """A move that the rules refuse."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class PositionError(ValueError):
    """A position string that is malformed or impossible."""
