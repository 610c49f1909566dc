from game.rules.abalone.geometry import BOARD
from game.rules.cell import cells_of
from game.study.insight.abalone import targets
from tests.support import STARTS, random_game


def test_the_marbles_said_to_be_in_danger_are_those_that_a_legal_move_ejects():
    found, cells = [], set(cells_of(BOARD))
    for seed in range(4):
        for node in random_game(STARTS["abalone-belgian"], seed, plies=60).path():
            position = node.position
            slides = (s for move in position.legal_moves() for s in position.effects(move).slides)
            found.append({slide.origin for slide in slides if slide.target not in cells})
            assert targets(position, position.side) == found[-1], position.fen()
    assert sum(map(bool, found)) > 20
