"""Where the player stands with puzzles: ratings, daily puzzles done and best rushes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.storage.json_store import JsonStore

FORMAT = 1
FIRST_RATING = 700
RATINGS = range(100, 4001)

_Count = Annotated[int, Meta(ge=0)]


@dataclass(frozen=True)
class _Standing:
    """One game's part of the file."""

    rating: Annotated[int, Meta(ge=RATINGS[0], le=RATINGS[-1])] = FIRST_RATING
    rated: _Count = 0
    met: tuple[str, ...] = ()
    days: tuple[date, ...] = ()
    """The days whose daily puzzle is solved. Streaks are derived, so a wrong clock breaks none."""
    rush: _Count = 0


@dataclass(frozen=True)
class _Standings:
    """The content of `puzzles.json`."""

    games: Mapping[str, _Standing] = field(default_factory=dict)


class PuzzleStats(JsonStore[_Standings]):
    """The standings kept in a data folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "puzzles.json", FORMAT, _Standings)

    def rating(self, game: str) -> int:
        """Return the player's puzzle rating."""
        return self._of(game).rating

    def rated(self, game: str) -> int:
        """Return how many puzzles have moved that rating."""
        return self._of(game).rated

    def met(self, game: str) -> Sequence[str]:
        """Return the positions of the puzzles that were tried or skipped, the latest last."""
        return self._of(game).met

    def add_met(self, game: str, fen: str, change: int = 0) -> None:
        """Record a tried puzzle and its rating change, which counts only the first time."""

        def met(old: _Standing) -> _Standing:
            points = 0 if fen in old.met else change
            return replace(
                old,
                rating=min(max(old.rating + points, RATINGS[0]), RATINGS[-1]),
                rated=old.rated + bool(points),
                met=(*(other for other in old.met if other != fen), fen),
            )

        self._change(game, met)

    def daily_done(self, game: str, day: date) -> bool:
        """Say whether a game's puzzle of a day is solved."""
        return day in self._of(game).days

    def add_daily(self, game: str, day: date) -> None:
        """Remember that a game's puzzle of a day is solved."""
        self._change(game, lambda old: replace(old, days=tuple(sorted({*old.days, day}))))

    def days(self) -> set[date]:
        """Return the days whose puzzle is solved, in either game."""
        return {day for standing in self.value.games.values() for day in standing.days}

    def streak(self, today: date) -> int:
        """Return the length of the streak that includes today, or that ended yesterday."""
        now = today.toordinal()
        return max((len(run) for run in self._runs() if run.start <= now <= run.stop), default=0)

    def best_streak(self) -> int:
        """Return the length of the longest run of days."""
        return max(map(len, self._runs()), default=0)

    def best_rush(self, game: str) -> int:
        """Return the most puzzles solved in a rush."""
        return self._of(game).rush

    def add_rush(self, game: str, score: int) -> None:
        """Keep a rush's score if it is the best."""
        self._change(game, lambda old: replace(old, rush=max(old.rush, score)))

    def merge(self, other: _Standings) -> None:
        """Add another copy of the file. The rating that rests on more puzzles is kept."""

        def merged(own: _Standing, new: _Standing) -> _Standing:
            return replace(
                max(own, new, key=lambda standing: standing.rated),
                met=tuple(dict.fromkeys((*own.met, *new.met))),
                days=tuple(sorted({*own.days, *new.days})),
                rush=max(own.rush, new.rush),
            )

        for game, standing in other.games.items():
            self._change(game, partial(merged, new=standing))

    def _runs(self) -> list[range]:
        """Return the runs of consecutive days, as ordinals."""
        days = {day.toordinal() for day in self.days()}
        starts = sorted(day for day in days if day - 1 not in days)
        stops = sorted(day + 1 for day in days if day + 1 not in days)
        return list(map(range, starts, stops))

    def _of(self, game: str) -> _Standing:
        """Return a game's standing."""
        return self.value.games.get(game, _Standing())

    def _change(self, game: str, change: Callable[[_Standing], _Standing]) -> None:
        """Change a game's standing, and save it."""
        self.update(
            lambda old: _Standings({**old.games, game: change(old.games.get(game, _Standing()))})
        )
