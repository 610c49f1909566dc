import pytest
from game.session.live import LiveGame

from game.rules import Ending, Side
from game.session.clock import TimeControl, shown
from tests.support import STARTS, blocus, played


@pytest.fixture
def live(store):
    game = LiveGame.start(
        played(STARTS["blocus-5"], ""), (None, None), store, clock=TimeControl(300, 2)
    )
    for seconds, move in ((50, "a1"), (4.5, "e5")):
        game.spend(seconds)
        game.play(move)
    return game


def test_clocks_are_recorded_as_in_pgn_and_survive_continue(live, store):
    live.spend(7.3)
    live.suspend()
    (path,) = store.paths()
    assert '[TimeControl "300+2"]' in path.read_text()
    assert "1. a1 {[%clk 0:04:12]} 1... e5 {[%clk 0:04:58]}" in path.read_text()
    assert LiveGame.resume(path, store).clock.left == [244.7, 297.5]


def test_undo_sets_the_clocks_back_and_a_rematch_starts_afresh(live):
    live.undo()
    assert live.clock.left == [252, 300]
    assert live.rematch().clock.left == [300, 300]


def test_a_loss_on_time_is_stored(live, store):
    live.spend(252)
    record = store.load(store.sequence)
    assert record.outcome() == live.outcome == (Side.SECOND, Ending.TIME)
    assert (record.tags["Termination"], "Clocks" in record.tags) == ("time", False)


def test_the_computer_hurries_when_short_of_time(live):
    assert live.thinking_time == 2
    live.spend(251)
    assert live.thinking_time <= 0.5


@pytest.mark.parametrize(
    ("seconds", "text"), [(300, "5:00"), (59.2, "1:00"), (9.91, "0:10"), (0.01, "0:00.1")]
)
def test_a_clock_shows_zero_only_at_the_end(seconds, text):
    assert shown(seconds) == text


def test_the_terminal_shows_clocks_and_refuses_a_bad_one():
    assert "5:00" in blocus("play", "--terminal", "--clock", "5+3").stdout
    assert blocus("play", "--terminal", "--clock", "0+3").returncode == 2
