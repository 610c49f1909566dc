"""Who plays whom in the next round of a Swiss or a round robin. Players are positive numbers."""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import rustworkx

Pair = tuple[int, int]
"""The first side's player, then the second's."""
_Costs = Mapping[Pair, int]
"""What it costs to make each pair that is allowed. The smaller number comes first."""

_BYE = 0
"""The opponent of the player who sits out."""
_MOST_IMBALANCE = 2
_TIER = 2**20
"""A criterion outweighs the next by this factor, which is more than that one can add up to."""
_REPEATS_PER_BYE = 1000
"""A second bye outweighs all the repeated games that a round can hold."""
_LOOK_AHEAD = 3
_MOST_MATCHINGS = 150
"""Bounds the search for a round that does not force a repeat in the next few."""


class _History:
    """What the earlier rounds gave each player."""

    def __init__(self, rounds: Iterable[Iterable[Pair]]) -> None:
        self.meetings: Counter[Pair] = Counter()
        self.balance: Counter[int] = Counter()
        """Games on the first side, less those on the second."""
        self.last: Counter[int] = Counter()
        """1 after a game on the first side, -1 after one on the second."""
        for first, second in itertools.chain.from_iterable(rounds):
            self.meetings[min(first, second), max(first, second)] += 1
            for player, side in ((first, 1), (second, -1)):
                self.balance[player] += side
                self.last[player] = side

    def claim(self, player: int) -> int:
        """Return how much a player is owed the first side. It is negative for the second."""
        return -3 * self.balance[player] - self.last[player]

    def side_costs(self, one: int, other: int) -> tuple[int, int]:
        """Return how far a game would take its players past the limit, and against their claims."""
        first, second = sorted((one, other), key=self.claim, reverse=True)
        worst = max(self.balance[first] + 1, 1 - self.balance[second])
        against = max(0, -self.claim(first), self.claim(second))
        return max(0, worst - _MOST_IMBALANCE), against

    def with_sides(self, pairs: Iterable[Pair], chance: random.Random) -> list[Pair]:
        """Give the first side of each game to whoever is owed it more."""
        drawn = (chance.sample(pair, 2) for pair in pairs if _BYE not in pair)
        return [(a, b) if self.claim(a) >= self.claim(b) else (b, a) for a, b in drawn]


def swiss(
    points: Mapping[int, float],
    rounds: Sequence[Sequence[Pair]],
    byes: Mapping[int, int],
    rounds_left: int,
    chance: random.Random,
) -> list[Pair]:
    """Pair the players who have `points`, leaders first. An odd one out is in no pair.

    In order, it avoids: a second bye; a pair that has met; three more games on one side than on
    the other; a bye for anyone but the lowest; unequal scores; a side that is not the one owed.
    `rounds_left` counts those after this one.
    """
    history, lowest = _History(rounds), min(points.values())
    costs: dict[Pair, int] = {}
    fresh: set[Pair] = set()
    for one, other in itertools.combinations([_BYE] * (len(points) % 2) + sorted(points), 2):
        if one == _BYE:
            newcomer = not history.last[other]
            height = round(2 * (points[other] - lowest))
            repeats, tiers = byes.get(other, 0) * _REPEATS_PER_BYE, (0, height, 0, int(newcomer))
        else:
            excess, against = history.side_costs(one, other)
            gap = round(2 * (points[one] - points[other]))
            repeats, tiers = history.meetings[one, other], (excess, 0, gap**2, against)
        cost = repeats
        for tier in tiers:
            cost = cost * _TIER + tier
        costs[one, other] = cost
        if not repeats:
            fresh.add((one, other))
    # The matching breaks ties by the order of its edges, so shuffling them draws lots.
    costs = {pair: costs[pair] for pair in chance.sample(list(costs), len(costs))}
    unmet = {pair: cost for pair, cost in costs.items() if pair in fresh}
    size = len(points) + len(points) % 2
    # With more players than that, a round without a repeat always exists (Dirac's theorem).
    tight = size < 2 * (len(rounds) + 1 + rounds_left)
    depth = min(rounds_left, _LOOK_AHEAD, size - 2 - len(rounds)) if tight else 0
    found = depth > 0 and _look_ahead(unmet, size, depth, iter(range(_MOST_MATCHINGS)))
    pairs = history.with_sides(found or _cheapest(costs), chance)
    return sorted(pairs, key=lambda pair: sorted((-points[pair[0]], -points[pair[1]])))


def round_robin(
    players: Sequence[int], rounds: Sequence[Sequence[Pair]], chance: random.Random
) -> list[Pair]:
    """Pair players who have not met. It is empty once all have.

    Berger's tables hold until somebody enters or withdraws. After that, those with the most games
    left are paired first, so that few rounds are added.
    """
    tables = list(_berger(players))
    if len(rounds) < len(tables) and tables[: len(rounds)] == [list(pairs) for pairs in rounds]:
        return tables[len(rounds)]
    history, unmet = _History(rounds), unmet_pairs(players, rounds)
    left, costs = Counter(itertools.chain.from_iterable(unmet)), {}
    for one, other in chance.sample(unmet, len(unmet)):
        excess, against = history.side_costs(one, other)
        costs[one, other] = (excess - _TIER * (left[one] + left[other])) * _TIER + against
    return history.with_sides(_cheapest(costs), chance)


def unmet_pairs(players: Iterable[int], rounds: Iterable[Iterable[Pair]]) -> list[Pair]:
    """Return the pairs of players who have not met."""
    meetings = _History(rounds).meetings
    return [pair for pair in itertools.combinations(sorted(players), 2) if pair not in meetings]


def _berger(players: Sequence[int]) -> Iterator[list[Pair]]:
    """Yield the rounds of Berger's tables, in which each player's sides all but alternate."""
    *ring, pivot = [*players, _BYE] if len(players) % 2 else players
    count, half = len(ring), (len(ring) + 1) // 2
    for number in range(count):
        at = number * half
        pairs = [(pivot, ring[at % count]) if number % 2 else (ring[at % count], pivot)]
        pairs += [(ring[(at + n) % count], ring[(at - n) % count]) for n in range(1, half)]
        yield [pair for pair in pairs if _BYE not in pair]


def _cheapest(costs: _Costs) -> list[Pair]:
    """Return as many disjoint pairs as there can be, at the least cost."""
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    dearest = max(costs.values(), default=0)
    graph.extend_from_weighted_edge_list([(*pair, dearest + 1 - c) for pair, c in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def _look_ahead(unmet: _Costs, size: int, depth: int, budget: Iterator[int]) -> list[Pair]:
    """Return a cheap full round of unmet pairs that `depth` more can follow, or else nothing."""
    options = [unmet]
    for allowed, _spent in zip(options, budget, strict=False):
        if 2 * len(pairs := _cheapest(allowed)) < size:
            continue
        rest = {pair: cost for pair, cost in unmet.items() if pair not in pairs}
        if not depth or _look_ahead(rest, size, depth - 1, budget):
            return pairs
        if allowed is unmet:
            options += [{p: cost for p, cost in unmet.items() if p != out} for out in pairs]
    return []
