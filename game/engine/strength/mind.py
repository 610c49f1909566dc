"""A fallible player: it notices some of the moves, looks a little way ahead, and has tastes."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from game.engine.levels import SECONDS_PER_MOVE
from game.engine.search import DECISIVE, Backend, Iteration, Limits, Line
from game.rules import Move, Position

SECONDS = SECONDS_PER_MOVE - 0.05
"""A slow back end stops here, short of its nodes, and so answers in time."""
FEW_NODES = 2000
"""What the weaker players search, at most."""
SECOND_LOOK = 1.25
"""A player who has noticed no move looks again, with so many times the attention."""
STYLE_ATTENTION = 0.7
"""However careless, a player has at least this much attention for the moves of its style."""
FAVOURED = 0.25
"""The moves of a style are those in this top share of its trait's range."""

Notices = Callable[[float], bool]
"""Draws whether something is noticed, from its salience: how many looks it gets, usually one."""
Sight = Callable[[Sequence[Any], Backend, Notices], Iterable[Move]]
"""Yields the legal moves that are noticed in the last of a game's positions."""
Trait = Callable[[Sequence[Any], Move], float]
"""Says how much a move, from the last of a game's positions, is in a style."""
Search = Callable[[Limits], Iteration]


class Skill(NamedTuple):
    """How well a player sees."""

    attention: float
    """The chance that one look finds a move."""
    depth: float
    """How many plies it looks ahead. The fraction is the chance of one more."""
    nodes: float
    whim: float
    """It swaps its choice for a move in its style that is within so many points."""

    def towards(self, other: "Skill", share: float) -> "Skill":
        """Return the skill that lies a share of the way to another, in equal ratios."""
        return Skill(*(a * (b / a) ** share for a, b in zip(self, other, strict=True)))


class Mind(NamedTuple):
    """A skill at one game, with a style or without."""

    skill: Skill
    full_nodes: float
    """About what full strength searches in its usual time."""
    sight: Sight
    trait: Trait | None = None

    def decide(
        self,
        history: Sequence[Position],
        backend: Backend,
        search: Search,
        allowed: Limits,
        chance: random.Random,
    ) -> Iteration:
        """Return the search whose first line is played. Searches share `allowed`."""

        def notice(attention: float) -> frozenset[Move]:
            missed = 1 - attention
            seen = self.sight(history, backend, lambda looks: chance.random() >= missed**looks)
            return frozenset(seen) & allowed.only if allowed.only else frozenset(seen)

        limits, attention = self._limits(allowed, chance), self.skill.attention
        noticed: frozenset[Move] = frozenset()
        while not noticed and attention < 1:
            noticed, attention = notice(attention), SECOND_LOOK * attention
        first = replace(limits, only=noticed or allowed.only)
        if self.trait:
            first = replace(first, nodes=first.nodes // 2 or 1, seconds=first.seconds / 2)
        best = search(first)
        if noticed and best.lines[0].score < -DECISIVE:
            # Whoever sees the end coming looks for a way out among all the moves.
            again = search(limits)
            return again if again.depth else best
        if not self.trait or not best.depth or abs(best.lines[0].score) > DECISIVE:
            return best
        liked = _favourites(self.trait, history, notice(max(self.skill.attention, STYLE_ATTENTION)))
        if not liked or best.lines[0].moves[0] in liked:
            return best
        # It may have missed better moves, and its style must not make it stronger.
        lines = len(liked) if self.skill.attention < STYLE_ATTENTION else 1
        return self._swap(best, search(replace(limits, only=liked, depth=best.depth, lines=lines)))

    def _swap(self, best: Iteration, styled: Iteration) -> Iteration:
        """Return the styled move that is most nearly as good as the best, if it is near enough."""

        def gap(line: Line) -> int:
            return abs(line.score - best.lines[0].score)

        nearest = min(styled.lines, key=gap)
        if styled.depth == best.depth and gap(nearest) <= self.skill.whim:
            return styled._replace(lines=[nearest])
        return best

    def _limits(self, allowed: Limits, chance: random.Random) -> Limits:
        """Draw how far it looks this time. The nodes vary, so that its games do."""
        depth = min(allowed.depth, int(self.skill.depth + chance.random()))
        # A limit that cuts full strength short cuts the ratings under it too, or they would merge.
        share = min(allowed.nodes / self.full_nodes, allowed.seconds / SECONDS_PER_MOVE)
        nodes = min(self.skill.nodes, share * math.sqrt(self.skill.nodes * self.full_nodes))
        nodes = max(nodes, FEW_NODES) * chance.uniform(0.75, 1.25) * (2 if self.trait else 1)
        return replace(
            allowed,
            depth=depth,
            nodes=min(allowed.nodes, int(nodes)),
            seconds=min(allowed.seconds, SECONDS),
            # A selective search would see the ejection that answers a move, even at one ply.
            selective=allowed.selective and depth > 1,
        )


def _favourites(
    trait: Trait, history: Sequence[Position], moves: Iterable[Move]
) -> frozenset[Move]:
    """Return the moves that are most in a style; none if it cannot tell them apart."""
    rated = {move: trait(history, move) for move in moves}
    low, high = min(rated.values(), default=0), max(rated.values(), default=0)
    return frozenset(
        move for move, value in rated.items() if value > high - FAVOURED * (high - low)
    )
