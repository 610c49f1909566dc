import errno
import os

import pytest

from game.records import Record, RecordError
from tests.support import DATA, main_moves, played


def record(moves, declared="*"):
    return Record(played("3/3/3 x", moves).path()[0], declared=declared)


def saved(store, moves, declared="*"):
    store.save(path := store.new_path(), record(moves, declared))
    age = len(store.paths())
    os.utime(path, (age, age))
    return path


def test_games_are_listed_last_played_first(store):
    paths = [saved(store, "a1"), saved(store, "b2", "1-0"), saved(store, "c3")]
    assert store.paths() == paths[::-1]
    assert [path for path, _ in store.unfinished(store.paths())] == [paths[2], paths[0]]


def test_sequence_holds_the_last_finished_game(store):
    finished = saved(store, "b2", "1-0")
    saved(store, "a1")
    assert store.sequence.read_bytes() == finished.read_bytes()


def test_a_failed_write_leaves_the_old_file_whole(store, monkeypatch):
    path = saved(store, "a1")

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        store.save(path, record("a1 c3"))
    assert main_moves(store.load(path)) == ["a1"]
    assert list(store.games.iterdir()) == [path]


def test_a_damaged_file_is_left_alone_and_hides_nothing(store):
    good = saved(store, "a1")
    bad = store.games / "bad.pgn"
    bad.write_bytes(content := b'[Result "*"] \xff\x00 1. zz')
    assert [path for path, _ in store.unfinished(store.paths())] == [good]
    with pytest.raises(RecordError, match=r"bad\.pgn"):
        store.claim(bad)
    assert bad.read_bytes() == content


@pytest.mark.parametrize(
    ("name", "plies", "result", "level_tag"),
    [
        ("format-1-blocus.pgn", 4, "0-1", "SecondLevel"),
        ("format-1-abalone.pgn", 3, "*", "FirstLevel"),
    ],
)
def test_every_released_format_still_opens(store, name, plies, result, level_tag):
    game = store.load(DATA / "saved" / name)
    assert (game.end.ply, game.result, game.tags[level_tag]) == (plies, result, "3")
