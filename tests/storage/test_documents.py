import sys

import pytest

from game.storage.profile import Profile
from game.storage.progress import Progress, Result
from game.storage.recent_work import SavedDraft
from game.storage.settings import Settings, SettingsFile


@pytest.fixture
def write(home):
    home.mkdir()

    def put(name, content):
        (home / name).write_bytes(content)
        return home / name

    return put


@pytest.mark.parametrize(
    "field",
    [
        *('"language": "xx"', '"volume": true', '"volume": 101', '"names": [1, 2]', '"menu": 3'),
        *('"names": ["\\ud800x", ""]', '"menu": {"variants": {"blocus": "12"}}'),
    ],
)
def test_a_bad_field_costs_only_itself(write, home, field):
    write("settings.json", content := f'{{"format": 1, "overlay": true, {field}}}'.encode())
    settings = SettingsFile()
    assert settings.value == Settings(overlay=True)
    assert field.split('"')[1] in settings.notice
    settings.change(volume=25)
    assert SettingsFile().value == Settings(volume=25, overlay=True)
    assert (home / "settings.json.damaged-1").read_bytes() == content


@pytest.mark.parametrize(
    "content",
    [
        *(b"", b"\xff\xfe\x00", b"[]", b"null", b'{"format": "1"}', b"[" * 100_000),
    ],
    ids=lambda content: repr(content[:40]),
)
def test_damaged_settings_give_the_defaults_and_are_kept(write, home, content):
    path = write("settings.json", content)
    settings = SettingsFile()
    assert (settings.value, path.read_bytes()) == (Settings(), content)
    assert "settings.json cannot be read" in settings.notice
    settings.change(volume=25)
    assert (home / "settings.json.damaged-1").read_bytes() == content
    assert (SettingsFile().value.volume, SettingsFile().notice) == (25, None)


def test_a_later_format_is_never_written_over(write):
    path = write("settings.json", b'{"format": 99}')
    settings = SettingsFile()
    settings.change(volume=25)
    assert (settings.value.volume, path.read_bytes()) == (25, b'{"format": 99}')
    assert "later version" in settings.notice


def test_a_folder_that_cannot_be_written_gives_one_notice(home):
    home.write_text("a file where the folder should be")
    settings = SettingsFile()
    settings.change(volume=25)
    assert "cannot be saved" in settings.notice
    settings.notice = None
    settings.change(overlay=True)
    assert (settings.value.volume, settings.value.overlay, settings.notice) == (25, True, None)


def test_a_draft_that_cannot_be_saved_is_noticed(home):
    home.write_text("a file where the folder should be")
    profile = Profile()
    profile.recent_work.save_draft("blocus", SavedDraft("3", 0, ("a1", "", "")))
    assert "desk.json cannot be saved" in profile.take_notice()


def test_two_running_copies_keep_each_other_s_progress(home):
    one, other = Progress(home), Progress(home)
    one.add_result("blocus", Result("W", 300))
    other.add_result("blocus", Result("L", 400))
    assert Progress(home).results("blocus") == (Result("W", 300), Result("L", 400))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_copy_of_a_damaged_file_is_private(write, home):
    write("progress.json", b"{").chmod(0o644)
    Progress(home).update(lambda value: value)
    assert (home / "progress.json.damaged-1").stat().st_mode & 0o777 == 0o600
