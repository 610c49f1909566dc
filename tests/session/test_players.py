"""Engines as players, and the one client under them."""

from contextlib import ExitStack, closing

import psutil
import pytest

from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError, Failure
from game.engine.ugi.process import split_command
from game.engine.ugi.query import Query
from game.engine.ugi.trial import Trial
from game.records import Node, Record
from game.rules import Ending, Side
from game.session.actions import Offer, Reply
from game.session.clock import Clock, TimeControl
from game.session.players.engine import EnginePlayer, Pace
from game.session.players.person import Person
from game.session.referee import Referee
from game.session.turn_loop import TurnLoop
from tests.support import STARTS, Stopwatch, fake_engine, played

OPENING = played(STARTS["blocus-9"], "e5 e6")


@pytest.fixture
def client():
    with ExitStack() as stack:
        yield lambda *given, **named: stack.enter_context(closing(Client(*given, **named)))


def searching(engine):
    engine.ask(Query(OPENING, 30))
    while not engine.latest.depth:
        engine.poll(0.05)
    return engine.process.pid


def test_the_answer_to_a_withdrawn_query_is_dropped(client):
    searching(engine := client())
    other = Node(STARTS["abalone-belgian"])
    engine.ask(Query(other, nodes=1))
    assert engine.wait().move in other.position.legal_moves()
    assert not engine.thinking


@pytest.mark.parametrize("blow", [psutil.Process.kill, psutil.Process.suspend])
def test_our_engine_is_restarted_when_killed_or_frozen_and_still_moves_now(client, blow):
    first = searching(engine := client())
    blow(psutil.Process(first))
    engine.hurry()
    assert engine.wait().move in OPENING.position.legal_moves()
    assert engine.process.pid != first


@pytest.mark.parametrize(
    ("go", "failure", "words"),
    [
        ("sys.exit(3)", Failure.CRASH, "crashed: it exited with status 3"),
        ("time.sleep(60)", Failure.HANG, "hangs: no bestmove"),
        ("while True: say('info string flood')", Failure.HANG, "hangs: no bestmove"),
        ("say('bestmove z9')", Failure.ILLEGAL_MOVE, "illegal move 'z9'"),
        ("say('bestmove')", Failure.ILLEGAL_MOVE, "illegal move ''"),
        ("say('bestmove \\x1b[2J')", Failure.ILLEGAL_MOVE, "illegal move '\\x1b[2J'"),
    ],
)
def test_another_engine_s_fault_is_named_with_its_command(client, tmp_path, go, failure, words):
    patience = 1 if failure is Failure.HANG else 60
    engine = client(command := fake_engine(tmp_path, go), patience=patience)
    engine.ask(Query(OPENING, 0.01))
    with pytest.raises(EngineError) as raised:
        engine.wait()
    assert (raised.value.failure, engine.process) == (failure, None)
    assert str(raised.value).startswith(f"`{command}`")
    assert words in str(raised.value)


def test_only_declared_options_are_sent_and_nodes_are_not_a_hang(client, tmp_path):
    lines, go = [], "time.sleep(0.3); say('bestmove a1')"
    command = fake_engine(tmp_path, go, declares="option name Size type spin default 7 min 3 max 9")
    engine = client(command, patience=0, log=lambda way, line: lines.append(way + line))
    engine.new_game(STARTS["blocus-5"])
    engine.ask(Query(Node(STARTS["blocus-5"]), None, nodes=10))
    assert engine.wait().move == "a1"
    assert [line for line in lines if "setoption" in line] == [">setoption name Size value 5"]


def test_a_trial_says_which_games_an_engine_plays(tmp_path):
    trials = Trial(fake_engine(tmp_path, "say('bestmove a1')")), Trial("./missing")
    for trial in trials:
        while not trial.over:
            trial.poll(0.1)
    assert (trials[0].moves, list(trials[0].errors)) == ({"blocus": "a1"}, ["abalone"])
    assert [error.failure for error in trials[1].errors.values()] == [Failure.START]


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r'"C:\My Bots\bot.exe" C:\net#1', [r"C:\My Bots\bot.exe", r"C:\net#1"]),
        ("linux", r"./my\ bot '$HOME; ls' #1", ["./my bot", "$HOME; ls", "#1"]),
    ],
)
def test_a_command_is_split_as_its_platform_would(monkeypatch, platform, command, words):
    monkeypatch.setattr("sys.platform", platform)
    assert split_command(command) == words


def test_our_engine_hurries_when_short_of_time(client):
    lines = []
    player = EnginePlayer(client(log=lambda _way, line: lines.append(line)), Pace(2))
    player.ask(OPENING, Clock([TimeControl(1)] * 2, Stopwatch()))
    player.client.wait()
    (go,) = (line.split() for line in lines if line.startswith("go"))
    assert int(go[2]) <= 500


def test_no_clock_runs_while_an_engine_starts_or_play_is_held(client, tmp_path):
    now, engine = Stopwatch(), client(fake_engine(tmp_path, "pass"))
    referee = Referee(Record(Node(STARTS["blocus-5"])), Clock([TimeControl(5)] * 2, now))
    turns = TurnLoop(referee, [Person(), EnginePlayer(engine, Pace(1))])
    while not turns.ready:
        now.seconds += 10
        turns.step(0.01)
    for turns.held, outcome in ((True, None), (False, (Side.SECOND, Ending.TIME))):
        turns.step()
        now.seconds += 10
        turns.step()
        assert referee.outcome == outcome


@pytest.mark.parametrize(
    ("position", "accepts"),
    [
        ("sssss/1ssss1/7/8/9/8/2SSS2/SSSSSS/SSSSS 5 0 b", False),
        (STARTS["abalone-standard"], False),
        ("sssss/ssssss/2sss2/8/9/8/7/1SSSS1/SSSSS 0 5 b", True),
    ],
)
def test_an_engine_accepts_a_draw_only_when_losing(client, position, accepts):
    player, node, play = EnginePlayer(client(), Pace(nodes=500)), played(position, ""), None
    player.ask(node, None)
    while not play:
        play = player.poll(0.1)
    player.consider(Offer.DRAW, node.add(play.move))
    assert player.poll() == Reply(accepts)
