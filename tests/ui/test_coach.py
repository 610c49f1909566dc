"""Each of the coach's features, by clicks alone."""

import pytest

from game.records.commands import command
from tests.support import STARTS, levels, main_moves

BACKENDS = pytest.mark.parametrize("name", ["native", "python"])


def idle(ui):
    ui.until(lambda: not ui.services.adviser.busy)


@pytest.fixture
def review(ui, begin):
    """A game that Amber could have won at once, and lost."""

    def open_review():
        begin("1xo*/1*1*/2*1/4 x")
        ui.play("a4/a1")
        ui.play("b4/a3")
        ui.wait_for_turn()
        ui.settle()
        ui.press("Review")
        ui.until(lambda: ui.screen.review.done)
        return ui.screen

    return open_review


def test_a_hint_is_full_strength_leaves_the_opponent_alone_and_is_recorded(ui, begin, store):
    referee = begin("o*2/1*2/x3/4 x", levels=(None, 1))
    ui.press("Hint")
    idle(ui)
    hint = ui.screen.advice
    assert f"Hint: {hint}. It leaves your opponent nowhere to step" in ui.text
    assert not ui.screen.sitting.engines[1].answers
    ui.play(hint)
    assert referee.outcome
    assert command(store.load(store.sequence).end, "hint") == ""


def test_a_hint_that_comes_after_a_move_is_dropped(ui, begin):
    referee = begin(STARTS["blocus-9"], "e5 e6")
    ui.press("Hint")
    ui.play("d4/a1")
    idle(ui)
    assert (ui.screen.advice, referee.node.comments) == (None, ())


@pytest.mark.parametrize(
    ("start", "switch", "cell"),
    [("x3/4/4/3o x", "Territory", "a3"), ("5/6/7/8/Sss6/8/2SSS2/6/5 0 0 b", "Threats", "e1")],
)
def test_overlays_and_the_rules_during_a_game(ui, begin, start, switch, cell):
    begin(start)
    assert not ui.screen.board.marks
    ui.press(switch)
    ui.screen.compose()
    assert cell in map(str, ui.screen.board.marks)
    ui.press("Rules")
    assert "The rules of" in ui.text
    ui.press("Close")
    assert ui.screen.may_move


def test_the_result_gives_the_record_and_suggests_the_next_level(ui, begin):
    for result in "WLW":
        ui.services.profile.progress.add_result("blocus", 2, result)
    begin(
        STARTS["blocus-3"],
        " ".join(("b2", "a1", "a2/b1", "b2/c3", "a3/c2", "a1/c1")),
        levels=(None, 2),
    )
    ui.settle()
    ui.play("a2/b2")
    ui.wait_for_turn()
    ui.settle()
    assert "3 wins · 1 loss" in ui.text
    ui.press("Try level 3")
    assert levels(ui) == (3, None)


@BACKENDS
def test_review_marks_explains_and_retries(ui, review, monkeypatch, native, name):
    monkeypatch.setenv("BLOCUS_BACKEND", name)
    view = review()
    assert "accuracy" in ui.text
    ui.press("The game was lost at turn 1 →")
    assert "Blunder" in ui.text
    assert "This turn lost the game." in ui.text
    ui.press("Retry my mistakes")
    ui.play("a4/a1")
    ui.until(lambda: ui.screen.ruling)
    assert "Not quite" in ui.text
    ui.press("Try again")
    ui.play("c3/b4")
    ui.until(lambda: ui.screen.solved)
    ui.press("Back")
    assert ui.screen is view


def test_the_graph_and_side_lines(ui, review):
    view = review()
    (graph,) = (control.box for control in view.controls.all if control.name == "graph")
    ui.click(graph.centre)
    assert view.node.ply == 1
    ui.press("Start")
    ui.play("a3/d1")
    assert "Side line" in ui.text
    ui.until(lambda: view.analysis.lines)
    ui.press("line 1")
    assert view.node.ply == 2
    ui.press("Previous")
    ui.press("Next")
    assert view.node.ply == 2
    ui.press("Back to the game")
    assert view.node is view.record.root
    assert (main_moves(view.record), len(view.node.children)) == (["a4/a1", "b4/a3"], 1)
    ui.press("More")
    ui.press("Copy game")
    assert "a4/a1??" in ui.window.get_clipboard_text()


def test_the_editor_sets_up_a_position_to_analyse_or_play(ui):
    for name in ("Position editor", "4", "Blue"):
        ui.press(name)
    ui.click(ui.cell("a4"))
    assert "Not playable yet" in ui.text
    assert not ui.controls("Analyse")
    ui.press("Amber")
    ui.click(ui.cell("a2"))
    ui.press("Hole")
    ui.drag(ui.cell("b4"), ui.cell("b3"))
    ui.press("Analyse")
    ui.until(lambda: "wins in 1" in ui.text)
    for name in ("Back", "Play from here", "Two players"):
        ui.press(name)
    assert ui.screen.referee.node.position.fen() == "o*2/1*2/x3/4 x"


def test_the_abalone_editor(ui):
    for name in ("Abalone", "Position editor", "Clear", "5"):
        ui.press(name)
    ui.drag(ui.cell("e2"), ui.cell("e3"))
    ui.press("White")
    for cell in ("e1", "a1", "a2", "a2"):
        ui.click(ui.cell(cell))
    assert ui.screen.draft.position.fen() == "5/6/7/8/sSS6/8/7/6/s4 5 0 b 0 1"
