"""What `Board` runs on with the extension. Importing it fails when that is not built."""

from functools import cache

from engine_ext.board import Actions, History
from game.engine.game_specs import ENGINE_GAMES
from game.engine.native import shipped_game
from game.rules import Ending, Outcome, Position, Side
from game.rules.position import MoveTable

__all__ = ["History", "native_history"]

_OUTCOMES = [
    (
        None,
        *(Outcome(mover.other, win) for win in (Ending.NO_MOVE, Ending.SIX_EJECTED)),
        *(Outcome(None, draw) for draw in (Ending.NO_PROGRESS, Ending.REPETITION)),
    )
    for mover in Side
]
"""By the side to move at the end, then by the extension's number for the ending."""


def native_history(start: Position) -> "History[Outcome]":
    """Return a game that starts from an unfinished position."""
    outcomes = _OUTCOMES[start.side], _OUTCOMES[start.side.other]
    state = ENGINE_GAMES[start.game].state(start)
    return History(_actions(start.game, start.move_table), outcomes, state)


@cache
def _actions(game: str, table: MoveTable) -> Actions:
    """Return the extension's copy of a board's move numbers."""
    return Actions(shipped_game(game), table.moves)
