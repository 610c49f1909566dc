"""The flow of a study: stepping, edits, saving, the review, the explorer and help."""

from contextlib import closing

import pytest

from game.app.game.commands import Covered, LookRequest
from game.app.interface import Confirmation
from game.app.review.commands import AcceptHelp, AskForHelp, StartReview, Step, Suspend
from game.app.study import commands as do
from game.app.study.state import SaveFailed
from game.career.game_config import GameConfig
from game.career.ladder import ladder
from game.career.local_game import LocalGame
from game.engine.ugi.client import child_engine
from game.engine.ugi.in_process import InProcessEngine
from game.records import Node, Record
from game.rules import GAMES
from game.session.seats import Seat
from game.storage.library import Library
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.review_cache import ReviewCache
from game.study.study import Study
from tests.app.studying import DEAD_END, GAME, LOST, Player
from tests.support import RECORDS, STARTS, main_moves, one_record, random_game

MOVES = "d4 a1 c3/b1 a2/g7"


def saved(player):
    return " ".join(player.controller.study.file.path.read_text(encoding="utf-8").split())


def helped():
    return bool(Profile().rated.value.helped)


@pytest.fixture
def rated_game():
    """The record of an unfinished rated game."""
    config = GameConfig.new(Node(STARTS["blocus-7"]), (Seat(), ladder("blocus")[0].seat))
    for move in MOVES.split():
        config.record.end.add(move)
    LocalGame(Profile(), config, InProcessEngine).close()
    return config.record


def test_a_replay_steps_and_plays_itself_with_the_engine_off(home):
    player = Player((RECORDS / "blocus-commented.pgn").read_text(encoding="utf-8"))
    for name, ply in (("End", 20), ("Previous", 19), ("Start", 0), ("Next", 1)):
        player.do(name)
        assert player.review.ply == ply
    player.do(Covered(covered=True), "Autoplay", Covered(covered=True), Covered(covered=True))
    assert player.review.ply == 1
    player.do(Covered(covered=False))
    player.until(lambda: not player.review.autoplay)
    assert "Équipe B wins" in player.review.caption
    assert (player.state.analysis, player.review.summary, player.engine.busy) == (None, None, False)
    assert not (home / "studies").exists()


def test_the_autoplay_waits_until_each_move_has_been_shown():
    player = Player(GAME)
    player.controller.handle(player.tools["Autoplay"])
    for now in range(1, 9):
        player.controller.tick(now)
    assert player.review.ply == 1


def test_variations_are_promoted_deleted_and_brought_back():
    player = Player(GAME)
    player.do("Next", do.Play(("e1",)), do.GoTo((0,), ("e5",)), do.Mark("!?"))
    assert "a1 (1... e1) (1... e5!?)" in saved(player)
    player.do(do.Mark("!?"), "Make main line")
    assert (main_moves(player.controller.record), player.state.marks) == (["c3", "e5"], [])
    player.do(do.SwitchVariation(-1))
    assert player.review.heading == "Variation: 1… e1"
    player.do("Delete from here")
    assert "e1" not in saved(player).partition("1. c3")[2]
    player.do("Undo", "Undo", "Redo")
    assert "e5 (1... a1 2. c4/e5 b1/e4) (1... e1)" in saved(player)
    assert [file.title for file in Profile().recent_work.recent] == ["Ana – Bo"]


def test_what_cannot_be_done_changes_nothing():
    player = Player(GAME)
    player.do(do.Play(("c3", "c3")), do.Mark("!"), do.Edit("undo"), do.Edit("delete"))
    player.do(do.SetDetail("Date", "2017-2-30"), do.SetDetail("Result", "2-0"), do.GoTo((7,)))
    assert (player.state.revision, player.review.ply, bool(player.notices)) == (0, 0, True)


def test_a_study_that_cannot_be_saved_says_so_until_it_is_saved_somewhere(home, tmp_path):
    player = Player(GAME)
    home.mkdir(exist_ok=True)
    (home / "studies").write_text("")
    player.do(do.Play(("a5",)), Suspend(), do.SaveAs(str(home / "studies" / "copy.pgn")))
    assert "cannot be saved" in player.notices
    assert (player.state.leaving_loses_edits, type(player.events[-1])) == (True, SaveFailed)
    player.do(do.SaveAs(str(tmp_path / "copy.pgn")))
    assert (player.state.leaving_loses_edits, player.state.saved) == (False, "Not saved")
    (home / "studies").unlink()
    player.do(Suspend())
    assert "(1. a5)" in saved(player)


def test_a_damaged_study_is_reported(home):
    (study := Study(one_record(GAME), home)).mark(study.record.end, "!")
    study.file.path.write_text("[Size")
    assert "Your study of this game is damaged" in Player(GAME).notices


@pytest.mark.parametrize("backend_name", ["native", "python"])
def test_a_review_explains_is_kept_and_leads_into_its_lines(monkeypatch, backend_name):
    monkeypatch.setenv("BLOCUS_BACKEND", backend_name)
    (player := Player(LOST)).do("Review the game")
    player.wait_for_engine()
    player = Player(LOST)
    player.controller.handle(do.ShowReview())
    assert not player.engine.busy
    player.do("Lost at turn 1 →")
    assert player.review.verdict.title == "Blunder: c3/b4 was better"
    assert "from 100% to 0%" in player.review.verdict.text
    player.do("Refutation")
    player.until(lambda: not player.review.autoplay)
    assert player.controller.reviewer.shown.position.outcome().winner == 1
    player.do("Next mistake", "Better move", "End")
    assert (player.review.heading, player.review.verdict.text) == (
        "Better line: 1. c3/b4",
        "It leaves your opponent nowhere to step.",
    )
    assert "a4/a1??" in player.controller.annotated_text()


def refuting_the_dead_end():
    player = Player(DEAD_END)
    player.do("Review the game")
    player.wait_for_engine()
    player.do(LookRequest(1), "Refutation")
    return player


def test_a_refutation_plays_to_its_end_and_leaves_no_study(native, home):
    player = refuting_the_dead_end()
    player.until(lambda: not player.review.autoplay)
    shown = player.controller.reviewer.shown
    assert (shown.ply > 3, shown.position.outcome().winner, player.state.saved) == (True, 1, "")
    assert (player.review.fen, player.state.may_move) == (shown.position.fen(), False)
    player.do(Step("main-line"), Suspend())
    assert (player.review.heading, player.review.in_variation) == (
        "Turn 1: Ana played f3/e2",
        False,
    )
    assert not [*home.glob("studies/*")]
    assert len([*player.controller.record.root.walk()]) == 2


def test_a_move_made_in_a_refutation_keeps_the_line_and_a_comment_goes_to_the_game(native):
    player = refuting_the_dead_end()
    player.do("Next", do.Comment("Oops"))
    assert (player.controller.reviewer.shown.ply, player.state.comment) == (1, "Oops")
    player.do("Refutation", "Next")
    shown = player.controller.reviewer.shown
    move = min(shown.position.legal_moves())
    player.do(do.Play((move,)))
    assert [node.move for node in player.controller.node.path()[-2:]] == [shown.move, move]
    assert player.state.saved == "Saved"


@pytest.mark.parametrize(
    ("name", "ply", "label", "movers"),
    [
        ("Bo", 1, "Retry my mistakes", [1]),
        ("Ana", 2, "Retry my mistakes", [0]),
        ("", 1, "Retry Amber's mistakes", [0]),
        ("", 2, "Retry Blue's mistakes", [1]),
    ],
)
def test_only_one_player_s_mistakes_are_retried(name, ply, label, movers):
    Profile().settings.change(names=(name, ""))
    (player := Player(LOST.replace("b4/a3", "c3/d2"))).do("Review the game")
    player.wait_for_engine()
    player.do(LookRequest(ply))
    exercises = player.controller.reviewer.exercises()
    assert (player.review.retry, [e.start.position.side for e in exercises]) == (label, movers)


def test_an_edit_of_the_main_line_keeps_the_review_of_the_rest(home):
    player = Player(Record(random_game(GAMES["blocus"].start(size=3), 1).path()[0]))
    player.do(StartReview(), LookRequest(3))
    player.wait_for_engine()
    before = player.controller.reviewer.review
    player.controller.handle(do.Edit("delete"))
    assert player.controller.reviewer.review.judgements == before.judgements[:2]
    player.wait_for_engine()
    assert len(ReviewCache(home, player.controller.record).review.chances) == 3


def test_an_engine_line_is_stepped_through_and_leaves_the_game_alone():
    player = Player(GAME)
    player.do(LookRequest(2), do.ToggleAnalysis())
    player.until(lambda: any(line[1:] for _outlook, line in player.state.analysis.lines[:1]))
    line = player.state.analysis.lines[0][1]
    player.do(do.ToggleAnalysis(), do.Play(line), "Next")
    assert [node.move for node in player.controller.node.path()[3:]] == list(line[:2])
    player.do(Step("main-line"))
    assert not player.review.in_variation
    assert main_moves(player.controller.record) == main_moves(one_record(GAME))


def test_an_engine_without_scores_gives_no_verdicts(bot, home):
    with closing(AnalysisQueue(child_engine, bot)) as engine:
        (player := Player(GAME, engine=engine)).do(do.ShowReview(with_analysis=True))
        player.wait_for_engine()
        assert player.state.analysis.labels == ("The engine gives no line",)
        assert "gives no scores" in player.review.verdict.text
    assert not (home / "reviews").exists()


def test_an_engine_that_fails_is_reported():
    (player := Player(GAME, engine=AnalysisQueue(InProcessEngine, "bot"))).do(do.ShowReview())
    assert "The engine cannot analyse: `bot` will not start" in player.notices
    assert "Review the game" in player.tools


def test_the_explorer_counts_filters_and_finds_games(tmp_path):
    others = GAME.replace("Ana", "Zoé").replace("1-0", "0-1"), '[Size "5"]\n\n1. b2 *'
    (file := tmp_path / "club.pgn").write_text("\n".join((GAME, *others)), encoding="utf-8")
    list(Library().adding([file]))
    player = Player('[Size "5"]\n\n*')
    assert player.state.explorer.moves == [("c3", 2, 1, 0, 1, 0), ("b2", 1, 0, 0, 0, 1)]
    player.do(do.FilterGames(player="zoe"))
    assert player.state.explorer.moves == [("c3", 1, 0, 0, 1, 0)]
    player.do(do.Play(("c3",)), do.Play(("e5",)), do.ShowTab("games"))
    assert player.state.explorer.games == [("Zoé – Bo", "0–1", "")]
    record, at = player.controller.explorer.load(0, player.controller.node.position)
    assert (record.result, at.move) == ("0-1", "a1")
    player.do(do.FilterGames(mine=True))
    assert player.state.explorer.message == "No game in the library reaches this position"


@pytest.mark.parametrize(
    "command",
    [do.ToggleAnalysis(), AskForHelp(), StartReview(), do.ShowReview(), do.ShowReview(True)],
)
def test_the_study_asks_before_it_helps_with_the_open_game(rated_game, command):
    player = Player(rated_game)
    player.do(AcceptHelp(), command)
    assert (player.review.help_hidden, player.state.explorer.moves) == (True, [])
    assert (helped(), player.engine.busy, type(player.events[-1])) == (False, False, Confirmation)
    player.controller.handle(AcceptHelp())
    assert (helped(), player.review.help_hidden) == (True, False)
    assert player.engine.busy == (command != AskForHelp())


def test_the_engine_stops_when_an_analysis_board_reaches_the_open_game(rated_game):
    controller = (player := Player(Record(Node(STARTS["blocus-7"])))).controller
    controller.handle(do.ShowReview(with_analysis=True))
    for move in MOVES.split():
        assert player.state.analysis
        controller.handle(do.Play((move,)))
    player.tick()
    assert (player.state.analysis, player.engine.busy, helped()) == (None, False, False)
    assert "The engine is off" in player.notices


def test_a_retried_mistake_says_why_the_answer_is_right(native):
    (player := Player(DEAD_END)).do("Review the game")
    player.wait_for_engine()
    (exercise,) = player.controller.reviewer.exercises()
    with pytest.raises(StopIteration) as judged:
        next(exercise.judge(exercise.start.add(exercise.solution(exercise.start))))
    feedback = judged.value.value
    assert (feedback.correct, feedback.text.startswith("It ")) == (True, True)
    assert feedback.text.endswith("f3/e2 loses by force.")
