"""Each of the coach's features, by clicks alone."""

import pytest

from game.records.commands import command
from tests.support import STARTS, levels


def idle(ui):
    ui.until(lambda: not ui.services.adviser.busy)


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
