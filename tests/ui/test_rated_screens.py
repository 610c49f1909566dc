"""The window says what a game is worth, asks before help, and leads back to unfinished games."""

import pytest
from arcade import key

from game.storage.invitations import Invitation
from game.storage.profile import Profile
from tests.support import STARTS

MOVES = "d4 a1 c3/b1 a2/g7"


@pytest.fixture
def record(ui):
    """The record of a rated game against Pip, which is on the screen."""
    return ui.challenge(STARTS["blocus-7"], 1, MOVES).referee.record


def helped():
    return bool(Profile().rated.value.helped)


@pytest.mark.parametrize("aid", ["Hint", "Undo"])
def test_the_first_help_is_asked_about_and_a_loss_after_it_costs_in_full(ui, record, aid):
    assert "Rated · win +72 · loss −100" in ui.text
    ui.follow(aid, "No thanks")
    assert (helped(), ui.services.hint_queue.busy, record.end.ply) == (False, False, 4)
    ui.follow(aid, "Use help")
    assert "Helped · win 0 · loss −100" in ui.text
    ui.follow("Undo", "Resign")
    assert "You will lose 100 points." in ui.text
    ui.press("Resign")
    ui.until(lambda: ui.controls("Rematch"))
    ui.run(3)
    assert {"100", "−100"} <= set(ui.text.splitlines())


def test_home_continues_or_resigns_the_open_game_and_a_custom_one_is_unrated(ui, record):
    ui.follow("More", "Home", "Leave", "Custom game", "Play")
    assert "Not rated: your rated game against Pip is unfinished" in ui.text
    ui.follow("More", "Home", "Continue")
    assert ui.screen.local.referee.node.position == record.end.position
    ui.follow("More", "Home", "Leave", "Resign it", "Resign")
    assert ("−100 today" in ui.text, bool(ui.controls("Play Pip"))) == (True, True)


@pytest.mark.parametrize("way", [["Show"], ["Play from here", "Play"], [key.R], [key.E]])
def test_the_study_asks_before_it_helps_with_the_open_game(ui, record, way):
    ui.follow("More", "Home", "Leave", "Last game")
    assert "counts as help" in ui.text
    for step in way:
        ui.press(step) if isinstance(step, str) else ui.key(step, key.MOD_ACCEL)
    assert (helped(), ui.services.hint_queue.busy) == (False, False)
    ui.press("Use help")
    assert (helped(), "counts as help" in ui.text) == (True, False)


def test_home_offers_every_unfinished_invitation(ui, monkeypatch):
    opened = []
    monkeypatch.setattr(ui.router, "open", opened.append)
    for ply, letter in enumerate("abcdefghij"):
        invitation = Invitation(letter * 26, "y" * 26, "z" * 26, 0, "Ada" if ply else "Bo", 2 * ply)
        ui.services.profile.invitations.keep(invitation)
    ui.router.open_home()
    ui.settle()
    assert "10 games are waiting" in ui.text
    ui.follow(
        "Invite a friend", "Continue with Ada (2)", "Invite a friend", "More", "Continue with Bo"
    )
    assert [route.invitation.host_key[0] for route in opened] == ["i", "a"]
