"""A round robin among engines: its schedule and its crosstable."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from game.match.game_runner import ENTRANT_TAGS, FORFEIT, Fixture, label
from game.match.statistics import margin
from game.records import Record

ELO_PER_LOGIT = 400 / math.log(10)
_ITERATIONS = 200


class Standing(NamedTuple):
    """One engine's row of the crosstable."""

    entrant: int
    games: int
    points: float
    elo: float
    """Its rating. The mean of the field is zero."""
    margin: float
    """Half the width of the rating's 95% interval."""


def schedule(entrants: int, pairs: int, block: int) -> Iterator[Fixture]:
    """Yield every fixture. All play `block` openings against each other before any plays more."""
    for start in range(0, pairs, block):
        for two in combinations(range(entrants), 2):
            yield from (Fixture(two, number) for number in range(start, min(start + block, pairs)))


class Crosstable:
    """The results of a round robin, counted from its records. A pair counts once it is whole."""

    def __init__(self, entrants: int, pairs: int, openings: int) -> None:
        """Each two entrants play so many pairs of games, from so many different openings."""
        self.pairs = 0
        """How many pairs are counted."""
        self._indices = {label(index): index for index in range(entrants)}
        self._numbers, self._openings = range(pairs), openings
        self._games: defaultdict[Fixture, dict[bool, tuple[float, str]]] = defaultdict(dict)

    def add(self, record: Record) -> None:
        """Count a game, if its tags place it in the table. It replaces any other in its place."""
        try:
            first, second = (self._indices[record.tags[tag]] for tag in ENTRANT_TAGS)
            number = int(record.tags["Round"].partition(".")[0]) - 1
            points = {"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5}[record.result]
        except (KeyError, ValueError):
            return
        fixture, swapped = Fixture((min(first, second), max(first, second)), number), first > second
        if number in self._numbers and first != second:
            was_whole = self.has(fixture)
            self._games[fixture][swapped] = abs(swapped - points), record.tags.get(FORFEIT, "")
            self.pairs += self.has(fixture) - was_whole

    def has(self, fixture: Fixture) -> bool:
        """Say whether both games of a fixture are counted."""
        return len(self._games.get(fixture, ())) == 2

    @property
    def forfeits(self) -> Counter[str]:
        """How many games were forfeited for each reason."""
        whole = filter(self.has, self._games)
        return Counter(why for each in whole for _points, why in self._games[each].values() if why)

    def results(self) -> defaultdict[tuple[int, int], list[tuple[int, float]]]:
        """Return each entrant's games against each other one, as the opening and its points."""
        found = defaultdict(list)
        for fixture in filter(self.has, self._games):
            (one, other), opening = fixture.entrants, fixture.number % self._openings
            for points, _why in self._games[fixture].values():
                found[one, other].append((opening, points))
                found[other, one].append((opening, 1 - points))
        return found

    def standings(self) -> list[Standing]:
        """Return the rows of the engines that have played, highest rating first."""
        results = self.results()
        field = sorted({one for one, _other in results})
        strengths, rows = _strengths(field, results), []
        for one in field:
            errors: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
            points, slopes = [], []
            for other in field:
                expected = strengths[one] / (strengths[one] + strengths[other])
                for opening, scored in results[one, other]:
                    errors[other, opening].append(0.5 + scored - expected)
                    points.append(scored)
                    slopes.append(expected * (1 - expected))
            # The score's margin, turned into Elo against the others, then against the whole field.
            width = margin([*map(fmean, errors.values())]) / fmean(slopes) * (1 - 1 / len(field))
            elo = ELO_PER_LOGIT * math.log(strengths[one])
            rows.append(Standing(one, len(points), sum(points), elo, ELO_PER_LOGIT * width))
        return sorted(rows, key=lambda row: -round(row.elo, 6))

    def as_data(self, names: Sequence[str]) -> dict[str, Any]:
        """Return the report for a program."""
        rows, results = self.standings(), self.results()

        def against(one: int, other: int) -> dict[str, int]:
            counts = Counter(points for _opening, points in results[one, other])
            return {"wins": counts[1], "losses": counts[0], "draws": counts[0.5]}

        standings = [
            {
                "name": names[row.entrant],
                "entrant": label(row.entrant),
                "games": row.games,
                "points": row.points,
                "elo": row.elo,
                "interval": [row.elo - row.margin, row.elo + row.margin],
                "against": {
                    names[other.entrant]: against(row.entrant, other.entrant)
                    for other in rows
                    if other is not row
                },
            }
            for row in rows
        ]
        games = sum(row.games for row in rows) // 2
        return {"games": games, "standings": standings, "forfeits": dict(self.forfeits)}


def _strengths(
    field: Sequence[int], results: defaultdict[tuple[int, int], list[tuple[int, float]]]
) -> dict[int, float]:
    """Fit the Bradley–Terry model by Newman's iteration. The strengths' product is 1.

    Each engine is given one more game, drawn and shared among its opponents, which keeps a
    clean sweep finite.
    """
    won = {
        (one, other): sum(points for _opening, points in results[one, other])
        + 0.5 / (len(field) - 1)
        for one in field
        for other in field
        if one != other
    }
    strengths = dict.fromkeys(field, 1.0)
    for _step in range(_ITERATIONS):
        for one in field:
            sums = {other: strengths[one] + strengths[other] for other in field if other != one}
            wins = sum(won[one, other] * strengths[other] / both for other, both in sums.items())
            strengths[one] = wins / sum(won[other, one] / both for other, both in sums.items())
    mean = math.exp(fmean(map(math.log, strengths.values()))) if field else 1
    return {one: strength / mean for one, strength in strengths.items()}
