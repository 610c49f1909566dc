"""Explains Abalone moves by ejections, the edge, the centre and cohesion."""

from collections.abc import Iterable, Iterator

from game.i18n import _, ngettext
from game.rules import Cell, Move, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD, CENTRE, RADIUS, WAYS, distance, shift
from game.rules.abalone.position import EJECTIONS_TO_WIN
from game.rules.cell import cells_of
from game.words import side_name


def ejectable(position: AbalonePosition) -> dict[Cell, Side | None]:
    """Return the marbles that could be ejected if it were their enemy's turn, with that enemy."""
    return {cell: side for side in Side for cell in targets(position, side)}


def targets(position: AbalonePosition, side: Side) -> set[Cell]:
    """Return the marbles that a side could eject on its turn."""
    if EJECTIONS_TO_WIN in position.score:
        return set()
    own, foes, found = position.marbles[side], position.marbles[side.other], 0
    for way in WAYS:
        step = way.number
        pairs = shift(own & shift(own, step), step)  # The cells ahead of two marbles in line.
        triples = shift(own & pairs, step)
        found |= foes & ~shift(BOARD, -step) & (pairs | shift(foes & triples, step))
    return set(cells_of(found))


def merits(position: AbalonePosition, move: Move) -> Iterator[str]:
    """Yield what a move achieves."""
    side, after = position.side, position.play(move)
    if ejected := _ejected(position, move):
        yield _("It ejects {cells}.").format(cells=_listed(ejected))
    if threatened := targets(after, side) - targets(position, side):
        yield _("It threatens {cells}.").format(cells=_listed(threatened))
    if (saved := targets(position, side.other)) and not targets(after, side.other):
        yield _("It saves {cells}.").format(cells=_listed(saved))


def faults(position: AbalonePosition, move: Move, better: Move) -> Iterator[str]:
    """Yield how a move falls short of a better one."""
    side, after, instead = position.side, position.play(move), position.play(better)
    own, foe = (side_name(position.game, s) for s in (side, side.other))
    exposed = targets(after, side.other)
    if exposed and not targets(instead, side.other):
        yield _("It lets {side} eject {cell}.").format(side=foe, cell=min(exposed))
    if (missed := _ejected(position, better)) and not _ejected(position, move):
        yield _("It misses the ejection of {cell}.").format(cell=missed[0])
    if (threats := targets(instead, side)) and not targets(after, side):
        yield _("It misses a threat to {cells}.").format(cells=_listed(threats))
    if loners := _loners(after, side) - _loners(instead, side):
        yield _("It leaves {cell} on its own.").format(cell=min(loners))
    if _pushed(position, better) and not _pushed(position, move):
        yield _("It misses a push on {cells}.").format(cells=_listed(_pushed(position, better)))
    reach, better_reach = (_reach(p, side) for p in (after, instead))
    if (count := reach.count(RADIUS)) > (other := better_reach.count(RADIUS)):
        yield ngettext(
            "{side} has {count} marble on the edge, instead of {other}.",
            "{side} has {count} marbles on the edge, instead of {other}.",
            count,
            side=own,
            other=other,
        )
    if (steps := sum(reach) - sum(better_reach)) > 0:
        yield ngettext(
            "It leaves {side} {count} step further from the centre.",
            "It leaves {side} {count} steps further from the centre.",
            steps,
            side=own,
        )


def _ejected(position: AbalonePosition, move: Move) -> list[Cell]:
    """Return the marble that a move ejects, if any."""
    return [s.origin for s in position.effects(move).slides if s.ejected and s.origin]


def _pushed(position: AbalonePosition, move: Move) -> list[Cell]:
    """Return the enemy marbles that a move pushes."""
    return [s.origin for s in position.effects(move).slides if s.side != position.side and s.origin]


def _loners(position: AbalonePosition, side: Side) -> set[Cell]:
    """Return the marbles without a friend beside them."""
    own = position.marbles[side]
    return {c for c in cells_of(own) if not any(c.shifted(way).bit & own for way in WAYS)}


def _reach(position: AbalonePosition, side: Side) -> list[int]:
    """Return how far each of a side's marbles is from the centre."""
    return [distance(cell, CENTRE) for cell in cells_of(position.marbles[side])]


def _listed(cells: Iterable[Cell]) -> str:
    """Name some cells."""
    return ", ".join(map(str, sorted(cells)))
