import pytest

from game.rules import parse_position
from game.rules.abalone.geometry import BOARD
from game.rules.cell import cells_of
from game.study.game_insights import hint_text
from game.study.insight.abalone import targets
from tests.support import STARTS, random_game


@pytest.mark.parametrize(
    ("position", "move", "why"),
    [
        ("s4/6/7/8/sSS6/8/7/6/s4 5 0 b", "e3e2", "last marble that you need to win"),
        ("s4/6/7/8/sSS6/8/7/6/s4 0 0 b", "e3e2", "ejects a marble."),
        ("5/6/7/8/Sss6/8/2SSS2/6/1ss2 0 0 b", "e1d1", "saves your marble on e1"),
        ("s4/6/7/8/1sSS5/8/7/6/5 0 0 b", "e4e3", "threatens to eject e1"),
        ("s4/6/7/8/3sSS3/8/7/6/5 0 0 b", "e6e5", "towards the edge"),
        ("s4/6/7/8/S8/8/7/6/5 0 0 b", "e1e2", "nearer the centre"),
        ("s4/6/7/8/9/8/7/6/S1S2 0 0 b", "a1a2", "brings your marbles together"),
        ("s4/6/7/8/9/8/7/6/S4 0 0 b", "a1a2", "gains nothing at once"),
        ("5/5/5/5/5 x", "c3", "has 8 exits"),
        ("1*o/1*1/x2 x", "b1/c2", "nowhere to step: you win"),
        ("3*o/3*1/3*1/3*1/x4 x", "b2/e2", "smaller space"),
        ("4o/5/5/*4/x*3 x", "b2/a5", "back into the open"),
        ("4o/5/5/1x3/5 x", "c2/d4", "only 2 exits"),
        ("5/3o1/5/5/x4 x", "b2/e5", "more room"),
        ("5/3o1/5/1x3/5 x", "b3/e5", "one of your opponent's exits"),
        ("5/5/5/1x3/4o x", "b3/a5", "keeps 8 exits"),
    ],
)
def test_a_hint_says_why(position, move, why):
    assert why in hint_text(parse_position(position), move)


def test_the_marbles_said_to_be_in_danger_are_those_that_a_legal_move_ejects():
    found, cells = [], set(cells_of(BOARD))
    for seed in range(4):
        for node in random_game(STARTS["abalone-belgian"], seed, plies=60).path():
            position = node.position
            slides = (s for move in position.legal_moves() for s in position.effects(move).slides)
            found.append({slide.origin for slide in slides if slide.target not in cells})
            assert targets(position, position.side) == found[-1], position.fen()
    assert sum(map(bool, found)) > 20
