"""Checks the sentences of a reason with the rules alone. It shares no code with the motifs.

A game's module has `CHECKS`: for each English sentence, a pattern and a function that is given the
claim and the pattern's groups. The sides are called Mover and Opponent.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from game.rules import Move

Checks = Mapping[str, Callable[..., bool]]


class UndecidedError(Exception):
    """A check would take too long."""


class Claim(NamedTuple):
    """A reason, with the two lines that it rests on. Both start before the move."""

    start: Any
    text: str
    cells: frozenset[str]
    played: tuple[Move, ...]
    better: tuple[Move, ...]

    def along(self, line: tuple[Move, ...]) -> list[Any]:
        """Return the position before each move of a line, then the last. Each must be legal."""
        return [*accumulate(line, lambda at, move: at.play(move), initial=self.start)]


def verdicts(claim: Claim, checks: Checks) -> Iterator[tuple[str, str]]:
    """Yield each sentence with "true", "false", "undecided", or "unknown" if nothing checks it."""
    for sentence in re.split(r"(?<=\.) ", claim.text):
        verdict = "unknown"
        for pattern, check in checks.items():
            if found := re.fullmatch(pattern + r"\.", sentence):
                try:
                    verdict = "true" if check(claim, *found.groups()) else "false"
                except UndecidedError:
                    verdict = "undecided"
        yield sentence, verdict
