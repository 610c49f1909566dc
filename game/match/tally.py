"""The running totals of a match."""

from collections import Counter
from statistics import fmean

from game.match.referee import FORFEIT
from game.match.runner import Played
from game.match.statistics import Sprt, elo, interval
from game.words import printable


class Tally:
    """Scores and times, from the first entrant's point of view."""

    def __init__(self, sprt: Sprt | None = None) -> None:
        self.pairs: list[float] = []
        self._sprt = sprt
        self._points: Counter[float] = Counter()
        self._times: tuple[list[float], list[float]] = ([], [])
        self._forfeits: Counter[str] = Counter()

    def add(self, pair: list[Played]) -> None:
        """Count the two games of an opening."""
        self.pairs.append(fmean(game.points for game in pair))
        for game in pair:
            self._points[game.points] += 1
            for total, times in zip(self._times, game.times, strict=True):
                total.extend(times)
            if FORFEIT in game.record.tags:
                self._forfeits[game.record.tags[FORFEIT]] += 1

    @property
    def concluded(self) -> bool:
        """Whether the sequential test has its answer."""
        return bool(self._sprt and self._sprt.conclusion(self.pairs))

    def score(self) -> str:
        """Return the wins, losses, draws and share of the points."""
        points = self._points
        return f"+{points[1]} -{points[0]} ={points[0.5]}, {fmean(self.pairs):.1%}"

    def summary(self) -> list[str]:
        """Return the lines of the final report."""
        low, high = interval(self.pairs)
        lines = [
            f"Score of A: {self.score()} (95% interval {low:.1%} to {high:.1%})",
            f"Elo: {elo(fmean(self.pairs)):+.0f}"
            f" (95% interval {elo(low):+.0f} to {elo(high):+.0f})",
        ]
        for name, times in zip("AB", map(sorted, self._times), strict=True):
            if times:
                lines.append(
                    f"Time a move of {name}: mean {1000 * fmean(times):.1f} ms,"
                    f" 99th percentile {1000 * times[len(times) * 99 // 100]:.1f} ms,"
                    f" longest {1000 * times[-1]:.1f} ms"
                )
        if sprt := self._sprt:
            verdict = sprt.conclusion(self.pairs)
            ratio = sprt.log_likelihood_ratio(self.pairs)
            lines.append(
                f"SPRT [{sprt.elo0:g}, {sprt.elo1:g}]: LLR {ratio:.2f} (bounds ±{sprt.bound:.2f}), "
                + (f"{verdict} accepted" if verdict else "inconclusive")
            )
        return lines + [f"Forfeits: {n} by {printable(why)}" for why, n in self._forfeits.items()]
