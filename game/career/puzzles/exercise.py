"""A puzzle as a task: its words, and the judging of tries."""

from game import words
from game.career.exercises import Exercise, Ruling
from game.career.puzzles.puzzle import Puzzle, Solution, Stake
from game.engine.ugi.query import Query, spare_cores
from game.i18n import _, ngettext
from game.records import Node
from game.rules import Move
from game.study.analysis_queue import Job
from game.study.games import merit

REFUTATION_SECONDS = 4.0


class PuzzleExercise(Exercise):
    """The stored proof judges; the engine only shows refutations."""

    def __init__(self, puzzle: Puzzle, *, refuting: bool = True) -> None:
        super().__init__(Node(puzzle.position))
        self.puzzle = puzzle
        self._refuting = refuting

    def title(self) -> str:
        return {
            Stake.GAME: _("Win the game"),
            Stake.GAIN: _("Win a marble"),
            Stake.SAVE: _("Save a marble"),
        }[self.puzzle.stake]

    def task(self, node: Node) -> str:
        side, turns = words.side_name(node.position.game, node.position.side), self._turns(node)
        if self.puzzle.stake is Stake.GAME:
            return ngettext(
                "{side} plays and wins at once.",
                "{side} plays and wins in {count} turns.",
                turns,
                side=side,
            )
        if self.puzzle.stake is Stake.GAIN:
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
        return 1 if self.puzzle.stake is Stake.SAVE else self.puzzle.turns

    def solution(self, node: Node) -> Move:
        return next(iter(self._right_moves(node)))

    def rule(self, attempt: Node) -> Ruling | Job[Ruling]:
        assert attempt.parent
        right = self._right_moves(attempt.parent)
        if attempt.move not in right:
            turns = self._turns(attempt.parent)
            return self._refute(attempt, turns) if self._refuting else Ruling(False, "")
        praise = merit(attempt.parent.position, attempt.move)
        if self.puzzle.stake is Stake.SAVE:
            praise = ngettext(
                "It is the only move that keeps every marble.",
                "It is one of {count} moves that keep every marble.",
                len(right),
            )
        rest = right[attempt.move]
        return Ruling(True, praise, (rest[0],) if rest else ())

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

    def _refute(self, attempt: Node, turns: int) -> Job[Ruling]:
        """Search every answer as far as the stake should have been won or lost."""
        stake = self.puzzle.stake
        answer = yield Query(
            Node(stake.as_game(attempt.position)),
            REFUTATION_SECONDS,
            depth=2 * turns - 1 if stake is Stake.SAVE else max(2, 2 * (turns - 1)),
            threads=spare_cores(),
            selective=False,
        )
        foe = words.side_name(attempt.position.game, attempt.position.side)
        if answer.score.proved and answer.score.value > 0:
            text = (
                _("{side} answers {move}, and wins.")
                if stake is Stake.GAME
                else _("{side} answers {move}, and a marble of yours falls.")
            )
            return Ruling(False, text.format(side=foe, move=answer.move), answer.line)
        return self._parried(turns, foe, answer.move)

    def _parried(self, turns: int, foe: str, reply: Move) -> Ruling:
        """Rule on a wrong try that the search did not see punished."""
        if self.puzzle.stake is Stake.SAVE:  # It ran out of time: its reply would show nothing.
            return Ruling(False, _("That still loses a marble."))
        if self.puzzle.stake is Stake.GAME:
            text = ngettext(
                "That does not win at once: {side} answers {move}.",
                "That does not win in {count}: {side} answers {move}.",
                turns,
                side=foe,
                move=reply,
            )
        else:
            text = ngettext(
                "That ejects nothing: {side} answers {move}.",
                "That forces no ejection in {count} turns: {side} answers {move}.",
                turns,
                side=foe,
                move=reply,
            )
        return Ruling(False, text, (reply,))
