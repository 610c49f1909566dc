import random

import pytest

from game.records import Node, Record, read_file, write_record
from game.records.commands import Drawing, paragraphs
from game.records.errors import MAX_NESTING
from game.rules import GAMES, Cell
from game.storage.recent_work import RecentWork
from game.study.review_cache import ReviewCache
from game.study.study import Study, TooLargeError
from tests.support import RECORDS, finished, main_moves, one_record, random_game

GAME = '[First "A"]\n[Second "B"]\n[Size "5"]\n\n1. c3 a1 2. c4/e5 b1/e4 1-0'


def on_disk(study):
    (record,) = read_file(study.file.path)
    for tag in {"Study", "StudyOf", "Format"} - study.record.tags.keys():
        del record.tags[tag]
    return write_record(record)


def edit_at_random(study, chance):
    node = chance.choice(list(study.record.root.walk()))
    node = study.record.end if chance.random() < 0.2 else node
    moves = sorted(node.position.legal_moves())[:3]
    edits = [
        lambda: moves and study.play(node, [chance.choice(moves)]),
        lambda: moves and study.play(node, [chance.choice(moves)]),
        lambda: study.promote(node, to_main_line=chance.random() < 0.5),
        lambda: node.ply > 2 and study.delete(node),
        lambda: node.parent and study.mark(node, chance.choice(("!", "??", ""))),
        lambda: study.comment(node, f"été {chance.random()}\n[%clk 0:01:00] (1. a1) 漢"),
        lambda: study.draw(node, Drawing("R", Cell(0, 0), Cell(chance.randrange(3), 0))),
        lambda: study.rename(node, chance.randrange(2), f'"{chance.random()}]'),
        lambda: study.tag(node, "Event", chance.choice(("", "Club"))),
    ]
    chance.choice(edits)()


@pytest.mark.parametrize("seed", range(6))
def test_every_edit_is_on_disk_at_once_and_can_be_undone_and_redone(home, seed):
    study, chance = Study(one_record(GAME), home), random.Random(seed)
    first = write_record(study.record)
    for _edit in range(60):
        edit_at_random(study, chance)
        assert not study.can_undo or on_disk(study) == write_record(study.record)
    last = write_record(study.record)
    while study.can_undo:
        assert study.undo() in set(study.record.root.walk())
    assert write_record(study.record) == first
    assert not list((home / "studies").iterdir())
    while study.can_redo:
        assert study.redo() in set(study.record.root.walk())
    assert on_disk(study) == last != first


def test_the_original_is_untouched_and_opening_it_again_finds_the_study(home):
    original = one_record(GAME)
    study = Study(original, home)
    study.comment(study.record.end, "One\n\nTwo")
    assert write_record(original) == write_record(one_record(GAME))
    for record in (original, *read_file(study.file.path)):
        again = Study(record, home)
        assert paragraphs(again.record.end) == ["One", "", "Two"]
        assert (again.file.path, bool(again.original)) == (study.file.path, record is original)
    assert not Study(original, home, resume=False).record.end.comments


def test_a_file_that_another_hand_has_changed_is_not_overwritten(home):
    one, other = Study(one_record(GAME), home), Study(one_record(GAME), home)
    one.comment(one.record.end, "mine")
    other.comment(other.record.end, "theirs")
    assert "mine" in on_disk(one)
    assert "theirs" in on_disk(other)
    one.file.path.write_text("[Size")
    third = Study(one_record(GAME), home)
    third.mark(third.record.end, "!")
    assert one.file.path.read_text() == "[Size"


def test_a_try_after_the_last_move_is_a_side_line_until_it_is_promoted(home):
    study = Study(one_record(GAME), home)
    end = study.record.end
    study.comment(end, "resigns")
    (tried,) = study.play(end, ["c5/d4"])
    assert study.record.end is end
    assert study.play(end, ["c5/d4"]) == [tried]
    assert study.delete(tried) is end
    assert not end.parent.variations
    study.promote(study.undo())
    assert main_moves(study.record)[-2:] == ["b1/e4", "c5/d4"]
    assert "b1/e4 {resigns} 3. c5/d4" in on_disk(study)


def test_a_failed_save_is_reported_and_made_good(home):
    home.mkdir()
    (home / "studies").write_text("")
    study = Study(one_record(GAME), home)
    study.mark(study.record.end, "?")
    assert study.problem
    (home / "studies").unlink()
    study.save()
    assert not study.problem
    assert "b1/e4?" in on_disk(study)


def test_a_tree_that_could_not_be_read_again_is_refused(home):
    study = Study(Record(Node(GAMES["abalone"].start())), home)
    node, chance = study.record.root, random.Random(0)
    for _depth in range(MAX_NESTING + 1):
        main, side = chance.sample(sorted(node.position.legal_moves()), 2)
        study.play(node, [main])
        if node.ply < MAX_NESTING:
            (node,) = study.play(node, [side])
    with pytest.raises(TooLargeError):
        study.play(node, [side])
    assert on_disk(study) == write_record(study.record)


def test_a_review_is_kept_and_a_damaged_one_is_taken_up_where_it_is_sound(home, queue):
    record = Record(random_game(GAMES["blocus"].start(size=4), 1).path()[0])
    kept = ReviewCache(home, record)
    finished(queue, kept.run())
    again = ReviewCache(home, record.copy()).review
    assert again.done
    assert again.chances == kept.review.chances
    assert [j.loss for j in again.judgements] == [j.loss for j in kept.review.judgements]
    (file,) = (home / "reviews").glob("*.json")
    third = kept.review.nodes[3].move
    file.write_text(file.read_text().replace(f"pv {third}", "pv z9"))
    damaged = ReviewCache(home, record)
    assert len(damaged.review.judgements) == len(damaged.review.chances) <= 2
    finished(queue, damaged.run())
    assert ReviewCache(home, record).review.done


def test_recent_files_are_the_latest_first_and_still_there(home, tmp_path):
    gone = tmp_path / "gone é.pgn"
    gone.write_text("")
    for path in (RECORDS / "blocus.pgn", gone, RECORDS / "abalone.apgn", RECORDS / "blocus.pgn"):
        RecentWork(home).add_file(path)
    assert [file.title for file in RecentWork(home).recent] == [
        "blocus.pgn",
        "abalone.apgn",
        gone.name,
    ]
    gone.unlink()
    assert (len(RecentWork(home).recent), RecentWork(home).folder) == (2, RECORDS)
