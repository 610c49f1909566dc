import copy
import pickle
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest

from game.engine import Board
from game.rules import GAMES, Ending, IllegalMoveError, Refusal, Side, judge, parse_position
from tests.support import STARTS, random_game

SHUFFLE = ["c3d3", "g5f5", "d3c3", "f5g5"]
TWINS = [Board.copy, copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]


@pytest.fixture
def board_of(monkeypatch, backend):
    monkeypatch.setenv("BLOCUS_BACKEND", backend.name)
    return Board


def pushed(board, moves):
    for move in moves:
        board.push(board.action(move))
    return board


@pytest.mark.parametrize("name", STARTS)
def test_both_versions_follow_the_rules_forwards_and_backwards(name, native, monkeypatch):
    boards, chance = [Board(STARTS[name])], random.Random(name)
    monkeypatch.setenv("BLOCUS_BACKEND", "python")
    boards.append(Board(STARTS[name]))
    nodes = random_game(STARTS[name], name, 80).path()
    history = [node.position for node in nodes]
    for ply, position in enumerate(history):
        outcome = judge(history[: ply + 1])
        for board in boards:
            actions = board.legal_actions()
            assert actions == sorted(set(actions))
            moves = [] if outcome else sorted(position.legal_moves())
            assert sorted(map(board.move, actions)) == moves
            assert (board.outcome(), board.side) == (outcome, position.side)
            if actions:  # A detour, which must leave no trace.
                board.push(detour := chance.choice(actions))
                assert board.position() == position.play(board.move(detour))
                assert board.pop() == detour
            assert board.position().fen() == position.fen()
        if ply % (4 if position.game == "blocus" else 70) == 3:
            assert boards[0].playout(ply) == boards[1].playout(ply)
        for board in boards if ply + 1 < len(nodes) else ():
            board.push(board.action(nodes[ply + 1].move))


def test_a_seed_gives_the_same_game_everywhere(board_of):
    board = board_of(GAMES["blocus"].start(size=5))
    assert "".join(str(int(board.playout(seed).winner)) for seed in range(16)) == "0110011010001011"
    board = board_of(parse_position("5/6/7/8/8s/8/7/SSss2/sSS2 5 5 b 150"))
    endings = "".join(board.playout(seed).ending.name[0] for seed in range(-2, 14))
    assert endings == "NNNNNNSSNNNNNNNN"
    assert board.playout(2**64 + 3) == board.playout(3)


def test_playouts_are_uniform(native):
    def chances(position):
        if outcome := position.outcome():
            return outcome.winner == Side.FIRST
        return fmean(chances(position.play(move)) for move in position.legal_moves())

    start = parse_position("*1o/*2/x1* x")
    board = Board(start)
    won = fmean(board.playout(seed).winner == Side.FIRST for seed in range(40_000))
    assert won == pytest.approx(chances(start), abs=0.01)


def test_actions_keep_their_numbers(board_of):
    board = board_of(GAMES["blocus"].start(size=7))
    assert board.action_count == 2401
    assert [board.move(n) for n in (0, 1, 7, 49, 2400)] == ["a1", "a1/a2", "a1/b1", "a2/a1", "g7"]
    board = board_of(GAMES["abalone"].start())
    assert board.action_count == 1272
    assert [board.move(n) for n in (0, 1, 1271)] == ["a1a2", "a1a2b1", "i9i8"]
    assert board.action("c5c3d5") == board.action("c3c5d3")


def test_the_third_occurrence_draws(board_of):
    board = pushed(board_of(GAMES["abalone"].start()), SHUFFLE * 2)
    assert (board.outcome(), board.legal_actions()) == ((None, Ending.REPETITION), [])
    assert board.playout() == board.outcome()
    with pytest.raises(IllegalMoveError, match="GAME_OVER"):
        pushed(board, ["c3d3"])
    board.pop()
    assert board.outcome() is None


def test_two_hundred_quiet_plies_draw(board_of):
    board = board_of(parse_position(GAMES["abalone"].start().fen().replace("b 0", "b 198")))
    assert (board.outcome(), board.playout()) == (None, (None, Ending.NO_PROGRESS))
    assert pushed(board, SHUFFLE[:2]).outcome() == (None, Ending.NO_PROGRESS)


@pytest.mark.parametrize(
    ("fen", "outcome"),
    [
        ("3/**1/x*o x", (Side.SECOND, Ending.NO_MOVE)),
        ("5/6/7/8/4sS3/8/7/6/5 6 0 b", (Side.FIRST, Ending.SIX_EJECTED)),
        ("5/6/7/8/4sS3/8/7/6/5 6 0 w", (Side.FIRST, Ending.SIX_EJECTED)),
        ("5/6/7/8/4sS3/8/7/6/5 0 0 w 999999", (None, Ending.NO_PROGRESS)),
    ],
)
def test_a_board_may_start_finished(board_of, fen, outcome):
    board = board_of(parse_position(fen))
    assert (board.outcome(), board.playout(), board.legal_actions()) == (outcome, outcome, [])


def test_a_refusal_changes_nothing(board_of):
    board = board_of(start := parse_position("2o/3/x2 x"))
    before = board.legal_actions()
    for action in (-1, 81, 2**80, *set(range(81)).difference(before)):
        with pytest.raises(IllegalMoveError):
            board.push(action)
    for action in (9.0, "a2/a1", None):
        with pytest.raises(TypeError):
            board.push(action)
    for move in ("", "d4", "a1/a1/a1", "a1/a1", "a1a2a3", "not a2 or a1"):
        with pytest.raises(IllegalMoveError):
            board.action(move)
    with pytest.raises(IllegalMoveError) as caught:
        pushed(board, ["c1/b2"])
    with pytest.raises(IndexError):
        board.pop()
    with pytest.raises(TypeError):
        board_of("2o/3/x2 x")
    assert caught.value.refusal is Refusal.NOT_ADJACENT
    assert caught.value.__notes__ == ["58 is not among the legal actions of <Board 2o/3/x2 x>"]
    assert (board.legal_actions(), board.position()) == (before, start)


@pytest.mark.parametrize("twin_of", TWINS)
def test_a_copy_has_the_past_and_its_own_future(board_of, twin_of):
    board = pushed(board_of(GAMES["abalone"].start()), SHUFFLE)
    twin = pushed(twin_of(board), SHUFFLE)
    assert (twin.outcome(), board.outcome()) == ((None, Ending.REPETITION), None)
    assert [board.move(board.pop()) for _ in SHUFFLE] == SHUFFLE[::-1]
    assert len([twin.pop() for _ in range(8)]) == 8


def test_playouts_survive_a_board_that_another_thread_changes(native):
    board = Board(GAMES["abalone"].start(layout="belgian"))
    with ThreadPoolExecutor(3) as pool:
        outcomes = pool.map(board.playout, range(600))
        for seed in range(5):
            chance, plies = random.Random(seed), 0
            while actions := board.legal_actions():
                board.push(chance.choice(actions))
                plies += 1
            for _ in range(plies):
                board.pop()
    assert len(list(filter(None, outcomes))) == 600


class Labelled(Board):
    def __init__(self, position, label):
        super().__init__(position)
        self.label = label


@pytest.mark.parametrize("twin_of", TWINS)
def test_a_subclass_s_copy_keeps_its_class_and_attributes(twin_of):
    twin = twin_of(pushed(Labelled(parse_position("3/3/3 x"), "mine"), ["a1"]))
    assert (type(twin), twin.label) == (Labelled, "mine")
    assert [position.fen() for position in twin.history()] == ["3/3/3 x", "3/3/x2 o"]


def test_two_threads_may_ask_for_the_position_at_once(monkeypatch):
    start = parse_position("3/3/3 x")
    board, play, both = pushed(Board(start), ["a1"]), type(start).play, threading.Barrier(2)

    def play_together(position, move):
        both.wait(30)
        return play(position, move)

    with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(type(start), "play", play_together)
        list(pool.map(Board.position, [board, board]))
    assert pushed(board, ["c3"]).position().fen() == "2o/3/x2 x"
