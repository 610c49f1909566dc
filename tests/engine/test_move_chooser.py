"""Claims of a win, and perfect play."""

import itertools
import time
from types import SimpleNamespace

import pytest

from game.engine.move_chooser import MoveChooser
from game.engine.perfect import Oracle
from game.engine.perfect.solve import UnsolvedError, solve
from game.engine.search import WIN, Limits, StopSignal
from game.rules import Side, judge, parse_position
from tests.support import DATA, SOLVED, STARTS, last_iteration, table

NO_DEADLINE = float("inf")


def chooser(backend, history, reports=None, **limits):
    report = (reports if reports is not None else []).append
    return MoveChooser(backend, history, Limits(**limits), StopSignal(), report, time.monotonic())


@pytest.fixture
def oracle(native):
    return Oracle()


def test_every_claimed_mate_is_true(native):
    claims = 0
    for position, winning in SOLVED:
        reports = []
        move = chooser(native, [position], reports, nodes=15_000).by_search()
        for score, moves in (report.lines[0] for report in reports):
            if score.proved:
                claims += 1
                assert (score.value > 0) == bool(winning), position.fen()
                assert not winning or {move, moves[0]} <= winning, position.fen()
    assert claims > 30


def test_a_claimed_distance_is_the_python_backends(native, python_backend):
    checked = 0
    for position, _ in SOLVED[:70]:
        reports = []
        chooser(native, [position], reports, depth=9).by_search()
        score = reports[-1].lines[0][0]
        plies = 2 * score.value - 1 if score.value > 0 else -2 * score.value
        if score.proved and plies <= 4:
            checked += 1
            exact = (
                last_iteration(python_backend, [position], depth=plies, selective=False)
                .lines[0]
                .score
            )
            assert exact == (WIN - plies) * (1 if score.value > 0 else -1)
    assert checked > 10


def test_the_oracle_knows_every_winning_move(oracle):
    for position, winning in SOLVED:
        verdict = oracle.consult(position, NO_DEADLINE, StopSignal())
        assert verdict.winning_moves == winning, position.fen()


def test_the_oracle_solves_23_cells_and_the_next_position(oracle):
    position = parse_position("2**2/1*2*1/*2x1*/1*o3/2*1*1/1*1*** o")
    verdict = oracle.consult(position, NO_DEADLINE, StopSignal())
    assert verdict.winning_moves == {"c4/b6", "c4/e3", "d3/b4"}
    verdict = oracle.consult(position.play("c4/b6"), NO_DEADLINE, StopSignal())
    assert not verdict.winning_moves
    assert 0 < min(verdict.refutations.values()) < max(verdict.refutations.values())


def test_a_solver_that_falls_behind_leaves_most_of_the_time(oracle, monkeypatch):
    clock = itertools.count(step=0.01)
    monkeypatch.setattr(
        "game.engine.perfect.oracle.time", SimpleNamespace(monotonic=clock.__next__)
    )
    assert (
        oracle.consult(parse_position("2**2/1*2*1/*2x1*/1*o3/2*1*1/1*1*** o"), 1, StopSignal())
        is None
    )
    assert next(clock) < 0.25


def test_the_oracle_knows_every_opening(oracle):
    for size, first, replies in table(DATA / "blocus-openings.tsv"):
        position = STARTS[f"blocus-{size}"].play(first)
        verdict = oracle.consult(position, NO_DEADLINE, StopSignal())
        assert verdict.winning_moves == set(replies.split())


@pytest.mark.parametrize(("size", "winner"), [(3, Side.FIRST), (4, Side.SECOND), (5, Side.FIRST)])
def test_perfect_play_wins_against_the_hardest_defence(native, oracle, size, winner):
    history = [STARTS[f"blocus-{size}"]]
    while not judge(history):
        verdict = oracle.consult(history[-1], NO_DEADLINE, StopSignal())
        assert bool(verdict.winning_moves) == (history[-1].side == winner)
        history.append(history[-1].play(chooser(native, history, nodes=30_000).by_verdict(verdict)))
    assert judge(history).winner == winner


def test_a_solved_win_is_taken_at_once(native, oracle):
    position = parse_position("4/3o/**2/x3 o")
    reports, verdict = [], oracle.consult(position, NO_DEADLINE, StopSignal())
    move = chooser(native, [position], reports).by_verdict(verdict)
    assert any(not position.play(slow).outcome() for slow in verdict.winning_moves)
    assert position.play(move).outcome()
    assert str(reports[-1].lines[0][0]) == "mate 1"


def test_a_solved_loss_is_put_off(native, oracle):
    for position in [
        position for position, winning in SOLVED if not winning and position.size == 4
    ][:15]:
        verdict = oracle.consult(position, NO_DEADLINE, StopSignal())
        move = chooser(native, [position]).by_verdict(verdict)
        longest = last_iteration(native, [position], depth=6, selective=False).lines[0].score
        chosen = last_iteration(
            native, [position], depth=6, selective=False, only=frozenset({move})
        )
        assert chosen.lines[0].score == longest or min(chosen.lines[0].score, longest) > 6 - WIN


def test_the_oracle_stands_aside(oracle):
    position, stop = parse_position("5/*3*/1x1o1/*3*/2*2 x"), StopSignal()
    assert oracle.consult(position, time.monotonic() + 0.03, stop) is None
    assert oracle.consult(STARTS["blocus-7"], NO_DEADLINE, stop) is None
    assert oracle.consult(STARTS["abalone-standard"], NO_DEADLINE, stop) is None
    stop.set()
    assert oracle.consult(position, NO_DEADLINE, stop) is None


def test_solve_by_table_or_by_search(backend):
    for position, winning in SOLVED[:15]:
        move = solve(backend, position, 64, StopSignal(), lambda progress: None)
        assert move in winning if winning else move is None


def test_solve_searches_when_the_table_would_not_fit(native):
    position = parse_position("7/7/7/7/3o3/*6/x*5 o")
    assert solve(native, position, 1, StopSignal(), lambda progress: None).endswith("/b2")


def test_the_python_backend_says_when_it_cannot_solve(python_backend, monkeypatch):
    monkeypatch.setattr("game.engine.perfect.solve.PYTHON_NODES", 200)
    with pytest.raises(UnsolvedError, match="needs the extension"):
        solve(python_backend, STARTS["blocus-7"], 64, StopSignal(), lambda progress: None)


BLOCKED = "5/1s1ss1/2ssss1/3ssss1/2SSSsss1/1SSSS3/1SSSS2/1SSS2/5 0 0 b {} 60"


@pytest.mark.parametrize(("quiet", "keener"), [(20, False), (100, True)])
def test_a_long_blockade_makes_a_pressing_search_keener(native, quiet, keener):
    position, found = parse_position(BLOCKED.format(quiet)), []
    for pressing in (False, True):
        native.clear()
        found.append(last_iteration(native, [position], depth=7, pressing=pressing).lines[0])
    assert (found[0] != found[1]) == keener


def test_a_side_that_is_well_behind_does_not_press(native):
    position, found = parse_position(BLOCKED.format(100).replace("0 0", "0 3")), []
    assert native.evaluate(position) < -300
    for pressing in (False, True):
        native.clear()
        found.append(last_iteration(native, [position], depth=7, pressing=pressing).lines[0])
    assert found[0] == found[1]


@pytest.mark.parametrize(
    ("limits", "pressing"),
    [({}, True), ({"nodes": 500}, False), ({"depth": 2}, False), ({"lines": 2}, False)],
)
def test_only_a_search_by_time_alone_presses(native, monkeypatch, limits, pressing):
    asked, search = [], native.search
    monkeypatch.setattr(native, "search", lambda *a: asked.append(a[1].pressing) or search(*a))
    chooser(native, [parse_position(BLOCKED.format(100))], seconds=0.01, **limits).by_search()
    assert asked == [pressing]
