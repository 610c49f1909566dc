"""A game keeps its study and its review, whatever it is renamed to and however it goes on."""

from contextlib import closing

import pytest

from game.app.review.commands import Suspend
from game.app.review.controller import ReviewController
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.engine.ugi.client import child_engine
from game.engine.ugi.in_process import InProcessEngine
from game.records import write_record
from game.records.commands import prose
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.review_cache import ReviewCache
from game.study.study import Study
from tests.releases.folders import released
from tests.support import finished, main_moves, one_record

ID = '[GameId "0123456789abcdef"]'


def game(moves="1. c3 a1 2. c4/e5 *", tags=ID):
    return one_record(f'[First "A"]\n[Second "B"]\n[Size "5"]\n{tags}\n\n{moves}')


def studied(home, record, comment="Mine"):
    study = Study(record, home)
    study.comment(study.record.end, comment)
    return study


@pytest.fixture
def old_game(store):
    """The unfinished game of a folder that 0c21592 wrote, with a study and a review."""
    released("0c21592-studied-unfinished")
    return store.last_unfinished()[1]


@pytest.mark.parametrize("tag", [ID, "", '[GameId "../../x"]'])
def test_a_renamed_game_keeps_its_study(home, tag):
    path = studied(home, game(tags=tag)).file.path
    again = Study(game(tags=f'[Title "Final"]\n{tag}'), home)
    assert (prose(again.record.end), again.record.tags["Title"]) == ("Mine", "Final")
    assert (again.file.path, path.parent) == (path, home / "studies")


def test_a_game_that_went_on_brings_its_new_moves_to_its_study(home):
    study = studied(home, game())
    study.play(study.record.end, ["b2/e4"])
    over = game("1. c3 a1 2. c4/e5 b1/e4 3. c5/d4 1-0")
    again = Study(over, home)
    assert write_record(again.record).endswith(
        "c4/e5 {Mine} 2... b1/e4 (2... b2/e4) 3. c5/d4 1-0\n"
    )
    again.delete(again.record.end)
    assert main_moves(Study(over, home).record)[-1] == "b1/e4", "what is deleted stays so"


def test_a_copy_with_notes_of_its_own_is_not_hidden_by_the_game_s_study(home):
    studied(home, game())
    assert prose(Study(game("1. c3 a1 2. c4/e5 {The coach's} *"), home).record.end) == "The coach's"


def test_a_damaged_study_is_named_and_kept_and_the_next_is_found(home):
    (path := studied(home, game()).file.path).write_text("[Size")
    assert studied(home, game(), "Anew").file.damaged == path
    again = Study(game(), home)
    assert (prose(again.record.end), again.file.damaged) == ("Anew", None)
    assert path.read_text() == "[Size"


@pytest.mark.parametrize("change", ["nothing", "renamed", "continued"])
def test_an_earlier_release_s_study_is_found(home, store, old_game, change):
    if change == "renamed":
        old_game.tags["Title"] = "Final"
    elif change == "continued":
        LocalGame(
            Profile(),
            config := GameConfig.resumed(Profile(), store.last_unfinished_path()),
            child_engine,
        ).close()
        (old_game := config.record).end.add("f6/g7")
    for _twice in range(2):
        study = Study(old_game, home)
        assert main_moves(study.record) == main_moves(old_game)
        assert prose(study.record.end.path()[3]) == "Out of the corner"
        study.mark(study.record.end, "!")
    assert len([*(home / "studies").iterdir()]) == 1


def test_each_engine_has_its_own_review_which_outlasts_the_next_moves(home, queue):
    finished(queue, ReviewCache(home, game(), "./other").run())
    assert not ReviewCache(home, game()).review.judgements
    longer = game("1. c3 a1 2. c4/e5 b1/e4 1-0", f'{ID}\n[Title "Final"]')
    cache = ReviewCache(home, longer, "./other")
    assert (len(cache.review.judgements), cache.review.done) == (3, False)
    finished(queue, cache.run())
    assert ReviewCache(home, game("1. c3 a1 2. c4/e5 b1/e4 1-0", ""), "./other").review.done


def test_an_earlier_release_s_review_is_shown_but_never_passed_off_as_ours(home, queue, old_game):
    controller = ReviewController(Profile(), old_game, queue)
    assert (controller.review.done, controller.engine_unknown) == (True, True)
    old_game.end.add("f6/g7")
    controller.record_changed()
    controller.handle(Suspend())
    assert not ReviewCache(home, old_game).review.judgements


def test_a_review_takes_up_what_another_screen_stored_meanwhile(home):
    story, study = (ReviewCache(home, game("1. c3 a1 2. c4/e5 1-0")) for _ in range(2))
    with closing(AnalysisQueue(InProcessEngine)) as queue:
        finished(queue, story.run())
    assert next(study.run(), None) is None, "it asks the engine nothing"
    assert study.review.chances == story.review.chances
    study.restart()
    assert next(study.run()).node.ply == 0
