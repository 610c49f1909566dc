"""A game at this machine is never lost, and is counted once."""

import os
from contextlib import ExitStack, closing

import pytest

from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.engine.ugi.client import child_engine
from game.records import write_record
from game.rules import Ending, Outcome, Side
from game.session import descriptions
from game.session.actions import Play, Resign
from game.session.clock import TimeControl
from game.session.seats import Seat
from game.storage.profile import Profile
from game.storage.settings import ListedEngine
from tests.support import STARTS, main_moves, played

YOU, OURS, OTHER = Seat(), Seat(level=3), Seat(engine="Other", command="./other --secret")


@pytest.fixture
def sit():
    """Start a game. Moves are put to the referee itself, so no engine ever starts."""
    with ExitStack() as stack:

        def begin(moves="", seats=(YOU, OURS), config=None):
            config = config or GameConfig.new(played(STARTS["blocus-7"], ""), seats)
            local = stack.enter_context(closing(LocalGame(Profile(), config, child_engine)))
            play(local, moves)
            return local

        yield begin


def play(local, moves):
    for move in moves.split():
        local.referee.act(local.referee.mover, Play(move))


def resign(local):
    local.referee.act(local.at_controls, Resign())


def resumed():
    return GameConfig.resumed(Profile(), Profile().games.last_unfinished_path())


def on_disk(store):
    return sorted(main_moves(store.load(path)) for path in store.paths())


def counted():
    return "".join(result.letter for result in Profile().progress.results("blocus"))


def test_every_ply_is_saved_and_resumes_with_its_players(sit, store):
    local = sit(seats=(Seat(level=5), YOU))
    assert on_disk(store) == []
    for count, move in enumerate(["a1", "c3", "b2/a1"], start=1):
        play(local, move)
        assert [len(moves) for moves in on_disk(store)] == [count]
    again = resumed()
    assert ([seat.level for seat in again.seats], again.record.end.ply) == ([5, None], 3)
    assert len(on_disk(store)) == 1


def test_two_copies_of_one_game_keep_both_continuations(sit, store):
    first = sit("a1 c3")
    sit("a2/d4", config=resumed())
    play(first, "b2/a1")
    assert on_disk(store) == [["a1", "c3", "a2/d4"], ["a1", "c3", "b2/a1"]]


def test_continue_goes_by_the_order_of_play_not_by_file_times(sit):
    older = sit("a1").autosave.path
    os.utime(sit("b2").autosave.path, (1, 1))
    os.utime(older, (4e9, 4e9))
    assert main_moves(resumed().record) == ["b2"]


@pytest.mark.parametrize(
    ("seats", "moves", "left"),
    [
        ((YOU, OURS), "a1 c3 b2/a1 d4/c3", 2),
        ((YOU, OURS), "a1 c3 b2/a1", 2),
        ((YOU, YOU), "a1 c3 b2/a1 d4/c3", 3),
        ((OURS, YOU), "a1 c3", 1),
    ],
)
def test_undo_returns_to_a_person_s_turn(sit, store, seats, moves, left):
    sit(moves, seats).undo()
    assert on_disk(store) == [moves.split()[:left]]


def test_the_person_resigns_even_on_the_computer_s_turn(sit, store):
    resign(sit("a1 c3 b2/a1"))
    record = store.load(store.sequence)
    assert descriptions.headline(record, record.outcome()) == "Computer wins"
    assert descriptions.reason(record, record.outcome()) == "You resigned"
    assert counted() == "L"


def test_a_result_counts_once_even_when_the_game_cannot_be_saved(sit, store):
    local = sit("a1 c3")
    store.games.rename(aside := store.folder / "aside")
    store.games.write_text("a file where the folder should be")
    resign(local)
    assert (local.autosave.saved, counted()) == (False, "L")
    assert "cannot be saved" in local.autosave.notice
    store.games.unlink()
    aside.rename(store.games)
    for _ in range(2):
        local.suspend()
    assert (counted(), store.last_unfinished()) == ("L", None)


def test_a_folder_that_cannot_be_written_gives_one_notice(sit, store, home):
    home.write_text("a file where the folder should be")
    local = sit("a1")
    assert "cannot be saved" in local.autosave.notice
    local.autosave.notice = None
    play(local, "c3")
    assert (local.autosave.notice, local.autosave.saved) == (None, False)
    home.unlink()
    play(local, "b2/a1")
    assert on_disk(store) == [["a1", "c3", "b2/a1"]]


def test_a_blocked_sequence_file_does_not_make_a_game_unsaved(sit, store):
    store.sequence.mkdir(parents=True)
    resign(local := sit("a1 c3"))
    assert (local.autosave.saved, counted()) == (True, "L")


def test_our_engine_s_flag_is_no_win(sit):
    sit("a1 c3").referee.end(Outcome(Side.FIRST, Ending.TIME))
    assert counted() == ""


def test_a_rematch_swaps_the_sides_and_starts_where_the_game_did(sit):
    here = played(STARTS["blocus-7"], "a1 c3")
    first = sit("b2/a1", config=GameConfig.new(here, (YOU, OURS), TimeControl(60, 2)))
    again = first.config.rematch()
    assert (again.record.players, main_moves(again.record)) == (
        ("Computer", "Player"),
        ["a1", "c3"],
    )
    resign(second := sit(config=again))
    assert (second.referee.clock.left(Side.FIRST), counted()) == (60, "")


def test_a_game_from_a_custom_position_does_not_count(sit):
    resign(sit("a1 c3", config=GameConfig.new(played("*6/7/7/7/7/7/7 x", ""), (YOU, OURS))))
    assert counted() == ""


def test_a_record_names_an_engine_but_never_its_command(sit):
    text = write_record(sit("a1", (YOU, OTHER)).config.record)
    assert ('[Second "Other"]' in text, "secret" in text) == (True, False)
    assert resumed().vacant is Side.SECOND
    Profile().settings.change(engines=(ListedEngine("Other", "./listed"),))
    assert (resumed().vacant, resumed().seats[1].command) == (None, "./listed")


def test_what_a_killed_copy_left_half_written_is_removed(sit, store):
    sit("a1")
    (left := store.games / ".20260101-000000-0a0a0a0a.pgn.123.tmp").write_text("[Ga")
    sit()
    assert not left.exists()
