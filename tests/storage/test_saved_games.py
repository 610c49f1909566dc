import errno
import os

import pytest

from game.records import Record, RecordError
from game.storage.atomic import append_whole
from game.storage.saved_games import SavedGames
from tests.support import main_moves, played


def record(moves, declared="*"):
    return Record(played("3/3/3 x", moves).path()[0], declared=declared)


def saved(store, moves, declared="*"):
    store.save(path := store.new_path(), record(moves, declared))
    return path


def test_games_are_listed_last_played_first(store):
    paths = [saved(store, "a1"), saved(store, "b2", "1-0"), saved(store, "c3")]
    assert list(store.paths()) == paths[::-1]
    assert [path for path, _ in store.unfinished()] == [paths[2], paths[0]]


def test_games_that_an_earlier_release_saved_go_by_their_times_and_only_one_is_read(store):
    paths = [saved(store, "a1"), saved(store, "b2"), saved(store, "c3", "1-0")]
    (store.folder / "recent.json").unlink()
    for age, path in enumerate(paths):
        os.utime(path, (age, age))
    again, read = SavedGames(store.folder), []
    again.load = lambda path: read.append(path) or store.load(path)
    assert [again.last_unfinished_path()] == read == [paths[1]]


def test_the_games_before_the_last_unfinished_one_are_not_opened(store, monkeypatch):
    store.games.mkdir(parents=True)
    for day, result in enumerate(["1-0", "*", "0-1", "*", "1-0"], start=1):
        (path := store.games / f"2026010{day}.pgn").write_text(f'[Size "3"]\n[Result "{result}"]\n')
        os.utime(path, (day, day))
    opened, real = set(), os.open
    monkeypatch.setattr(os, "open", lambda path, *how: opened.add(path[-5]) or real(path, *how))
    assert (store.last_unfinished_path().stem, opened) == ("20260104", {"4", "5"})
    os.utime(store.games / "20260102.pgn", (9, 9))
    assert store.last_unfinished_path().stem == "20260102"


def test_a_paragraph_is_added_whole_and_apart_or_not_at_all(tmp_path):
    resource = pytest.importorskip("resource")
    (path := tmp_path / "games.pgn").write_text("1. a1")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (12, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            append_whole(path, "1. b2 c3 *\n\n")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    for text in ("1. c3 *\n\n", "1. d4 *\n\n"):
        append_whole(path, text)
    assert path.read_text() == "1. a1\n\n1. c3 *\n\n1. d4 *\n\n"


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
    assert [path for path, _ in store.unfinished()] == [good, bad]
    with pytest.raises(RecordError, match=r"bad\.pgn"):
        store.claim(bad)
    assert bad.read_bytes() == content
