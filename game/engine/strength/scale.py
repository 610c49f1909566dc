"""A game's scale: the mind that plays at each rating."""

import json
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from game.engine.strength import PLAIN, STYLES
from game.engine.strength.mind import Mind, Sight, Skill, Trait
from game.resources import ASSETS, read_asset

FORMAT = 1


class Calibration(NamedTuple):
    """What `tools.measure.scale` measured of a game."""

    ratings: list[int]
    """The rating of each of the scale's skills, rising."""
    costs: dict[str, int]
    """The rating that each style loses at its rung; negative if it gains."""

    @classmethod
    def read(cls, path: Path) -> Self:
        """Load a calibration file."""
        return cls(**read_asset(path, FORMAT))

    def write(self, path: Path) -> None:
        """Save a calibration file."""
        text = json.dumps({"format": FORMAT, **self._asdict()}, indent=1)
        path.write_text(text + "\n", encoding="utf-8")


class Rung(NamedTuple):
    """One opponent of the ladder, as the options that make the engine play like it."""

    rating: int
    style: str


@dataclass(frozen=True)
class Scale:
    """The strengths and styles in which the engine plays one game."""

    game: str
    skills: Sequence[Skill]
    """Weakest first. The last searches about as much as full strength."""
    sight: Sight
    traits: Mapping[str, Trait]
    """What each of `STYLES` likes."""
    lower_levels: Sequence[int]
    lower_rungs: Sequence[int]
    """The ratings of the levels and of the rungs, but for the last, which is full strength."""

    @property
    def path(self) -> Path:
        """Where its calibration is shipped."""
        return ASSETS / "strength" / f"{self.game}.json"

    @cached_property
    def calibration(self) -> Calibration:
        """Its skills' ratings and its styles' costs."""
        return Calibration.read(self.path)

    @property
    def ratings(self) -> range:
        """Every rating that it plays at. The last is full strength."""
        return range(self.calibration.ratings[0], self.calibration.ratings[-1] + 1)

    @property
    def levels(self) -> tuple[int, ...]:
        """The rating of each level, from the first."""
        return *self.lower_levels, self.ratings[-1]

    @property
    def ladder(self) -> tuple[Rung, ...]:
        """The twelve rungs, from the first."""
        return *map(Rung, self.lower_rungs, STYLES), Rung(self.ratings[-1], PLAIN)

    def mind(self, rating: int, style: str = PLAIN) -> Mind:
        """Return the mind of a rating."""
        return self.mind_at(self.place(rating, style), style)

    def place(self, rating: int, style: str = PLAIN) -> float:
        """Return where a rating lies among the skills, from 0. A style's cost is made up for."""
        marks = self.calibration.ratings
        rating += self.calibration.costs.get(style, 0)
        rating = min(max(rating, marks[0]), marks[-1])
        below = min(bisect_right(marks, rating), len(marks) - 1) - 1
        return below + (rating - marks[below]) / (marks[below + 1] - marks[below])

    def mind_at(self, place: float, style: str = PLAIN) -> Mind:
        """Return the mind at a place among the skills, whatever its rating."""
        below = min(int(place), len(self.skills) - 2)
        skill = self.skills[below].towards(self.skills[below + 1], place - below)
        trait = None if style == PLAIN else self.traits[style]
        return Mind(skill, self.skills[-1].nodes, self.sight, trait)
