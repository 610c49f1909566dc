"""Finds the Abalone marbles that can be ejected, and says what a move does about them."""

from collections.abc import Iterable, Iterator

from game.i18n import _
from game.rules import Cell, Move, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD, WAYS, shift
from game.rules.abalone.position import EJECTIONS_TO_WIN
from game.rules.cell import cells_of


def ejectable(position: AbalonePosition) -> dict[Cell, Side | None]:
    """Return the marbles that could be ejected if it were their enemy's turn, with that enemy."""
    return {cell: side for side in Side for cell in targets(position, side)}


def targets(position: AbalonePosition, side: Side) -> set[Cell]:
    """Return the marbles that a side could eject on its turn."""
    return set(cells_of(ejectable_by(position, side)))


def ejectable_by(position: AbalonePosition, side: Side) -> int:
    """Return a side's `targets` as a bitboard."""
    if EJECTIONS_TO_WIN in position.score:
        return 0
    own, foes, found = position.marbles[side], position.marbles[side.other], 0
    for way in WAYS:
        step = way.number
        pairs = shift(own & shift(own, step), step)  # The cells ahead of two marbles in line.
        triples = shift(own & pairs, step)
        found |= foes & ~shift(BOARD, -step) & (pairs | shift(foes & triples, step))
    return found


def merits(position: AbalonePosition, move: Move) -> Iterator[str]:
    """Yield what a move achieves."""
    side, after = position.side, position.play(move)
    if ejected := _ejected(position, move):
        yield _("It ejects {cells}.").format(cells=_listed(ejected))
    if threatened := targets(after, side) - targets(position, side):
        yield _("It threatens {cells}.").format(cells=_listed(threatened))
    if (saved := targets(position, side.other)) and not targets(after, side.other):
        yield _("It saves {cells}.").format(cells=_listed(saved))


def _ejected(position: AbalonePosition, move: Move) -> list[Cell]:
    """Return the marble that a move ejects, if any."""
    return [s.origin for s in position.effects(move).slides if s.ejected and s.origin]


def _listed(cells: Iterable[Cell]) -> str:
    """Name some cells."""
    return ", ".join(map(str, sorted(cells)))
