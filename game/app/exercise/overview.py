"""What the player can choose among a game's puzzles, and how far each kind has come."""

from datetime import date
from typing import Self

from msgspec import Struct

from game.app import routes
from game.app.exercise.puzzles import Streak
from game.career.puzzles import training
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.themes import Theme
from game.i18n import _
from game.storage.profile import Profile


class PuzzleOverview(Struct, kw_only=True):
    """The state of the puzzles' screen. It has no commands, only routes."""

    game: str
    rating: int
    next_puzzle: routes.Puzzles
    title: str
    instruction: str
    solved: training.SolvedCount
    themes: dict[Theme, training.SolvedCount]
    streak: Streak
    daily_solved: bool
    daily_note: str
    rush_note: str

    @classmethod
    def of(cls, profile: Profile, game: str) -> Self:
        """Read the player's files again, and describe a game's puzzles."""
        stats, today = profile.puzzles, date.today()
        stats.reload()
        profile.progress.reload()
        exercise = PuzzleExercise(training.next_puzzle(profile, game))
        daily_note, rush = _("The same for everyone"), stats.best_rush(game)
        if daily_solved := stats.daily_done(game, today):
            daily_note = _("Solved. Come back tomorrow")
        elif longest := stats.best_streak():
            daily_note = _("Longest streak: {count}").format(count=longest)
        return cls(
            game=game,
            rating=stats.rating(game),
            next_puzzle=routes.Puzzles(game, fen=exercise.puzzle.fen),
            title=exercise.title(),
            instruction=exercise.instruction(exercise.start),
            solved=training.solved_count(profile, game),
            themes={t: training.solved_count(profile, game, t) for t in training.themes_of(game)},
            streak=Streak.of(stats, today),
            daily_solved=daily_solved,
            daily_note=daily_note,
            rush_note=_("Best: {score}").format(score=rush) if rush else _("No score yet"),
        )
