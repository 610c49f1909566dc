"""A backup merges into another folder, twice is the same as once, and a bad one changes nothing."""

import datetime
import json
from contextlib import closing

import pytest

from game.career import rated
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.career.rating import Rating
from game.engine.ugi.client import child_engine
from game.records import Node
from game.records.identity import digest
from game.session.actions import Play
from game.session.seats import Seat
from game.storage import backup
from game.storage.practice import Attempt, PracticeLog
from game.storage.profile import Profile
from game.storage.progress import Result
from game.storage.settings import ListedEngine
from game.storage.study_file import StudyFile
from tests.releases.folders import released
from tests.support import STARTS, Stopwatch, blocus, club_game, main_moves, one_record


@pytest.fixture
def device(home, monkeypatch):
    def switch(name):
        monkeypatch.setenv("BLOCUS_HOME", str(home.with_name(name)))
        return Profile()

    return switch


def files(folder):
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def restored_twice(profile, data):
    message, once = backup.restore(profile, data), files(profile.games.folder)
    assert backup.restore(Profile(), data) == "Everything in this backup was already here"
    assert files(profile.games.folder) == once
    return message


def play_rated(profile, moves):
    path = profile.games.last_unfinished_path()
    new = GameConfig.new(Node(STARTS["blocus-7"]), (Seat(), Seat(rating=300)))
    config = GameConfig.resumed(profile, path) if path else new
    with closing(LocalGame(profile, config, child_engine, Stopwatch())) as local:
        for move in moves.split():
            local.referee.act(local.referee.mover, Play(move))


def saved_moves(profile):
    return sorted(" ".join(main_moves(profile.games.load(p))) for p in profile.games.paths())


@pytest.mark.parametrize("release", ["b9d904e", "0c21592"])
def test_a_released_folder_is_carried_whole_to_an_empty_one(release, home, device):
    released(release)
    old = Profile()
    data, new = backup.export(old), device("new")
    assert restored_twice(new, data).startswith("Restored, with")
    for name in ("games", "studies"):
        assert files(new.games.folder / name) == files(home / name)
    assert (new.progress.value, new.puzzles.value) == (old.progress.value, old.puzzles.value)


def test_what_was_done_on_two_devices_adds_up(device):
    march, noon = datetime.date(2030, 3, 1), datetime.datetime(2030, 3, 1, 12, tzinfo=datetime.UTC)
    phone, desk = device("phone"), device("desk")
    for profile, days in ((phone, (2,)), (desk, (1, 3))):
        profile.progress.add_result("blocus", Result("L", 100))
        for day in days:
            won = Result("W", 100 * day, day=march.replace(day=day), game_id=f"game {day}")
            profile.progress.add_result("blocus", won)
            profile.puzzles.add_daily("blocus", won.day)
            profile.puzzles.add_met("blocus", f"puzzle {day}", 10)
            profile.practice.merge(PracticeLog(attempts=frozenset([Attempt(noon, f"{day}", True)])))
    phone.puzzles.add_rush("blocus", 9)
    phone.settings.change(volume=25, names=("Phone", ""), engines=(ListedEngine("Bot", "./bot"),))
    desk.settings.change(names=("Desk", ""))
    data = backup.export(phone)
    assert b"./bot" not in data
    assert restored_twice(desk, data) == "Restored"
    desk = Profile()
    results = desk.progress.results("blocus")
    assert [(r.letter, r.rating) for r in results] == [
        ("L", 100),
        ("W", 100),
        ("W", 200),
        ("W", 300),
    ]
    puzzles, settings = desk.puzzles, desk.settings.value
    assert (puzzles.best_streak(), puzzles.rating("blocus"), puzzles.best_rush("blocus")) == (
        3,
        720,
        9,
    )
    assert len(desk.practice.value.attempts) == 3
    assert (settings.volume, settings.names, settings.engines) == (25, ("Desk", ""), ())


def test_a_rated_game_goes_on_elsewhere_counts_once_and_an_old_backup_undoes_nothing(device):
    play_rated(phone := device("phone"), "d4 a1")
    early = backup.export(phone)
    restored_twice(desk := device("desk"), early)
    play_rated(desk, "d5/g7 a2/g6")
    restored_twice(phone := device("phone"), backup.export(desk))
    restored_twice(phone, early)
    assert saved_moves(phone) == ["d4 a1 d5/g7 a2/g6"]
    assert phone.rated.open_game("blocus").moves == "d4 a1 d5/g7 a2/g6"
    rated.resign(phone, "blocus")
    backup.restore(phone, early)
    backup.restore(desk := device("desk"), backup.export(phone))
    for profile in (phone, desk):
        rated.count_finished(profile)
        assert Rating.of(profile.progress.results("blocus")).history == (200, 128)
        assert (profile.rated.open_game("blocus"), profile.games.last_unfinished()) == (None, None)
        assert len(saved_moves(profile)) == 1


def test_a_game_that_went_two_ways_is_kept_both_ways(device):
    play_rated(phone := device("phone"), "d4 a1")
    backup.restore(desk := device("desk"), backup.export(phone))
    play_rated(desk, "d5/g7")
    play_rated(phone := device("phone"), "d3/g7")
    restored_twice(phone, backup.export(desk))
    assert saved_moves(phone) == ["d4 a1 d3/g7", "d4 a1 d5/g7"]
    assert phone.rated.open_game("blocus").moves == "d4 a1 d3/g7"


def test_two_versions_of_a_study_are_both_kept_and_the_one_here_still_opens(device):
    def game():
        return one_record(club_game("a1b2 i5h5"))

    for name in ("phone", "desk"):
        study, record = StudyFile(device(name).games.folder), game()
        study.find(record)
        record.end.comments = (f"Seen on the {name}",)
        study.save(record)
    data, desk = backup.export(device("phone")), device("desk")
    assert restored_twice(desk, data) == "Restored, with 1 new game or study"
    assert len(files(desk.games.folder / "studies")) == 2
    assert StudyFile(desk.games.folder).find(game()).end.comments == ("Seen on the desk",)


def edited(data, change):
    """Return a backup with other content, and the checksum that goes with it."""
    fields = json.loads(data)
    change(fields["content"])
    fields["checksum"] = digest(json.dumps(fields["content"], sort_keys=True))
    return json.dumps(fields).encode()


DAMAGED = "This file is damaged, or is not a backup of Blocus"
LATER = "This backup is from a later version of Blocus"


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: data[:-20], DAMAGED),
        (lambda data: data.replace(b'"letter":"W"', b'"letter":"L"'), DAMAGED),
        (lambda data: b"", DAMAGED),
        (lambda data: b"[1]", DAMAGED),
        (lambda data: b"[" * 100_000, DAMAGED),
        (lambda data: b"\x89PNG\r\n\xff", DAMAGED),
        (lambda data: edited(data, lambda c: c["stores"]["settings"].update(volume=900)), DAMAGED),
        (lambda data: data.replace(b'"backup":1', b'"backup":2'), LATER),
        (lambda data: edited(data, lambda c: c["stores"]["puzzles"].update(format=9)), LATER),
        (lambda data: data + b" " * 32_000_000, "A backup can be 32 MB at most"),
    ],
)
def test_a_bad_file_is_refused_with_nothing_changed(spoil, why, device):
    released("0c21592")
    data, new = backup.export(Profile()), device("new")
    with pytest.raises(backup.BackupError) as refusal:
        backup.restore(new, spoil(data))
    assert (str(refusal.value), files(new.games.folder)) == (why, {})


def test_a_files_name_cannot_lead_out_of_its_folder(device, home):
    data = edited(backup.export(Profile()), lambda c: c["games"].update({"../../x.pgn": "eA=="}))
    backup.restore(device("new"), data)
    assert [path.parent.name for path in home.parent.rglob("*.pgn")] == ["games"]


def test_the_commands_carry_a_backup_that_an_editor_has_saved_again(tmp_path):
    released("0c21592")
    path, other = tmp_path / "mine.json", str(tmp_path / "other")
    assert blocus("backup", path).stdout == f"Backed up to {path}\n"
    assert blocus("backup", path).stderr == f"blocus: {path} exists already\n"
    text = json.dumps(json.loads(path.read_bytes()), indent=1)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert blocus("restore", path, BLOCUS_HOME=other).stdout.startswith("Restored, with")
    assert "No such file" in blocus("restore", tmp_path / "none.json").stderr
