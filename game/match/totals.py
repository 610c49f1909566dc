"""The running totals of a match."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from game.match.game_runner import FORFEIT
from game.match.runner import Pair
from game.match.statistics import Sprt, elo, interval
from game.words import printable


class MatchTotals:
    """Scores and times, from A's point of view."""

    def __init__(self, sprt: Sprt | None = None) -> None:
        self._sprt = sprt
        self._by_opening: defaultdict[int, list[float]] = defaultdict(list)
        self._points: Counter[float] = Counter()
        self._times: tuple[list[float], list[float]] = ([], [])
        self._forfeits: Counter[str] = Counter()

    def add(self, pair: Pair) -> None:
        """Count the two games of an opening."""
        for game in pair.games:
            self._by_opening[pair.opening].append(game.points)
            self._points[game.points] += 1
            for total, times in zip(self._times, game.times, strict=True):
                total.extend(times)
            if FORFEIT in game.record.tags:
                self._forfeits[game.record.tags[FORFEIT]] += 1

    @property
    def games(self) -> int:
        """How many have been counted."""
        return self._points.total()

    @property
    def concluded(self) -> bool:
        """Whether the sequential test has its answer."""
        return bool(self._sprt and self._sprt.conclusion(self._samples))

    @property
    def _samples(self) -> list[float]:
        """The mean score in each opening, since playing one again is not an independent sample."""
        return [fmean(points) for points in self._by_opening.values()]

    @property
    def _share(self) -> float:
        """A's share of the points."""
        return (self._points[1] + self._points[0.5] / 2) / self.games

    def score(self) -> str:
        """Return the wins, losses, draws and share of the points."""
        points = self._points
        return f"+{points[1]} -{points[0]} ={points[0.5]}, {self._share:.1%}"

    def summary(self, names: Sequence[str]) -> list[str]:
        """Return the lines of the final report, given the names of A and B."""
        named = dict(zip("AB", map(printable, names), strict=True))
        low, high = interval(self._samples)
        lines = [
            f"Score of {named['A']} against {named['B']}: {self.score()}"
            f" (95% interval {low:.1%} to {high:.1%})",
            f"Elo: {elo(self._share):+.0f} (95% interval {elo(low):+.0f} to {elo(high):+.0f})",
        ]
        for letter, ms in self._milliseconds().items():
            lines.append(
                f"Time a move of {named[letter]}: mean {ms['mean']:.1f} ms,"
                f" 99th percentile {ms['p99']:.1f} ms, longest {ms['longest']:.1f} ms"
            )
        if sprt := self._sprt:
            verdict = sprt.conclusion(self._samples)
            ratio = sprt.log_likelihood_ratio(self._samples)
            lines.append(
                f"SPRT [{sprt.elo0:g}, {sprt.elo1:g}]: LLR {ratio:.2f} (bounds ±{sprt.bound:.2f}), "
                + (f"{verdict} accepted" if verdict else "inconclusive")
            )
        return lines + [f"Forfeits: {n} by {printable(why)}" for why, n in self._forfeits.items()]

    def as_data(self) -> dict[str, Any]:
        """Return the report for a program. JSON has no infinity, so a clean sweep has no Elo."""
        samples, sprt, difference = self._samples, self._sprt, elo(self._share)
        test = sprt and {
            **sprt._asdict(),
            "llr": sprt.log_likelihood_ratio(samples),
            "bound": sprt.bound,
            "accepted": sprt.conclusion(samples),
        }
        return {
            "games": self.games,
            "wins": self._points[1],
            "losses": self._points[0],
            "draws": self._points[0.5],
            "score": self._share,
            "interval": interval(samples),
            "elo": difference if math.isfinite(difference) else None,
            "openings": len(samples),
            "milliseconds": self._milliseconds(),
            "forfeits": dict(self._forfeits),
            "sprt": test,
        }

    def _milliseconds(self) -> dict[str, dict[str, float]]:
        """Return how long the moves of each entrant took, if it made any."""
        return {
            letter: {
                "mean": 1000 * fmean(times),
                "p99": 1000 * times[len(times) * 99 // 100],
                "longest": 1000 * times[-1],
            }
            for letter, times in zip("AB", map(sorted, self._times), strict=True)
            if times
        }
