"""The 6×6 book and the held-out set, against each other and against the other solvers."""

import lzma
import time

import pytest

from game.engine.move_chooser import MoveChooser
from game.engine.perfect import Verdict
from game.engine.perfect.book import Book
from game.engine.perfect.solve import solve
from game.engine.search import Limits, StopSignal
from game.rules import parse_position
from tests.support import STARTS

pytest.importorskip("engine_ext.solver")

from tools.measure.exact import confirm
from tools.sweep.held_out_set import read_held_out_set

EMPTY = STARTS["blocus-6"]


@pytest.fixture(scope="module")
def held_out_set():
    return read_held_out_set()


@pytest.fixture(scope="module")
def book():
    return Book(6)


def always():
    return True


def played(backend, position, verdict, **limits):
    """Return the move, and the scores reported on the way."""
    reports, limits = [], Limits(nodes=60_000, **limits)
    chooser = MoveChooser(
        backend, [position], limits, StopSignal(), reports.append, time.monotonic()
    )
    return chooser.by_verdict(verdict), [report.lines[0][0] for report in reports]


def test_the_table_and_the_prover_agree_with_the_held_out_set(held_out_set):
    small = [(at, winning) for at, winning in held_out_set[::12] if at.tiles.bit_count() <= 24]
    checks = list(confirm(small, each=1, nodes=3000))
    assert [position.fen() for position, _, right in checks if not right] == []
    methods = [method for _, method, _ in checks]
    assert methods.count("table") > 10
    assert methods.count("prover") > 80


def test_a_wrong_label_is_noticed(held_out_set):
    position, winning = next(
        row for row in held_out_set if row[1] and row[0].tiles.bit_count() == 12
    )
    checks = confirm([(position, winning - {min(winning)}), (position, frozenset())], 1, 10**6)
    assert [(method, right) for _, method, right in checks] == [("table", False), ("prover", False)]


def test_the_book_claims_only_what_the_held_out_set_says(book, held_out_set):
    partial = lost = 0
    for position, winning in held_out_set[::20]:
        verdict, cells = book.verdict(position, always), position.tiles.bit_count()
        assert cells < 33 or verdict.complete
        if verdict and verdict.complete:
            assert verdict.winning_moves == winning, position.fen()
            lost += cells < 32
        elif verdict:
            assert set() < verdict.winning_moves <= winning, position.fen()
            partial += 1
    assert partial > 10
    assert lost > 5


def test_the_second_player_wins_by_the_centre(book):
    assert book.verdict(EMPTY, always).winning_moves == set()
    answers = book.verdict(EMPTY.play("c3"), always).winning_moves
    assert answers == {"b3", "b4", "c2", "c4", "c5", "d2", "d3", "d4", "d5", "e3", "e4", "e5"}


def test_solve_answers_from_the_book_with_either_back_end(backend):
    def solved(position):
        return solve(backend, position, 1, StopSignal(), pytest.fail)

    assert solved(EMPTY) is None
    assert solved(EMPTY.play("c3")) == "b3"


def test_the_book_is_under_two_megabytes(book):
    assert book.path.stat().st_size <= 2_000_000


def test_the_book_says_nothing_of_a_placement_that_it_does_not_hold(book):
    assert book.verdict(parse_position("**3*/*5/6/6/5*/1*2*1 x"), always) is None


def test_reading_stops_when_time_is_up_and_goes_on_later():
    book, position = Book(6), parse_position("6/6/2*o2/2x*2/2*3/6 o")
    steps = iter([True, True, False])
    assert book.verdict(position, lambda: next(steps)) is None
    assert book.verdict(position, always) == Book(6).verdict(position, always)


def test_a_file_of_another_format_is_refused_every_time(tmp_path):
    book = Book(6)
    book.path = tmp_path / "book.xz"
    book.path.write_bytes(lzma.compress(b"\2\0\0\0"))
    for _ in range(2):
        with pytest.raises(ValueError, match="not in book format 1"):
            book.verdict(EMPTY, always)


def test_a_win_from_the_book_is_played_and_claimed_with_a_bound(native, book):
    position = EMPTY.play("c3").play("d4").play("b3/c4")
    verdict = book.verdict(position, always)
    move, scores = played(native, position, verdict)
    assert move in verdict.winning_moves
    assert str(scores[-1]) == "mate 17 lowerbound"


def test_knowing_some_wins_does_not_hide_a_faster_one(native):
    position = parse_position("6/6/6/3o2/**4/x5 o")
    move, scores = played(native, position, Verdict(frozenset({"c3/f6"}), {}, 32, complete=False))
    assert move.endswith("/b1")
    assert str(scores[-1]) == "mate 1"


def test_a_move_that_is_not_among_some_wins_is_not_called_lost(native):
    position = EMPTY.play("c3").play("d4").play("b3/c4")
    verdict = Verdict(frozenset({"c3/b2"}), {}, 33, complete=False)
    move, scores = played(native, position, verdict, only=frozenset({"d3/c3"}))
    assert move == "d3/c3"
    assert not any(score.proved for score in scores)


def test_a_loss_with_no_ranking_is_left_to_the_search(native):
    position = EMPTY.play("c3").play("d4")
    move, scores = played(native, position, Verdict(frozenset(), {}, 34))
    assert move in position.legal_moves()
    assert str(scores[-1]) == "mate -17 upperbound"
