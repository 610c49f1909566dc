"""Recognises sizes, layouts and notations however people spell them."""

from game.rules import GAMES
from game.rules.abalone import LAYOUT
from game.rules.blocus import SIZE
from game.rules.options import plain

__all__ = ["layout_named", "notation_named", "plain", "size_named"]

size_named, layout_named = SIZE.read, LAYOUT.read


def notation_named(text: str) -> str | None:
    """Recognise an Abalone notation: `Aba-Pro`, `abapro`, `Play Strategy`."""
    return next((name for name in GAMES["abalone"].notations if plain(name) == plain(text)), None)
