"""Positions that set the player a task: puzzles, lessons and one's own mistakes."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from game import words
from game.career.puzzles import Puzzle, Solution
from game.engine.ugi.query import Query, spare_cores
from game.i18n import _, ngettext
from game.records import Node
from game.rules import Move
from game.study import commentary
from game.study.adviser import Job
from game.study.games import merit
from game.study.review import Judgement, weigh

REFUTATION_SECONDS = 4.0


class Ruling(NamedTuple):
    """What comes of a try."""

    right: bool
    text: str
    replies: tuple[Move, ...] = ()
    """The moves to show next. After a right try, they mean that there is more to find."""


class Exercise(ABC):
    """A task, and the judge of the tries. A try is a node that continues the last right one."""

    def __init__(self, start: Node) -> None:
        self.start = start

    @abstractmethod
    def title(self) -> str:
        """Name the exercise."""

    @abstractmethod
    def task(self, node: Node) -> str:
        """Say what to do at a node."""

    @abstractmethod
    def solution(self, node: Node) -> Move:
        """Return a right move at a node."""

    @abstractmethod
    def rule(self, attempt: Node) -> Ruling | Job[Ruling]:
        """Judge a try, with the engine's help if need be."""


class PuzzleExercise(Exercise):
    """A win in so many turns. The stored proof judges; the engine only shows refutations."""

    def __init__(self, puzzle: Puzzle, number: int) -> None:
        super().__init__(Node(puzzle.position))
        self.puzzle = puzzle
        self._number = number

    def title(self) -> str:
        return _("Puzzle {number}").format(number=self._number)

    def task(self, node: Node) -> str:
        return ngettext(
            "{side} plays and wins at once.",
            "{side} plays and wins in {count} turns.",
            self._turns(node),
            side=words.side_name(node.position.game, node.position.side),
        )

    def solution(self, node: Node) -> Move:
        return next(iter(self._wins(node)))

    def rule(self, attempt: Node) -> Ruling | Job[Ruling]:
        assert attempt.parent
        wins = self._wins(attempt.parent)
        if attempt.move not in wins:
            return self._refute(attempt, self._turns(attempt.parent))
        praise = merit(attempt.parent.position, attempt.move)
        if rest := wins[attempt.move]:
            return Ruling(True, praise, (rest[0],))
        return Ruling(True, praise)

    def _turns(self, node: Node) -> int:
        """Return the turns that are left at a node."""
        return self.puzzle.turns - node.ply // 2

    def _wins(self, node: Node) -> Solution:
        """Return the part of the solution that starts at a node."""
        wins = self.puzzle.solution
        for own in node.path()[1::2]:
            rest = wins[own.move]
            assert rest
            wins = rest[1]
        return wins

    def _refute(self, attempt: Node, turns: int) -> Job[Ruling]:
        """Search every defence as far as the win should have come."""
        depth = max(2, 2 * (turns - 1))
        answer = yield Query(
            attempt, REFUTATION_SECONDS, depth=depth, threads=spare_cores(), selective=False
        )
        foe = words.side_name(attempt.position.game, attempt.position.side)
        if answer.score.proved and answer.score.value > 0:
            text = _("{side} answers {move}, and wins.")
            return Ruling(False, text.format(side=foe, move=answer.move), answer.line)
        text = ngettext(
            "That does not win at once: {side} answers {move}.",
            "That does not win in {count}: {side} answers {move}.",
            turns,
            side=foe,
            move=answer.move,
        )
        return Ruling(False, text, (answer.move,))


class MistakeExercise(Exercise):
    """The position before a bad move. Any move that the review would not mark will do."""

    def __init__(self, mistake: Judgement, number: int) -> None:
        assert mistake.node.parent
        super().__init__(mistake.node.parent)
        self._mistake = mistake
        self._number = number

    def title(self) -> str:
        return _("Turn {number}").format(number=self._number)

    def task(self, node: Node) -> str:
        side = words.side_name(node.position.game, node.position.side)
        text = _("{side} played {move} here. Find a better move.")
        return text.format(side=side, move=self._mistake.node.move)

    def solution(self, node: Node) -> Move:
        return self._mistake.best.move

    def rule(self, attempt: Node) -> Job[Ruling]:
        judgement = self._mistake
        if attempt.move != judgement.node.move:
            judgement = yield from weigh(attempt, judgement.best)
        if not judgement.grade:
            return Ruling(
                True, f"{commentary.verdict(judgement)}. {commentary.explanation(judgement)}"
            )
        text = f"{commentary.grade_name(judgement.grade)}. {commentary.explanation(judgement)}"
        return Ruling(False, text, judgement.played.line[1:2])
