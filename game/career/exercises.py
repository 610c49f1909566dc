"""Positions in which to find a move: puzzles, lessons and one's own mistakes."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from game.records import Node
from game.rules import Cell, Move
from game.study.analysis_queue import Job


class Feedback(NamedTuple):
    """What the solver is told about a try."""

    correct: bool
    text: str
    replies: tuple[Move, ...] = ()
    """The moves to show next. After a correct try, they mean that there is more to find."""
    title: str = ""
    """A headline in place of the usual one."""
    cells: tuple[Cell, ...] = ()
    """The cells to shade."""

    @property
    def solved(self) -> bool:
        """Whether the try was correct, and left nothing more to find."""
        return self.correct and not self.replies


class Exercise(ABC):
    """A position, an instruction, and the judging of tries. A try is the node after a move."""

    demonstration: Move | None = None
    """A wrong move that the solver is invited to watch first."""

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
