"""A review and a study run through their controllers, with no window, thread or child process."""

import subprocess
import sys

import msgspec
import pytest

from game.app.review.state import ReviewState
from game.app.study.commands import Command, Comment, GoTo, Play, ShowReview, ToggleAnalysis
from game.app.study.state import StudyState
from game.records import write_record
from game.study.judgement import Grade
from tests.app.studying import LOST, Player
from tests.support import ROOT, one_record


def test_a_review_without_a_study(alone, home):
    record = one_record(LOST)
    player = Player(record, study=False)
    player.do("Review the game")
    player.controller.handle(player.tools["Stop"])
    assert not player.engine.busy
    player.do("Review the game")
    player.wait_for_engine()
    player.do("Lost at turn 1 →")
    state = player.review
    assert (state.verdict.title, state.verdict.better) == ("Blunder: c3/b4 was better", "c3/b4")
    assert (state.summary.accuracy, state.summary.status) == (
        ["1%", "100%"],
        "This turn lost the game.",
    )
    assert [counts[Grade.BLUNDER] for counts in state.summary.counts] == [1, 0]
    assert msgspec.json.decode(msgspec.json.encode(state), type=dict).keys() == set(
        ReviewState.__struct_fields__
    )
    player.do("Better move", "Next")
    assert player.review.heading == "Better line: 1. c3/b4"
    player.do("Next mistake", "Refutation", "End")
    assert player.controller.shown.position.outcome().winner == 1
    assert [exercise.title() for exercise in player.controller.exercises()] == ["Turn 1"]
    assert write_record(record) == write_record(one_record(LOST))
    assert (len(list(home.glob("reviews/*.json"))), (home / "studies").exists()) == (1, False)


def test_a_study_whose_commands_and_states_pass_through_json(alone):
    player = Player(LOST)

    def send(command):
        player.do(msgspec.json.decode(msgspec.json.encode(command), type=Command))
        state = msgspec.json.decode(msgspec.json.encode(player.state))
        assert state.keys() == set(StudyState.__struct_fields__)
        return state

    send(ShowReview())
    player.wait_for_engine()
    assert send(GoTo((0,)))["review"]["verdict"]["grade"] == "??"
    send(GoTo(()))
    send(ToggleAnalysis())
    player.until(lambda: player.state.analysis.lines)
    assert player.state.analysis.lines[0] == ("wins in 1", ("c3/b4",))
    assert send(Play(("c3/b4",)))["analysis"]["labels"] == ["The game is over"]
    assert send(Comment("Trapped"))["saved"] == "Saved"
    again = Player(LOST)
    again.do(GoTo((1,)))
    assert (again.state.comment, again.state.may_move) == ("Trapped", False)
    assert "This is your study of the game" in again.notices


@pytest.mark.parametrize(("part", "others"), [("review", ["game.app.study"]), ("study", [])])
def test_a_controller_imports_nothing_that_a_browser_lacks(part, others):
    code = f"import sys, game.app.{part}.controller; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert f"game.app.{part}.controller" in modules
    assert not {"arcade", "pyglet", "PIL", "aiohttp", "typer", *others} & set(modules)
