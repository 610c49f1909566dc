"""An engine as a player: ours, or any that speaks UGI."""

from typing import NamedTuple

from game.engine.ugi.interface import EngineClient
from game.engine.ugi.parsing import allowance
from game.engine.ugi.query import Answer, Query
from game.records import Node
from game.rules import Position, Side
from game.session.actions import Action, Offer, Play, Reply
from game.session.clock import Clock, spell_time

LOSING = -150
EVEN = 30
LONG_GAME = 60


class Pace(NamedTuple):
    """What limits an engine's moves."""

    seconds: float | None = None
    nodes: int | None = None
    own_clock: bool = False
    """Whether the engine is sent the clocks. Otherwise it is sent a time for each move."""
    threads: int = 1


class EnginePlayer:
    """A `Player` with its own engine, so that hints and analysis never change its moves."""

    def __init__(self, client: EngineClient, pace: Pace, *, annotates: bool = False) -> None:
        self.client = client
        self.answers: dict[Node, Answer] = {}
        """What it answered in this game, by the node that it was asked about."""
        self._pace = pace
        self.annotates = annotates
        self._asked: Node | None = None
        self._reply: Reply | None = None

    @property
    def ready(self) -> bool:
        return self.client.ready

    def join(self, start: Position) -> None:
        self.answers = {}
        self.client.new_game(start)

    def ask(self, node: Node, clock: Clock | None) -> None:
        pace, self._asked = self._pace, node
        query = Query(node, pace.seconds, pace.nodes, threads=pace.threads)
        times = [(clock.left(s), clock.controls[s].increment) for s in Side] if clock else []
        if times and pace.own_clock:
            query = query._replace(clocks=tuple(times))
        elif times and pace.seconds:
            query = query._replace(seconds=min(pace.seconds, allowance(*times[node.position.side])))
        self.client.ask(query)

    def consider(self, offer: Offer, node: Node) -> None:
        self._reply = Reply(offer is Offer.TAKE_BACK or self._wants_a_draw(node))

    def withdraw(self) -> None:
        self._reply = None
        self.client.cancel()

    def poll(self, timeout: float = 0) -> Action | None:
        if reply := self._reply:
            self._reply = None
            return reply
        if not (answer := self.client.poll(timeout)):
            return None
        assert self._asked
        self.answers[self._asked] = answer
        notes = _commands(answer, self._asked.position.side) if self.annotates else ()
        return Play(answer.move, notes)

    def close(self) -> None:
        self.client.close()

    def _wants_a_draw(self, node: Node) -> bool:
        """Judge an offer of a draw by its last search."""
        recent = (self.answers.get(step) for step in reversed(node.path()[-3:]))
        return accepts_draw(next(filter(None, recent), Answer()), node.ply)


def accepts_draw(last: Answer, ply: int) -> bool:
    """Say whether an engine's last search found it losing, or level after a long game."""
    if not last.depth:
        return False
    if last.score.proved:
        return last.score.value < 0
    return last.score.value <= (EVEN if ply >= LONG_GAME else LOSING)


def _commands(answer: Answer, mover: Side) -> tuple[tuple[str, str], ...]:
    """Return a move's score, for the first side as PGN has it, and the time that it took."""
    taken = "emt", spell_time(answer.seconds, decimals=3)
    if not answer.depth:
        return (taken,)
    value = -answer.score.value if mover else answer.score.value
    score = f"#{value}" if answer.score.proved else f"{value / 100:.2f}"
    return ("eval", f"{score},{answer.depth}"), taken
