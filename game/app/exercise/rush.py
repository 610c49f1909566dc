"""As many puzzles as three minutes allow, each a little harder than the last."""

import math
import random
from typing import NamedTuple

from msgspec import Struct

from game.app import routes
from game.app.exercise.source import ExerciseSource
from game.app.exercise.state import Step, Stop
from game.app.interface import Tool
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.puzzle import puzzles_of
from game.i18n import _
from game.storage.profile import Profile

SECONDS = 180
MAX_MISSES = 3
_COUNTDOWN = 3
_LEAST_CELEBRATED = 5
_RATING_STEP = 30
"""How much harder the next puzzle is after each one solved."""
_CANDIDATES = 12
"""The next puzzle is drawn from this many that are nearest its rating, so that runs differ."""
_PAUSE = 0.35
"""The seconds between a puzzle's last move and the next puzzle."""
_REPLAY_DELAY = 0.75
"""**Play again** waits this long, so that a click meant for a puzzle cannot hide the score."""


class RushResult(NamedTuple):
    """A puzzle of a run, as the route that opens it again."""

    puzzle: routes.Puzzles
    solved: bool


class RushPanel(Struct, kw_only=True):
    """A run's clock and score. Times are whole seconds."""

    countdown: int
    seconds: int
    score: int
    best: int
    celebrating: bool
    """Whether the score is a new best, and high enough to celebrate."""
    results: list[RushResult]
    ending: str
    """The heading over the final score. Empty until the run has ended."""


class RushSource(ExerciseSource[RushPanel]):
    """One run, timed from its first tick. A best score is saved as soon as it is reached."""

    exercise: PuzzleExercise

    def __init__(self, profile: Profile, game: str, chance: random.Random | None = None) -> None:
        self._profile, self._game, self._chance = profile, game, chance or random.Random()
        self._best_before = profile.puzzles.best_rush(game)
        self._results: list[RushResult] = []
        self._unused = list(puzzles_of(game))
        self._easiest = min(puzzle.rating for puzzle in self._unused)
        self._now, self._started_at, self._ended_at = 0.0, math.inf, math.inf
        self._left: float = _COUNTDOWN + SECONDS
        self._stopped = False
        self._next_puzzle()

    @property
    def running(self) -> bool:
        return self._left <= SECONDS and not self._stopped

    def tick(self, now: float, still_for: float) -> None:
        self._now, self._started_at = now, min(self._started_at, now)
        if not self._stopped:
            self._left = max(0, self._started_at + _COUNTDOWN + SECONDS - now)
            self._stopped = not self._left
        if self._answered and still_for < _PAUSE:
            return
        if self._stopped:
            self._ended_at = min(self._ended_at, now)
        elif self._answered:
            self._next_puzzle()

    def count_failure(self, *, revealed: bool = False) -> None:
        # It can be opened again after the run, and must not move the rating then.
        self._profile.puzzles.add_met(self._game, self.exercise.puzzle.fen)
        self._count(solved=False)

    def count_success(self) -> None:
        self._profile.progress.add_solved(self.exercise.puzzle.position)
        self._count(solved=True)

    def do(self, command: Step | Stop) -> None:
        self._stopped = True

    def tools(self, *, solved: bool) -> list[Tool]:
        if self._ended_at > self._now:
            return [Tool("stop", _("Stop"), Stop(), "main")]
        ready = self._now - self._ended_at > _REPLAY_DELAY
        return [Tool("again", _("Play again"), routes.Rush(self._game) if ready else None, "main")]

    def panel(self) -> RushPanel:
        score, left = self._score, math.ceil(self._left)
        new_best = score > self._best_before
        ending = _("The run is over") if left else _("Time is up")
        ending = _("A new best score") if new_best else ending
        return RushPanel(
            countdown=0 if self._stopped else max(0, left - SECONDS),
            seconds=min(left, SECONDS),
            score=score,
            best=max(score, self._best_before),
            celebrating=new_best and score >= _LEAST_CELEBRATED,
            results=[*self._results],
            ending=ending if self._ended_at <= self._now else "",
        )

    @property
    def _score(self) -> int:
        return sum(result.solved for result in self._results)

    def _count(self, *, solved: bool) -> None:
        """Add the puzzle on the board to the results."""
        route = routes.Puzzles(self._game, fen=self.exercise.puzzle.fen)
        self._results.append(RushResult(route, solved))
        if self._score > self._profile.puzzles.best_rush(self._game):
            self._profile.puzzles.add_rush(self._game, self._score)
        self._answered = True
        self._stopped = len(self._results) - self._score == MAX_MISSES or not self._unused

    def _next_puzzle(self) -> None:
        """Draw a puzzle that suits the score. A miss in it is not explained."""
        target = self._easiest + _RATING_STEP * self._score
        self._unused.sort(key=lambda puzzle: abs(puzzle.rating - target))
        puzzle = self._unused.pop(self._chance.randrange(min(_CANDIDATES, len(self._unused))))
        self.exercise, self._answered = PuzzleExercise(puzzle, refuting=False), False
