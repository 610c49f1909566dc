"""Live analysis: the best lines of one position, ever deeper."""

from game.engine.ugi.query import Answer, Query, spare_cores
from game.records import Node
from game.rules import Move, Slide
from game.study.analysis_queue import Job
from game.study.review import final_chances, first_side_chances

LINES = 3
BUDGETS = ((60_000, 0.2), (600_000, 0.6), (5_000_000, 2.0), (40_000_000, 6.0))
"""The nodes and the seconds for each line, in each pass. After the last, the engine rests."""


class Analysis:
    """The lines found so far. No two start by moving the same pieces to the same cells."""

    def __init__(self, node: Node, most: int = LINES) -> None:
        self.node = node
        self._most = most
        self.lines: list[Answer] = []
        self.chances = final_chances(node)
        """The first side's winning chances, once they are known."""
        self.over = self.chances is not None

    def run(self) -> Job[None]:
        """Search, each line among the moves that the earlier ones leave."""
        position = self.node.position
        steps: dict[Move, tuple[Slide, ...]] = {}
        for nodes, seconds in () if self.over else BUDGETS:
            query = Query(self.node, seconds, nodes, threads=spare_cores())
            found = [(yield query)]
            if not self.lines:
                self._publish(found)
            steps = steps or {
                move: position.effects(move).slides for move in position.legal_moves()
            }
            left = tuple(steps)
            while len(found) < self._most:
                left = tuple(move for move in left if steps[move] != steps[found[-1].move])
                if not left:
                    break
                found.append((yield query._replace(only=left, depth=max(1, found[0].depth))))
            self._publish(found)
            if all(line.score.proved and line.score.fastest for line in found):
                return

    def _publish(self, found: list[Answer]) -> None:
        """Show a pass's lines, the best first."""
        game = self.node.position.game
        lines = sorted((line for line in found if line.depth), key=lambda a: -a.score.chances(game))
        if lines:
            self.lines, self.chances = lines, first_side_chances(self.node, lines[0].score)
