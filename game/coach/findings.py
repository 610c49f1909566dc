"""Stores what each review found: the motif and the cost of every bad move.

Explaining a move is slow, and a report sums thousands. These files are derived from those in
`reviews/`. One is ignored, and made again, once its review or the release has changed.
"""

import contextlib
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

from game import __version__
from game.coach.reasons import explain
from game.records import Record
from game.rules import Side
from game.session.inherited_moves import inherited_plies
from game.storage.atomic import replace_file
from game.study.review import Review
from game.study.review_cache import review_path

FORMAT = 1
FOLDER = "findings"

Practised = dict[Side, frozenset[str]]
"""For each side whose mistakes a review of the library has added to practice, their cards."""


class BadMove(Struct, frozen=True, gc=False):
    """A move that a review marked, and that has a motif."""

    ply: int
    turn: int
    side: Side
    move: str
    motif: str
    cost: float
    """As `Judgement.cost`, from 0 to 1."""
    fen: str
    """The position after it."""
    cells: tuple[str, ...]
    """The cells that its reason is about."""


class Findings(Struct, frozen=True, gc=False):
    """The content of a file in `findings/`."""

    format: int
    sources: tuple[str, int]
    """The release that explained, and the modification time of the review."""
    bad_moves: tuple[BadMove, ...]
    practised: Practised = {}

    def made_by(self, side: Side, header: Record) -> list[BadMove]:
        """Return a side's bad moves, except any that the game copied from another."""
        copied = inherited_plies(header)
        return [move for move in self.bad_moves if move.side == side and move.ply > copied]


class FindingsFile(NamedTuple):
    """Where a game's findings are, or will be. Any copy of the game finds them."""

    review: Path
    """The file of our engine's review, which may not exist."""

    @classmethod
    def of(cls, folder: Path, record: Record) -> Self:
        """Locate a record's findings in a data folder."""
        moves = " ".join(node.move for node in record.end.path()[1:])
        return cls(review_path(folder, record.root.position.fen(), moves))

    @property
    def path(self) -> Path:
        """The file."""
        return self.review.parent.with_name(FOLDER) / self.review.name

    def read(self) -> Findings | None:
        """Return the findings, unless they are missing, damaged or out of date."""
        try:
            found = msgspec.json.decode(self.path.read_bytes(), type=Findings)
        except (OSError, ValueError, msgspec.DecodeError):
            return None
        return found if (found.format, found.sources) == (FORMAT, self._sources()) else None

    def write(self, review: Review, practised: Practised) -> Findings:
        """Store the findings of our engine's finished and saved review. Raises `OSError`."""
        old = self.read()
        bad_moves = old.bad_moves if old else _bad_moves(review)
        practised = (old.practised if old else {}) | practised
        found = Findings(FORMAT, self._sources(), bad_moves, practised)
        if found != old:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.path, msgspec.json.encode(found))
        return found

    def _sources(self) -> tuple[str, int]:
        """Return what the findings would now be made from."""
        with contextlib.suppress(OSError):
            return __version__, self.review.stat().st_mtime_ns
        return __version__, 0


def _bad_moves(review: Review) -> tuple[BadMove, ...]:
    """Explain every move that a review marks."""
    found = []
    for judgement in review.judgements:
        if (reason := explain(judgement)) and reason.motif:
            node, cost = judgement.node, round(judgement.cost, 3)
            when = node.ply, review.record.move_number(node), judgement.mover
            board = node.position.fen(), tuple(map(str, reason.cells))
            found.append(BadMove(*when, node.move, reason.motif, cost, *board))
    return tuple(found)
