import pytest
from game.session.live import LiveGame

from game.rules import Ending, IllegalMoveError, Side
from game.session import narration
from game.session.setup import Seat, Setup
from game.storage.saved_games import SavedGames
from tests.support import STARTS, main_moves, played


def game(store, moves="", levels=(None, 3), start="4/4/4/4 x"):
    live = LiveGame.start(played(start, ""), levels, store)
    for move in moves.split():
        live.play(move)
    return live


def on_disk(store):
    return sorted(main_moves(store.load(path)) for path in store.paths())


def test_every_ply_is_saved_and_resumes_with_its_players(store):
    live = game(store, levels=(5, None))
    assert on_disk(store) == []
    for count, move in enumerate(["a1", "c3", "b2/a1"], start=1):
        live.play(move)
        assert [len(moves) for moves in on_disk(store)] == [count]
    again = LiveGame.resume(store.paths()[0], store)
    assert (again.position, again.levels) == (live.position, (5, None))
    assert len(store.paths()) == 1


def test_two_copies_of_one_game_keep_both_continuations(store):
    first = game(store, "a1 c3")
    second = LiveGame.resume(store.paths()[0], store)
    first.play("b2/a1")
    second.play("a2/d4")
    assert on_disk(store) == [["a1", "c3", "a2/d4"], ["a1", "c3", "b2/a1"]]


@pytest.mark.parametrize(
    ("levels", "moves", "left"),
    [
        ((None, 3), "a1 c3 b2/a1 d4/c3", 2),
        ((None, 3), "a1 c3 b2/a1", 2),
        ((None, None), "a1 c3 b2/a1 d4/c3", 3),
        ((3, None), "a1", 1),
    ],
)
def test_undo_returns_to_a_persons_turn(store, levels, moves, left):
    live = game(store, moves, levels)
    live.undo()
    assert on_disk(store) == [moves.split()[:left]]
    assert live.node.ply == left


def test_the_person_resigns_even_on_the_computers_turn(store):
    live = game(store, "a1")
    live.resign()
    record = store.load(store.sequence)
    assert record.outcome() == live.outcome == (Side.SECOND, Ending.RESIGNATION)
    assert narration.headline(record, live.outcome) == "Computer wins"
    assert narration.reason(record, live.outcome) == "You resigned"
    with pytest.raises(IllegalMoveError):
        live.play("c3")


def test_a_repetition_ends_the_game(store):
    game(store, "c3d3 g5f5 d3c3 f5g5 " * 2, start=STARTS["abalone-standard"])
    assert store.load(store.sequence).outcome() == (None, Ending.REPETITION)


def test_a_rematch_swaps_the_sides(store):
    again = game(store, "a1").rematch()
    assert (again.levels, again.record.players, again.node.ply) == (
        (3, None),
        ("Computer", "Player"),
        0,
    )


def test_playing_on_from_a_record_starts_a_new_file(store):
    original = game(store, "a1 c3 b2/a1")
    LiveGame.start(original.node.parent, (None, None), store).play("a2/d4")
    assert on_disk(store) == [["a1", "c3", "a2/d4"], ["a1", "c3", "b2/a1"]]


def test_a_folder_that_cannot_be_written_gives_one_notice(tmp_path):
    (tmp_path / "blocked").write_text("a file where the folder should be")
    store = SavedGames(tmp_path / "blocked")
    live = game(store, "a1")
    assert "cannot be saved" in live.notice
    live.notice = None
    live.play("c3")
    assert (live.notice, live.saved) == (None, False)
    (tmp_path / "blocked").unlink()
    live.play("b2/a1")
    assert on_disk(store) == [["a1", "c3", "b2/a1"]]


def test_seats():
    assert Setup(seat=Seat.SECOND, level=6).levels() == (6, None)
    assert Setup(players=2).levels() == (None, None)
    assert {Setup(seat=Seat.RANDOM).levels() for _ in range(60)} == {(3, None), (None, 3)}
