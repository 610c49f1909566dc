"""Perfect Blocus on few cells: a retrograde solver, and a book for the start of 5×5."""

from game.engine.perfect.oracle import Oracle
from game.engine.perfect.verdict import Verdict

__all__ = ["Oracle", "Verdict"]
