"""The flow of a game, through its controller alone."""

from collections import deque

import msgspec

from game.app.game.commands import (
    Covered,
    Hint,
    LookRequest,
    MoveRequest,
    OfferRequest,
    ResignRequest,
    Shown,
    Touched,
)
from game.app.game.controller import GameController, Pacing
from game.app.game.friend import FriendSource
from game.app.game.local import LocalSource
from game.app.game.messages import OpenOffer, State
from game.app.game.state import Advance, Finale, Finished, Jump, NewGame
from game.app.interface import Notice
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.engine.ugi.in_process import InProcessEngine
from game.rules import Ending, Side
from game.session.clock import TimeControl
from game.session.seats import Seat
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from tests.support import STARTS, main_moves, played

PERSON, COMPUTER = Seat(), Seat(level=1)


class Table:
    """A local game's controller, and the time."""

    def __init__(self, moves="a1 g7", seats=(PERSON, COMPUTER), start="blocus-7", clock=None):
        self.now, profile = 0, Profile()
        config = GameConfig.new(played(STARTS[start], ""), seats, clock)
        for move in moves.split():
            config.record.end.add(move)
        self.local = LocalGame(profile, config, InProcessEngine, lambda: self.now)
        source = LocalSource(self.local, profile, AnalysisQueue(InProcessEngine))
        self.controller = GameController(source, Pacing(after_move=0.5, after_remark=0))
        self.state = self.controller.state

    def send(self, *commands):
        for command in commands:
            self.controller.handle(command)
        return self.controller.take_events()

    def wait(self, seconds=0):
        self.now += seconds
        for _ in range(4):
            self.controller.tick(self.now)
        return self.controller.take_events()

    def tool(self, name):
        return next(tool for tool in self.state().tools if tool.name == name)


def test_the_computer_s_move_waits_its_turn_on_screen_and_the_clock_waits_for_it():
    table = Table(clock=TimeControl(60))
    assert table.send(MoveRequest(2, "b2/a1")) == [Advance(3)]
    assert table.wait(5) == []  # The person's move is still being animated.
    assert (table.local.referee.node.ply, table.state().plies) == (4, 3)
    assert table.send(Shown(), Touched()) == [Notice("Wait for the computer's move", "info")]
    assert (table.wait(0.4), table.wait(0.1)) == ([], [Advance(4)])
    table.wait(5)
    assert (table.state().may_move, table.state().heading[:10]) == (False, "Computer: ")
    table.send(Shown())
    table.wait(1)
    state = table.state()
    assert (state.may_move, state.prompt, state.cards[0].seconds) == (
        True,
        "Your turn: {prompt}",
        59,
    )


def test_a_dialog_stops_the_clock_and_the_board():
    table = Table(clock=TimeControl(60))
    table.send(Covered(covered=True))
    table.wait(30)
    assert table.send(MoveRequest(2, "b2/a1")) == [Notice("It is not your turn")]
    table.send(Covered(covered=False))
    assert table.wait(61) == [Finale("loss")]
    assert (table.state().heading, table.send(Shown())) == ("You ran out of time", [Finished()])


def test_looking_back_locks_the_board_until_it_is_touched():
    table = Table()
    assert table.send(LookRequest(0)) == [Jump(0)]
    state = table.state()
    assert (state.heading, state.ply, state.plies, state.may_move) == (
        "Looking back at the start",
        0,
        2,
        False,
    )
    assert (table.send(Touched()), table.state().may_move) == ([Jump(2)], True)


def test_help_is_asked_about_once_and_a_hint_lasts_one_turn():
    table = Table("a1 f6", start="blocus-6")
    assert table.tool("hint").confirm.title == "Give up this game's gain?"
    table.send(Hint())
    table.wait()
    assert (table.state().hint.move, table.state().may_gain) == (None, False)
    assert table.tool("hint").confirm is None
    table.send(Hint())
    (step,) = table.state().hint.cells
    assert table.state().hint.move is None
    table.send(Hint())
    hint = table.state().hint.move
    assert (hint.partition("/")[0], table.tool("hint").command) == (str(step), None)
    table.send(MoveRequest(2, hint), Shown())
    table.wait(1)
    table.send(Shown())
    assert (table.state().hint, table.state().may_gain) == (None, False)
    assert table.tool("hint").confirm is table.tool("take-back").confirm is None


def test_an_undo_drops_a_reply_that_has_not_been_shown():
    table = Table()
    table.send(MoveRequest(2, "b2/a1"))
    table.wait()
    assert table.send(OfferRequest("take-back")) == [Jump(2)]
    assert (table.wait(5), main_moves(table.controller.record)) == ([], ["a1", "g7"])


def test_two_people_are_asked_about_a_draw():
    table = Table("", (PERSON, PERSON), "abalone-standard")
    for answer in (1, 0):
        assert table.local.referee.outcome is None
        (question,) = table.send(table.tool("draw").command)
        assert (question.title, question.text) == (
            "Player 1 offers a draw",
            "Player 2, do you accept?",
        )
        events = table.send(question.answers[answer].command)
    assert (events, table.local.referee.outcome) == ([Finale("draw")], (None, Ending.AGREEMENT))


def test_a_state_is_plain_data():
    table = Table()
    table.send(ResignRequest())
    fields = msgspec.json.decode(msgspec.json.encode(table.state()))
    assert (fields["heading"], fields["over"], fields["cards"][0]["name"]) == (
        "You resigned",
        True,
        "You",
    )


class FakeLink:
    ended, unanswered, connected, age, lost_for = None, None, True, 0, 0

    def __init__(self, **fields):
        self.notices = deque()
        self.say(**fields)

    def say(self, moves=("a1", "c3"), **fields):
        usual = {"start": "3/3/3 x", "date": "2030.01.02", "position": "", "you": Side.FIRST}
        usual |= {"ply": len(moves), "mover": Side(len(moves) % 2), "present": (True, True)}
        self.state, self.unanswered = State(moves=moves, **usual | fields), None
        self.record = self.state.replayed()

    def poll(self):
        pass

    def send(self, request):
        self.unanswered = request


def seen(controller):
    controller.tick(0)
    return controller.take_events()


def test_a_friend_s_board_shows_a_move_as_it_is_sent_and_takes_it_back_if_it_is_refused():
    controller = GameController(FriendSource(link := FakeLink()))
    for refused in (True, False):
        controller.handle(MoveRequest(2, "a2/a1"))
        assert (seen(controller), controller.state().may_move) == ([Advance(3)], False)
        if refused:
            link.unanswered = None
            link.notices.append("No")
            assert seen(controller) == [Notice("No", important=True), Jump(2)]
    link.say(("a1", "c3", "a2/a1"))
    assert (seen(controller), controller.state().heading) == ([], "Player 2 is thinking")


def test_a_friend_s_clock_and_the_wait_for_a_claim_run_without_a_connection():
    link = FakeLink(control="60+0", times=(60, 60), left=(60, 60), running=0, claim_wait=180)
    controller = GameController(FriendSource(link))
    link.connected, link.age, link.lost_for = False, 25, 20
    state = controller.state()
    assert (state.heading, state.cards[0].seconds) == ("Reconnecting…", 35)
    assert str(state.countdown) == "Player 2 can claim the game in 2:40"


def test_clocks_that_wait_after_a_restart_say_for_whom():
    link = FakeLink(
        control="60+0", times=(60, 60), left=(60, 60), present=(True, False), claim_wait=9
    )
    assert GameController(FriendSource(link)).state().caption == "The clocks wait for Player 2"


def test_a_decline_is_said_once_and_the_end_returns_from_looking_back():
    controller = GameController(FriendSource(link := FakeLink()))
    for due in ([Notice("The move stands", "info")], []):
        link.say(declined=OpenOffer(Side.FIRST, "take-back"))
        assert seen(controller) == due
    controller.handle(LookRequest(1))
    link.say(result="1-0", ending="RESIGNATION")
    assert seen(controller) == [Jump(1), Jump(2), Finale("win"), Finished()]
    link.say((), round=1, you=Side.SECOND)
    assert seen(controller) == [NewGame()]
