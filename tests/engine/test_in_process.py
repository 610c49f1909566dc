"""Our engine called in this process answers as the child process does."""

from contextlib import closing

import pytest

from game.engine.ugi.client import child_engine
from game.engine.ugi.errors import EngineError
from game.engine.ugi.in_process import InProcessEngine
from game.engine.ugi.query import Query
from game.records import Node
from game.rules import GAMES

START = Node(GAMES["blocus"].start(size=7))


@pytest.mark.parametrize(
    ("game", "options"),
    [("blocus", {}), ("blocus", {"rating": 700}), ("abalone", {"rating": 900, "style": "brawler"})],
)
def test_it_plays_the_child_s_moves(game, options):
    games = []
    for factory in child_engine, InProcessEngine:
        node, answers = Node(GAMES[game].start()), []
        with closing(factory(None, {**options, "seed": 5})) as engine:
            while node.ply < 8:
                engine.ask(Query(node, None, nodes=3000))
                answer = engine.poll(30)
                answers.append((answer.line, answer.score, answer.depth))
                node = node.add(answer.move)
        games.append(answers)
    assert games[0] == games[1]


def test_it_gives_control_back_between_searches_and_drops_a_withdrawn_answer():
    engine, query = InProcessEngine(), Query(START, None, nodes=100, only=("a1",))
    engine.ask(query)
    assert (engine.poll(), engine.thinking) == (None, True)
    assert (engine.poll().move, engine.thinking) == ("a1", False)
    engine.ask(query)
    engine.poll()
    engine.cancel()
    assert engine.poll() is None


def test_it_refuses_to_stand_in_for_another_engine():
    with pytest.raises(EngineError, match="`bot` will not start"):
        InProcessEngine("bot").poll()
