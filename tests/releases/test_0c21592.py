import json
from datetime import date
from urllib.parse import quote

import pytest

from game.session.setup import SideChoice
from game.storage.profile import Profile
from tests.releases.folders import (
    BELGIAN,
    career,
    found,
    library,
    released,
    rewrite_documents,
)
from tests.support import blocus

GAMES = [
    "Zoé Pip 1-0 15",  # The study of the first game.
    "Zoé Vex * 6",
    "Zoé Guppy 0-1 2",
    "Zoé Echo 1-0 17",  # With a hint.
    "Zoé Echo 0-1 6",  # With a move taken back, which then cancelled the loss.
    "Zoé Echo 0-1 4",
    "Pip Zoé 0-1 22",
    "Zoé Pip 1-0 15",
    "Zoé Max 1-0 2",  # By invitation.
    "Cy Ana 1/2-1/2 2",  # The last three are imported.
    "Bo Ana 0-1 4",
    "Ana Bo 1-0 3",
]


@pytest.fixture(autouse=True)
def folder(home):
    return released("0c21592")


def test_settings_results_and_puzzles_before_and_after_they_are_written_again():
    for _ in range(2):
        profile = Profile()
        settings, menu = profile.settings.value, profile.settings.value.menu
        assert (settings.language, settings.volume, settings.animations) == ("en", 25, "off")
        assert (settings.coordinates, settings.overlay, settings.remarks) == (False, True, False)
        assert settings.names == ("Zoé", "Léo")
        assert [(e.name, e.command) for e in settings.engines] == [("Bot", "python bot.py")]
        assert menu.options == {"size": "7", "layout": "belgian", "goal": "3"}
        assert (menu.level, menu.side, menu.clock) == (5, SideChoice.SECOND, "300+3")
        assert career("blocus") == ([200, 272, 320, 218], {"Pip": 3, "Echo": 1, "Vex": 0})
        assert career("abalone") == ([200, 100], {"Guppy": 0})
        puzzles = profile.puzzles
        assert (puzzles.rating("blocus"), puzzles.rating("abalone")) == (1047, 694)
        assert (puzzles.best_rush("blocus"), puzzles.streak(date(2026, 12, 30))) == (2, 3)
        assert len(profile.progress.value.solved) == 5
        rewrite_documents()


def test_the_recent_file_and_the_editor_s_draft(folder, tmp_path):
    (opened := tmp_path / "club.pgn").touch()
    stored = json.loads((folder / "desk.json").read_bytes())
    stored["recent"][0]["quoted"] = quote(str(opened))
    (folder / "desk.json").write_text(json.dumps(stored))
    recent_work = Profile().recent_work
    assert [(file.path, file.title) for file in recent_work.recent] == [(opened, "club.pgn")]
    draft = recent_work.value.drafts["blocus"]
    assert (draft.variant, draft.side, draft.cells) == ("5", 1, ("a1", "e5", "c3 c4"))


def test_the_library_finds_and_explores_as_it_did():
    games = found()  # A new index orders the games of one day by the times that this test set.
    assert (sorted(games), games[-3:]) == (sorted(GAMES), GAMES[-3:])
    assert found("--event", "nulle") == ["Cy Ana 1/2-1/2 2"]
    assert found("--since", "2016-09-20", "--until", "2016-12") == ["Bo Ana 0-1 4"]
    assert library("explore", BELGIAN, "a1b2") == [
        ["i5h5", "2", "1", "0", "1", "0"],
        ["a5b5", "1", "0", "1", "0", "0"],
        ["b4c5c4", "1", "0", "0", "1", "0"],
    ]


def test_the_old_index_does_not_hide_a_date_that_it_could_not_read():
    assert found("--since", "2017-02-01", "--until", "2017-02-01") == ["Cy Ana 1/2-1/2 2"]


def test_the_trash_gives_its_game_back_and_an_imported_file_is_not_added_twice(folder, tmp_path):
    (again := tmp_path / "again.pgn").write_bytes(min(folder.glob("imported/*")).read_bytes())
    library("add", again)
    library("restore")
    assert sorted(found()) == sorted([*GAMES, "Dee Cy 0-1 1"])


def test_the_unfinished_ladder_game_continues_and_then_counts_once():
    run = blocus("play", "--continue", "--terminal", stdin="resign\nyes\n")
    assert "4  . . . x o * ." in run.stdout
    assert found("--player", "Vex") == ["Zoé Vex 0-1 6"]
    assert career("blocus")[0] == [200, 272, 320, 218, 170]
