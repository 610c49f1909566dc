"""Searching when only the result matters. It needs no compiled extension."""

from collections import deque
from collections.abc import Sequence

from game.engine.search import Backend, Iteration, Limits, StopSignal
from game.rules import Position


def searched(backend: Backend, history: Sequence[Position], limits: Limits) -> Iteration:
    """Run a search to its limits, and return its last iteration."""
    return deque(backend.search(history, limits, StopSignal()), 1)[0]
