"""A rule to try out on a small position."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.career.exercises import Exercise, Ruling
from game.records import Node
from game.rules import Move, Position, parse_position

Aim = Callable[[Position, Move], bool]


class Page(NamedTuple):
    """What a lesson says."""

    title: str
    task: str
    advice: str
    """After a legal move that is not the one asked for."""
    moral: str


class Lesson(Exercise):
    """A rule to try out. Its words are looked up when shown, so they follow the language."""

    def __init__(self, fen: str, aim: Aim, page: Callable[[], Page]) -> None:
        super().__init__(Node(parse_position(fen)))
        self._aim = aim
        self._page = page

    def title(self) -> str:
        return self._page().title

    def task(self, node: Node) -> str:
        return self._page().task

    def solution(self, node: Node) -> Move:
        return min(move for move in node.position.legal_moves() if self._aim(node.position, move))

    def rule(self, attempt: Node) -> Ruling:
        right = self._aim(self.start.position, attempt.move)
        return Ruling(right, self._page().moral if right else self._page().advice)


def course(
    positions: Sequence[tuple[str, Aim]], pages: Callable[[], Sequence[Page]]
) -> list[Lesson]:
    """Return a lesson for each position and its page."""

    def lesson(index: int) -> Lesson:
        return Lesson(*positions[index], lambda: pages()[index])

    return list(map(lesson, range(len(positions))))


def wins(position: Position, move: Move) -> bool:
    """Say whether a move ends the game."""
    return position.play(move).outcome() is not None
