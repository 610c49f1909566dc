"""The lessons and the puzzles, as a hand and a keyboard meet them."""

from datetime import date

import pytest
from arcade import key

from game.career.puzzles.daily import daily_puzzle
from game.career.puzzles.puzzle import Objective, puzzles_of
from game.career.puzzles.rush import COUNTDOWN, SECONDS
from game.career.puzzles.themes import Theme
from game.rules import GAMES
from game.rules.cell import cells_in
from game.storage.profile import Profile
from game.storage.puzzles import FIRST_RATING
from tools.window.puzzle_tour import miss, solve


def open_puzzles(ui, game):
    ui.router.open_puzzles(game)
    ui.settle()


@pytest.mark.parametrize(
    ("game", "objective", "backend_name"),
    [("blocus", Objective.GAME, "python"), ("abalone", Objective.GAIN, "native")],
)
def test_a_puzzle_is_failed_solved_and_analysed(ui, monkeypatch, game, objective, backend_name):
    monkeypatch.setenv("BLOCUS_BACKEND", backend_name)
    puzzle = next(p for p in puzzles_of(game) if (p.objective, p.turns) == (objective, 2))
    ui.router.open_puzzle(puzzle, ui.router.open_home)
    ui.settle()
    view = ui.screen
    assert not ui.controls("Analyse")
    miss(ui)
    assert Profile().puzzles.rating(game) < FIRST_RATING
    ui.until(lambda: view.board.node.ply >= 2)
    assert "Not quite" in ui.text
    ui.press("Try again")
    solve(ui)
    assert "Solved" in ui.text
    assert Profile().progress.value.solved == {puzzle.fen}
    ui.press("Analyse")
    assert ui.screen.board.node.position == puzzle.position


def test_one_click_starts_and_a_clean_solution_raises_the_rating(ui):
    open_puzzles(ui, "blocus")
    ui.press("Solve")
    puzzle = ui.screen.solving.puzzle
    solve(ui)
    ui.run(2)
    rating = Profile().puzzles.rating("blocus")
    assert f"\n{rating}\n+{rating - FIRST_RATING}\n" in ui.text
    ui.press("Next puzzle")
    assert ui.screen.solving.puzzle.rating > puzzle.rating
    ui.press("Back")
    assert f"\n1 of {len(puzzles_of('blocus'))} solved" in ui.text


def test_a_hint_rings_a_cell_and_a_shown_move_does_not_count(ui):
    open_puzzles(ui, "blocus")
    for label in ("Abalone", "Save a marble", "Skip", "Hint"):
        ui.press(label)
    view = ui.screen
    assert Theme.SAVE in view.solving.puzzle.themes
    assert (bool(view.ringed), view.advice) == (True, None)
    ui.run(0.4)
    ui.press("Show me")
    assert cells_in(view.advice)[0] == view.ringed
    ui.play(view.advice)
    assert view.solved
    assert not Profile().progress.value.solved


def test_the_daily_puzzle_starts_a_streak(ui):
    open_puzzles(ui, "abalone")
    ui.press("Daily puzzle")
    day = ui.screen.solving.day
    assert day == date.today()
    assert ui.screen.solving.puzzle == daily_puzzle("abalone", day)
    assert {"Start a streak today", "Puzzle rating", "700"} <= set(ui.text.splitlines())
    solve(ui)
    rating = Profile().puzzles.rating("abalone")
    assert {str(rating), f"+{rating - 700}"} <= set(ui.text.splitlines())
    assert "1 day in a row" in ui.text
    assert Profile().puzzles.days() == {day}


def test_a_rush_runs_on_real_time_and_its_puzzles_can_be_seen_again(ui):
    open_puzzles(ui, "blocus")
    ui.press("Rush")
    view = ui.screen
    assert "Get ready" in ui.text
    assert not view.may_move
    solve(ui)
    miss(ui)
    solve(ui)
    ui.send("on_update", COUNTDOWN + SECONDS)  # One slow frame.
    ui.run(1)
    assert "A new best score" in ui.text
    assert (view.rush.misses, Profile().puzzles.best_rush("blocus")) == (1, 2)
    ui.press("puzzle 2")
    assert ui.screen.solving.puzzle == view.rush.results[1][0]
    for label in ("Back", "Play again", "Back"):
        ui.press(label)
    assert "Best: 2" in ui.text


def test_a_puzzle_by_the_keyboard_alone(ui):
    open_puzzles(ui, "blocus")
    ui.key(key.ENTER)
    ui.settle()
    view = ui.screen
    puzzle = view.solving.puzzle
    for cell in cells_in(next(iter(puzzle.solution))):
        for _ in range(20):
            view.compose()
            offset = ui.cell(cell) - view.focus.control_in(view.controls.all).box.centre
            if abs(offset.x) > 1:
                ui.key(key.RIGHT if offset.x > 0 else key.LEFT)
            elif abs(offset.y) > 1:
                ui.key(key.DOWN if offset.y > 0 else key.UP)
        ui.key(key.ENTER)
        ui.run(0.5)
    assert view.solved
    ui.key(key.ENTER)
    assert view.solving.puzzle != puzzle


@pytest.mark.parametrize("game", GAMES)
def test_the_lessons_lead_to_the_first_opponent(ui, game):
    called = []
    ui.router.open_lessons(game, lambda: called.append(game))
    ui.settle()
    for label in ["Continue"] * 5 + ["Play your first opponent"]:
        ui.run(0.4)
        ui.press("Show me")
        ui.play(ui.screen.advice)
        assert not called
        ui.press(label)
    assert called == [game]


def test_a_double_click_on_continue_does_not_give_the_next_move_away(ui):
    ui.router.open_lessons("blocus", ui.router.open_home)
    ui.settle()
    ui.play("c3")
    (point,) = ui.controls("Continue")
    ui.click(point, pause=False)
    ui.click(point)
    assert (ui.screen.index, ui.screen.advice) == (1, None)
