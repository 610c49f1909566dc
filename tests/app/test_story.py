"""The key moments of a finished game, from the search to finding a better move."""

import msgspec
import pytest

from game.app import routes
from game.app.game.commands import MoveRequest
from game.app.review.commands import Resume, Suspend
from game.app.story.controller import StoryController
from game.app.story.state import Judged, OpenStudy, ShowAnswer, ShowMoment
from game.coach.reasons import Voice, explain
from game.engine.ugi.in_process import InProcessEngine
from game.rules import Side
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.review_cache import ReviewCache
from tests.app.studying import DEAD_END, LOST, Player
from tests.support import finished, one_record

ABALONE = (
    '[FEN "ss1SS/sssSSS/1ss1SS1/8/9/8/1SS1ss1/SSSsss/SS1ss 3 3 b"]\n\n'
    "i9h8 i6h5 h8g7 h4h5 e5f6e6 h5h6 a1b2 h7h8 c2c3d2 g4g5 e6f7 i5h5 i8h7 h5g5 f7f6 g5f4"
    " d4c4 f5g6 f6g7 g6h7"
)


class Viewer(Player):
    def __init__(self, text, you, command=None):
        self.engine, self.events, self.now = AnalysisQueue(InProcessEngine, command), [], 0
        self.controller = StoryController(Profile(), one_record(text), self.engine, you)
        self.do(Resume())
        self.until(lambda: self.state.phase != "searching" or not self.engine.busy)

    def tries(self, move):
        self.do(MoveRequest(self.controller.node.ply, move))
        self.until(lambda: self.state.phase != "judging")
        return self.state.phase, self.state.headline


@pytest.mark.parametrize("backend_name", ["native", "python"])
def test_a_lost_game_is_explained_watched_and_put_right(monkeypatch, backend_name):
    monkeypatch.setenv("BLOCUS_BACKEND", backend_name)
    viewer = Viewer(LOST, Side.FIRST)
    state = viewer.state
    assert (state.title, state.tag) == ("How Bo won", "Turn 1 · This lost the game")
    assert (state.note, state.may_move) == ("It is now in your practice.", False)
    assert [m.fen for m in Profile().practice.value.mistakes] == ["1xo*/1*1*/2*1/4 x"]
    assert (state.headline, "c3/b4" in state.text) == ("You missed a trap", False)
    assert viewer.tools["Lesson"] == routes.MotifLesson("blocus", "missed-trap")
    assert viewer.tools["Full analysis"] == OpenStudy(1)
    msgspec.json.encode(state)

    viewer.do("Watch it")
    viewer.until(lambda: viewer.controller.node.ply == 2)
    assert viewer.controller.node.position.outcome().winner is Side.SECOND

    viewer.do("Find a better move")
    assert (viewer.state.fen, viewer.state.cells) == ("1xo*/1*1*/2*1/4 x", ())
    assert (viewer.tries("d1/a1")[0], bool(viewer.notices)) == ("trying", True)
    assert viewer.tries("a4/a1") == ("wrong", "Not a4/a1")
    assert viewer.state.text.startswith("That is the move that was played. A better move would")
    viewer.do("Try again")
    assert viewer.tries("c3/b4") == ("answered", "Yes, c3/b4 is better")
    assert viewer.state.text == "It leaves your opponent nowhere to step."
    assert [event.correct for event in viewer.events if isinstance(event, Judged)] == [False, True]
    assert viewer.tools["Finish"] == routes.GoBack()


def test_the_answer_is_shown_only_to_one_who_is_looking_for_it():
    viewer = Viewer(LOST, Side.FIRST)
    viewer.do(ShowAnswer(), ShowMoment(5), MoveRequest(1, "b4/a3"))
    assert (viewer.state.phase, viewer.controller.node.move) == ("reading", "a4/a1")
    viewer.do("Find a better move", "Show me")
    assert (viewer.state.headline, viewer.controller.node.move) == ("c3/b4 was better", "c3/b4")


def test_a_win_shows_its_best_move():
    viewer = Viewer(LOST, Side.SECOND)
    state = viewer.state
    assert (state.title, state.tag, state.tone) == (
        "How you won",
        "Turn 1 · Your best move",
        "good",
    )
    assert state.text.startswith("Ana slipped with a4/a1, and you found b4/a3.")
    assert "Find a better move" not in viewer.tools


def test_two_players_are_both_named_and_nothing_joins_the_practice():
    viewer, texts = Viewer(LOST, None), []
    for index, _marker in enumerate(viewer.state.markers):
        viewer.do(ShowMoment(index))
        texts += viewer.state.headline, viewer.state.text, viewer.state.note
    assert [marker.tone for marker in viewer.state.markers] == ["bad", "good"]
    assert "Bo finished it off" in texts
    assert "you" not in " ".join(texts).lower()
    assert not Profile().practice.value.mistakes


def test_an_engine_that_fails_leaves_a_way_on():
    viewer = Viewer(LOST, Side.FIRST, command="missing")
    assert "The engine cannot analyse" in viewer.notices
    assert (viewer.state.headline, *viewer.tools) == (
        "The engine has stopped",
        "Finish",
        "Full analysis",
    )


def test_a_dead_end_is_shaded_and_watched_until_it_closes(native):
    viewer = Viewer(DEAD_END, Side.FIRST)
    state = viewer.state
    assert (state.headline, state.arrow) == ("You walked into a dead end", "e1/g4")
    assert {"g1", "g2", "g3"} <= set(map(str, state.cells))
    viewer.do("Watch it")
    viewer.until(lambda: bool(viewer.controller.node.position.outcome()))
    assert (viewer.controller.node.ply, viewer.state.cells) == (6, state.cells)


def test_three_moments_come_before_the_review_is_done_and_it_is_then_kept(native, home):
    viewer = Viewer(ABALONE, Side.FIRST)
    assert (len(viewer.state.markers), viewer.engine.busy) == (3, True)
    assert (viewer.state.tag, viewer.state.headline) == (
        "Turn 3 · The turning point",
        "You left marbles behind",
    )
    viewer.do("Next moment", "Next moment")
    assert ("Next moment" in viewer.tools, "Finish" in viewer.tools) == (False, True)
    viewer.wait_for_engine()
    assert [len([*home.glob(f"{folder}/*.json")]) for folder in ("reviews", "findings")] == [1, 1]


@pytest.mark.parametrize(
    ("moves", "ending", "headline"),
    [
        ("d4 d5 c4/e5 c5/e4", "resignation", "You resigned too soon"),
        ("d4 d5 c4/e5 c5/e4", "time forfeit", "The clock decided it"),
        ("d4", "resignation", "Over too soon"),
    ],
)
def test_a_game_that_was_not_lost_on_the_board_says_so(native, moves, ending, headline):
    viewer = Viewer(f'[Size "7"]\n[Termination "{ending}"]\n\n{moves} 0-1', Side.FIRST)
    assert (viewer.state.tag, viewer.state.headline) == ("The final position", headline)


def test_a_story_that_is_left_early_stores_the_judgements_that_it_showed(home):
    record, engine = one_record(ABALONE), AnalysisQueue(InProcessEngine)
    story = StoryController(Profile(), record, engine, Side.FIRST)
    story.handle(Resume())
    while story.state().phase == "searching":
        story.tick(0)
    story.handle(Suspend())
    review = ReviewCache(home, record).review
    assert not review.done
    mistake = review.judgement(story.node)
    reason = explain(mistake, Voice(None, "White"))
    assert (reason.title, reason.cells) == (story.state().headline, story.state().cells)
    finished(engine, review.run())
    assert (review.judgement(story.node), review.ahead) == (mistake, {})


def test_the_opponent_s_reply_is_not_drawn_over_a_best_move():
    state = Viewer(ABALONE, Side.SECOND).state
    assert (state.tone, state.arrow) == ("good", None)
