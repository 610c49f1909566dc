"""Puzzles without a clock: one after another at the player's level, or the daily one first."""

from datetime import date, timedelta
from typing import Self

from msgspec import Struct

from game.app import routes
from game.app.exercise.source import ExerciseSource
from game.app.exercise.state import Step, Stop
from game.app.interface import Tool
from game.career.puzzles import training
from game.career.puzzles.attempt import PuzzleAttempt
from game.career.puzzles.daily import daily_puzzle
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.puzzle import Puzzle, puzzles_of
from game.career.puzzles.themes import Theme, ThemeWords, wording
from game.i18n import _, ngettext
from game.storage.profile import Profile
from game.storage.puzzles import PuzzleStats


class Streak(Struct):
    """The run of days on which a daily puzzle was solved."""

    text: str
    week: list[tuple[str, bool]]
    """The last seven days, ending today: each one's initial, and whether it counts."""

    @classmethod
    def of(cls, stats: PuzzleStats, today: date) -> Self:
        """Describe the streak as it stands on a day."""
        length, initials, solved = stats.streak(today), _("M T W T F S S").split(), stats.days()
        text = ngettext("{count} day in a row", "{count} days in a row", length)
        days = (today - timedelta(ago) for ago in range(6, -1, -1))
        week = [(initials[day.weekday()], day in solved) for day in days]
        return cls(text if length else _("Start a streak today"), week)


class PuzzlePanel(Struct, kw_only=True):
    """Which puzzles these are, and the player's puzzle rating."""

    name: str
    caption: str
    theme: Theme | None
    streak: Streak | None
    """Only for the daily puzzle."""
    rating: int
    change: int
    """What this puzzle has done to the rating."""
    note: str
    themes: dict[Theme, ThemeWords]
    """This puzzle's. Empty until it is solved, since they would give it away."""
    celebrating: bool
    """Whether the daily puzzle has just been solved, with no move shown."""


class PuzzleSource(ExerciseSource[PuzzlePanel]):
    """Chooses each next puzzle, and records the results."""

    hints_first = True

    def __init__(self, profile: Profile, route: routes.Puzzles) -> None:
        self._profile, self._game, self._theme = profile, route.game, route.theme
        if route.daily:
            self._open(daily_puzzle(route.game, today := date.today()), today)
        else:
            self._open(next((p for p in puzzles_of(route.game) if p.fen == route.fen), None))

    def count_failure(self, *, revealed: bool = False) -> None:
        self.attempt.fail(revealed=revealed)

    def count_success(self) -> None:
        self.attempt.finish()
        self._solved = True
        self._recount()

    def do(self, command: Step | Stop) -> None:
        self.attempt.skip()
        self._open()

    def tools(self, *, solved: bool) -> list[Tool]:
        return [
            *([Tool("continue", _("Next puzzle"), Step(), "main")] if solved else []),
            Tool("skip", _("Skip"), None if solved else Step()),
            self.analysis_tool(enabled=self.attempt.change is not None),
        ]

    def panel(self) -> PuzzlePanel:
        attempt, theme, streak = self.attempt, self._theme, self._streak
        name = wording(theme).name if theme else _("At your level")
        note = _("Difficulty {rating}").format(rating=attempt.puzzle.rating)
        return PuzzlePanel(
            name=_("Daily puzzle") if streak else name,
            caption=streak.text if streak else self._count.text(),
            theme=theme,
            streak=streak,
            rating=self._profile.puzzles.rating(self._game),
            change=attempt.change or 0,
            note=_("You were shown a move: it will come back") if attempt.revealed else note,
            themes={each: wording(each) for each in attempt.puzzle.themes if self._solved},
            celebrating=bool(streak) and self._solved and not attempt.revealed,
        )

    def _open(self, puzzle: Puzzle | None = None, day: date | None = None) -> None:
        """Start on a puzzle, by default the next at the player's level."""
        puzzle = puzzle or training.next_puzzle(self._profile, self._game, self._theme)
        self.attempt = PuzzleAttempt(self._profile, puzzle, day)
        self.exercise, self._solved = PuzzleExercise(puzzle), False
        self._recount()

    def _recount(self) -> None:
        """Count the solved puzzles and the streak, which is too slow to do for every frame."""
        self._count = training.solved_count(self._profile, self._game, self._theme)
        day = self.attempt.day
        self._streak = Streak.of(self._profile.puzzles, day) if day else None
