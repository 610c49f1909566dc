"""The computer's side of a game."""

from game.engine.levels import FULL_STRENGTH, SECONDS_PER_MOVE
from game.engine.score import Score
from game.records import Node
from game.rules import Move
from game.session.link import Link, Query, spare_cores

LOSING = -150
EVEN = 30
LONG_GAME = 60


class Opponent(Link):
    """The engine that plays. Nothing else uses it, so that advice never changes its moves."""

    _asked: Node | None = None
    _opinion: tuple[Node | None, Score] = None, Score(0)

    def request(self, node: Node, level: int, seconds: float = SECONDS_PER_MOVE) -> None:
        """Ask for a move, in place of any earlier request."""
        self._asked, threads = node, spare_cores() if level == FULL_STRENGTH else 1
        self.ask(Query(node, seconds, level=level, threads=threads))

    def poll(self, timeout: float = 0) -> Move | None:
        """Return the wanted move once it is there. Raises `EngineError` if none ever will be."""
        if not (answer := self.answer(timeout)):
            return None
        self._opinion = self._asked, answer.score
        return answer.move

    def accepts_draw(self, node: Node) -> bool:
        """Say yes when its last search in this game found it losing, or even after a long game."""
        searched, score = self._opinion
        if searched not in node.path()[-3:]:
            return False
        if score.proved:
            return score.value < 0
        return score.value <= (EVEN if node.ply >= LONG_GAME else LOSING)
