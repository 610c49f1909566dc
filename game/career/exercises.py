"""Positions in which to find a move: puzzles, lessons and one's own mistakes."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from game import words
from game.i18n import _
from game.records import Node
from game.rules import Move
from game.study import commentary
from game.study.analysis_queue import Job
from game.study.review import Judgement, weigh


class Feedback(NamedTuple):
    """What the solver is told about a try."""

    correct: bool
    text: str
    replies: tuple[Move, ...] = ()
    """The moves to show next. After a correct try, they mean that there is more to find."""

    @property
    def solved(self) -> bool:
        """Whether the try was correct, and left nothing more to find."""
        return self.correct and not self.replies


class Exercise(ABC):
    """A position, an instruction, and the judging of tries. A try is the node after a move."""

    def __init__(self, start: Node) -> None:
        self.start = start

    @property
    def steps(self) -> int:
        """How many correct moves solve it."""
        return 1

    @abstractmethod
    def title(self) -> str:
        """Name the exercise."""

    @abstractmethod
    def instruction(self, node: Node) -> str:
        """Say what to do at a node."""

    @abstractmethod
    def solution(self, node: Node) -> Move:
        """Return a correct move at a node."""

    @abstractmethod
    def judge(self, attempt: Node) -> Feedback | Job[Feedback]:
        """Judge a try, with the engine's help if need be."""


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
