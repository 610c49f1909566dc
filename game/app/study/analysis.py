"""Runs the live analysis of the position on the board, and words its lines."""

from game import words
from game.app.study.state import AnalysisState
from game.coach.commentary import outlook
from game.i18n import _
from game.records import Node
from game.study.analysis import LINES, Analysis
from game.study.analysis_queue import AnalysisQueue, Job

_SHOWN_PLIES = 8


class LiveAnalysis:
    """Analyses one node at a time. Another engine than ours gives only one line."""

    def __init__(self, engine: AnalysisQueue) -> None:
        self.current: Analysis | None = None
        """None while the analysis is off."""
        self._engine = engine
        self._job: Job[None] | None = None

    @property
    def running(self) -> bool:
        """Whether the engine is still searching."""
        return self._engine.runs(self._job)

    def analyse(self, node: Node | None) -> None:
        """Analyse a node, or stop."""
        self._engine.drop(self._job)
        self.current = Analysis(node, LINES if self._engine.client.own else 1) if node else None
        self._job = self._engine.start(self.current.run()) if self.current else None

    def state(self) -> AnalysisState | None:
        """Return the lines so far, unless the analysis is off."""
        if not (analysis := self.current):
            return None
        if not analysis.lines:
            text = _("Analysing") if self.running else _("The engine gives no line")
            return AnalysisState([], (_("The game is over") if analysis.over else text,))
        game, side = analysis.node.position.game, analysis.node.position.side
        lines = [
            (outlook(found.score, game), found.line[:_SHOWN_PLIES]) for found in analysis.lines
        ]
        depth = _("depth {depth}").format(depth=analysis.lines[0].depth)
        return AnalysisState(
            lines, (depth, _("for {side}").format(side=words.side_name(game, side)))
        )
