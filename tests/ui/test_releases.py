"""The window, on a folder that release 0c21592 wrote."""

import json
import socket

import pytest

from tests.releases.folders import left_idle, library, released, visit
from tests.support import blocus, one_record


@pytest.fixture(autouse=True)
def folder(home):
    return released("0c21592")


def test_home_shows_the_rating_and_the_unfinished_game_blocks_no_other(ui):
    assert "218" in ui.text.splitlines()
    assert ui.controls("Continue against Vex, turn 4")
    ui.press("Play Vex")
    assert ui.screen.local.tracker.rated
    assert ui.screen.local.referee.node.ply == 0


@pytest.mark.parametrize("title", ["", "Ma première victoire"])
def test_a_game_still_has_its_study_and_its_review(ui, title):
    if title:
        library("rename", library("find", "--player", "Pip")[-1][0], title)
    printed = blocus("library", "find", "--player", "Pip", "--result", "1-0", "--pgn").stdout
    (game,) = (text for text in printed.split("\n\n[Game ") if "centre" not in text)
    ui.router.open_replay(one_record("[Game " + game.removeprefix("[Game ")))
    ui.settle()
    assert "Toujours au centre" in ui.text
    ui.press("Review")
    assert {"100%", "73%"} <= set(ui.text.splitlines())
    ui.press("Next mistake")
    assert "Blunder" in ui.text
    assert ui.screen.node.move == "e3/f3"
    assert not ui.services.study_queue.client.process


@pytest.fixture
def port(folder):
    """Move the invitations to a port that is free here."""
    left_idle(folder / "invitations.sqlite", days=400)
    stored = json.loads((folder / "invitations.json").read_bytes())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free = probe.getsockname()[1]
    for invitation in stored["invitations"]:
        invitation["port"] = free
    (folder / "invitations.json").write_text(json.dumps(stored))
    return free


@pytest.mark.parametrize(
    ("guest", "key", "moves", "move"),
    [
        ("Léo", "tsv7jtvmfzx4mvlnteuy5csjli", "c3 a1 c4/e5 b1/e4", "d4/a5"),
        ("Inès", "kx7u6pdakk2uod2owoxr6zunm4", "b2 d4", "b3/a5"),
    ],
)
def test_each_invitation_continues_on_its_link(port, ui, guest, key, moves, move):
    ui.follow("Invite a friend", f"Continue with {guest}")
    ui.until(lambda: getattr(ui.screen, "may_move", False) and ui.screen.settled)
    ui.play(move)
    ui.until(lambda: ui.screen.remote.node.move == move)
    state, _record = visit(f"http://127.0.0.1:{port}/g/{key}")
    assert (state["you"], state["names"]) == (1, ["Zoé", guest])
    assert state["moves"] == [*moves.split(), move]
