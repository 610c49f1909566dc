"""Abalone's evaluation inputs: the marbles, their patterns along each line, and the score."""

from collections.abc import Iterator

from game.engine.features import Features, Group, Layout
from game.rules import Move
from game.rules.abalone.geometry import AXES, BOARD, CELLS
from game.rules.abalone.position import EJECTIONS_TO_WIN, AbalonePosition

SEGMENT = 5
"""The network sees the pattern of every run of so many cells."""

_WORD = 1 << 64


def state(position: AbalonePosition) -> tuple[int, int, int, int, int, int]:
    """Convert a position to the extension's `State` fields."""
    own, foe = position.side, 1 - position.side
    marbles, score = position.marbles, position.score
    return marbles[own], marbles[foe], BOARD, score[own], score[foe], position.quiet_plies


def likely_moves(position: AbalonePosition) -> list[Move]:
    """Return every legal move: in Abalone no kind of move is safe to skip."""
    return position.legal_moves()


def features(position: AbalonePosition) -> Features:
    """Return the evaluation's inputs for a position."""
    own, foe, _, own_score, foe_score, _ = state(position)
    most = EJECTIONS_TO_WIN - 1
    bucket = EJECTIONS_TO_WIN * min(own_score, most) + min(foe_score, most)
    return Features([], [plane_of(own) + _WORD * plane_of(foe)], bucket)


def plane_of(marbles: int) -> int:
    """Fold a bitboard into one word: the last 16 cells fill the gaps between the first rows."""
    high, low = divmod(marbles, _WORD)
    late = high & 0x300600
    folded = low | (high ^ late) << 5 | late << 29
    return folded << 2 & _WORD - 1 | folded >> 62  # So that the top bit is not a cell.


def _segments() -> Iterator[Group]:
    """Yield each run of cells, read from the nearer end of its line.

    Two runs share their weights if their lines' lengths and their gaps to that end are the same.
    """
    kinds = [(length, gap) for length in range(SEGMENT, 10) for gap in range((length - 3) // 2)]
    for axis in AXES:
        for first in set(CELLS) - {cell.shifted(axis) for cell in CELLS}:
            line, cell = [], first
            while cell in CELLS:
                line.append(plane_of(cell.bit).bit_length() - 1)
                cell = cell.shifted(axis)
            for start in range(len(line) - SEGMENT + 1):
                gap = min(start, len(line) - SEGMENT - start)
                bits = line[start : start + SEGMENT][:: 1 if gap == start else -1]
                places = {
                    64 * side + bit: (1 + side) * 3**place
                    for side in range(2)
                    for place, bit in enumerate(bits)
                }
                yield Group(kinds.index((len(line), gap)) * 3**SEGMENT, places)


LAYOUT = Layout(patterns=list(_segments()), blocks=[])
