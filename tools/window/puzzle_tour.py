"""The tour's scenes of the lessons and the puzzles."""

from collections.abc import Iterator
from datetime import date, timedelta

from game.app import routes
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.themes import wording
from game.career.puzzles.training import themes_of
from game.i18n import _
from game.rules import GAMES
from game.ui.views.exercises.base import ExerciseScreen
from game.ui.views.exercises.series import SeriesView
from tools.window.driver import Driver

_FULL_TOUR = "abalone"
"""The rush and the streak look the same in both games, so one shows them."""


def solve(driver: Driver) -> None:
    """Play right moves until the exercise on the board is solved."""
    view = driver.screen
    assert isinstance(view, ExerciseScreen)
    driver.wait_for_turn()
    for _step in range(view.state.steps):
        driver.wait_for_turn()
        driver.play(view.controller.source.exercise.solution(view.controller.node))


def miss(driver: Driver) -> None:
    """Play a wrong first move in the puzzle on the board."""
    view = driver.screen
    assert isinstance(view, ExerciseScreen)
    driver.wait_for_turn()
    exercise = view.controller.source.exercise
    assert isinstance(exercise, PuzzleExercise)
    puzzle = exercise.puzzle
    driver.play(min(set(puzzle.position.legal_moves()).difference(puzzle.solution)))
    driver.until(lambda: view.state.feedback)


def puzzle_scenes(driver: Driver, game: str) -> Iterator[str]:
    """Take a game's lessons, then try each kind of puzzle."""
    router = driver.router
    router.open(routes.Lessons(GAMES[game].start().fen()))
    driver.settle()
    while isinstance(view := driver.screen, SeriesView):
        solve(driver)
        driver.run(1)
        yield f"lesson-{game}-{view.state.panel.index + 1}"
        if not driver.controls(_("Continue")):
            router.open(routes.PuzzleOverview(game))
            driver.settle()
        else:
            driver.press(_("Continue"))
    if game == _FULL_TOUR:
        yield from _rush(driver, game)
        yield from _daily(driver, game)
    yield f"puzzles-{game}"
    driver.press(wording(themes_of(game)[3]).name)
    driver.press(_("Hint"))
    yield f"puzzle-{game}"
    miss(driver)
    driver.run(3)
    yield f"puzzle-{game}-tried"


def _rush(driver: Driver, game: str) -> Iterator[str]:
    """Run a short rush from the puzzles' screen, and come back."""
    driver.press(_("Rush"))
    yield f"rush-{game}-ready"
    for answer in (solve, miss, solve):
        answer(driver)
    driver.wait_for_turn()
    yield f"rush-{game}"
    driver.press(_("Stop"))
    driver.run(1)
    yield f"rush-{game}-over"
    driver.press(_("Back"))


def _daily(driver: Driver, game: str) -> Iterator[str]:
    """Add to a streak from the puzzles' screen, solve one more, and come back."""
    for ago in (1, 2, 4):
        driver.services.profile.puzzles.add_daily(game, date.today() - timedelta(ago))
    driver.press(_("Daily puzzle"))
    solve(driver)
    driver.run(3)
    yield f"daily-{game}"
    driver.press(_("Next puzzle"))
    solve(driver)
    driver.run(3)
    yield f"puzzle-{game}-solved"
    driver.press(_("Back"))
