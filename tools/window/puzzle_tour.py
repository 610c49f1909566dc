"""The tour's scenes of the lessons, practice and the puzzles."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from game import words
from game.app import routes
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.themes import wording
from game.career.puzzles.training import themes_of
from game.coach import practice
from game.coach.lessons import motif_lessons
from game.coach.lessons.examples import examples_of
from game.i18n import _
from game.records import Record
from game.rules import GAMES
from game.ui.views.exercises.base import ExerciseScreen
from game.ui.views.exercises.series import SeriesView
from tools.window.driver import Driver

_FULL_TOUR = "abalone"
"""The rush, the streak and a repertoire look the same in both games, so one shows them."""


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
    """Take a game's lessons, try each kind of puzzle, then practise."""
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
    yield from _practice(driver, game)
    if game == _FULL_TOUR:
        yield from _repertoire(driver, game)


def _practice(driver: Driver, game: str) -> Iterator[str]:
    """Take a motif's lesson from the list, then practise a mistake from the home screen."""
    profile, example = driver.services.profile, examples_of(game)[-1]
    practice.add_mistakes(profile, Record(example.start()), [example.mistake()])
    driver.services.setup = replace(driver.services.setup, game=game)
    driver.router.open_home()
    driver.settle()
    yield f"home-{game}-due"
    driver.press(_("Lessons"))
    yield f"lessons-{game}"
    first = next(iter(motif_lessons(game).values()))
    driver.press(first.title)
    yield f"motif-{game}"
    driver.press(_("Watch {move}").format(move=first.exercises[0].demonstration))
    driver.run(2)
    yield f"motif-{game}-shown"
    driver.follow(_("Back"), _("Practise"))
    yield f"practice-{game}"
    solve(driver)
    driver.until(lambda: _("Solved") in driver.text)
    driver.run(1)
    yield f"practice-{game}-solved"


def _repertoire(driver: Driver, game: str) -> Iterator[str]:
    """Mark a study as a repertoire, and miss its move in practice."""
    example = examples_of(game)[1]
    answered = example.start().add(example.best.move)
    driver.router.new_study(Record(answered.path()[0]), driver.router.open_home)
    driver.settle()
    driver.follow(_("More"), _("Repertoire"))
    yield "repertoire"
    side = words.side_name(game, answered.position.side.other)
    driver.press(_("Practise as {side}").format(side=side))
    driver.router.open(routes.Practice(game))
    driver.settle()
    driver.play(min(driver.board_screen.board.node.position.legal_moves()))
    driver.run(1)
    yield "practice-repertoire"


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
