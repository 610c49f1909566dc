"""A player below full strength: it overlooks moves, searches less, and may have a style."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from game.engine.levels import SECONDS_PER_MOVE
from game.engine.search import DECISIVE, Backend, Iteration, Limits, Line
from game.rules import Move, Position

SECONDS = SECONDS_PER_MOVE - 0.05
"""The time limit, which makes a slow back end answer in time even if it has nodes left."""
FEW_NODES = 2000
"""The node budget of the weakest skills."""
RETRY_ATTENTION = 1.25
"""A player that noticed no move tries again, with its attention multiplied by this."""
STYLE_ATTENTION = 0.7
"""The least attention that a player has when it looks for moves in its style."""
FAVOURED = 0.25
"""A move is in a style if its trait's value is in this top share of the range of values."""
BOLD_MARGIN = 2
"""The factor on the `style_margin` of a bold style."""

Notices = Callable[[float], bool]
"""Decides at random whether a move is noticed, given its salience.

The salience is the number of tries, usually 1. Each succeeds with probability `Skill.attention`.
"""
NoticedMoves = Callable[[Sequence[Any], Backend, Notices], Iterable[Move]]
"""Yields the legal moves that a player notices in the last position of a game."""
Trait = Callable[[Sequence[Any], Move], float]
"""Rates how well a move in the last position of a game fits a style. Higher fits better."""
Search = Callable[[Limits], Iteration]


class Skill(NamedTuple):
    """The parameters that set a weak player's strength."""

    attention: float
    """The probability of noticing a move of salience 1."""
    depth: float
    """The search depth in plies. The fractional part is the probability of one more ply."""
    nodes: float
    style_margin: float
    """The player prefers a move in its style if that scores within this many points of its best."""

    def interpolate(self, other: "Skill", share: float) -> "Skill":
        """Interpolate geometrically between this skill (`share` 0) and another (`share` 1)."""
        return Skill(*(a * (b / a) ** share for a, b in zip(self, other, strict=True)))


class WeakPlayer(NamedTuple):
    """Chooses moves in one game with a given skill and, if it has a `trait`, in a style."""

    skill: Skill
    full_nodes: float
    """Roughly how many nodes full strength searches in its default time."""
    noticed_moves: NoticedMoves
    trait: Trait | None = None
    bold: bool = False
    """Whether the player notices every move in its style, and gives up more to play one."""
    seconds: float = SECONDS

    def decide(
        self,
        history: Sequence[Position],
        backend: Backend,
        search: Search,
        allowed: Limits,
        chance: random.Random,
    ) -> Iteration:
        """Return a search result whose first line is the move to play.

        All the searches that this makes stay within `allowed` together.
        """

        def notice(attention: float) -> frozenset[Move]:
            missed = 1 - attention
            seen = self.noticed_moves(
                history, backend, lambda looks: chance.random() >= missed**looks
            )
            return frozenset(seen) & allowed.only if allowed.only else frozenset(seen)

        limits, attention = self._limits(allowed, chance), self.skill.attention
        noticed: frozenset[Move] = frozenset()
        while not noticed and attention < 1:
            noticed, attention = notice(attention), RETRY_ATTENTION * attention
        first = replace(limits, only=noticed or allowed.only)
        if self.trait:
            first = replace(first, nodes=first.nodes // 2 or 1, seconds=first.seconds / 2)
        best = search(first)
        if noticed and best.lines[0].score < -DECISIVE:
            # Every noticed move loses, so look for a defence among all the moves.
            again = search(limits)
            return again if again.depth else best
        if not self.trait or not best.depth or abs(best.lines[0].score) > DECISIVE:
            return best
        attention = 1 if self.bold else max(self.skill.attention, STYLE_ATTENTION)
        liked = _favourites(self.trait, history, notice(attention))
        if not liked or best.lines[0].moves[0] in liked:
            return best
        # A style must not add strength by finding better moves that the player overlooked.
        lines = len(liked) if self.skill.attention < STYLE_ATTENTION else 1
        return self._swap(best, search(replace(limits, only=liked, depth=best.depth, lines=lines)))

    def _swap(self, best: Iteration, styled: Iteration) -> Iteration:
        """Return the move in style whose score is nearest the best's, or the best if too far."""

        def gap(line: Line) -> int:
            return abs(line.score - best.lines[0].score)

        nearest = min(styled.lines, key=gap)
        margin = self.skill.style_margin * (BOLD_MARGIN if self.bold else 1)
        if styled.depth == best.depth and gap(nearest) <= margin:
            return styled._replace(lines=[nearest])
        return best

    def _limits(self, allowed: Limits, chance: random.Random) -> Limits:
        """Return the limits for one move. Depth and nodes are randomised, so that games vary."""
        depth = min(allowed.depth, int(self.skill.depth + chance.random()))
        # A tight limit scales the weaker ratings down too, or they would all play alike.
        share = min(allowed.nodes / self.full_nodes, allowed.seconds / SECONDS_PER_MOVE)
        nodes = min(self.skill.nodes, share * math.sqrt(self.skill.nodes * self.full_nodes))
        nodes = max(nodes, FEW_NODES) * chance.uniform(0.75, 1.25) * (2 if self.trait else 1)
        return replace(
            allowed,
            depth=depth,
            nodes=min(allowed.nodes, int(nodes)),
            seconds=min(allowed.seconds, self.seconds),
            # A selective search would see the ejection that answers a move, even at one ply.
            selective=allowed.selective and depth > 1,
        )


def _favourites(
    trait: Trait, history: Sequence[Position], moves: Iterable[Move]
) -> frozenset[Move]:
    """Return the moves that best fit a style, or none if they all fit equally."""
    rated = {move: trait(history, move) for move in moves}
    low, high = min(rated.values(), default=0), max(rated.values(), default=0)
    return frozenset(
        move for move, value in rated.items() if value > high - FAVOURED * (high - low)
    )
