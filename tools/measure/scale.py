"""Calibrates a game's scale of ratings, and checks it on other games.

skills  plays each skill against the one below, and writes their ratings.
anchor  plays each skill against --release at the same rating, and corrects the ratings.
styles  plays each rung with its style against without, and writes what the style costs.
steps   plays ratings 200 apart.
ladder  plays each rung against the one below.

`styles` and `ladder` play from the start itself, as the ladder's opponents do.
"""

import argparse
import math
import shelve
import sys
from collections.abc import Callable, Collection, MutableMapping
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from game.engine.game_specs import ENGINE_GAMES
from game.engine.levels import SECONDS_PER_MOVE
from game.engine.strength import PLAIN, STYLES
from game.engine.strength.scale import Calibration, Scale
from game.engine.ugi.errors import EngineError
from game.rules import GAMES, Position
from tools.measure.strength_match import Contender, MatchResult, Release, StrengthMatch

WEAKEST = 100
"""The rating of the weakest skill, which anchors the scale."""
STEP = 200
LEAST_GAIN = 10
FIRST_SHARE = 0.2
"""The share of the games that gives the first estimate of a style's cost."""
CHEAP_SECONDS = 0.003
"""A match with longer searches than this gets fewer games."""
DIMINISHING = 0.88
"""Among skills too slow to play, a doubling of the nodes gains this share of the one before."""


@dataclass
class Calibrator:
    """The measurements of one run."""

    scale: Scale
    start: Position
    games: int
    slowest: float
    pool: Executor
    journal: MutableMapping[str, MatchResult]
    chosen: Collection[str] = STYLES
    """The styles that the stages `styles` and `ladder` measure."""
    release: str | None = None
    """The command of the engine whose ratings must keep their meaning."""

    def skills(self) -> None:
        """Rate the skills."""
        ratings, gain, span = [WEAKEST], 0.0, 1.0
        for index, (below, skill) in enumerate(pairwise(self.scale.skills), start=1):
            doublings = math.log2(skill.nodes / below.nodes)
            if result := self._play(f"skill {index}", Contender(index), Contender(index - 1)):
                gain = result.gain
            else:
                gain *= doublings / span * DIMINISHING ** ((span + doublings) / 2)
            span = doublings or 1
            ratings.append(ratings[-1] + max(LEAST_GAIN, int(round(gain, -1))))
        print("ratings:", *ratings)
        self._save(self.scale.calibration._replace(ratings=ratings))

    def anchor(self) -> None:
        """Rate the skills on the release's scale. Those too slow to play move with the last."""
        assert self.release
        ratings, gain = [WEAKEST], 0.0
        for index, rating in enumerate(self.scale.calibration.ratings[1:], start=1):
            skill, release = Contender(index), Release(self.release, rating)
            if result := self._play(f"skill {index} at {rating}", skill, skill, release=release):
                gain = result.gain
            ratings.append(max(ratings[-1] + LEAST_GAIN, int(round(rating + gain, -1))))
        print("ratings:", *ratings)
        self._save(self.scale.calibration._replace(ratings=ratings))

    def styles(self) -> None:
        """Measure how much each style shows in play, and what it costs in rating."""
        costs = dict(self.scale.calibration.costs)
        for rating, style in self.scale.ladder[:-1]:
            if style in self.chosen and (cost := self._cost(rating, style)) is not None:
                costs[style] = cost
        print("costs:", *costs.values())
        self._save(self.scale.calibration._replace(costs=costs))

    def steps(self) -> None:
        """Check the scale, by steps that do not overlap."""
        for rating in self.scale.ratings[: -STEP : 2 * STEP]:
            stronger, weaker = self._rated(rating + STEP), self._rated(rating)
            self._play(f"{rating + STEP} against {rating}", stronger, weaker)

    def ladder(self) -> None:
        """Check the ladder, but for its last step."""
        for number, (below, rung) in enumerate(pairwise(self.scale.ladder[:-1]), start=2):
            if rung.style in self.chosen or below.style in self.chosen:
                self._play(f"rung {number}", self._rated(*rung), self._rated(*below), opened=False)

    def _cost(self, rating: int, style: str) -> int | None:
        """Estimate a style's cost in a short match, then correct it with the skill so raised."""

        def play(cost: int, share: float) -> MatchResult | None:
            styled = self._rated(rating + cost)._replace(style=style)
            name = f"{style} {cost:+}"
            return self._play(name, styled, self._rated(rating), opened=False, share=share)

        if not (first := play(0, FIRST_SHARE)):
            return None
        cost = -round(first.gain)
        if not (second := play(cost, 1)):
            return cost
        print("  trait {:.2f}, against {:.2f} without the style".format(*second.traits))
        if first.gain * second.gain < 0:  # The estimate overshot, so interpolate.
            return round(cost * first.gain / (first.gain - second.gain))
        return cost - round(second.gain)

    def _rated(self, rating: int, style: str = PLAIN) -> Contender:
        """Return the contender that plays as the engine does with these options."""
        return Contender(self.scale.skill_index(rating, style), style)

    def _play(
        self,
        name: str,
        *contenders: Contender,
        opened: bool = True,
        share: float = 1,
        release: Release | None = None,
    ) -> MatchResult | None:
        """Play a match and print its result, unless it is too slow to play."""
        one, other = contenders
        skills = [self.scale.player_at(*contender).skill for contender in contenders]
        seconds = SECONDS_PER_MOVE * skills[0].nodes / self.scale.skills[-1].nodes
        if seconds > self.slowest:
            print(f"{name}: not played, at about {1000 * seconds:.0f} ms a move")
            return None
        pairs = math.ceil(share * self.games / 2 * min(1, math.sqrt(CHEAP_SECONDS / seconds)))
        match = StrengthMatch(self.start, (one, other), opened, name, release)
        key = repr((self.start.fen(), opened, skills, one.style, other.style, release))
        if key not in self.journal or self.journal[key].games < 2 * pairs:
            played = self.pool.map(match.pair, range(pairs), match.openings(pairs), chunksize=4)
            self.journal[key] = MatchResult.of(list(played))
        print(f"{name}: {self.journal[key]}", flush=True)
        return self.journal[key]

    def _save(self, calibration: Calibration) -> None:
        """Write a calibration, and use it for the next stages."""
        calibration.write(self.scale.path)
        self.scale = replace(self.scale)  # A copy reads the file afresh.


STAGES: dict[str, Callable[[Calibrator], None]] = {
    stage.__name__: stage
    for stage in (
        Calibrator.skills,
        Calibrator.anchor,
        Calibrator.styles,
        Calibrator.steps,
        Calibrator.ladder,
    )
}


def main() -> None:
    """Run the stages that are asked for."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--stages", nargs="+", choices=STAGES, required=True)
    parser.add_argument("--styles", nargs="+", choices=STYLES, default=STYLES, help="only these")
    parser.add_argument("--games", type=int, default=200, help="for each figure")
    parser.add_argument("--slowest", type=float, default=0.06, help="the most seconds a move")
    parser.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="such as goal=3"
    )
    parser.add_argument("--release", metavar="COMMAND", help="an earlier release's engine")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--resume", action="store_true", help="keep the last run's matches")
    parser.add_argument("--journal", type=Path, default=Path("build/scale"), help="a folder")
    arguments = parser.parse_args()
    game = GAMES[arguments.game]
    options = dict(option.partition("=")[::2] for option in arguments.option)
    if options and not set(arguments.stages) <= {"styles", "ladder"}:
        parser.error("--option goes with --stages styles or ladder")
    if "anchor" in arguments.stages and not arguments.release:
        parser.error("the stage anchor needs --release")
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    try:
        start = game.start(**{game.option: game.tournament_variant, **options})
    except ValueError as error:
        parser.error(str(error))
    arguments.journal.mkdir(parents=True, exist_ok=True)
    with (
        ProcessPoolExecutor(arguments.jobs) as pool,
        shelve.open(str(arguments.journal / game.name), "c" if arguments.resume else "n") as kept,
    ):
        scale = ENGINE_GAMES[game.name].scale
        calibrator = Calibrator(
            scale,
            start,
            arguments.games,
            arguments.slowest,
            pool,
            kept,
            arguments.styles,
            arguments.release,
        )
        for stage in arguments.stages:
            STAGES[stage](calibrator)


if __name__ == "__main__":
    try:
        main()
    except EngineError as error:
        sys.exit(str(error))
