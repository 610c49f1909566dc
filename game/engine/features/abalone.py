"""Abalone's evaluation inputs: score, centre, cohesion, mobility, threats and the board."""

from game.engine.features import Features
from game.rules import Move
from game.rules.abalone.geometry import AXES, BOARD, CELLS, CENTRE, RADIUS, distance
from game.rules.abalone.position import EJECTIONS_TO_WIN, AbalonePosition
from game.rules.cell import STRIDE

_DISCS = [sum(c.bit for c in CELLS if distance(c, CENTRE) <= radius) for radius in range(RADIUS)]
_EDGE = BOARD & ~_DISCS[-1]
_STEPS = [axis.number for axis in AXES]
_WORD = 1 << 64
_MARGIN = 2 * STRIDE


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
    return Features(
        terms=[*_measure(own, foe, own_score), *_measure(foe, own, foe_score)],
        planes=[plane_of(own), plane_of(foe)],
        bucket=EJECTIONS_TO_WIN * min(own_score, most) + min(foe_score, most),
    )


def plane_of(marbles: int) -> int:
    """Fold a bitboard into one word: the last 16 cells fill the gaps between the first rows."""
    high, low = divmod(marbles, _WORD)
    late = high & 0x300600
    folded = low | (high ^ late) << 5 | late << 29
    return folded << 2 & _WORD - 1 | folded >> 62  # So that the top bit is not a cell.


def _measure(own: int, foe: int, score: int) -> list[int]:
    """Return one side's terms."""
    own, foe = own << _MARGIN, foe << _MARGIN  # Keeps the cells below the first row.
    near = pressed = landings = pair_count = triple_count = 0
    for step in _STEPS:
        pairs = own & own >> step
        pair_count += pairs.bit_count()
        triple_count += (pairs & pairs >> step).bit_count()
        near |= own << step | own >> step
        ahead, behind = foe & pairs << 2 * step, foe & pairs >> step  # At the end of a pair.
        pressed |= ahead | behind
        landings |= ahead << step | (ahead << step & foe & own << 4 * step) << step
        landings |= behind >> step | (behind >> step & foe & own >> 4 * step) >> step
    landings &= ~(own | foe)
    own, foe, near, pressed = (cells >> _MARGIN for cells in (own, foe, near, pressed))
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
        landings.bit_count(),  # Cells that an enemy can be pushed to.
        (landings & ~(BOARD << _MARGIN)).bit_count(),  # Those off the board.
        (near & foe).bit_count(),  # Enemies in contact.
    ]
