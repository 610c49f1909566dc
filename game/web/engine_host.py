"""Runs searches in the engine's worker, as strongly as the window would on any device."""

from msgspec import json

from game.engine.game_specs import ENGINE_GAMES
from game.engine.levels import SECONDS_PER_MOVE
from game.engine.ugi.in_process import InProcessEngine
from game.engine.ugi.query import Answer, Query
from game.records import Node
from game.rules import parse_position
from game.web.engines import Search

MAX_SLOWDOWN = 5
"""A search gets at most this many times the seconds that it would have in the window."""
_TRIAL_NODES = 100_000


class EngineHost:
    """Holds an engine for each number that `EngineLink` uses."""

    def __init__(self) -> None:
        self._engines: dict[int, InProcessEngine] = {}

    def search(self, message: str) -> str:
        """Take a `Search` and return its `Answer`, both as JSON."""
        search = json.decode(message, type=Search)
        self._engines = {n: e for n, e in self._engines.items() if n in search.open_engines}
        engine = self._engines.setdefault(search.engine, InProcessEngine(None, search.options))
        node = Node(parse_position(search.start))
        for move in search.moves:
            node = node.add(move)
        query = Query(node)._replace(**search.limits)  # type: ignore[arg-type]
        engine.slowdown = _slowdown(engine, query, int(search.options.get("rating", 0)))
        return json.encode(_answer(engine, query)).decode()


def _slowdown(engine: InProcessEngine, query: Query, rating: int) -> float:
    """Return the factor on a search's time that gives it the nodes it would have in the window.

    An opponent below full strength and a review stop at a count of nodes, so time only has to be
    ample. Full strength stops on time, so the device is timed first. A hint keeps its time.
    """
    scale = ENGINE_GAMES[query.node.position.game].scale
    if rating < scale.ratings[-1]:
        return MAX_SLOWDOWN if rating or query.nodes else 1
    trial = _answer(engine, Query(query.node, None, _TRIAL_NODES))
    needed = trial.seconds * scale.skills[-1].nodes / _TRIAL_NODES
    return min(max(1, needed / SECONDS_PER_MOVE), MAX_SLOWDOWN)


def _answer(engine: InProcessEngine, query: Query) -> Answer:
    """Run a search to its end."""
    engine.ask(query)
    answer = engine.poll(timeout=1)
    assert answer
    return answer
