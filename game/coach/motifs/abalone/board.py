"""What Abalone's motifs read from a position or a line."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from game.coach.motif import Case, Finding, Line
from game.rules import Move, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD, CELLS, CENTRE, RADIUS, WAYS, distance, shift
from game.rules.abalone.moves import movers, shape_of
from game.rules.cell import cells_of
from game.study.quiet_lines import material_won

AbaloneCase = Case[AbalonePosition]
AbaloneLine = Line[AbalonePosition]

MIDDLE = sum(cell.bit for cell in CELLS if distance(cell, CENTRE) <= 1)
"""The seven central cells."""
EDGE = sum(cell.bit for cell in CELLS if distance(cell, CENTRE) == RADIUS)


class Push(NamedTuple):
    """A move that pushes the opponent's marbles. The bitboards are of before it."""

    ply: int
    """Its place in its line, from 0."""
    move: Move
    pushers: int
    pushed: int
    step: int
    """The shift of a bitboard that follows it."""

    @property
    def ejected(self) -> int:
        """The marble that falls, if any."""
        return self.pushed & ~shift(BOARD, -self.step)

    @property
    def beyond(self) -> int:
        """The empty cell that the last pushed marble moves to, if it does not fall."""
        return shift(self.pushed, self.step) & BOARD & ~self.pushed

    def repeats(self, other: "Push") -> bool:
        """Say whether it pushes one of the same cells in the same direction."""
        return self.step == other.step and bool(self.pushed & other.pushed)


def push_at(line: AbaloneLine, ply: int) -> Push | None:
    """Return a line's move, if it has that many and the move is a push."""
    return _push(line.positions[ply], line.moves[ply], ply) if ply < len(line.moves) else None


def pushes_by(line: AbaloneLine, side: Side) -> Iterator[Push]:
    """Yield a side's pushes in a line."""
    plies = range(side != line.start.side, len(line.moves), 2)
    return filter(None, (push_at(line, ply) for ply in plies))


def ejections_by(line: AbaloneLine, side: Side) -> list[Push]:
    """Return a side's ejections in a line."""
    return [push for push in pushes_by(line, side) if push.ejected]


def allows(position: AbalonePosition, side: Side, push: Push) -> bool:
    """Say whether a side could repeat a push, if it were its turn."""
    position = replace(position, side=side)
    found = (_push(position, move, 0) for move in position.legal_moves())
    return any(other and other.repeats(push) for other in found)


def track(line: AbaloneLine, marbles: int, ply: int) -> list[int]:
    """Return where some marbles stood in each position of a line, given where they are at a ply."""
    places = [marbles]
    for position, move in reversed([*zip(line.positions[:ply], line.moves, strict=False)]):
        own, foes, step = _moved(position, move)
        arrived = places[0] & shift(own | foes, step)
        places.insert(0, places[0] ^ arrived | shift(arrived, -step))
    return places


def won(line: AbaloneLine, plies: int | None = None) -> int:
    """Return the marbles that the first mover gains in a line, or in its first plies."""
    return material_won(line.start, line.moves[:plies])


def left(line: AbaloneLine) -> int:
    """Return the cells that the mover leaves with a line's first move."""
    return line.start.marbles[line.start.side] & ~line.after.marbles[line.start.side]


def entered(line: AbaloneLine, ply: int = 0) -> int:
    """Return the cells that a move of a line adds to its mover's."""
    before, after = line.positions[ply : ply + 2]
    return after.marbles[before.side] & ~before.marbles[before.side]


def groups(marbles: int) -> list[int]:
    """Split some marbles into the groups that touch, the largest first."""
    found = []
    while marbles:
        group, grown = 0, marbles & -marbles
        while grown != group:
            group = grown
            for way in WAYS:
                grown |= marbles & shift(grown, way.number)
        found.append(group)
        marbles ^= group
    return sorted(found, key=int.bit_count, reverse=True)


def apart(position: AbalonePosition, side: Side) -> int:
    """Return a side's marbles outside its largest group."""
    return sum(groups(position.marbles[side])[1:])


def centrality(position: AbalonePosition, side: Side) -> int:
    """Return the steps from the edge of all a side's marbles."""
    return sum(RADIUS - distance(cell, CENTRE) for cell in cells_of(position.marbles[side]))


def ground(position: AbalonePosition, side: Side) -> int:
    """Return a side's lead in `centrality`."""
    return centrality(position, side) - centrality(position, side.other)


def named(cells: int) -> str:
    """Name the cells of a bitboard."""
    return ", ".join(map(str, cells_of(cells)))


def said(case: AbaloneCase, message: str, **fields: object) -> str:
    """Fill in a message, which may also name the first moves of the lines: `move` and `better`."""
    return case.say(message, move=case.line.moves[0], better=case.other.moves[0], **fields)


def finding(
    case: AbaloneCase,
    title: str,
    sentences: Iterable[str | None],
    shaded: int,
    plies: int | None = None,
) -> Finding:
    """Return a finding from a title's message, finished sentences and a bitboard."""
    text = " ".join(filter(None, sentences))
    return Finding(case.say(title), text, tuple(cells_of(shaded)), plies)


def _push(position: AbalonePosition, move: Move, ply: int) -> Push | None:
    push = Push(ply, move, *_moved(position, move))
    return push if push.pushed else None


def _moved(position: AbalonePosition, move: Move) -> tuple[int, int, int]:
    """Return the mover's marbles that a move shifts, the opponent's, and the shift."""
    shape, side = shape_of(move), position.side
    return *movers(shape, position.marbles[side], position.marbles[side.other]), shape.way.number
