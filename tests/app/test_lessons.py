"""The lessons on the motifs: their positions against the rules and the engine, and their flow."""

import pytest

from game.app import routes
from game.app.exercise.lessons import LessonList
from game.app.exercise.series import SeriesSource
from game.coach.lessons import motif_lessons
from game.coach.lessons.examples import examples_of
from game.coach.motifs import motifs
from game.coach.reasons import explain
from game.engine.native import NativeBackend
from game.engine.search import Limits, StopSignal
from game.rules import GAMES, Side, parse_position
from game.storage.profile import Profile
from game.study.insight.abalone import targets
from tests.app.support import Solver
from tools.measure.searching import searched

pytestmark = pytest.mark.usefixtures("alone")


def lesson(game, name):
    return Solver(SeriesSource.motif_lesson(routes.MotifLesson(game, name)))


@pytest.mark.parametrize("game", GAMES)
def test_every_motif_has_a_lesson_in_the_list(game):
    """If this or the next test fails, run `python -m tools.assets.lessons GAME`."""
    _rules, *listed = (tool.command for tool, _fen in LessonList.of(Profile(), game).lessons)
    opening = ["belgian-daisy"] * (game == "abalone")
    assert [route.name for route in listed] == [*opening, *motifs(game)]
    assert len(motifs(game)) >= 8
    assert all(len(each.exercises) >= 3 for each in motif_lessons(game).values())
    assert SeriesSource.motif_lesson(routes.MotifLesson(game, "unknown")) is None


@pytest.mark.parametrize("game", GAMES)
def test_each_examples_lines_are_legal_and_show_its_motif(game):
    for example in examples_of(game):
        reason = explain(example.mistake())
        assert reason.motif == example.lesson or example.lesson == "belgian-daisy"
        assert example.best.move in example.good
        assert set(example.good) <= set(example.start().position.legal_moves()) - {
            example.played.move
        }


def test_in_blocus_the_answer_is_proved_to_win_and_the_mistake_to_lose():
    backend = NativeBackend()

    def wins(position, move):
        after = position.play(move)
        return bool(after.outcome()) or not backend.prove(after, 10**7, 60, StopSignal()).move

    for example in examples_of("blocus"):
        moves = example.best.move, example.good[0], example.good[-1], example.played.move
        assert [wins(example.start().position, m) for m in moves] == [True, True, True, False]


def test_in_abalone_a_new_search_clearly_prefers_the_answer_to_the_mistake():
    backend = NativeBackend()
    for example in examples_of("abalone"):
        limits = Limits(depth=9, lines=2, only=frozenset({example.best.move, example.played.move}))
        best, worse = searched(backend, [example.start().position], limits).lines
        assert (best.moves[0], best.score - worse.score > 60) == (example.best.move, True)


def test_the_daisys_texts_agree_with_its_positions():
    *_others, threat, chance = motif_lessons("abalone")["belgian-daisy"].exercises
    assert threat.title() == "After a1b2 i5h5 a2b3 i6h6 c2c3"
    assert "three against two in row c" in threat.instruction(threat.start)
    assert threat.start.position.play("h5g5").play("c3c4").won(Side.FIRST) == 1
    assert not targets(threat.start.position.play(threat.solution(threat.start)), Side.FIRST)
    assert chance.start.position.play(chance.solution(chance.start)).won(Side.FIRST) == 1


@pytest.mark.parametrize("backend_name", ["", "python"])
@pytest.mark.parametrize(("game", "name"), [("blocus", "dead-end"), ("abalone", "marble-left")])
def test_a_lesson_shows_the_mistake_then_asks_for_good_moves(monkeypatch, backend_name, game, name):
    monkeypatch.setenv("BLOCUS_BACKEND", backend_name)
    first, second, third = (each for each in examples_of(game) if each.lesson == name)
    solver = lesson(game, name)
    solver.press(f"Watch {first.played.move}")
    feedback = solver.state.feedback
    assert (feedback.correct, feedback.title[:3], bool(feedback.cells)) == (False, "You", True)
    assert solver.controller.node.ply > 1
    solver.press("Find a better move")
    assert solver.state.fen == first.fen
    solver.play(first.good[-1])
    solver.press("Continue")
    wrong = set(parse_position(second.fen).legal_moves()) - {*second.good, second.played.move}
    solver.play(min(wrong))
    while solver.state.judging:
        solver.wait(1)
    assert (solver.state.feedback.correct, bool(solver.state.feedback.text)) == (False, True)
    solver.press("Try again")
    solver.solve()
    solver.press("Continue")
    solver.play(third.good[0])
    assert (solver.state.panel.solved, solver.command("Finish")) == ([True] * 3, routes.GoBack())
