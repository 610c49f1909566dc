"""The prover and the solver's table, against known answers and each other."""

import math
import time
from collections import deque

import pytest

from game.engine.move_chooser import MoveChooser
from game.engine.search import WIN, Limits, StopSignal
from game.rules import parse_position
from tests.support import SOLVED, STARTS, last_iteration

pytestmark = pytest.mark.usefixtures("native")
SHUT_IN = "*ox**2/*2**2/*****2/*****2/***4/****3/****3"
"""Whoever condemns a cell of the pawns' corner loses, and there are 18 others to wait with."""
LONG_WIN = "2*2o1/2**x2/1**2*1/2***2/2*1**1/5*1/*6 x"


def prove(backend, position, nodes=10**6):
    return backend.prove(position, nodes, math.inf, StopSignal())


def test_every_proof_is_the_known_answer(native):
    proofs = [(prove(native, position, 5000), position, moves) for position, moves in SOLVED]
    proofs = [row for row in proofs if row[0]]
    for proof, position, winning in proofs:
        assert proof.move in (winning or {None}), position.fen()
    assert len(proofs) > 150


@pytest.mark.parametrize("cells", [9, 12, 18])
def test_proofs_that_are_reused_agree_with_the_table(cells):
    from tools.measure.proofs import check  # noqa: PLC0415 - needs the extension

    proved, wrong = check(cells, samples=1200, nodes=1500, seed=cells)
    assert proved > 700
    assert wrong == []


def test_the_winner_keeps_within_the_plies_of_its_proof(native):
    short = [(p, proof) for p, _ in SOLVED if (proof := prove(native, p, 200)) and proof.plies < 6]
    for position, proof in short:
        score = last_iteration(native, [position], depth=proof.plies, selective=False)
        assert abs(score.lines[0].score) >= WIN - proof.plies
    assert len(short) > 15


def test_the_last_cell_to_wait_with_decides_between_pawns_that_are_shut_in(native):
    even, odd = (parse_position(f"{rows} x") for rows in (SHUT_IN, SHUT_IN[:-1] + "2*"))
    wins = [bool(prove(native, position).move) for position in (even, odd)]
    assert wins in ([True, False], [False, True])
    assert [native.evaluate(position) > 0 for position in (even, odd)] == wins


def test_a_search_against_the_clock_claims_what_the_prover_finds(native):
    position, reports, stop = parse_position(LONG_WIN), [], StopSignal()

    def report(state):
        reports.append(state)
        if state.lines[0][0].proved:
            stop.set()

    limits = Limits(seconds=100)
    move = MoveChooser(native, [position], limits, stop, report, time.monotonic()).by_search()
    score, line = reports[-1].lines[0]
    assert (score.proved, score.fastest, line[0]) == (True, False, move)
    assert score.value > 10
    assert prove(native, position.play(move)).move is None


def test_the_prover_stands_aside(native):
    middle, stop = STARTS["blocus-7"].play("d4").play("d5"), StopSignal()
    assert prove(native, STARTS["abalone-belgian"]) is prove(native, STARTS["blocus-3"]) is None
    assert prove(native, middle, 500) is native.prove(middle, 10**12, 0.01, stop) is None
    stop.set()
    assert native.prove(middle, 10**12, math.inf, stop) is None


def test_a_table_drops_the_layers_that_are_not_wanted():
    from game.engine.perfect.table import SolvedTable, table_bytes  # noqa: PLC0415

    position = parse_position("4/1x2/2o1/4 x")
    mover, table = position.pawn(position.side), SolvedTable(position.tiles, fewest=15)
    deque(table.fill(), 0)
    assert table.losses(position.tiles, mover)
    with pytest.raises(IndexError, match="not kept"):
        table.losses(position.tiles & position.tiles >> 1, mover)
    assert table_bytes(26) < 600 << 20
