import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from game.env import env
from game.rules import IllegalMoveError

# PettingZoo's advice on dictionary observations and empty boards exempts its own games by name.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SETTINGS = [
    ("blocus", {"size": 7}),
    ("blocus", {"size": 3}),
    ("blocus", {"size": 5, "opponent": 400}),
    ("blocus", {"size": 5, "opponent": 400, "opponent_first": True}),
    ("abalone", {"layout": "belgian"}),
    ("abalone", {"layout": "belgian", "goal": 1, "opponent": 500}),
]


@pytest.mark.parametrize(("game", "options"), SETTINGS)
def test_pettingzoo_s_own_tests_pass(game, options):
    api_test(env(game, **options), num_cycles=100)
    seed_test(lambda: env(game, **options), num_cycles=30)


def play(game, *moves):
    for move in moves:
        game.step(game.unwrapped.board.action(move))


def test_each_agent_sees_its_own_pawn_first_and_the_winner_is_rewarded():
    game = env("blocus", size=3, render_mode="ansi")
    game.reset()
    play(game, "b2", "a1", "b1/a2")
    seen = game.observe("player_1")
    cells = [np.argwhere(seen["observation"][:, :, plane] == 1).tolist() for plane in (0, 1)]
    assert cells == [[[0, 0]], [[1, 0]]]
    assert np.argwhere(seen["observation"][:, :, 2] == 0).tolist() == [[0, 1]]
    assert game.observe("player_0")["observation"][1, 0, 0] == 1
    assert (seen["action_mask"].sum(), game.observe("player_0")["action_mask"].sum()) == (6, 0)
    with pytest.raises(IllegalMoveError):
        play(game, "c3/a3")
    assert (game.agent_selection, game.render().splitlines()[-1]) == ("player_1", "3/*2/ox1 o")
    play(game, "b2/c1", "a1/b1", "a3/b2")
    assert (game.rewards, game.last()[1:3]) == ({"player_0": -1, "player_1": 1}, (-1, True))


def test_abalone_s_planes_hold_the_scores_and_the_quiet_plies():
    game = env("abalone", goal=3)
    game.reset()
    play(game, "c3d3")
    planes = game.observe("player_1")["observation"]
    assert planes.sum((0, 1))[:3].tolist() == [14, 14, 61]
    assert planes[4, 4, 3:].tolist() == pytest.approx([0.5, 0.5, 0.005])


def test_the_opponent_varies_with_the_seed_and_beats_a_fixed_player():
    game, ends = env("blocus", size=5, opponent=700, opponent_first=True), set()
    for seed in range(6):
        game.reset(seed)
        while not game.terminations["player_1"]:
            game.step(game.observe("player_1")["action_mask"].argmax())
        assert game.rewards == {"player_1": -1}
        ends.add(game.unwrapped.board.position())
    assert len(ends) > 1


def test_a_slow_machine_does_not_change_the_opponent_s_moves(native, monkeypatch):
    def answer():
        game = env("abalone", opponent=2500, opponent_first=True)
        game.reset(seed=1)
        play(game, "g5f5")
        return game.unwrapped.board.position()

    unhurried = answer()
    monkeypatch.setattr("game.engine.move_chooser.MoveChooser._elapsed", lambda _self: 3600)
    assert answer() == unhurried


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_an_opponent_of_its_own(twin_of):
    game = env("blocus", size=5, opponent=300, opponent_first=True)
    game.reset(seed=1)
    twin = twin_of(game)
    for each in (twin, game):
        each.step(each.last()[0]["action_mask"].argmax())
    assert twin.unwrapped.board.history() == game.unwrapped.board.history()
    assert len(game.unwrapped.board.history()) == 4


def test_a_truncated_game_lets_its_agents_leave():
    game = env("abalone")
    game.reset()
    game.truncations.update(player_0=True, player_1=True)
    game.step(None)
    game.step(None)
    assert game.agents == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "chess"}, "blocus and abalone"),
        ({"size": 12}, "size takes"),
        ({"layout": "belgian"}, "no option layout"),
        ({"opponent": 0}, "rating from 100"),
        ({"render_mode": "3d"}, "human or ansi"),
    ],
)
def test_a_bad_setting_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        env(**options)
