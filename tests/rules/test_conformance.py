"""What every game's rules must satisfy."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import words
from game.rules import GAMES, Cell, IllegalMoveError, PositionError, Refusal, parse_position
from game.rules.cell import cells_in
from tests.support import STARTS, random_game

every_start = pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)


@every_start
def test_positions_survive_their_string(start):
    for position in random_game(start, seed=1).history():
        again = parse_position(position.fen())
        assert (again, again.fen()) == (position, position.fen())


@every_start
def test_a_position_is_won_exactly_when_it_has_no_move(start):
    for position in random_game(start, seed=2, plies=400).history():
        assert (position.outcome() is None) == any(position.legal_moves())


@every_start
def test_moves_survive_every_notation(start):
    for position in random_game(start, seed=3).history()[::15]:
        for move, notation in itertools.product(
            position.legal_moves(), GAMES[start.game].notations
        ):
            cells = cells_in(position.write_move(move, notation))
            assert position.read_move(cells, notation) == position.read_move(cells) == move


@pytest.mark.parametrize("name", ["blocus-5", "abalone-belgian", "abalone-alien"])
def test_checking_one_move_agrees_with_generating_all(name):
    cells = [Cell(*cell) for cell in itertools.product(range(9), repeat=2)]
    pairs = list(itertools.product(cells, repeat=2))
    near = [(a, b) for a, b in pairs if max(map(abs, a.way_to(b))) <= 2]
    steps = [Cell(*way) for way in itertools.product((-1, 0, 1), repeat=2)]
    spellings = [
        *((cell,) for cell in cells),
        *pairs,
        *((a, b, a.shifted(w)) for a, b in near for w in steps),
    ]
    for position in random_game(STARTS[name], seed=4, plies=60).history()[::12]:
        accepted = set()
        for spelling in spellings:
            try:
                move = position.read_move(spelling)
                position.play(move)
            except IllegalMoveError:
                continue
            accepted.add(move)
        assert sorted(accepted) == sorted(position.legal_moves())


@given(st.text(max_size=8) | st.from_regex(r"([a-k][0-9]/?){1,4}", fullmatch=True))
def test_any_text_is_a_legal_move_or_a_refusal(text):
    for position in (STARTS["abalone-standard"], parse_position("x2/3/2o x")):
        try:
            position.play(text)
        except IllegalMoveError:
            assert text not in position.legal_moves()
        else:
            assert position.read_move(cells_in(text)) in position.legal_moves()


@given(st.text("xo*Ssbw0123456789/ -²", max_size=60))
def test_any_text_is_a_position_or_an_error(text):
    try:
        position = parse_position(text)
    except PositionError:
        return
    assert parse_position(position.fen()) == position


def test_every_refusal_has_its_own_words():
    assert len({words.refusal(code) for code in Refusal}) == len(Refusal)
