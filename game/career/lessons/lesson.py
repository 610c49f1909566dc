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
    task: str
    advice: str
    """After a legal move that is not the one asked for."""
    moral: str


class Lesson(Exercise):
    """A rule to try out. Its words are looked up when shown, so they follow the language."""

    def __init__(self, fen: str, aim: Goal, page: Callable[[], LessonText]) -> None:
        super().__init__(Node(parse_position(fen)))
        self._aim = aim
        self._page = page

    def title(self) -> str:
        return self._page().title

    def instruction(self, node: Node) -> str:
        return self._page().task

    def solution(self, node: Node) -> Move:
        return min(move for move in node.position.legal_moves() if self._aim(node.position, move))

    def judge(self, attempt: Node) -> Feedback:
        right = self._aim(self.start.position, attempt.move)
        return Feedback(right, self._page().moral if right else self._page().advice)


def make_lessons(
    positions: Sequence[tuple[str, Goal]], pages: Callable[[], Sequence[LessonText]]
) -> list[Lesson]:
    """Return a lesson for each position and its page."""

    def lesson(index: int) -> Lesson:
        return Lesson(*positions[index], lambda: pages()[index])

    return list(map(lesson, range(len(positions))))


def wins(position: Position, move: Move) -> bool:
    """Say whether a move ends the game."""
    return position.play(move).outcome() is not None
