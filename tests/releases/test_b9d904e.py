"""This release had no rating or library. Their values are those that 0c21592 showed for it."""

import json

import pytest

from game.career.puzzles.training import solved_count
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
from tests.support import DATA, blocus


@pytest.fixture(autouse=True)
def folder(home):
    return released("b9d904e")


def test_settings_results_and_puzzles_before_and_after_they_are_written_again():
    for _ in range(2):
        profile = Profile()
        settings, menu = profile.settings.value, profile.settings.value.menu
        assert (settings.language, settings.volume, settings.animations) == ("fr", 75, "fast")
        assert (settings.coordinates, settings.overlay) == (False, True)
        assert settings.names == ("Zoé", "")
        assert (menu.game, menu.options) == ("abalone", {"size": "5", "layout": "belgian"})
        assert (menu.players, menu.level, menu.my_level) == (1, 6, False)
        assert (menu.side, menu.clock) == (SideChoice.RANDOM, "180+2")
        unlocked = dict.fromkeys(["Pip", "Echo", "Vex", "Moss", "Tango"], 0)
        assert career("blocus") == ([200, 162, 311, 341, 436], unlocked)
        assert career("abalone") == ([200, 173], {"Guppy": 0})
        counts = [solved_count(Profile(), game).solved for game in ("blocus", "abalone")]
        assert counts == [214, 120]
        rewrite_documents()


def test_every_game_is_in_the_library():
    assert found() == [
        "Computer Zoé * 3",
        "Zoé Computer 0-1 2",
        "Computer Zoé 0-1 20",
        "Zoé Computer 1/2-1/2 4",
        "Zoé Computer 1-0 25",
        "Zoé Computer 0-1 4",
    ]
    assert library("explore", BELGIAN, "a1b2") == [["i5h5", "2", "0", "0", "1", "1"]]


def test_the_unfinished_game_continues_with_its_clocks():
    run = blocus("play", "--continue", "--terminal", stdin="quitter\n")
    assert "L’ordinateur (b) : 0 boule gagnée, 3:01" in " ".join(run.stdout.split())
    assert "d . . . b . . . . 9" in run.stdout
    assert found()[0] == "Computer Zoé * 3"


def test_a_review_has_every_field_that_the_release_printed(folder):
    then = json.loads((DATA / "releases" / "b9d904e-review.json").read_bytes())
    now = json.loads(blocus("review", "--json", min(folder.glob("games/*"))).stdout)
    assert then.keys() <= now.keys()
    for field in ("format", "game", "players", "result"):
        assert now[field] == then[field]
    for old, new in zip(then["moves"], now["moves"], strict=True):
        assert old.keys() <= new.keys()
        assert all(new[field] == old[field] for field in ("ply", "side", "move", "hint"))
