"""The lessons' positions. Each lists its good moves, so both back ends judge a try alike."""

from collections.abc import Sequence
from functools import cache, reduce
from pathlib import Path

import msgspec

from game import words
from game.career.exercises import Exercise, Feedback
from game.coach.hints import praise
from game.coach.mistake_exercise import without_answer
from game.coach.reasons import Voice, explain
from game.engine.ugi.query import Answer
from game.i18n import _
from game.records import Node
from game.resources import ASSETS
from game.rules import Move, parse_position
from game.study.analysis_queue import Job
from game.study.judgement import Judgement
from game.study.review import weigh


class Example(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A position with a typical mistake, and the searches that explain the mistake."""

    lesson: str
    fen: str
    opening: tuple[Move, ...] = ()
    """The moves that lead from `fen` to the position."""
    good: tuple[Move, ...]
    best: Answer
    played: Answer
    same_step: Answer | None = None

    def start(self) -> Node:
        """Return the position."""
        return reduce(Node.add, self.opening, Node(parse_position(self.fen)))

    def mistake(self) -> Judgement:
        """Return the mistake as a review judges it."""
        return Judgement(self.start().add(self.played.move), self.best, self.played, self.same_step)


def example_file(game: str) -> Path:
    """Return where a game's examples are, one JSON object a line."""
    return ASSETS / "lessons" / f"{game}.jsonl"


@cache
def examples_of(game: str) -> Sequence[Example]:
    """Return a game's examples. Those of a lesson are in its order."""
    return msgspec.json.Decoder(Example).decode_lines(example_file(game).read_bytes())


class ExampleExercise(Exercise):
    """An example in which to find a good move, perhaps after watching the mistake.

    A good move is answered with the conclusion or, if there is none, with what the move achieves.
    """

    def __init__(
        self, example: Example, title: str, text: str, conclusion: str = "", *, demonstrated: bool
    ) -> None:
        super().__init__(example.start())
        self._example, self._title, self._text, self._conclusion = example, title, text, conclusion
        self.demonstration = example.played.move if demonstrated else None

    def title(self) -> str:
        return self._title

    def instruction(self, node: Node) -> str:
        return self._text

    def solution(self, node: Node) -> Move:
        return self._example.best.move

    def judge(self, attempt: Node) -> Job[Feedback]:
        example, position = self._example, self.start.position
        if attempt.move in example.good:
            return Feedback(True, self._conclusion or praise(position, Answer((attempt.move,)))[0])
        typical = attempt.move == example.played.move
        tried = example.mistake() if typical else (yield from weigh(attempt, example.best))
        voice = Voice(None, words.side_name(position.game, position.side.other))
        if not (reason := explain(tried, voice)):
            return Feedback(False, _("There is a better move."))
        text = reason.text if attempt.move == self.demonstration else without_answer(reason)
        replies = reason.line if typical else reason.line[:1]
        return Feedback(False, text, replies, reason.title, reason.cells)
