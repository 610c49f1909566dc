"""Choosing a move: the two back ends, the levels, both ends of UGI, matches and the benchmark."""

from game.engine.api import Engine
from game.engine.ugi.errors import EngineError

__all__ = ["Engine", "EngineError"]
