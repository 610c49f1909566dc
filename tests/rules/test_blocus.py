import pytest

from game.rules import Ending, IllegalMoveError, PositionError, Refusal, Side, parse_position

POSITION = parse_position("5/1*3/2x2/3o1/5 x")


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        ("b4/a1", Refusal.CONDEMNED),
        ("d2/a1", Refusal.OCCUPIED),
        ("c3/a1", Refusal.OCCUPIED),
        ("e5/a1", Refusal.NOT_ADJACENT),
        ("f1/a1", Refusal.OFF_BOARD),
        ("c4", Refusal.MUST_CONDEMN),
        ("c4/c4", Refusal.OCCUPIED),
        ("c4/d2", Refusal.OCCUPIED),
        ("c4/b4", Refusal.CONDEMNED),
        ("c4/a12", Refusal.OFF_BOARD),
        ("c4 a1", Refusal.MALFORMED),
    ],
)
def test_refusals(move, refusal):
    with pytest.raises(IllegalMoveError) as error:
        POSITION.play(move)
    assert error.value.refusal is refusal


def test_the_cell_just_left_can_be_condemned():
    assert POSITION.play("c4/c3").fen() == "5/1*x2/2*2/3o1/5 o"


def test_a_diagonal_step_passes_between_condemned_cells():
    assert parse_position("2o/*2/x*1 x").play("b2/a1").fen() == "2o/*x1/**1 o"


def test_a_trapped_pawn_loses_only_on_its_turn():
    assert parse_position("2o/**1/x*1 o").outcome() is None
    assert parse_position("2o/**1/x*1 x").outcome() == (Side.SECOND, Ending.NO_MOVE)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3/4/3 x", "row 2 has 4 cells"),
        ("xx1/3/o2 x", "one pawn"),
        ("/".join(["91"] * 10) + " x", "size must be 3 to 9"),
        ("2/2 x", "size must be 3 to 9"),
        ("3/3/o2 x", "is placed before"),
        ("3/3/x2 x", "yet to place"),
        ("3/3/3 o", "yet to place"),
        ("3/3/03 x", "unexpected '0'"),
        ("3/3/3", "side to move"),
    ],
)
def test_malformed_positions(text, reason):
    with pytest.raises(PositionError, match=reason):
        parse_position(text)


def test_diagram():
    position = parse_position("2o/*2/x2 x")
    assert position.diagram() == "3  . . o\n2  * . .\n1  x . .\n   a b c"
    assert position.diagram(turned=True) == "1  . . x\n2  . . *\n3  o . .\n   c b a"
