"""The native back end against the Python one, and both against known answers."""

import itertools
import math
import sys
import threading
from contextlib import closing
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from game.engine.backends import BackendError, backend_class
from game.engine.game_specs import ENGINE_GAMES
from game.engine.python_backend.network import Network
from game.engine.search import DECISIVE, WIN, Limits, StopSignal
from game.engine.weights import shipped_weights, weights_path
from game.rules import judge, parse_position
from tests.support import DATA, STARTS, last_iteration, played, random_game, table

every_start = pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
MIDDLE_GAMES = [played(STARTS["blocus-7"], "d4 d5").position, STARTS["abalone-belgian"]]
both_games = pytest.mark.parametrize("position", MIDDLE_GAMES, ids=["blocus", "abalone"])


@pytest.mark.parametrize(("fen", "counts"), table(DATA / "perft.tsv"))
def test_perft(backend, fen, counts):
    budget = 80_000_000 if backend.name == "native" else 12_000
    expected = list(itertools.takewhile(lambda count: count <= budget, map(int, counts.split())))
    depths = range(1, len(expected) + 1)
    assert [backend.perft(parse_position(fen), d, StopSignal()) for d in depths] == expected


@every_start
def test_same_moves_and_evaluation(native, python_backend, start):
    for seed in range(3):
        for position in random_game(start, seed).history():
            assert sorted(native.legal_moves(position)) == sorted(
                python_backend.legal_moves(position)
            )
            assert native.evaluate(position) == python_backend.evaluate(position), position.fen()


@every_start
def test_the_portable_path_gives_the_same_integers(native, start):
    from engine_ext.search import Searcher  # noqa: PLC0415
    from engine_ext.table import Transpositions  # noqa: PLC0415

    game, searches = ENGINE_GAMES[start.game], []
    states = [game.state(position) for position in random_game(start, 1, plies=4).history()[:-1]]
    for portable in (False, True):
        kind = getattr(import_module(game.native[0]), game.native[1])
        rules = kind(shipped_weights(start.game), portable=portable)
        searcher = Searcher(rules, Transpositions(1), game.pruning._asdict())
        limits = {"depth": 99, "nodes": 2000, "seconds": math.inf, "lines": 1, "only": ()}
        searcher.prepare(states, bytearray(1), selective=True, **limits)
        searches.append(list(searcher.iterate()))
    assert searches[0] == searches[1]


def test_no_more_threads_search_than_there_are_cores(native, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 3)
    native.configure(megabytes=1, threads=256)
    before = set(threading.enumerate())
    with closing(native.search(MIDDLE_GAMES[1:], Limits(), StopSignal())) as search:
        next(search)
        assert len(set(threading.enumerate()) - before) == 2


@every_start
def test_same_value_at_a_fixed_depth(native, python_backend, start):
    history = random_game(start, seed=5, plies=70).history()
    for length in sorted({1, len(history) // 2, len(history) - 3, len(history) - 1} - {0}):
        width = len(python_backend.legal_moves(history[length - 1]))
        limits = {"depth": 4 if width < 14 else 3 if width < 30 else 2, "selective": False}
        ours, theirs = (
            last_iteration(b, history[:length], **limits) for b in (native, python_backend)
        )
        assert ours.lines[0].score == theirs.lines[0].score, history[length - 1].fen()


def test_same_values_for_several_lines(native, python_backend):
    history = [parse_position("1*1x/1*2/***o/4 o")]
    ours, theirs = (
        last_iteration(b, history, depth=3, lines=6, selective=False)
        for b in (native, python_backend)
    )
    assert [line.score for line in ours.lines] == [line.score for line in theirs.lines]
    assert len({line.moves[0] for line in ours.lines}) == 6


def test_same_value_where_positions_repeat(native, python_backend):
    history = played("s4/6/7/8/9/8/7/6/S4 3 0 b", "a1a2 i5i6 a2a1 i6i5 a1a2 i5i6").history()
    ours, theirs = (
        last_iteration(b, history, depth=6, selective=False) for b in (native, python_backend)
    )
    assert ours.lines[0].score == theirs.lines[0].score


def test_the_losing_side_takes_a_repetition(backend):
    start = "sss2/6/7/8/9/8/SSSSSSS/SSSSSS/5 5 0 b"
    history = played(start, "c1d1 i5h4 d1c1 h4i5 c1d1 i5h4 d1c1").history()
    best = last_iteration(backend, history, depth=1).lines[0]
    assert judge([*history, history[-1].play(best.moves[0])]).winner is None


@every_start
def test_selective_lines_are_legal(native, start):
    history = random_game(start, seed=6, plies=60).history()
    for length in range(1, len(history), 3):
        for iteration in native.search(history[:length], Limits(nodes=20_000), StopSignal()):
            line = iteration.lines[0]
            end = played(history[length - 1], " ".join(line.moves)).position
            assert not (iteration.depth and end.outcome()) or abs(line.score) > DECISIVE


def test_a_win_in_one_is_found(backend):
    for fen, move in (("2o/*2/x*1 o", "c2/b2"), ("s4/6/7/8/9/8/4SSs/6/5 5 0 b", "c5c6")):
        position = parse_position(fen)
        best = last_iteration(backend, [position], depth=2).lines[0]
        assert best.score == WIN - 1
        assert position.play(best.moves[0]).outcome() == position.play(move).outcome()


@both_games
@pytest.mark.parametrize("nodes", [1, 50, 700])
def test_the_node_limit_is_exact(backend, position, nodes):
    best = last_iteration(backend, [position], nodes=nodes).lines[0]
    assert backend.nodes == nodes
    assert best.moves[0] in position.legal_moves()


@both_games
def test_a_stop_or_a_deadline_still_gives_a_move(backend, position):
    stop = StopSignal()
    stop.set()
    for limits, signal in ((Limits(), stop), (Limits(seconds=0.02), StopSignal())):
        *_, last = backend.search([position], limits, signal)
        assert last.lines[0].moves[0] in position.legal_moves()


@both_games
def test_one_thread_is_reproducible(native, position):
    first = last_iteration(native, [position], nodes=100_000)
    native.clear()
    assert last_iteration(native, [position], nodes=100_000) == first


@both_games
def test_threads_agree_on_the_exact_value(native, position):
    alone = last_iteration(native, [position], depth=3, selective=False).lines[0].score
    native.configure(megabytes=2, threads=3)
    assert last_iteration(native, [position], depth=3, selective=False).lines[0].score == alone
    assert last_iteration(native, [position], depth=7).lines[0].moves[0] in position.legal_moves()


def test_a_move_left_for_last_is_searched_as_it_would_have_been_in_its_turn(native, monkeypatch):
    """With all of them postponed the order is the same, so an ejection must keep its depth."""
    position = parse_position("5/2S1s1/1s1S1s1/3sSsS1/4s1s2/3Ssss1/3SSS1/4SS/3sS 3 3 b 5 33")
    in_turn = last_iteration(native, [position], depth=9), native.nodes

    class Crowded(import_module("engine_ext.table").Transpositions):
        def begin_search(self, threads):
            super().begin_search(2, crowded=True)

    monkeypatch.setattr("game.engine.native.Transpositions", Crowded)
    crowded = type(native)()
    assert (last_iteration(crowded, [position], depth=9), crowded.nodes) == in_turn


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_both_keep_the_first_layer_in_16_bits(native, game):
    position, weights = MIDDLE_GAMES[game == "abalone"], shipped_weights(game)
    weights = replace(weights, buckets=[[32_700] * len(row) for row in weights.buckets])
    spec, load = ENGINE_GAMES[game], import_module("game.engine.native").native_game
    expected = Network(weights, spec.layout).score(spec.features(position))
    assert load(game, weights).evaluate(spec.state(position)) == expected


@pytest.mark.parametrize("sign", [1, -1])
def test_no_blocus_position_overflows_the_first_layer(sign):
    weights, largest_term = shipped_weights("blocus"), 80
    blocks = np.array(weights.codes) @ np.reshape(weights.blocks, (9, 8, -1)) / 256
    worst = sum(
        np.multiply(sign, rows).max(0) for rows in (weights.buckets, weights.patterns, *blocks)
    )
    for rows, most in ((weights.cells, 1), (weights.terms, largest_term)):
        worst += most * np.multiply(sign, rows).clip(0).sum(0)
    assert max(worst) < 32_768


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_the_weights_are_small_enough_for_the_site(game):
    assert weights_path(game).stat().st_size < 1_000_000


@pytest.mark.parametrize(
    "state",
    [
        (3, 4, 7, 0, 0, 0),
        (1, 1, 7, 0, 0, 0),
        (1, 8, 7, 0, 0, 0),
        (1, 2, 2**9 + 3, 0, 0, 0),
        (1, 2, 2**100 + 3, 0, 0, 0),
        (1, 2, -1, 0, 0, 0),
    ],
)
def test_the_extension_refuses_a_bad_board(native, state):
    from engine_ext.blocus import Blocus  # noqa: PLC0415

    with pytest.raises(ValueError, match="not a"):
        Blocus(shipped_weights("blocus")).legal_moves(state)


def test_the_python_backend_takes_over_unless_native_is_demanded(monkeypatch):
    monkeypatch.setitem(sys.modules, "game.engine.native", None)
    assert backend_class().name == "python"
    for value in ("native", "rust"):
        monkeypatch.setenv("BLOCUS_BACKEND", value)
        with pytest.raises(BackendError):
            backend_class()


@pytest.mark.parametrize(
    "fen",
    [
        "3*3/3*1**/3*xo*/2*4/2*****/7/7 x",
        "7/*2*3/o***3/3*1*1/1****2/1**1***/5x1 x",
        "7/4**1/2*4/*1*****/1*1*3/2*1x**/2*1o2 o",
    ],
)
def test_the_selective_search_finds_defences_that_condemn_far_away(native, fen):
    history = [parse_position(fen)]
    selective = last_iteration(native, history, depth=9).lines[0].score
    exact = last_iteration(native, history, depth=7, selective=False).lines[0].score
    assert selective <= max(exact, WIN - 8), "it sees a win that is not there"
