import pytest

from game.rules import (
    GAMES,
    Ending,
    IllegalMoveError,
    PositionError,
    Refusal,
    Side,
    judge,
    parse_position,
)
from game.rules.cell import cells_in
from tests.support import DATA, STARTS, played, table


def row_c(marbles, score="0 0"):
    """Return a position whose row c is given, Black to move."""
    return parse_position(f"s4/6/7/8/9/8/{marbles}/6/5 {score} b")


def test_layouts():
    layouts = {name: start.fen() for name, start in GAMES["abalone"].starts.items()}
    assert layouts == dict(table(DATA / "abalone-layouts.tsv"))


@pytest.mark.parametrize(
    ("marbles", "move", "refusal"),
    [
        ("Ss5", "c1c2", Refusal.ONE_AGAINST_ONE),
        ("SSss3", "c1c2", Refusal.TWO_AGAINST_TWO),
        ("SSSsss1", "c1c2", Refusal.THREE_AGAINST_THREE),
        ("SSsss2", "c1c2", Refusal.OUTNUMBERED),
        ("SSSS3", "c1c2", Refusal.TOO_MANY_MARBLES),
        ("SSSS3", "c1c4d2", Refusal.TOO_MANY_MARBLES),
        ("SSsS3", "c1c2", Refusal.OWN_MARBLE_IN_THE_WAY),
        ("SS5", "c2c1", Refusal.OWN_MARBLE_OFF),
        ("S6", "c1c0", Refusal.OWN_MARBLE_OFF),
        ("SS5", "c3c4", Refusal.NOT_YOUR_MARBLE),
        ("S1S4", "c1c3d2", Refusal.NOT_YOUR_MARBLE),
        ("SS5", "c1c3", Refusal.ONE_CELL_ONLY),
    ],
)
def test_refusals(marbles, move, refusal):
    with pytest.raises(IllegalMoveError) as error:
        row_c(marbles).play(move)
    assert error.value.refusal is refusal


@pytest.mark.parametrize(
    ("marbles", "spellings"),
    [
        ("2SSS2", ("c3c4", "c3c6", "c3c6")),
        ("2SSSs1", ("c3c4", "c3c6", "c3c7")),
        ("2SSSss", ("c3c4", "c3c6", "c3c7")),
        ("2SSS2", ("c3c5d4", "c3d6", "c3d6")),
        ("2SSS2", ("c3c5d3", "c5d3", "c5d3")),
    ],
)
def test_notations(marbles, spellings):
    written = [row_c(marbles).write_move(spellings[0], n) for n in GAMES["abalone"].notations]
    assert tuple(written) == spellings


def test_a_broadside_is_read_from_either_end():
    assert row_c("2SSS2").read_move(cells_in("c5c3d6")) == "c3c5d4"


def test_the_sixth_ejection_wins():
    before = row_c("4SSs", score="5 2")
    assert [slide.ejected for slide in before.effects("c5c6").slides] == [False, False, True]
    after = before.play("c5c6")
    assert after.fen() == "s4/6/7/8/9/8/5SS/6/5 6 2 w 0 1"
    assert after.outcome() == (Side.FIRST, Ending.SIX_EJECTED)
    assert not list(after.legal_moves())


def test_having_no_move_loses():
    assert parse_position("5/6/7/8/9/8/7/ss4/Ss3 0 0 b").outcome() == (Side.SECOND, Ending.NO_MOVE)


def test_the_third_occurrence_is_a_draw():
    history = played(STARTS["abalone-standard"], "c3d3 g5f5 d3c3 f5g5 " * 2).history()
    assert judge(history[:-1]) is None
    assert judge(history) == (None, Ending.REPETITION)


def test_two_hundred_quiet_plies_are_a_draw():
    history = played("s4/6/7/8/9/8/S6/6/5 0 0 b 198 100", "c1c2 i5i6").history()
    assert judge(history[:-1]) is None
    assert judge(history) == (None, Ending.NO_PROGRESS)


@pytest.mark.parametrize(
    "text",
    [
        "5/6/7/8/9/8/7/6 0 0 b",
        "5/6/7/8/9/8/7/6/6 0 0 b",
        "5/6/7/8/9/8/SSSS3/SSSSSS/SSSSS 0 0 b",
        "5/6/7/8/9/8/7/6/5 7 0 b",
        "5/6/7/8/9/8/7/6/5 6 6 b",
        "5/6/7/8/9/8/7/6/5 0 0 b -1",
    ],
)
def test_malformed_positions(text):
    with pytest.raises(PositionError):
        parse_position(text)
