import pytest

from game.rules import GAMES, parse_position
from tests.support import STARTS, image_of_move, played, random_game

SOME_STARTS = ("blocus-4", "blocus-7", "abalone-belgian", "abalone-alien")


@pytest.mark.parametrize("name", SOME_STARTS)
def test_an_image_has_the_same_key_and_the_images_of_the_moves(name):
    position = random_game(STARTS[name], seed=1, plies=5).position
    images = [position.image(symmetry) for symmetry in position.symmetries]
    assert images[0] == position
    assert len(set(images)) == {"blocus": 8, "abalone": 12}[position.game]
    assert {image.key() for image in images} == {position.key()}
    moves = sorted(position.legal_moves())[::5]
    for symmetry, image in zip(position.symmetries, images, strict=True):
        for move in moves:
            after = image.play(image_of_move(position, move, symmetry))
            assert after == position.play(move).image(symmetry)


@pytest.mark.parametrize("name", SOME_STARTS)
def test_keys_differ_unless_a_symmetry_joins_the_positions(name):
    start = STARTS[name]
    children = [start.play(move) for move in start.legal_moves()]
    positions = [child.play(move) for child in children[:3] for move in child.legal_moves()]
    orbits = {frozenset(map(position.image, start.symmetries)) for position in positions}
    assert len({position.key() for position in positions}) == len(orbits) > 20


def test_the_goal_does_not_count_but_ejections_do():
    short, long = (GAMES["abalone"].start(layout="belgian", goal=goal) for goal in (3, 6))
    assert played(short, "a1b2 i5h5").position.key() == played(long, "a1b2 i5h5").position.key()
    rows = "SS3/s5/7/8/9/8/7/6/5"
    assert len({parse_position(f"{rows} {won} b").key() for won in ("0 0", "1 2", "2 1")}) == 3


def test_board_sizes_have_their_own_keys():
    small, large = "3/1x1/o2 x", "****/3*/1x1*/o2* x"
    assert parse_position(small).key() != parse_position(large).key()


@pytest.mark.parametrize(
    "pair",
    [
        ("x*2/4/2o1/4 x", "4/2x1/*3/o3 o"),
        ("SS3/s5/7/8/9/8/7/6/5 1 2 b", "5/6/7/8/9/8/7/5S/3ss 2 1 w"),
    ],
)
def test_the_sides_may_be_exchanged_on_request(pair):
    one, other = map(parse_position, pair)
    assert one.key() != other.key()
    assert one.key(colours=False) == other.key(colours=False)


def test_keys_never_change_since_indexes_hold_them():
    assert STARTS["abalone-belgian"].key() == 6869311052982119925
    assert played(STARTS["blocus-7"], "d4 g7").position.key() == 8646635401818046087
