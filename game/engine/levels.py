"""The eight levels. They are counted in nodes, so that they play alike on any machine."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.search import DECISIVE, MAX_DEPTH, MAX_NODES, Line

LEVELS = range(1, 9)
FULL_STRENGTH = LEVELS[-1]
SECONDS_PER_MOVE = 2.0
"""What full strength takes when nobody sets a limit, and the most that any other level takes."""


class Level(NamedTuple):
    """How far a level looks, and how loosely it chooses."""

    depth: int
    nodes: int
    choices: int
    """How many of the best moves it chooses among."""
    temperature: int
    """A move worse by this much is e times less likely."""
    lapses: float = 0
    """The share of its moves that it plays at a glance, without looking at the reply."""
    seconds: float = SECONDS_PER_MOVE
    """Only the Python back end is slow enough to get there."""

    def for_one_move(self, chance: random.Random) -> "Level":
        """Return this level, or now and then its lapse."""
        return _GLANCE if chance.random() < self.lapses else self

    def choose(self, lines: Sequence[Line], chance: random.Random) -> Line:
        """Draw one of the lines, which come best first."""
        # Wins and losses differ by a few points, yet the fastest and the longest are wanted.
        if abs(lines[0].score) > DECISIVE:
            return lines[0]
        lines = lines[: self.choices]
        odds = [math.exp((line.score - lines[0].score) / self.temperature) for line in lines]
        return chance.choices(lines, odds)[0]


UNLEASHED = Level(MAX_DEPTH, MAX_NODES, choices=1, temperature=1, seconds=math.inf)
_ALL = 1000
_GLANCE = Level(depth=1, nodes=1000, choices=_ALL, temperature=700)

# Each rung was set so that it scores about 80% against the one below: `tools.measure.levels`.
# The first ones do not look at the reply, which is how a beginner goes wrong.
BLOCUS_LEVELS = (
    Level(depth=1, nodes=1000, choices=_ALL, temperature=2200),
    Level(depth=1, nodes=1000, choices=_ALL, temperature=680),
    Level(depth=1, nodes=1000, choices=_ALL, temperature=320),
    Level(depth=1, nodes=1000, choices=_ALL, temperature=140),
    Level(depth=1, nodes=1000, choices=_ALL, temperature=42),
    Level(depth=2, nodes=8000, choices=24, temperature=54),
    Level(depth=5, nodes=60_000, choices=4, temperature=22),
    UNLEASHED,
)
# Abalone games are so long that a slightly lower temperature wins them all, and seven even rungs
# of it would end at a weak player. Ever rarer lapses climb much further.
ABALONE_LEVELS = (
    *(
        Level(depth=2, nodes=4000, choices=4, temperature=14, lapses=lapses)
        for lapses in (0.65, 0.57, 0.485, 0.395, 0.305, 0.22, 0.135)
    ),
    UNLEASHED,
)
