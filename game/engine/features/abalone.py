"""Abalone: marbles, centre, cohesion, mobility and danger at the edge, and the board itself."""

from collections.abc import Iterator

from game.engine.features import Features
from game.rules import Move
from game.rules.abalone.geometry import AXES, BOARD, CELLS, CENTRE, RADIUS, distance
from game.rules.abalone.position import EJECTIONS_TO_WIN, AbalonePosition
from game.rules.cell import STRIDE

_DISCS = [sum(c.bit for c in CELLS if distance(c, CENTRE) <= radius) for radius in range(RADIUS)]
_EDGE = BOARD & ~_DISCS[-1]
_STEPS = [axis.number for axis in AXES]


def state(position: AbalonePosition) -> tuple[int, int, int, int, int, int]:
    """Return a position as the extension takes it."""
    own, foe = position.side, 1 - position.side
    marbles, score = position.marbles, position.score
    return marbles[own], marbles[foe], BOARD, score[own], score[foe], position.quiet_plies


def likely_moves(position: AbalonePosition) -> Iterator[Move]:
    """Yield every move: no kind can be left out."""
    return position.legal_moves()


def features(position: AbalonePosition) -> Features:
    """Describe a position."""
    own, foe, _, own_score, foe_score, _ = state(position)
    most = EJECTIONS_TO_WIN - 1
    return Features(
        terms=[*_measure(own, foe, own_score), *_measure(foe, own, foe_score)],
        rows=[marbles >> STRIDE * row & 0x1FF for marbles in (own, foe) for row in range(9)],
        bucket=EJECTIONS_TO_WIN * min(own_score, most) + min(foe_score, most),
    )


def _measure(own: int, foe: int, score: int) -> list[int]:
    """Return one side's terms."""
    near = pressed = pair_count = triple_count = 0
    for step in _STEPS:
        pairs = own & own >> step
        pair_count += pairs.bit_count()
        triple_count += (pairs & pairs >> step).bit_count()
        near |= own << step | own >> step
        pressed |= foe & (pairs << 2 * step | pairs >> step)  # Enemies at the end of a pair.
    return [
        4 * score,
        sum((own & disc).bit_count() for disc in _DISCS[:-1]),  # Nearness to the centre.
        (own & _EDGE).bit_count(),
        pair_count,
        triple_count,
        (own & ~near).bit_count(),  # Marbles on their own.
        (near & BOARD & ~own & ~foe).bit_count(),  # Cells to move to.
        pressed.bit_count(),
        (pressed & _EDGE).bit_count(),
    ]
