"""A game's id outlasts its title and its notes, and is never a stranger's text."""

import re

import pytest

from game.records.identity import game_id
from tests.support import one_record

GAME = '[Size "7"]\n[First "Ada"]\n[Date "2016.02.01"]\n{tags}\n\n1. a1 {rest} *'


def id_of(tags="", rest="c3"):
    return game_id(one_record(GAME.format(tags=tags, rest=rest)))


def test_the_tag_is_the_id_whatever_the_moves():
    tag = '[GameId "0123456789abcdef"]'
    assert id_of(tag) == id_of(tag, "d4 2. b2/a1") == "0123456789abcdef"


def test_without_a_tag_a_title_and_notes_leave_the_id_alone():
    assert id_of('[Title "Mine"]\n[Annotator "B"]', "c3! {good} (1... d4)") == id_of()
    assert len({id_of(), id_of(rest="d4"), id_of('[Round "2"]'), id_of('[Second "Bo"]')}) == 4


@pytest.mark.parametrize("text", ["1", "../../settings", "0123456789abcdef/", "é" * 500])
def test_another_program_s_id_is_no_path_and_joins_no_two_games(text):
    tag = f'[GameId "{text}"]'
    assert re.fullmatch("[0-9a-f]{16}", id_of(tag))
    assert id_of(tag) != id_of(tag, "d4")
