import pytest

from game.records import Node, Record, write_record
from game.rules import Ending, IllegalMoveError, Side
from game.session.actions import Play
from game.session.clock import Clock, shown
from game.session.referee import Referee
from tests.support import STARTS, Stopwatch, one_record


@pytest.fixture
def now():
    return Stopwatch()


@pytest.fixture
def referee(now):
    record = Record(Node(STARTS["blocus-5"]), tags={"TimeControl": "300+2"})
    referee = Referee(record, Clock.of(record, now))
    referee.pause(False)
    for seconds, move in ((900, "a1"), (900, "e5"), (52, "b2/a1"), (6.5, "d4/e5")):
        now.seconds += seconds
        referee.act(referee.mover, Play(move))
    return referee


def times(clock):
    return [pytest.approx(clock.left(side)) for side in Side]


def test_clocks_start_once_each_side_has_moved_and_are_recorded_as_in_pgn(referee):
    assert times(referee.clock) == [252, 297.5]
    assert "2. b2/a1 {[%clk 0:04:12]}" in write_record(referee.record)


def test_a_saved_game_keeps_the_middle_of_a_turn(referee, now):
    now.seconds += 7.3
    referee.clock.note(referee.record)
    now.seconds += 1000
    assert times(Clock.of(one_record(write_record(referee.record)), now)) == [244.7, 297.5]


def test_a_pause_costs_nothing(referee, now):
    for paused in (True, False):
        referee.pause(paused)
        now.seconds += 10
    assert times(referee.clock) == [242, 297.5]


def test_undo_sets_the_clocks_back(referee, now):
    now.seconds += 30
    referee.take_back(Side.SECOND)
    assert times(referee.clock) == [252, 302]


def test_a_move_after_the_flag_is_too_late(referee, now):
    now.seconds += 252
    with pytest.raises(IllegalMoveError):
        referee.act(Side.FIRST, Play("b3/a2"))
    referee.clock.note(record := referee.record)
    assert record.outcome() == referee.outcome == (Side.SECOND, Ending.TIME)
    assert (record.tags["Termination"], "Clocks" in record.tags) == ("time", False)


@pytest.mark.parametrize(
    ("seconds", "text"), [(300, "5:00"), (59.2, "1:00"), (9.91, "0:10"), (0.01, "0:00.1")]
)
def test_a_clock_shows_zero_only_at_the_end(seconds, text):
    assert shown(seconds) == text
