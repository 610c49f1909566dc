import os
import signal

import pytest
from game.session.opponent import Opponent

from game.engine.ugi.errors import EngineError
from tests.support import STARTS, played, script

OPENING = played(STARTS["blocus-9"], "e5 e6")


@pytest.fixture
def opponent():
    computer = Opponent()
    yield computer
    computer.close()


def reply(opponent):
    for _ in range(600):
        if move := opponent.poll(0.1):
            return move
    raise TimeoutError


def test_the_reply_to_a_withdrawn_request_is_dropped(opponent):
    opponent.request(OPENING, 8)
    opponent.poll()
    other = played(STARTS["abalone-belgian"], "")
    opponent.request(other, 1)
    assert reply(opponent) in other.position.legal_moves()
    assert not opponent.thinking


def test_a_killed_engine_is_restarted(opponent):
    opponent.request(OPENING, 8)
    opponent.poll()
    os.kill(first := opponent.process.pid, signal.SIGKILL)
    opponent.hurry()
    assert reply(opponent) in OPENING.position.legal_moves()
    assert opponent.process.pid != first


@pytest.mark.parametrize(
    "source", ["", "import time; time.sleep(60)", "print('bestmove a1/a1'); input()"]
)
def test_an_engine_that_never_works_is_given_up(tmp_path, source):
    broken = Opponent(script(tmp_path, "broken", source), patience=0.2)
    broken.request(OPENING, 1, seconds=0.01)
    with pytest.raises(EngineError):
        reply(broken)
    assert broken.process is None


@pytest.mark.parametrize(("score", "accepts"), [("5 0", False), ("0 0", False), ("0 5", True)])
def test_it_accepts_a_draw_only_when_losing(opponent, score, accepts):
    rows = {
        "5 0": "sssss/1ssss1/7/8/9/8/2SSS2/SSSSSS/SSSSS",
        "0 5": "sssss/ssssss/2sss2/8/9/8/7/1SSSS1/SSSSS",
    }
    node = played(f"{rows.get(score, STARTS['abalone-standard'].fen().split()[0])} {score} b", "")
    opponent.request(node, 2)
    assert opponent.accepts_draw(node.add(reply(opponent))) == accepts
