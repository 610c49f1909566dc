"""The engine: its two back ends, its levels, the UGI client and server, and the benchmark."""

from game.engine.api import Engine
from game.engine.board import Board
from game.engine.ugi.errors import EngineError

__all__ = ["Board", "Engine", "EngineError"]
