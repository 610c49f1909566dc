"""The eight levels. They are counted in nodes, so that they play alike on any machine."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.search import MAX_DEPTH, MAX_NODES, Line


class Level(NamedTuple):
    """How far a level looks, and how loosely it chooses."""

    depth: int
    nodes: int
    choices: int
    """How many of the best moves it chooses among."""
    temperature: int
    """A move worse by this much is e times less likely."""

    def choose(self, lines: Sequence[Line], chance: random.Random) -> Line:
        """Draw one of the lines, which come best first."""
        lines = lines[: self.choices]
        odds = [math.exp((line.score - lines[0].score) / self.temperature) for line in lines]
        return chance.choices(lines, odds)[0]


# Each step looks further and chooses more strictly. The gaps are not calibrated.
LEVELS = {
    1: Level(depth=1, nodes=1000, choices=1000, temperature=250),
    2: Level(depth=1, nodes=1000, choices=1000, temperature=70),
    3: Level(depth=2, nodes=4000, choices=24, temperature=45),
    4: Level(depth=2, nodes=8000, choices=12, temperature=22),
    5: Level(depth=3, nodes=15_000, choices=6, temperature=14),
    6: Level(depth=5, nodes=40_000, choices=4, temperature=10),
    7: Level(depth=MAX_DEPTH, nodes=150_000, choices=2, temperature=6),
    8: Level(depth=MAX_DEPTH, nodes=MAX_NODES, choices=1, temperature=1),
}
FULL_STRENGTH = max(LEVELS)
SECONDS_PER_MOVE = 2.0
"""What full strength takes when nobody sets a limit, and the most that a level takes in a game."""
