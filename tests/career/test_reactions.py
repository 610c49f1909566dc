"""An opponent's moods and remarks are about what really happened."""

import random

import pytest

from game.career.curriculum import CAREER_GAMES
from game.career.opponents.character import Mood
from game.career.reactions import Reactions
from game.engine.score import Score
from game.records import Node
from game.rules import GAMES, Ending, Outcome, Side, parse_position
from tests.support import STARTS, played

EJECTION = "5/6/7/8/sSS6/8/7/6/s4 {} {} b"


@pytest.mark.parametrize(
    ("start", "move", "side", "remark"),
    [
        (EJECTION.format(0, 0), "e3e2", Side.SECOND, "That marble had a family."),
        (EJECTION.format(0, 0), "e3e2", Side.FIRST, "Splash!"),
        (EJECTION.format(4, 0), "e3e2", Side.FIRST, "One more and I win."),
        (EJECTION.format(4, 0), "e3e2", Side.SECOND, "I can't spare another."),
        (EJECTION.format(0, 1), "e3e2", Side.SECOND, "There goes my lead."),
        (EJECTION.format(0, 0), "e3e4", Side.SECOND, "You could have had one there."),
        ("5/6/7/8/s1SS5/8/7/6/s4 0 0 b", "e4e3", Side.FIRST, "Mind the edge."),
        ("5/6/7/8/Sss6/8/7/6/S4 0 0 b", "e1f2", Side.FIRST, "Not that one, you don't."),
        ("o*2/4/4/3x x", "c1/b3", Side.FIRST, "That is your last exit."),
        ("o*2/4/4/3x x", "c1/b3", Side.SECOND, "Only one exit!"),
        ("o*2/1*2/1*1x/4 x", "c2/b1", Side.FIRST, "My cells: 7. Yours: 3."),
        ("o*2/1*2/1*1x/4 x", "c2/b1", Side.SECOND, "Why is your room bigger?"),
        ("5/2o2/5/1x3/5 x", "a1/e5", Side.SECOND, "A corner? Brave."),
    ],
)
def test_the_weightiest_thing_that_a_move_means(start, move, side, remark):
    position = parse_position(start)
    assert remark in next(CAREER_GAMES[position.game].reactions(position, move, side)).remarks


@pytest.mark.parametrize(
    ("start", "moves"), [("blocus-7", "c3 e5 c4/a7"), ("abalone-standard", "a1b2")]
)
def test_a_quiet_move_gets_no_remark_and_the_face_follows_the_score(start, moves):
    node, moods = played(STARTS[start], moves), []
    for points in (3000, 0, -3000):
        reactions = Reactions(Side.FIRST)
        reactions.see_move(node, Score(points))
        moods.append((reactions.mood, reactions.remark))
    assert moods == [(Mood.SMUG, ""), (Mood.CALM, ""), (Mood.WORRIED, "")]


@pytest.mark.parametrize("game", GAMES)
def test_remarks_come_now_and_then_and_never_twice(game):
    chance, reactions, said = random.Random(1), Reactions(Side.SECOND), []
    node = Node(GAMES[game].start(**CAREER_GAMES[game].defaults))
    while node.ply < 60 and not node.position.outcome():
        node, before = (
            node.add(chance.choice(sorted(node.position.legal_moves()))),
            reactions.remark,
        )
        reactions.see_move(node)
        said += [reactions.remark] if reactions.remark not in ("", before) else []
    assert 0 < len(said) == len(set(said)) <= node.ply / 4


def test_each_ejection_changes_the_face_at_once_but_words_do_not_pile_up():
    reactions, seen = Reactions(Side.FIRST), []
    for node in played("5/6/7/8/sSS6/8/7/6/Sss2 0 0 w", "a3a2 e3e2").path()[1:]:
        reactions.see_move(node)
        seen.append(reactions.mood)
    assert (seen, reactions.remark) == ([Mood.SHOCKED, Mood.SMUG], "")


def test_the_last_word():
    reactions = Reactions(Side.SECOND)
    reactions.see_end(Outcome(Side.SECOND, Ending.TIME))
    assert (reactions.mood, reactions.remark) == (Mood.DELIGHTED, "Tick, tock.")
    reactions.see_end(Outcome(Side.FIRST, Ending.NO_MOVE))
    assert reactions.mood is Mood.BEATEN
