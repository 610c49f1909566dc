"""The flow of lessons, mistakes, puzzles and the rush, through their controller."""

import random
from datetime import date

import pytest

from game.app import routes
from game.app.exercise.overview import PuzzleOverview
from game.app.exercise.puzzles import PuzzleSource
from game.app.exercise.rush import RushSource
from game.app.exercise.series import SeriesSource
from game.app.exercise.state import Judged, Reveal, Step
from game.app.game.commands import Hint, Shown
from game.app.game.state import Advance, Jump
from game.career.curriculum import lessons_of
from game.career.puzzles.daily import daily_puzzle
from game.career.puzzles.puzzle import Objective, puzzles_of
from game.career.puzzles.themes import Theme
from game.rules.cell import cells_in
from game.storage.profile import Profile
from tests.app.support import Solver

pytestmark = pytest.mark.usefixtures("alone")


def two_turn_puzzle(game="blocus", objective=Objective.GAME, pause=None):
    puzzle = next(p for p in puzzles_of(game) if (p.objective, p.turns) == (objective, 2))
    return Solver(PuzzleSource(Profile(), routes.Puzzles(game, fen=puzzle.fen)), pause)


def rush(game="blocus"):
    """Return a rush whose countdown has just ended."""
    solver = Solver(RushSource(Profile(), game, random.Random(1)))
    solver.wait(3)
    return solver


@pytest.mark.parametrize(
    ("game", "objective", "backend_name"),
    [("blocus", Objective.GAME, "python"), ("abalone", Objective.GAIN, "")],
)
def test_a_puzzle_is_failed_refuted_and_solved(monkeypatch, game, objective, backend_name):
    monkeypatch.setenv("BLOCUS_BACKEND", backend_name)
    solver = two_turn_puzzle(game, objective)
    assert not solver.command("Analyse")
    solver.miss()
    assert (solver.state.judging, Profile().puzzles.rating(game) < 700) == (True, True)
    solver.wait(0)
    assert (solver.state.feedback.correct, solver.controller.node.ply >= 2) == (False, True)
    solver.press("Try again")
    solver.solve()
    assert solver.state.feedback.solved
    assert Profile().progress.value.solved == {solver.puzzle.fen}
    assert solver.command("Analyse") == routes.Analysis(solver.puzzle.fen)


def test_the_reply_waits_for_the_animation_and_a_pause():
    solver = two_turn_puzzle(pause=0.5)
    controller = solver.controller
    solver.play(next(iter(solver.puzzle.solution)))
    solver.wait(9)
    assert controller.take_events() == [Advance(1), Judged()]
    controller.handle(Shown())
    solver.wait(0.25)
    assert controller.take_events() == []
    solver.wait(0.25)
    assert (controller.take_events(), solver.state.may_move) == ([Advance(2)], False)
    controller.handle(Shown())
    assert (solver.state.may_move, solver.state.steps_done) == (True, 1)


def test_trying_again_drops_a_try_that_is_being_judged():
    solver = two_turn_puzzle()
    solver.miss()
    solver.press("Try again")
    solver.wait(1)
    assert solver.controller.take_events() == [Advance(1), Jump(0)]
    assert (solver.state.feedback, solver.state.fen) == (None, solver.puzzle.fen)


def test_an_illegal_move_and_a_command_that_is_not_offered_cost_nothing():
    solver = two_turn_puzzle()
    before = solver.state
    solver.play("z9/z9")
    for command in (Reveal(), Step(-1)):
        solver.controller.handle(command)
    assert (solver.state, len(solver.controller.take_events())) == (before, 1)


def test_a_hint_rings_a_cell_and_a_shown_move_does_not_count():
    solver = Solver(PuzzleSource(Profile(), routes.Puzzles("abalone", Theme.SAVE)))
    solver.press("Skip", "Hint")
    cell = solver.state.hint_cell
    assert (Theme.SAVE in solver.puzzle.themes, solver.state.hint_move) == (True, None)
    solver.press("Show me")
    assert cells_in(solver.state.hint_move)[0] == cell
    solver.play(solver.state.hint_move)
    assert solver.state.feedback.solved
    assert solver.state.panel.note == "You were shown a move: it will come back"
    assert not Profile().progress.value.solved


def test_the_daily_puzzle_starts_a_streak():
    solver = Solver(PuzzleSource(Profile(), routes.Puzzles("abalone", daily=True)))
    assert solver.puzzle == daily_puzzle("abalone", date.today())
    assert (solver.state.panel.caption, solver.state.panel.rating) == ("Start a streak today", 700)
    solver.solve()
    panel = solver.state.panel
    assert (panel.caption, panel.rating > 700) == ("1 day in a row", True)
    assert [solved for _initial, solved in panel.streak.week] == [False] * 6 + [True]
    assert Profile().puzzles.days() == {date.today()}
    assert PuzzleOverview.of(Profile(), "abalone").daily_note == "Solved. Come back tomorrow"
    assert PuzzleOverview.of(Profile(), "blocus").daily_note == "Longest streak: 1"


@pytest.mark.parametrize(
    ("daily", "presses", "celebrated"),
    [(True, (), True), (True, ("Hint", "Show me"), False), (False, (), False)],
)
def test_only_a_daily_puzzle_solved_with_no_move_shown_is_celebrated(daily, presses, celebrated):
    solver = Solver(PuzzleSource(Profile(), routes.Puzzles("blocus", daily=daily)))
    solver.press(*presses)
    assert not solver.state.panel.celebrating
    solver.solve()
    assert solver.state.panel.celebrating == celebrated


@pytest.mark.parametrize(("score", "celebrated"), [(1, False), (4, False), (5, True)])
def test_a_best_rush_is_celebrated_from_a_score_of_five(score, celebrated):
    solver = rush()
    for _ in range(score):
        solver.solve()
        solver.wait(1)
    solver.press("Stop")
    solver.wait(1)
    assert (solver.state.panel.score, solver.state.panel.celebrating) == (score, celebrated)


def test_a_series_can_be_skipped_through_and_leads_back():
    solver = Solver(SeriesSource.mistakes(lessons_of("blocus")[:2]))
    assert not solver.command("Previous")
    solver.press("Next")
    solver.solve()
    assert solver.command("Finish") == solver.command("Next") == routes.GoBack()
    solver.press("Previous")
    assert (solver.state.panel.index, solver.state.panel.solved) == (0, [False, True])


def test_a_rush_counts_down_and_gives_no_hints():
    solver = Solver(RushSource(Profile(), "blocus"))
    panel = solver.state.panel
    assert (panel.countdown, panel.seconds, solver.state.may_move) == (3, 180, False)
    solver.wait(3)
    solver.controller.handle(Hint())
    assert (solver.state.may_move, solver.state.hint_cell) == (True, None)


def test_a_rush_climbs_and_lasts_three_minutes():
    solver, puzzles = rush("abalone"), []
    for seconds in [0.5] * 19 + [170.4, 0.1]:
        puzzles.append(solver.puzzle)
        solver.solve()
        solver.wait(seconds)
    solver.wait(1)
    panel, ratings = solver.state.panel, [puzzle.rating for puzzle in puzzles]
    assert (panel.ending, panel.seconds, solver.state.may_move) == ("A new best score", 0, False)
    assert (panel.score, Profile().puzzles.best_rush("abalone")) == (21, 21)
    assert max(ratings[:3]) + 300 < min(ratings[-3:])
    assert len({puzzle.fen for puzzle in puzzles}) == 21


def test_a_move_after_the_time_is_up_counts_for_nothing():
    solver = rush()
    solver.wait(180)
    solver.play(next(iter(solver.puzzle.solution)))
    assert (solver.state.panel.results, solver.state.panel.ending) == ([], "Time is up")


def test_three_misses_end_a_rush_and_a_lower_score_leaves_the_best():
    Profile().puzzles.add_rush("blocus", 2)
    solver = rush()
    for answer in (solver.miss, solver.solve, solver.miss, solver.miss):
        assert not solver.state.panel.ending
        answer()
        solver.wait(0.5)
    panel = solver.state.panel
    assert (panel.ending, panel.score, panel.best) == ("The run is over", 1, 2)
    assert (solver.command("Play again"), Profile().puzzles.best_rush("blocus")) == (None, 2)
    solver.wait(1)
    assert solver.command("Play again") == routes.Rush("blocus")


def test_a_puzzle_missed_in_a_rush_can_be_opened_again_but_is_no_longer_new():
    solver = rush()
    solver.miss()
    again = Solver(PuzzleSource(Profile(), solver.state.panel.results[0].puzzle))
    assert again.puzzle == solver.puzzle
    again.solve()
    assert Profile().puzzles.rating("blocus") == 700
