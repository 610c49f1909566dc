"""Positions, legal moves and notation of every game."""

from game.i18n import _
from game.rules.abalone import ABALONE
from game.rules.blocus import BLOCUS
from game.rules.cell import Cell
from game.rules.errors import IllegalMoveError, PositionError, Refusal
from game.rules.options import Option
from game.rules.outcome import Ending, Outcome, Side
from game.rules.position import Effects, Game, Move, Position, Slide, judge

__all__ = [
    "DEFAULT_GAME",
    "GAMES",
    "GAME_OPTIONS",
    "Cell",
    "Effects",
    "Ending",
    "Game",
    "IllegalMoveError",
    "Move",
    "Option",
    "Outcome",
    "Position",
    "PositionError",
    "Refusal",
    "Side",
    "Slide",
    "judge",
    "parse_position",
]

GAMES: dict[str, Game] = {game.name: game for game in (BLOCUS, ABALONE)}
DEFAULT_GAME = BLOCUS.name
GAME_OPTIONS = {option.name: option for game in GAMES.values() for option in game.options}


def parse_position(text: str) -> Position:
    """Read a position string, which itself says what game it belongs to."""
    fields = text.lower().split()
    for game in GAMES.values():
        if any(field in game.side_letters for field in fields[1:]):
            return game.parse(text)
    raise PositionError(_("a position is its rows, then the side to move (x, o, b or w)"))
