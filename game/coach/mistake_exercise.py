"""The exercise of finding a better move than one that was played."""

from game import words
from game.career.exercises import Exercise, Feedback
from game.coach import commentary
from game.i18n import _
from game.records import Node
from game.rules import Move
from game.study.analysis_queue import Job
from game.study.review import Judgement, weigh


class MistakeExercise(Exercise):
    """The position before a bad move. Any move that the review would not mark will do."""

    def __init__(self, mistake: Judgement, number: int) -> None:
        assert mistake.node.parent
        super().__init__(mistake.node.parent)
        self._mistake = mistake
        self._number = number

    def title(self) -> str:
        return _("Turn {number}").format(number=self._number)

    def instruction(self, node: Node) -> str:
        side = words.side_name(node.position.game, node.position.side)
        text = _("{side} played {move} here. Find a better move.")
        return text.format(side=side, move=self._mistake.node.move)

    def solution(self, node: Node) -> Move:
        return self._mistake.best.move

    def judge(self, attempt: Node) -> Job[Feedback]:
        judgement = self._mistake
        if attempt.move != judgement.node.move:
            judgement = yield from weigh(attempt, judgement.best)
        if not judgement.grade:
            return Feedback(
                True, f"{commentary.verdict(judgement)}. {commentary.explanation(judgement)}"
            )
        text = f"{commentary.grade_name(judgement.grade)}. {commentary.explanation(judgement)}"
        return Feedback(False, text, judgement.played.line[1:2])
