"""What every game in the terminal reads and lists, whether it is played here or on a server."""

import re
import textwrap

from game import words
from game.rules import IllegalMoveError, Move, Position, Refusal
from game.rules.cell import cells_in

_MOVE = re.compile(r"[a-z][0-9]{1,2}(?:[\s/,x×>-]*[a-z][0-9]{1,2})*")
_WIDTH = 79


def read_move(position: Position, text: str) -> Move:
    """Return the move that was typed, or raise `IllegalMoveError`."""
    if not _MOVE.fullmatch(text):
        raise IllegalMoveError(Refusal.MALFORMED)
    return position.read_move(cells_in(text))


def list_moves(position: Position) -> None:
    """Print the legal moves."""
    print(textwrap.fill(" ".join(sorted(position.legal_moves())), _WIDTH), flush=True)


def list_rules(game: str) -> None:
    """Print the rules."""
    for name, rule in words.of(game).rules():
        print(textwrap.fill(f"{name}. {rule}", _WIDTH), flush=True)
