"""What the home screen offers, through its controller."""

from contextlib import closing
from datetime import date

import msgspec
import pytest

from game.app import routes
from game.app.game.commands import ResignRequest
from game.app.home.controller import HomeController
from game.app.home.state import ChooseGame, ChooseOpponent, ChooseOption
from game.career.game_config import GameConfig
from game.career.ladder import ladder
from game.career.local_game import LocalGame
from game.engine.ugi.in_process import InProcessEngine
from game.rules import GAMES
from game.session.actions import Play
from game.session.setup import Setup
from game.storage.invitations import Invitation
from game.storage.profile import Profile
from game.storage.progress import Result
from tests.app.support import tool

pytestmark = pytest.mark.usefixtures("alone")


def home_after(*commands):
    controller = HomeController(Profile(), Setup())
    for command in commands:
        controller.handle(command)
    msgspec.json.encode(state := controller.state())
    return state


def leave_unfinished(config):
    """Play two turns of a game, and return its file."""
    with closing(LocalGame(Profile(), config, InProcessEngine)) as local:
        for move in ("d4", "a1", "c3/b1", "a2/g7"):
            local.referee.act(local.referee.mover, Play(move))
    return local.autosave.path


def labels(tools):
    return [each.label for each in tools]


def test_one_click_plays_quick_abalone_and_later_opponents_are_locked():
    locked = home_after(ChooseGame("abalone"), ChooseOpponent(2))
    assert (locked.note, locked.play.label) == ("Beat Guppy first", "Play Coco")
    assert (locked.play.command, Profile().settings.value.menu.game) == (None, "abalone")
    config = home_after(ChooseGame("abalone")).play.command.config(Profile())
    assert config.record.root.position == GAMES["abalone"].start(layout="belgian", goal=3)
    assert config.seats[1] == ladder("abalone")[0].seat


def test_a_first_visit_offers_the_lessons_though_a_game_of_the_other_kind_is_unfinished():
    leave_unfinished(home_after().play.command.config(Profile()))
    links = home_after(ChooseGame("abalone")).links
    assert labels(links) == ["New here? Learn in a minute", "Last game"]


def test_home_ticks_the_daily_puzzle_of_the_game_in_which_it_was_solved():
    Profile().puzzles.add_daily("abalone", date.today())
    solved = home_after().daily_solved, home_after(ChooseGame("abalone")).daily_solved
    assert solved == (False, True)


def test_home_says_which_opponents_the_python_back_end_cannot_play(monkeypatch):
    monkeypatch.setenv("BLOCUS_BACKEND", "python")
    Profile().progress.add_result("blocus", Result("W", 1000))
    assert home_after(ChooseOpponent(7)).note == "Win to earn a star"
    assert (
        home_after(ChooseOpponent(8)).note == "Not rated: the Python engine cannot play above 820"
    )


def test_a_small_board_is_for_practice():
    state = home_after(ChooseOption("size", "5"))
    assert state.note == "A practice game: no stars or rating on this board"
    assert state.play.command == routes.LadderGame("5/5/5/5/5 x", 1)


def test_home_offers_to_continue_or_resign_even_a_deleted_game():
    path = leave_unfinished(home_after().play.command.config(Profile()))
    path.unlink()
    state = home_after()
    assert state.note == "Your rated game against Pip is open, at turn 3"
    assert (state.play.label, state.play.command) == ("Continue", routes.Continue(str(path)))
    asked = tool(state.links, "Resign it").confirm
    assert (asked.text, asked.no) == ("Pip will win. You will lose 100 points.", "Cancel")
    practice = home_after(ChooseOption("size", "5"))
    assert labels(practice.links) == ["Continue against Pip, turn 3", "Resign it"]
    state = home_after(ResignRequest())
    assert (state.change_today, state.play.label) == (-100, "Play Pip")
    assert Profile().games.load(path).result == "0-1"


def test_an_unrated_game_can_be_continued_and_a_damaged_one_is_reported():
    setup = home_after().two_players.command.setup
    path = leave_unfinished(GameConfig.of(setup, Profile().settings.value))
    state = home_after()
    assert (labels(state.links), state.play.label) == (
        ["Continue Blocus, turn 3", "Last game"],
        "Play Pip",
    )
    path.write_text("[Size")
    assert home_after().warning == "The last saved game is damaged: see the library"


def test_every_unfinished_invitation_is_offered_and_namesakes_are_numbered():
    for letter, guest in zip("abcd", ("Ada", "", "Bo", "Ada"), strict=True):
        Profile().invitations.keep(Invitation(letter * 26, "y" * 26, "z" * 26, 0, guest, 2))
    state = home_after()
    assert [(t.label, t.command.invitation.host_key[0]) for t in state.invitations] == [
        ("Continue with Ada", "d"),
        ("Continue with Bo", "c"),
        ("Continue with your friend", "b"),
        ("Continue with Ada (2)", "a"),
    ]
    assert (state.links[1], state.cards[3][1]) == (state.invitations[0], "4 games are waiting")
