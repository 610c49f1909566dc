import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.app.gestures import Gesture
from game.rules import IllegalMoveError, Refusal, parse_position
from game.rules.abalone.geometry import CELLS
from game.rules.cell import cells_in
from tests.support import STARTS, random_game

STANDARD = STARTS["abalone-standard"]
positions = st.builds(
    lambda name, seed, plies: random_game(STARTS[name], seed, plies).position,
    st.sampled_from([name for name in STARTS if name.startswith("abalone")]),
    st.integers(0, 1000),
    st.integers(0, 40),
)


def cell(name):
    return cells_in(name)[0]


def clicked(position, names):
    gesture = Gesture(position)
    for marble in cells_in(names):
        assert gesture.tap(marble) is None
    return gesture


def dragged(gesture, path):
    gesture.grab(path[0])
    for passed in path[1:]:
        gesture.sweep(passed)
    return gesture.drop(path[-1])


def movers(position, move):
    """Return a move's own marbles, rear first if they go along their line, and their way."""
    slides = [slide for slide in position.effects(move).slides if slide.side == position.side]
    marbles = [slide.origin for slide in slides]
    way = marbles[0].way_to(slides[0].target)
    return (marbles if marbles[0] == cell(move) else marbles[::-1]), way


def picked(gesture, move, played):
    """Return the move played, or if there was a choice, what a click on this one's arrow plays."""
    if played:
        return played
    assert len(gesture.choices) == 2
    (arrow,) = (spot for spot, offered in gesture.options.arrows.items() if offered == move)
    return gesture.tap(cell(arrow))


def test_a_step_can_be_taken_back_and_the_cell_left_condemned():
    gesture = Gesture(parse_position("2o/3/x2 x"))
    moves = [gesture.tap(spot) for spot in cells_in("b2 b2 a2 a1")]
    assert moves == [None, None, None, "a2/a1"]


@settings(max_examples=15, deadline=None)
@given(positions)
def test_every_legal_move_by_clicks_and_by_drag(position):
    for move in position.legal_moves():
        marbles, way = movers(position, move)
        if len(cells_in(move)) == 2:
            ahead = marbles[-1].shifted(way)
            assert clicked(position, str(marbles[0])).tap(ahead) == move
            assert dragged(Gesture(position), [*marbles, ahead]) == move
            assert dragged(Gesture(position), [marbles[0], ahead]) == move
            continue
        orders = (marbles, marbles[::-1], [marbles[0], marbles[-1]])
        for order, marble in itertools.product(orders, marbles):
            names, landing = " ".join(map(str, order)), marble.shifted(way)
            gesture = clicked(position, names)
            assert picked(gesture, move, gesture.tap(landing)) == move
            gesture = Gesture(position)
            assert picked(gesture, move, dragged(gesture, [*order, landing])) == move
            assert dragged(clicked(position, names), [marble, landing]) == move


@settings(max_examples=15, deadline=None)
@given(positions, st.randoms(use_true_random=True))
def test_nothing_that_ends_on_an_own_marble_moves_and_nothing_is_guessed(position, chance):
    gesture, legal = Gesture(position), list(position.legal_moves())
    own = [marble for marble in CELLS if position.owner(marble) == position.side]
    for _ in range(60):
        assert gesture.tap(chance.choice(own)) is None
        assert (
            dragged(gesture, [chance.choice(own), chance.choice(CELLS), chance.choice(own)]) is None
        )
    for move in (move for move in legal if len(cells_in(move)) == 3):
        marbles, way = movers(position, move)
        rivals = [other for other in legal if other != move and other[:4] == move[:4] and other[4:]]
        taken = {slide.target for other in rivals for slide in position.effects(other).slides}
        for landing in (marble.shifted(way) for marble in marbles):
            played = clicked(position, move[:4]).tap(landing)
            assert played == (None if landing in taken else move)


@pytest.mark.parametrize(
    ("names", "selection"),
    [
        ("c3 c4", "c3 c4"),
        ("c5 c3", "c3 c4 c5"),
        ("c3 c5 c5", "c3 c4"),
        ("c3 c5 c4", "c4"),
        ("c3 c3", ""),
        ("c3 c4 b3", "b3"),
        ("b1 b3 b4", "b4"),
        ("b1 b4", "b4"),
    ],
)
def test_what_clicks_select(names, selection):
    assert clicked(STANDARD, names).selection == cells_in(selection)


def test_a_push_may_be_dragged_over_the_edge_and_anything_else_is_given_up_there():
    position = parse_position("s4/6/7/8/9/8/4SSs/6/5 0 0 b")
    assert dragged(Gesture(position), cells_in("c5 c8")) == "c5c6"
    assert dragged(Gesture(position), cells_in("c5 b7")) is None


@pytest.mark.parametrize(
    ("row", "names", "target", "refusal"),
    [
        ("SSSsss1", "c1", "c4", Refusal.THREE_AGAINST_THREE),
        ("SSSS3", "c1", "c5", Refusal.TOO_MANY_MARBLES),
        ("SSsS3", "c1", "c3", Refusal.OWN_MARBLE_IN_THE_WAY),
        ("S6", "c1", "c4", Refusal.ONE_CELL_ONLY),
        ("SS5", "c1 c2", "e5", Refusal.ONE_CELL_ONLY),
        ("S6", "", "c2", Refusal.NOT_YOUR_MARBLE),
    ],
)
def test_a_refused_click_says_why(row, names, target, refusal):
    gesture = clicked(parse_position(f"s4/6/7/8/9/8/{row}/6/5 0 0 b"), names)
    with pytest.raises(IllegalMoveError) as error:
        gesture.tap(cell(target))
    assert error.value.refusal is refusal
