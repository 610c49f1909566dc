"""Recognises sizes, layouts and notations however people spell them."""

from game.records.abalone import notation_named
from game.rules.abalone import LAYOUT
from game.rules.blocus import SIZE
from game.rules.options import plain

__all__ = ["layout_named", "notation_named", "plain", "size_named"]

size_named, layout_named = SIZE.read, LAYOUT.read
