"""Perfect play in Blocus: a retrograde solver for few cells, and books for 5×5 and 6×6."""

from game.engine.perfect.oracle import Oracle
from game.engine.perfect.verdict import Verdict

__all__ = ["Oracle", "Verdict"]
