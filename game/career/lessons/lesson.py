"""A rule to try out on a small position."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.career.exercises import Exercise, Feedback
from game.records import Node
from game.rules import Move, Position, parse_position

Goal = Callable[[Position, Move], bool]


class LessonText(NamedTuple):
    """What a lesson says."""

    title: str
    instruction: str
    advice: str
    """After a legal move that is not the one asked for."""
    conclusion: str


class Lesson(Exercise):
    """A rule to try out. Its words are looked up when shown, so they follow the language."""

    def __init__(self, fen: str, goal: Goal, text: Callable[[], LessonText]) -> None:
        super().__init__(Node(parse_position(fen)))
        self._goal = goal
        self._text = text

    def title(self) -> str:
        return self._text().title

    def instruction(self, node: Node) -> str:
        return self._text().instruction

    def solution(self, node: Node) -> Move:
        return min(move for move in node.position.legal_moves() if self._goal(node.position, move))

    def judge(self, attempt: Node) -> Feedback:
        correct = self._goal(self.start.position, attempt.move)
        return Feedback(correct, self._text().conclusion if correct else self._text().advice)


def make_lessons(
    positions: Sequence[tuple[str, Goal]], texts: Callable[[], Sequence[LessonText]]
) -> list[Lesson]:
    """Return a lesson for each position and its text."""

    def lesson(index: int) -> Lesson:
        return Lesson(*positions[index], lambda: texts()[index])

    return list(map(lesson, range(len(positions))))


def wins(position: Position, move: Move) -> bool:
    """Say whether a move ends the game."""
    return position.play(move).outcome() is not None
