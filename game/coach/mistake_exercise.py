"""The exercise of finding a better move than one that was played."""

import re

from game import words
from game.career.exercises import Exercise, Feedback
from game.coach import commentary
from game.coach.hints import praise
from game.coach.reasons import Reason, Voice, explain
from game.i18n import _
from game.records import Node
from game.rules import Move
from game.rules.cell import cells_in
from game.study.analysis_queue import Job
from game.study.judgement import Judgement
from game.study.review import weigh


def without_answer(reason: Reason) -> str:
    """Return a reason's text with "a better move" in place of the move that is still to be found.

    A move that is spelt like a cell, or like one of the replies, cannot be told apart and stays.
    """
    move, other = reason.better[0], _("a better move")
    if len(cells_in(move)) < 2 or move in reason.line[::2]:
        return reason.text
    text = re.sub(rf"(^|\. ){move}\b", rf"\1{other.capitalize()}", reason.text)
    return re.sub(rf"\b{move}\b", other, text)


class MistakeExercise(Exercise):
    """The position before a bad move. Any other move that the review would not mark will do.

    Of the mistake it needs only the node and the best answer: it searches the move itself if the
    judgement holds no score for it. The feedback calls the solver "you".
    """

    def __init__(self, mistake: Judgement, number: int, opponent: str = "") -> None:
        assert mistake.node.parent
        super().__init__(mistake.node.parent)
        self._mistake = mistake
        self._number = number
        self._voice = Voice(
            None, opponent or words.side_name(self.start.position.game, mistake.mover.other)
        )

    def title(self) -> str:
        return _("Turn {number}").format(number=self._number)

    def instruction(self, node: Node) -> str:
        side = words.side_name(node.position.game, node.position.side)
        text = _("{side} played {move} here. Find a better move.")
        return text.format(side=side, move=self._mistake.node.move)

    def solution(self, node: Node) -> Move:
        return self._mistake.best.move

    def judge(self, attempt: Node) -> Job[Feedback]:
        return self.feedback((yield from self.weigh(attempt)))

    def weigh(self, attempt: Node) -> Job[Judgement]:
        """Compare a try with the best move."""
        if attempt.move == self._mistake.node.move and self._mistake.grade:
            return self._mistake
        return (yield from weigh(attempt, self._mistake.best))

    def feedback(self, tried: Judgement) -> Feedback:
        """Say why a try is right, or else why it is wrong, with the reply that shows it."""
        reason = explain(tried, self._voice)
        opening = f"{reason.title}." if reason else ""
        if tried.node.move == self._mistake.node.move:
            opening = _("That is the move that was played.")
        elif not reason:
            return Feedback(True, self._why_right(tried))
        elif tried.cost < self._mistake.cost / 2:
            opening = _("That is better, but it still gives something away.")
        text = f"{opening} {without_answer(reason)}" if reason else opening
        cells = reason.cells if reason else ()
        return Feedback(False, text, tried.played.line[1:2], cells=cells)

    def _why_right(self, tried: Judgement) -> str:
        """Say what a good move achieves, and how it compares with the mistake."""
        mistake, game = self._mistake, self.start.position.game
        text, _cells = praise(self.start.position, tried.played)
        if not mistake.grade or tried.node.position.outcome():
            return text
        comparison = _("Your chances are about {now}, against {then} after {move}.")
        if mistake.loses:
            comparison = _("Your chances are about {now}, whereas {move} loses by force.")
        if tried.played.score.proved:
            comparison = _("After {move} your chances were about {then}.")
            comparison = _("{move} loses by force.") if mistake.loses else comparison
        now, then = (commentary.outlook(j.played.score, game) for j in (tried, mistake))
        return f"{text} {comparison.format(now=now, then=then, move=mistake.node.move)}"
