"""A review on disk. It is named after the moves, so that any copy of the game finds it."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.engine.score import Score
from game.engine.ugi.query import Answer, info_field, legal_part
from game.records import Node, Record
from game.storage.document import Document
from game.study.adviser import Job
from game.study.review import Judgement, Review

FORMAT = 1
_LONGEST_LINE = 8


@dataclass(frozen=True)
class _Content:
    """The content of a file in `reviews/`."""

    chances: tuple[Annotated[float, Meta(ge=0, le=1)], ...] = ()
    moves: tuple[tuple[str, str], ...] = ()
    """The best move's search and the played one's, each as the protocol's `info` line."""


class KeptReview:
    """A record's review, as far as it has ever been taken."""

    def __init__(self, folder: Path, record: Record) -> None:
        self.review = review = Review(record)
        game = " ".join((record.root.position.fen(), *(node.move for node in review.nodes)))
        name = hashlib.blake2b(game.encode(), digest_size=12).hexdigest()
        self._file = Document(folder / "reviews" / f"{name}.json", FORMAT, _Content)
        kept = self._file.value
        for node, (best, played) in zip(review.nodes[1:], kept.moves, strict=False):
            if not (judgement := _judgement(node, best, played)):
                break
            review.judgements.append(judgement)
        whole = len(review.judgements) == len(review.nodes) - 1
        review.chances = list(kept.chances[: len(review.judgements) + whole])
        del review.judgements[len(review.chances) :]
        self._saved = len(review.chances)

    def run(self) -> Job[None]:
        """Finish the review, and save it."""
        yield from self.review.run()
        self.save()

    def restart(self) -> None:
        """Forget what was found, to judge again."""
        self.review, self._saved = Review(self.review.record), 0

    def save(self) -> None:
        """Write what has been found since. If that fails, only the engine's time is lost."""
        review = self.review
        if review.scored and len(review.chances) > self._saved:
            moves = tuple((_info(j.best), _info(j.played)) for j in review.judgements)
            self._file.update(lambda _old: _Content(tuple(review.chances), moves))
            self._saved = len(review.chances)


def _info(answer: Answer) -> str:
    """Spell a search."""
    line = " ".join(answer.line[:_LONGEST_LINE])
    return f"info depth {answer.depth} score {answer.score} pv {line}"


def _judgement(node: Node, *lines: str) -> Judgement | None:
    """Return a move's judgement from its two searches, unless they are damaged."""
    assert node.parent
    answers = []
    for info in lines:
        line = legal_part(node.parent.position, info.partition(" pv ")[2].split())
        if not line or (score := Score.read(info[:60])) is None:
            return None
        answers.append(Answer(line, score, info_field(info, "depth") or 0))
    return Judgement(node, *answers) if answers[1].move == node.move else None
