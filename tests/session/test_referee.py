import pytest

from game.records import Node, Record, write_record
from game.rules import Ending, IllegalMoveError, Refusal, Side
from game.session.actions import (
    Declined,
    Ended,
    Moved,
    Offer,
    Offered,
    Play,
    Reply,
    Resign,
    TookBack,
)
from game.session.referee import Referee
from game.session.seats import Seat
from game.session.setup import Setup, SideChoice
from tests.support import STARTS, main_moves, one_record

FIRST, SECOND = Side


def refereed(start, moves=""):
    referee = Referee(start if isinstance(start, Record) else Record(Node(STARTS[start])))
    play(referee, moves)
    referee.listeners.append((events := []).append)
    return referee, events


def play(referee, moves):
    for move in moves.split():
        referee.act(referee.mover, Play(move))


def movetext(referee):
    return write_record(referee.record).split("\n\n")[1].strip()


@pytest.mark.parametrize(
    ("side", "action", "refusal"),
    [
        (FIRST, Play("b2"), Refusal.OUT_OF_TURN),
        (SECOND, Play("a1"), Refusal.OCCUPIED),
        (FIRST, Offer.DRAW, Refusal.NO_DRAWS),
        (SECOND, Offer.TAKE_BACK, Refusal.NOTHING_TO_TAKE_BACK),
        (SECOND, Reply(accepts=True), Refusal.NO_OFFER),
    ],
)
def test_a_refused_action_changes_nothing(side, action, refusal):
    referee, events = refereed("blocus-4", "a1")
    with pytest.raises(IllegalMoveError) as refused:
        referee.act(side, action)
    assert (refused.value.refusal, events, movetext(referee)) == (refusal, [], "1. a1 *")


def test_a_repetition_ends_the_game_with_its_last_move():
    referee, events = refereed("abalone-standard", "c3d3 g5f5 d3c3 f5g5 c3d3 g5f5 d3c3")
    play(referee, "f5g5")
    assert events == [Moved(referee.node), Ended((None, Ending.REPETITION))]
    assert referee.record.result == "1/2-1/2"


def test_a_side_may_resign_out_of_turn_and_then_nothing_more():
    referee, events = refereed("blocus-4", "a1")
    referee.act(FIRST, Resign())
    assert events == [Ended((SECOND, Ending.RESIGNATION))]
    with pytest.raises(IllegalMoveError):
        play(referee, "c3")


def test_an_offer_needs_the_other_side_and_lapses_at_a_move():
    referee, events = refereed("abalone-standard")
    referee.act(FIRST, Offer.DRAW)
    with pytest.raises(IllegalMoveError):
        referee.act(FIRST, Reply(accepts=True))
    referee.act(SECOND, Reply(accepts=False))
    assert events == [Offered(FIRST, Offer.DRAW), Declined(SECOND, Offer.DRAW)]
    referee.act(FIRST, Offer.DRAW)
    play(referee, "c3d3")
    with pytest.raises(IllegalMoveError):
        referee.act(SECOND, Reply(accepts=True))
    referee.act(SECOND, Offer.DRAW)
    referee.act(FIRST, Reply(accepts=True))
    assert referee.outcome == (None, Ending.AGREEMENT)


def test_an_accepted_take_back_removes_the_reply_too():
    referee, events = refereed("blocus-4", "a1 c3 b2/a1 d4/c3")
    referee.act(FIRST, Offer.TAKE_BACK)
    referee.act(SECOND, Reply(accepts=True))
    assert (events[-1], main_moves(referee.record)) == (TookBack(referee.node), ["a1", "c3"])


@pytest.mark.parametrize(
    "moves",
    [
        "2. b2/a1 (2. a2/a1 {kept}) d4/c3",
        "2. b2/a1 d4/c3 (2... d3/c3 {kept})",
        "2. b2/a1 {kept} d4/c3",
    ],
)
def test_undo_keeps_variations_and_comments_even_through_a_file(moves):
    referee, _ = refereed(one_record(f'[Size "4"] 1. a1 c3 {moves} *'))
    referee.take_back(FIRST)
    referee, _ = refereed(one_record(write_record(referee.record)))
    assert main_moves(referee.record) == ["a1", "c3"]
    play(referee, "b1/d4")
    assert movetext(referee).startswith("1. a1 c3 2. b1/d4 (2. b2/a1")
    assert "{kept}" in movetext(referee)


def test_seats():
    you, friend, ours, other = Seat("A"), Seat("B"), Seat(level=6), Seat(engine="X")

    def seats(engines=(), **choices):
        return Setup(level=6, **choices).seats("AB", engines)

    assert seats(side=SideChoice.SECOND) == (ours, you)
    assert seats(players=2) == (you, friend)
    assert seats([other]) == (you, other)
    assert seats([other], players=0) == (other, ours)
    assert {seats(side=SideChoice.RANDOM) for _ in range(60)} == {(you, ours), (ours, you)}
