"""The tree edits itself."""

import pytest

from game.records import write_record
from tests.support import one_record


@pytest.fixture
def record():
    return one_record('[Size "4"] 1. a1 (1. b2 c3 (1... d4)) 1... c3 $1 $14 {old [%clk 0:01:00]} *')


def movetext(record):
    return write_record(record).split("\n\n")[1].strip().replace("\n", " ")


def test_following_a_move_adds_it_only_once(record):
    root = record.root
    assert (root.follow("b2"), root.find("d1")) == (root.variations[0], None)
    assert root.follow("d1") is root.follow("d1") is root.variations[1]


def test_promoting_moves_one_step_or_the_whole_line(record):
    leaf = record.root.find("b2").find("d4")
    leaf.promote()
    assert movetext(record).startswith("1. a1 (1. b2 d4 (1... c3))")
    leaf.promote_to_main_line()
    assert record.end is leaf


def test_deleting_the_main_move_leaves_the_variation_in_its_place(record):
    record.root.next.delete()
    assert movetext(record) == "1. b2 c3 (1... d4) *"
    with pytest.raises(ValueError, match="root"):
        record.root.delete()


def test_a_comment_or_a_mark_replaces_only_its_own_kind(record):
    record.end.comment(" new ")
    record.end.mark("??")
    assert movetext(record).endswith("c3?? $14 {new} {[%clk 0:01:00]} *")
    with pytest.raises(ValueError, match="mark"):
        record.end.mark("!!!")
