"""What the engine thinks of a study: its review, and the analysis of the position on the board."""

from pathlib import Path

from game.records import Node, Record
from game.study.analysis import LINES, Analysis
from game.study.analysis_queue import AnalysisQueue, Job
from game.study.review import Review
from game.study.review_cache import ReviewCache


class Assessment:
    """Asks nothing of the engine until the analysis or the review is wanted."""

    def __init__(self, adviser: AnalysisQueue, folder: Path, record: Record) -> None:
        self.analysis: Analysis | None = None
        self._adviser, self._folder = adviser, folder
        self._kept = ReviewCache(folder, record, adviser.client.command)
        self._kept.fall_back_on_earlier()
        self._review_wanted = False
        self._analysing: Job[None] | None = None
        self._reviewing: Job[None] | None = None

    @property
    def review(self) -> Review:
        """The review, which may be empty."""
        return self._kept.review

    @property
    def engine_unknown(self) -> bool:
        """Whether the review is an earlier release's, which any engine may have made."""
        return self._kept.engine_unknown

    @property
    def reviewing(self) -> bool:
        """Whether the engine is at work on it."""
        return self._adviser.runs(self._reviewing)

    @property
    def analysing(self) -> bool:
        """Whether the engine is at work on the position."""
        return self._adviser.runs(self._analysing)

    def chances(self, node: Node) -> float | None:
        """Return the first side's chances at the node on the board, if anything is known."""
        if self.analysis and self.analysis.chances is not None:
            return self.analysis.chances
        review = self.review
        known = review.scored and review.holds(node) and node.ply < len(review.chances)
        return review.chances[node.ply] if known else None

    def analyse(self, node: Node | None) -> None:
        """Analyse a position, or stop analysing."""
        self._adviser.drop(self._analysing)
        self.analysis = Analysis(node, LINES if self._adviser.client.own else 1) if node else None
        self._analysing = self._adviser.start(self.analysis.run()) if self.analysis else None

    def start_review(self) -> None:
        """Judge the moves that are not judged yet, or all of them again."""
        if self.review.done or self.engine_unknown:
            self._kept.restart()
        self._review_wanted = True
        self.resume()

    def stop_review(self) -> None:
        """Leave the review as far as it has come."""
        self._review_wanted = False
        self._adviser.drop(self._reviewing)
        self.save()

    def resume(self) -> None:
        """Start what is wanted, as when the screen comes back."""
        self._adviser.drop(self._reviewing)
        self.analyse(self.analysis.node if self.analysis else None)
        if self._review_wanted:
            self._reviewing = self._adviser.start(self._kept.run())

    def follow_edit(self) -> None:
        """If the main line has changed, keep the judgements of the part that has not."""
        old = self.review
        if list(old.record.root.main_line()) != old.nodes:
            self.save()
            unknown = self.engine_unknown
            self._kept = ReviewCache(self._folder, old.record, self._adviser.client.command)
            if not unknown:
                self.review.inherit(old)
            self.resume()

    def save(self) -> None:
        """Keep the review."""
        self._kept.save()
