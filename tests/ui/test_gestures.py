import itertools

import pytest

from game.rules import IllegalMoveError, Refusal, parse_position
from game.rules.abalone.geometry import CELLS
from game.rules.cell import cells_in
from game.ui.boards.gestures.abalone import AbaloneGesture
from game.ui.boards.gestures.blocus import BlocusGesture
from tests.support import STARTS, random_game


def cell(name):
    return cells_in(name)[0]


def select(gesture, names):
    for marble in cells_in(names):
        gesture.click(marble, on_arrow=False)
    return gesture


def test_a_step_can_be_taken_back_and_the_cell_left_condemned():
    gesture = BlocusGesture(parse_position("2o/3/x2 x"))
    assert [gesture.click(cell(name)) for name in ("b2", "b2", "a2", "a1")] == [
        None,
        None,
        None,
        "a2/a1",
    ]


@pytest.mark.parametrize("name", ["abalone-standard", "abalone-belgian", "abalone-the_wall"])
def test_the_arrows_are_exactly_the_legal_moves(name):
    for position in random_game(STARTS[name], seed=0, plies=60).history()[::20]:
        own = [marble for marble in CELLS if position.owner(marble) == position.side]
        offered = set()
        for marbles in itertools.chain(*(itertools.combinations(own, n) for n in (1, 2, 3))):
            gesture = select(AbaloneGesture(position), " ".join(map(str, sorted(marbles))))
            for spot, arrow in (
                gesture.arrows().items() if len(gesture.selection) == len(marbles) else ()
            ):
                assert gesture.click(spot, on_arrow=True) == arrow.move
                offered.add(arrow.move)
        assert offered == set(position.legal_moves())


def test_a_friendly_neighbour_pushes_by_its_arrow_and_joins_by_its_rim():
    gesture = select(AbaloneGesture(STARTS["abalone-standard"]), "c3")
    assert gesture.click(cell("c4"), on_arrow=True) == "c3c4"
    assert select(gesture, "c4 c5").selection == cells_in("c3 c4 c5")
    assert gesture.click(cell("d6"), on_arrow=True) == "c3c5d4"
    assert select(gesture, "c5").selection == cells_in("c3 c4")
    assert select(gesture, "a1").selection == cells_in("a1")


@pytest.mark.parametrize(
    ("row", "target", "refusal"),
    [
        ("SSSsss1", "c2", Refusal.THREE_AGAINST_THREE),
        ("SSSS3", "c2", Refusal.TOO_MANY_MARBLES),
        ("SSsS3", "c2", Refusal.OWN_MARBLE_IN_THE_WAY),
        ("S6", "c4", Refusal.ONE_CELL_ONLY),
    ],
)
def test_a_refused_click_says_why(row, target, refusal):
    gesture = select(AbaloneGesture(parse_position(f"s4/6/7/8/9/8/{row}/6/5 0 0 b")), "c1")
    with pytest.raises(IllegalMoveError) as error:
        gesture.click(cell(target), on_arrow=True)
    assert error.value.refusal is refusal
