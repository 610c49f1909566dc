"""The lock, and replacing a file that is private or in use."""

import errno
import os
import sys
import threading
from pathlib import Path

import pytest

from game.storage.atomic import locked, replace_file
from game.storage.invitations import Invitations
from game.storage.settings import SettingsFile
from tests.releases.folders import released
from tests.support import blocus

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")


def play_a_move():
    return blocus("play", "--terminal", "--players=2", "--size=3", stdin="a1\nquit\n")


def test_stray_text_in_the_lock_stops_nothing(home):
    home.mkdir()
    (home / ".lock").write_text("a note that is no database\n" * 100)
    play_a_move()
    assert ["1. a1" in path.read_text() for path in home.glob("games/*")] == [True]


def test_a_folder_in_the_lock_s_place_is_named_with_the_remedy(home):
    (lock := home / ".lock").mkdir(parents=True)
    run = play_a_move()
    assert f"delete the unusable lock {lock}" in run.stdout + run.stderr
    lock.rmdir()
    play_a_move()
    assert len([*home.glob("games/*")]) == 1


@posix
@pytest.mark.parametrize(("exists", "why"), [(True, "delete the"), (False, "Permission denied")])
def test_a_lock_that_may_not_be_written_is_to_be_deleted_only_if_it_is_there(
    home, monkeypatch, exists, why
):
    home.mkdir()
    if exists:
        (home / ".lock").touch()
    real = os.open

    def forbidding(path, *how, **named):  # Root could open it whatever its mode.
        if Path(path).name == ".lock":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *how, **named)

    monkeypatch.setattr(os, "open", forbidding)
    (settings := SettingsFile()).change(volume=25)
    assert f"cannot be saved: {why}" in settings.notice


def test_a_lock_has_one_holder_at_a_time(home):
    with locked(home), pytest.raises(TimeoutError, match="close it"), locked(home, seconds=0.01):
        pass
    with locked(home, seconds=0):
        pass


@pytest.mark.parametrize(("refusals", "content"), [(3, "new"), (10**6, "old")])
def test_a_refused_replacement_is_tried_again_for_a_while(tmp_path, monkeypatch, refusals, content):
    (path := tmp_path / "game.pgn").write_text("old")
    real, left = os.replace, iter(range(refusals))

    def as_on_windows(source, target):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        real(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    if content == "old":
        with pytest.raises(PermissionError):
            replace_file(path, "new")
    else:
        replace_file(path, "new")
    assert (path.read_text(), [*tmp_path.iterdir()]) == (content, [path])


def test_a_file_is_replaced_once_its_reader_has_closed_it(tmp_path):
    (path := tmp_path / "game.pgn").write_text("old")
    threading.Timer(0.1, path.open().close).start()
    replace_file(path, "new")
    assert path.read_text() == "new"


@posix
def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "preparation.pgn").touch(0o600)
    replace_file(path, "1. a1 *")
    assert path.stat().st_mode & 0o777 == 0o600


@posix
@pytest.mark.parametrize("earlier", [False, True])
def test_only_its_owner_can_read_the_keys_of_the_invitations(home, earlier):
    if earlier:
        (released("0c21592") / "invitations.json").chmod(0o644)
    Invitations(home).update(lambda value: value)
    assert (home / "invitations.json").stat().st_mode & 0o777 == 0o600
