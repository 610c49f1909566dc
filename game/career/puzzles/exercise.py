"""A puzzle as an exercise: its instruction, and the judging of tries."""

from game import words
from game.career.exercises import Exercise, Feedback
from game.career.puzzles.puzzle import Objective, Puzzle, Solution
from game.engine.ugi.query import Query, spare_cores
from game.i18n import _, ngettext
from game.records import Node
from game.rules import Move
from game.study.analysis_queue import Job
from game.study.game_insights import merit

REFUTATION_SECONDS = 4.0


class PuzzleExercise(Exercise):
    """The stored proof judges; the engine only shows refutations."""

    def __init__(self, puzzle: Puzzle, *, refuting: bool = True) -> None:
        super().__init__(Node(puzzle.position))
        self.puzzle = puzzle
        self._refuting = refuting

    def title(self) -> str:
        return {
            Objective.GAME: _("Win the game"),
            Objective.GAIN: _("Win a marble"),
            Objective.SAVE: _("Save a marble"),
        }[self.puzzle.objective]

    def instruction(self, node: Node) -> str:
        side, turns = words.side_name(node.position.game, node.position.side), self._turns(node)
        if self.puzzle.objective is Objective.GAME:
            return ngettext(
                "{side} plays and wins at once.",
                "{side} plays and wins in {count} turns.",
                turns,
                side=side,
            )
        if self.puzzle.objective is Objective.GAIN:
            return ngettext(
                "{side} ejects a marble now.",
                "{side} ejects a marble in {count} turns, and loses none.",
                turns,
                side=side,
            )
        return ngettext(
            "{side} threatens to eject a marble. Keep them all.",
            "{side} threatens to eject a marble in {count} turns. Keep them all.",
            turns,
            side=words.side_name(node.position.game, node.position.side.other),
        )

    @property
    def steps(self) -> int:
        return 1 if self.puzzle.objective is Objective.SAVE else self.puzzle.turns

    def solution(self, node: Node) -> Move:
        return next(iter(self._right_moves(node)))

    def judge(self, attempt: Node) -> Feedback | Job[Feedback]:
        assert attempt.parent
        right = self._right_moves(attempt.parent)
        if attempt.move not in right:
            turns = self._turns(attempt.parent)
            return self._refute(attempt, turns) if self._refuting else Feedback(False, "")
        praise = merit(attempt.parent.position, attempt.move)
        if self.puzzle.objective is Objective.SAVE:
            praise = ngettext(
                "It is the only move that keeps every marble.",
                "It is one of {count} moves that keep every marble.",
                len(right),
            )
        rest = right[attempt.move]
        return Feedback(True, praise, (rest[0],) if rest else ())

    def _turns(self, node: Node) -> int:
        """Return the turns that are left at a node."""
        return self.puzzle.turns - node.ply // 2

    def _right_moves(self, node: Node) -> Solution:
        """Return the part of the solution that starts at a node."""
        right = self.puzzle.solution
        for own in node.path()[1::2]:
            rest = right[own.move]
            assert rest
            right = rest[1]
        return right

    def _refute(self, attempt: Node, turns: int) -> Job[Feedback]:
        """Find the reply to a wrong try, searching as deep as the puzzle's remaining turns."""
        objective = self.puzzle.objective
        answer = yield Query(
            Node(objective.as_game(attempt.position)),
            REFUTATION_SECONDS,
            depth=2 * turns - 1 if objective is Objective.SAVE else max(2, 2 * (turns - 1)),
            threads=spare_cores(),
            selective=False,
        )
        opponent = words.side_name(attempt.position.game, attempt.position.side)
        if answer.score.proved and answer.score.value > 0:
            text = (
                _("{side} answers {move}, and wins.")
                if objective is Objective.GAME
                else _("{side} answers {move}, and a marble of yours falls.")
            )
            return Feedback(False, text.format(side=opponent, move=answer.move), answer.line)
        return self._feedback_without_proof(turns, opponent, answer.move)

    def _feedback_without_proof(self, turns: int, opponent: str, reply: Move) -> Feedback:
        """Return the feedback on a wrong try after which the search found no forced loss."""
        if self.puzzle.objective is Objective.SAVE:  # The search ran out of time.
            return Feedback(False, _("That still loses a marble."))
        if self.puzzle.objective is Objective.GAME:
            text = ngettext(
                "That does not win at once: {side} answers {move}.",
                "That does not win in {count}: {side} answers {move}.",
                turns,
                side=opponent,
                move=reply,
            )
        else:
            text = ngettext(
                "That ejects nothing: {side} answers {move}.",
                "That forces no ejection in {count} turns: {side} answers {move}.",
                turns,
                side=opponent,
                move=reply,
            )
        return Feedback(False, text, (reply,))
