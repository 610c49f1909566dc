"""What the engine knows about each game: its evaluation, pruning and strength scale."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from game.engine import pruning
from game.engine.features import Features, Layout, abalone, blocus
from game.engine.strength.abalone import SCALE as ABALONE_SCALE
from game.engine.strength.blocus import SCALE as BLOCUS_SCALE
from game.engine.strength.scale import Scale
from game.engine.strength.weak_player import WeakPlayer
from game.rules import Move


class ChanceCurve(NamedTuple):
    """The curve from a score to winning chances between equal players."""

    scale: int
    """Near zero, the log-odds of winning are the score divided by this."""
    knee: int
    """Above this score the log-odds grow logarithmically, since a large lead can be lost."""

    def chances(self, score: int) -> float:
        """Return the expected result for a score, from 0 (a loss) to 1 (a win)."""
        return 1 / (1 + math.exp(-self.knee / self.scale * math.asinh(score / self.knee)))


class EngineGame(NamedTuple):
    """What the engine needs of a game. The functions take that game's positions."""

    native: tuple[str, str]
    """The module and the class of its rules in the extension."""
    state: Callable[[Any], tuple[int, int, int, int, int, int]]
    """Converts a position to the fields of the extension's `State`."""
    features: Callable[[Any], Features | None]
    layout: Layout
    likely_moves: Callable[[Any], Iterable[Move]]
    """Yields the moves that the Python back end considers in a selective search."""
    pruning: pruning.Pruning
    scale: Scale
    curve: ChanceCurve
    provable: bool = False
    """Whether the extension's prover supports this game."""

    def level(self, number: int) -> WeakPlayer:
        """Return the player for a level, counted from 1."""
        return self.scale.player(self.scale.levels[number - 1])


ENGINE_GAMES = {
    "blocus": EngineGame(
        ("engine_ext.blocus", "Blocus"),
        blocus.state,
        blocus.features,
        blocus.LAYOUT,
        blocus.likely_moves,
        pruning.BLOCUS,
        BLOCUS_SCALE,
        ChanceCurve(scale=410, knee=300),
        provable=True,
    ),
    "abalone": EngineGame(
        ("engine_ext.abalone", "Abalone"),
        abalone.state,
        abalone.features,
        abalone.LAYOUT,
        abalone.likely_moves,
        pruning.ABALONE,
        ABALONE_SCALE,
        ChanceCurve(scale=190, knee=2000),
    ),
}
