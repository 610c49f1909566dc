import random

import pytest

from game.coach.hints import Hinter, praise
from game.engine.score import Score
from game.engine.ugi.query import Answer
from game.rules import parse_position
from game.rules.cell import cells_in
from tests.support import STARTS, random_game

OPEN = "5/3o1/5/1x3/5 x"


def steps(position, move, score=Score(0)):  # noqa: B008 - immutable
    return Hinter().steps(parse_position(position), Answer((move,), score, 1))


@pytest.mark.parametrize(
    ("position", "move", "why"),
    [
        ("s4/6/7/8/sSS6/8/7/6/s4 5 0 b", "e3e2", "last marble that you need to win"),
        ("s4/6/7/8/sSS6/8/7/6/s4 0 0 b", "e3e2", "ejects the marble on e1"),
        ("5/6/7/8/Sss6/8/2SSS2/6/1ss2 0 0 b", "e1d1", "saves your marble on e1"),
        ("s4/6/7/8/1sSS5/8/7/6/5 0 0 b", "e4e3", "threatens to eject e1"),
        ("s4/6/7/8/3sSS3/8/7/6/5 0 0 b", "e6e5", "towards the edge"),
        ("s4/6/7/8/S8/8/7/6/5 0 0 b", "e1e2", "away from the edge"),
        ("s4/6/7/8/1S7/8/7/6/5 0 0 b", "e2e3", "nearer the centre"),
        ("s4/6/7/8/9/8/7/6/S1S2 0 0 b", "a1a2", "brings your marbles together"),
        ("5/5/5/5/5 x", "c3", "has 8 exits"),
        ("1*o/1*1/x2 x", "b1/c2", "nowhere to step"),
        ("3*o/3*1/3*1/3*1/x4 x", "b2/e2", "smaller room: 2 cells against your 16"),
        ("4o/5/5/*4/x*3 x", "b2/a5", "back into the open"),
        ("4o/5/5/1x3/5 x", "c2/d4", "your opponent 2 exits"),
        ("5/3o1/5/5/x4 x", "b2/e5", "from 3 exits to 8"),
    ],
)
def test_the_last_step_gives_the_move_and_says_why(position, move, why):
    last = steps(position, move)[-1]
    assert (last.move, last.title) == (move, f"Hint 3 of 3: {move}")
    assert why in last.text


@pytest.mark.parametrize(
    ("position", "move", "text", "cells"),
    [
        (OPEN, "b3/e5", "Step to b3. Which cell will you condemn?", "b3"),
        ("2o/**1/x1* x", "b1/a3", "Your step is forced. Condemn a cell in row 3.", "a3 b3"),
        ("3/3/3 x", "b2", "Place your pawn in row 2.", "a2 b2 c2"),
        ("s4/6/7/8/3sSS3/8/7/6/5 0 0 b", "e6e5", "Move the marbles on e5, e6. Which way?", "e5 e6"),
    ],
)
def test_the_second_step_gives_half_the_move(position, move, text, cells):
    second = steps(position, move)[1]
    assert (second.text, second.cells, second.move) == (text, cells_in(cells), None)


@pytest.mark.parametrize("start", ["blocus-7", "abalone-belgian"])
def test_three_hints_in_a_row_differ_and_none_starts_by_naming_a_cell(start):
    for seed in range(3):
        hinter, aims, reasons, rng = Hinter(), [], [], random.Random(seed)
        for node in random_game(STARTS[start], seed, plies=24).path()[:-1:2]:
            move = rng.choice(sorted(node.position.legal_moves()))
            first, _second, last = hinter.steps(node.position, Answer((move,), Score(0), 1))
            assert (cells_in(first.text), first.cells, first.move) == ((), (), None)
            assert first.text not in aims[-2:]
            assert last.text not in reasons[-2:]
            aims.append(first.text)
            reasons.append(last.text)


def test_a_cell_that_is_also_one_of_the_player_s_last_exits_is_never_praised_in_silence():
    position = "4/2o1/*3/x1*1 x"  # The pawn on a1 has b1 and b2, and b2 is an exit of c3 too.
    first, _second, last = steps(position, "b1/b2")
    assert first.text.endswith("It will cost one of your own last exits.")
    note = "Note that b2 was also one of your own last exits."
    assert last.text.endswith(note)
    assert note in praise(parse_position(position), Answer(("b1/b2",)))[0]
    assert "last exits" not in steps(position, "b2/d4")[-1].text


@pytest.mark.parametrize(
    ("score", "opening"),
    [
        (Score(4, proved=True), "You can force a win in 4 turns. "),
        (Score(9, proved=True, fastest=False), "You can force a win. "),
        (Score(-3, proved=True), "You are in danger: you lose against perfect play"),
        (Score(19_990), "You seem to be winning: your chances are about "),
        (Score(-19_990), "You are in danger: your chances are about "),
        (Score(20), "Gain ground"),
    ],
)
def test_a_hint_says_how_the_player_stands_and_is_certain_only_with_a_proof(score, opening):
    assert steps(OPEN, "c3/e5", score)[0].text.startswith(opening)


def test_the_marbles_are_counted_without_the_head_start_of_a_short_game():
    position = "ssss1/ssssss/sss4/8/sSS6/8/3SSS1/1SSSSS/1SSSS 3 3 b"
    assert "would make 1 of 3." in steps(position, "e3e2")[0].text
