"""The engine's table of games."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from game.engine import pruning
from game.engine.features import Features, abalone, blocus
from game.engine.strength.abalone import SCALE as ABALONE_SCALE
from game.engine.strength.blocus import SCALE as BLOCUS_SCALE
from game.engine.strength.mind import Mind
from game.engine.strength.scale import Scale
from game.rules import Move


class Odds(NamedTuple):
    """The curve from a score to winning chances between equal players."""

    scale: int
    """Near zero, the log-odds are the score over this."""
    knee: int
    """Beyond this score they grow only as its logarithm, as a large lead can be thrown away."""

    def chances(self, score: int) -> float:
        """Return the share of the points that a score promises."""
        return 1 / (1 + math.exp(-self.knee / self.scale * math.asinh(score / self.knee)))


class EngineGame(NamedTuple):
    """What the engine needs of a game. The functions take that game's positions."""

    native: tuple[str, str]
    """The module and the class of its rules in the extension."""
    state: Callable[[Any], tuple[int, int, int, int, int, int]]
    """The fields of the extension's `State`."""
    features: Callable[[Any], Features | None]
    likely_moves: Callable[[Any], Iterable[Move]]
    """The moves that the twin's selective search looks at."""
    pruning: pruning.Pruning
    scale: Scale
    odds: Odds
    provable: bool = False
    """Whether the extension's prover knows it."""

    def level(self, number: int) -> Mind:
        """Return a level, counted from 1."""
        return self.scale.mind(self.scale.levels[number - 1])


ENGINE_GAMES = {
    "blocus": EngineGame(
        ("engine_ext.blocus", "Blocus"),
        blocus.state,
        blocus.features,
        blocus.likely_moves,
        pruning.BLOCUS,
        BLOCUS_SCALE,
        Odds(scale=250, knee=200),
        provable=True,
    ),
    "abalone": EngineGame(
        ("engine_ext.abalone", "Abalone"),
        abalone.state,
        abalone.features,
        abalone.likely_moves,
        pruning.ABALONE,
        ABALONE_SCALE,
        Odds(scale=250, knee=2000),
    ),
}
