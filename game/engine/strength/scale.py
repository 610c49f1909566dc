"""A game's strength scale, which maps a rating and a style to a `WeakPlayer`."""

import json
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from game.engine.strength import PLAIN, STYLES
from game.engine.strength.weak_player import NoticedMoves, Skill, Trait, WeakPlayer
from game.resources import ASSETS, read_asset

FORMAT = 1


class Calibration(NamedTuple):
    """A game's ratings, as measured by `tools.measure.scale`."""

    ratings: list[int]
    """The rating of each of the scale's skills, rising."""
    costs: dict[str, int]
    """The rating points that each style costs its ladder opponent; negative for a gain."""

    @classmethod
    def read(cls, path: Path) -> Self:
        """Load a calibration file."""
        return cls(**read_asset(path, FORMAT))

    def write(self, path: Path) -> None:
        """Save a calibration file."""
        text = json.dumps({"format": FORMAT, **self._asdict()}, indent=1)
        path.write_text(text + "\n", encoding="utf-8")


class Rung(NamedTuple):
    """The engine options of one opponent of the ladder."""

    rating: int
    style: str


@dataclass(frozen=True)
class Scale:
    """The strengths and styles in which the engine plays one game."""

    game: str
    skills: Sequence[Skill]
    """Weakest first. The last searches about as much as full strength."""
    noticed_moves: NoticedMoves
    traits: Mapping[str, Trait]
    """The trait of each of `STYLES`."""
    bold_styles: Collection[str]
    """The styles whose moves are too rare to show unless they are `WeakPlayer.bold`."""
    lower_levels: Sequence[int]
    lower_rungs: Sequence[int]
    """The ratings of the levels and of the rungs, without the last of each: full strength."""

    @property
    def path(self) -> Path:
        """The path of the calibration file."""
        return ASSETS / "strength" / f"{self.game}.json"

    @cached_property
    def calibration(self) -> Calibration:
        """The measured ratings of the skills and costs of the styles."""
        return Calibration.read(self.path)

    @property
    def ratings(self) -> range:
        """The range of supported ratings. The last is full strength."""
        return range(self.calibration.ratings[0], self.calibration.ratings[-1] + 1)

    @property
    def levels(self) -> tuple[int, ...]:
        """The rating of each level, from the first."""
        return *self.lower_levels, self.ratings[-1]

    @property
    def ladder(self) -> tuple[Rung, ...]:
        """The twelve rungs, from the first."""
        return *map(Rung, self.lower_rungs, STYLES), Rung(self.ratings[-1], PLAIN)

    def player(self, rating: int, style: str = PLAIN) -> WeakPlayer:
        """Return the player of a rating and a style."""
        return self.player_at(self.skill_index(rating, style), style)

    def skill_index(self, rating: int, style: str = PLAIN) -> float:
        """Return a rating's fractional index in `skills`, raised to offset the style's cost."""
        marks = self.calibration.ratings
        rating += self.calibration.costs.get(style, 0)
        rating = min(max(rating, marks[0]), marks[-1])
        below = min(bisect_right(marks, rating), len(marks) - 1) - 1
        return below + (rating - marks[below]) / (marks[below + 1] - marks[below])

    def player_at(self, index: float, style: str = PLAIN) -> WeakPlayer:
        """Return the player at a fractional index in `skills`. This needs no calibration."""
        below = min(int(index), len(self.skills) - 2)
        skill = self.skills[below].interpolate(self.skills[below + 1], index - below)
        trait = None if style == PLAIN else self.traits[style]
        bold = style in self.bold_styles
        return WeakPlayer(skill, self.skills[-1].nodes, self.noticed_moves, trait, bold)
