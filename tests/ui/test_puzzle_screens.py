"""The lessons and the puzzles, drawn and worked by the mouse and the keyboard."""

from arcade import key

from game.app import routes
from game.career.puzzles.puzzle import Objective, puzzles_of
from game.coach import practice
from game.coach.lessons.examples import examples_of
from game.records import Record
from game.rules.cell import cells_in
from game.storage.profile import Profile
from tests.support import STARTS
from tools.window.puzzle_tour import miss, solve


def open_puzzles(ui, game):
    ui.router.open(routes.PuzzleOverview(game))
    ui.settle()


def test_a_puzzle_is_hinted_failed_solved_and_analysed(ui):
    puzzle = next(p for p in puzzles_of("abalone") if (p.objective, p.turns) == (Objective.GAIN, 2))
    ui.router.open(routes.Puzzles("abalone", fen=puzzle.fen))
    ui.settle()
    plain = ui.picture()
    ui.key(key.H)
    assert ui.picture() != plain
    miss(ui)
    ui.until(lambda: ui.screen.board.node.ply >= 2)
    assert "Not quite" in ui.text
    ui.press("Try again")
    solve(ui)
    assert "Solved" in ui.text
    ui.press("Analyse")
    assert ui.screen.board.node.position == puzzle.position


def test_the_rating_and_the_streak_are_drawn(ui):
    open_puzzles(ui, "blocus")
    ui.press("Solve")
    solve(ui)
    ui.run(2)
    rating = Profile().puzzles.rating("blocus")
    assert f"\n{rating}\n+{rating - 700}\n" in ui.text
    ui.press("Back")
    assert "\n1 of 377 solved" in ui.text
    ui.follow("Abalone", "Daily puzzle")
    assert {"Start a streak today", "Puzzle rating", "700"} <= set(ui.text.splitlines())
    solve(ui)
    rating = Profile().puzzles.rating("abalone")
    assert {str(rating), f"+{rating - 700}", "1 day in a row"} <= set(ui.text.splitlines())


def test_a_rush_runs_on_real_time_and_its_puzzles_can_be_seen_again(ui):
    open_puzzles(ui, "blocus")
    ui.press("Rush")
    view = ui.screen
    assert "Get ready" in ui.text
    assert not view.may_move
    solve(ui)
    miss(ui)
    solve(ui)
    ui.send("on_update", 183)  # One slow frame.
    ui.run(1)
    assert "A new best score" in ui.text
    ui.press("puzzle 2")
    assert ui.screen.state.fen == view.state.panel.results[1].puzzle.fen
    for label in ("Back", "Play again", "Back"):
        ui.press(label)
    assert "Best: 2" in ui.text


def play_by_keys(ui, move):
    view = ui.screen
    for cell in cells_in(move):
        for _ in range(20):
            view.compose()
            offset = ui.cell(cell) - view.focus.control_in(view.controls.all).box.centre
            if abs(offset.x) > 1:
                ui.key(key.RIGHT if offset.x > 0 else key.LEFT)
            elif abs(offset.y) > 1:
                ui.key(key.DOWN if offset.y > 0 else key.UP)
        ui.key(key.ENTER)
        ui.run(0.5)


def test_a_puzzle_by_the_keyboard_alone(ui):
    open_puzzles(ui, "blocus")
    ui.key(key.ENTER)
    ui.settle()
    view = ui.screen
    puzzle = view.controller.source.exercise.puzzle
    play_by_keys(ui, next(iter(puzzle.solution)))
    assert view.state.feedback.solved
    ui.key(key.ENTER)
    assert view.controller.source.exercise.puzzle != puzzle


def press_by_keys(ui, name):
    for _ in range(60):
        ui.screen.compose()
        if (focused := ui.screen.focus.control_in(ui.screen.controls.all)) and focused.name == name:
            break
        ui.key(key.TAB)
    ui.key(key.ENTER)
    ui.settle()


def test_practice_and_a_motifs_lesson_by_the_keyboard_alone(ui):
    example = examples_of("blocus")[0]
    practice.add_mistakes(ui.services.profile, Record(example.start()), [example.mistake()])
    press_by_keys(ui, "Practise")
    play_by_keys(ui, ui.screen.controller.source.exercise.solution(ui.screen.controller.node))
    ui.until(lambda: "Solved" in ui.text)
    press_by_keys(ui, "Finish")
    assert "More in 2 days" in ui.text
    press_by_keys(ui, "Lessons")
    press_by_keys(ui, "How to play")
    ui.key(key.ESCAPE)
    ui.settle()
    ui.key(key.RIGHT)
    ui.key(key.ENTER)
    ui.settle()
    press_by_keys(ui, f"Watch {example.played.move}")
    assert "You missed a trap" in ui.text
    press_by_keys(ui, "Find a better move")
    play_by_keys(ui, example.best.move)
    assert ui.screen.state.panel.solved == [True, False, False]


def test_a_double_click_on_continue_does_not_give_the_next_move_away(ui):
    ui.router.open(routes.Lessons(STARTS["blocus-7"].fen()))
    ui.settle()
    ui.play("c3")
    (point,) = ui.controls("Continue")
    ui.click(point, pause=False)
    ui.click(point)
    assert (ui.screen.state.panel.index, ui.screen.advice) == (1, None)
