"""Each of the coach's features, by clicks alone."""

from contextlib import closing

import pytest
from arcade import key

from game.app.game.commands import NameRequest, OfferRequest, ReplyRequest, ResignRequest
from game.net.client.remote_game import RemoteGame
from game.records.commands import command
from game.storage.profile import Profile
from game.ui.views.friend.game import FriendView
from tests.support import STARTS


def idle(ui):
    ui.until(lambda: not ui.services.hint_queue.busy)


def test_a_hint_is_full_strength_leaves_the_opponent_alone_and_is_recorded(ui, begin, store):
    referee = begin("o*2/1*2/x3/4 x", levels=(None, 1))
    ui.press("Hint")
    idle(ui)
    assert (ui.screen.advice, "You can trap your opponent" in ui.text) == (None, True)
    ui.follow("Hint", "Hint")
    hint = ui.screen.advice
    assert f"Hint 3 of 3: {hint}\nIt leaves your opponent nowhere" in ui.text
    assert not ui.screen.local.engines[1].answers
    ui.play(hint)
    assert referee.outcome
    assert command(store.load(store.sequence).end, "hint") == ""


def test_a_hint_that_comes_after_a_move_is_dropped(ui, begin):
    referee = begin(STARTS["blocus-9"], "e5 e6")
    ui.press("Hint")
    ui.play("d4/a1")
    idle(ui)
    assert (ui.screen.advice, referee.node.comments) == (None, ())


@pytest.mark.parametrize(
    ("start", "switch", "cell"),
    [("x3/4/4/3o x", "Territory", "a3"), ("5/6/7/8/Sss6/8/2SSS2/6/5 0 0 b", "Threats", "e1")],
)
def test_overlays_and_the_rules_during_a_game(ui, begin, start, switch, cell):
    begin(start)
    assert not ui.screen.board.marks
    ui.press(switch)
    ui.screen.compose()
    assert cell in map(str, ui.screen.board.marks)
    ui.follow("More", "Rules")
    assert "The rules of" in ui.text
    ui.press("Close")
    assert ui.screen.may_move


def test_the_key_moments_by_keyboard_and_back_from_the_study_and_the_lesson(ui, begin):
    def enter():
        ui.key(key.ENTER)
        ui.settle()

    begin("1xo*/1*1*/2*1/4 x", "a4/a1 b4/a3", levels=(None, 1))
    ui.until(lambda: "You missed a trap" in ui.text and ui.screen.settled)
    ui.key(key.TAB)
    enter()
    story = ui.screen
    assert story.shading.cells == story.state.cells != ()
    enter()
    assert story.state.phase == "trying"
    keys = (key.RIGHT, key.DOWN, key.ENTER, key.UP, key.LEFT, key.ENTER)
    for symbol in keys:
        ui.key(symbol)
        ui.run(0.5)
        ui.screen.compose()
    ui.until(lambda: "Yes, c3/b4 is better" in ui.text)
    for way in ("Full analysis", "Lesson"):
        ui.run(1)
        ui.press(way)
        assert ui.screen is not story
        ui.press("Back")
        assert ui.screen is story
    ui.run(1)
    ui.press("Play again")
    assert [*ui.screen.local.people] == [1]


def test_a_mistake_made_in_two_games_is_called_a_habit(ui, begin):
    def lose():
        begin("1xo*/1*1*/2*1/4 x", "a4/a1 b4/a3", levels=(None, 1))
        ui.until(lambda: ui.controls("See why you lost") and ui.screen.settled)
        idle(ui)
        ui.press("See why you lost")
        return ui.screen.state.note

    assert lose() == "It is now in your practice."
    assert lose() == "It happened in each of your last 2 games. It is now in your practice."


@pytest.mark.parametrize("way", ["Key moments", "Review"])
def test_a_rematch_can_follow_a_look_back_at_a_friend_s_game(ui, way):
    def play_a_game(*movers):
        ui.until(lambda: not friend.poll() and ui.screen is room and room.settled)
        for mover in movers:
            ui.until(lambda: not friend.poll() and mover.may_move)  # noqa: B023
            mover.play(min(mover.node.position.legal_moves()))
        ui.until(lambda: ui.controls("Resign"))
        friend.send(ResignRequest())
        ui.until(lambda: ui.controls(way))
        ui.run(1)

    ui.press("Invite a friend")
    links = ui.screen.links
    ui.until(lambda: links.host.remote and links.host.remote.begun)
    with closing(RemoteGame(links.shown, Profile())) as friend:
        ui.until(lambda: friend.poll() or friend.begun)
        friend.send(NameRequest("Bo"))
        ui.until(lambda: isinstance(ui.screen, FriendView))
        room = ui.screen
        play_a_game(room.remote, friend)
        ui.press(way)
        friend.send(OfferRequest("rematch"))
        ui.until(lambda: "Bo wants a rematch: go back to answer" in ui.text)
        ui.follow("Back", "Accept")

        play_a_game(friend, room.remote)
        ui.follow("Rematch", way)
        ui.until(lambda: not friend.poll() and friend.state.offered)
        friend.send(ReplyRequest("rematch", accept=True))
        ui.until(lambda: ui.screen is room)  # No engine may stay on screen during a game.
        assert not any(queue.busy for queue in ui.services.analysis_queues)

        play_a_game(room.remote, friend)
        ui.press(way)
        ui.router.open_home()
        ui.until(lambda: not friend.poll() and not friend.connected)
