"""Perfect Blocus on few cells: a retrograde solver, and books for the start of 5×5 and 6×6."""

from game.engine.perfect.oracle import Oracle
from game.engine.perfect.verdict import Verdict

__all__ = ["Oracle", "Verdict"]
