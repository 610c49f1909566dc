"""Stores reviews, one for each game and engine. Any copy of a game finds its review."""

import hashlib
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.engine.backends import backend_class
from game.engine.score import Score
from game.engine.ugi.query import Answer, info_field, legal_part
from game.records import Node, Record
from game.records.identity import ID_TAG, digest, game_id
from game.records.tree import UNFINISHED
from game.storage.json_store import JsonStore
from game.study.analysis_queue import Job
from game.study.judgement import Judgement
from game.study.review import Review

FORMAT = 1


@dataclass(frozen=True)
class _Content:
    """The content of a file in `reviews/`."""

    chances: tuple[Annotated[float, Meta(ge=0, le=1)], ...] = ()
    moves: tuple[tuple[str, str], ...] = ()
    """The best move's search and the played one's, each as the protocol's `info` line."""
    same_steps: dict[str, str] = field(default_factory=dict)
    """By ply, the `info` line of each `Judgement.same_step`."""
    ahead: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By ply, the searches of any later moves that were judged early, as key moments are."""


def review_path(folder: Path, start: str, moves: str, command: str | None = None) -> Path:
    """Return the file of a finished game's review, from its start and its space-separated moves."""
    return folder / "reviews" / f"{digest(_engine_name(command), f'{start}  {moves}')}.json"


def _engine_name(command: str | None) -> str:
    """Name the engine that a command starts, by default ours."""
    return command or f"blocus: {backend_class().name}"


class ReviewCache:
    """A record's review, as far as one engine has ever taken it.

    Its file is named after the engine and the moves. For an unfinished game the game's id replaces
    the moves, so that the review is still found after more are played.
    """

    def __init__(self, folder: Path, record: Record, command: str | None = None) -> None:
        """Read the review by the engine that a command starts, by default ours."""
        self.review = Review(record)
        self.engine_unknown = False
        """Whether the review is from an earlier release, which did not note its engine."""
        self._folder, self._saved = folder / "reviews", (0, 0)
        start, moves = record.root.position.fen(), [node.move for node in self.review.nodes]
        self._game = " ".join((start, *moves))
        by_moves = self._read(review_path(folder, start, " ".join(moves[1:]), command).stem)
        by_id = self._read(f"{game_id(record)}-{digest(_engine_name(command), start)}")
        self._file = by_id if ID_TAG in record.tags and record.result == UNFINISHED else by_moves

    def load_unattributed(self) -> None:
        """If this engine has no review, show any that an earlier release stored for these moves."""
        if not self.review.chances:
            self._read(hashlib.blake2b(self._game.encode(), digest_size=12).hexdigest())
            self.engine_unknown = bool(self.review.chances)

    def refresh(self) -> None:
        """Take up what another screen or process has since added to the file."""
        known = self._file.value
        self._file.reload()
        if self._file.value != known:
            self._use(self._file.value)

    def run(self) -> Job[None]:
        """Finish the review, and save it."""
        self.refresh()
        yield from self.review.run()
        self.save()

    def restart(self) -> None:
        """Discard the judgements, to review from the start."""
        self.review, self._saved, self.engine_unknown = Review(self.review.record), (0, 0), False

    def save(self) -> None:
        """Write the review if it has grown. A failure is ignored, since it can be redone."""
        review = self.review
        if review.scored and self._size > self._saved:
            judged = (*review.judgements, *review.ahead.values())
            content = _Content(
                tuple(review.chances),
                tuple(map(_searches, review.judgements)),
                {str(j.node.ply): j.same_step.info for j in judged if j.same_step},
                {str(node.ply): _searches(j) for node, j in review.ahead.items()},
            )
            self._file.update(lambda _old: content)
            self._saved = self._size

    @property
    def problem(self) -> str | None:
        """Why the review is not on disk, if saving it failed."""
        return None if self._file.saved else self._file.notice

    @property
    def _size(self) -> tuple[int, int]:
        """How far the review has got, and how many later moves it has judged."""
        return len(self.review.chances), len(self.review.ahead)

    def _read(self, name: str) -> JsonStore[_Content]:
        """Open a file, and use its review if it is ahead of the present one."""
        file = JsonStore(self._folder / f"{name}.json", FORMAT, _Content)
        self._use(file.value)
        return file

    def _use(self, content: _Content) -> None:
        """Replace the judgements by stored ones, if those judge more of these moves."""
        nodes = self.review.nodes

        def read(node: Node, searches: tuple[str, ...]) -> Judgement | None:
            return _judgement(node, *searches, content.same_steps.get(str(node.ply)))

        found = [*filter(None, takewhile(bool, map(read, nodes[1:], content.moves)))]
        chances = list(content.chances[: len(found) + (len(found) == len(nodes) - 1)])
        later = (read(n, content.ahead.get(str(n.ply), ())) for n in nodes[len(chances) + 1 :])
        ahead = {judgement.node: judgement for judgement in later if judgement}
        if (len(chances), len(ahead)) > self._size:
            self.review.chances, self.review.judgements = chances, found[: len(chances)]
            self.review.ahead = ahead
            self._saved = self._size


def _searches(judgement: Judgement) -> tuple[str, str]:
    """Return the `info` lines of the best move and of the one played."""
    return judgement.best.info, judgement.played.info


def _judgement(node: Node, *lines: str | None) -> Judgement | None:
    """Return a move's judgement from its searches, unless they are damaged."""
    assert node.parent
    answers = []
    for info in filter(None, lines):
        line = legal_part(node.parent.position, info.partition(" pv ")[2].split())
        if not line or (score := Score.read(info[:60])) is None:
            return None
        answers.append(Answer(line, score, info_field(info, "depth") or 0))
    return Judgement(node, *answers) if answers[1:] and answers[1].move == node.move else None
