"""An Abalone move by hand. One's own marbles select; an empty or enemy cell moves."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from game.app.gestures.options import Carry, Lines, Meaning, Options, Selection, name
from game.rules import Cell, IllegalMoveError, Move, Refusal
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD, CELLS, LONGEST_LINE, WAYS, way_along
from game.rules.abalone.moves import Shape, movers
from game.rules.cell import cells_in, cells_of

_Named = tuple[str, int]
"""A cell's name, and its bit if it is on the board."""


class _Way(NamedTuple):
    """The geometry of a selection's move along one way, whatever the position."""

    shape: Shape
    move: Move
    landings: dict[str, _Named]
    """Where each selected marble would go."""
    ahead: list[_Named]
    """Along the line, the cells from the front to just past the edge. Empty for a broadside."""


def cells(_position: AbalonePosition) -> list[str]:
    """Name the cells of the board."""
    return [*map(name, CELLS)]


def lines(position: AbalonePosition) -> Lines:
    """Give, for each of the mover's marbles, the line from it to each other end."""
    own = position.marbles[position.side]
    return {
        name(marble): {end: line for end, line, bits in _lines_from(marble) if own & bits == bits}
        for marble in cells_of(own)
    }


def options(position: AbalonePosition, selection: Selection) -> Options:
    """Say what each cell means while some marbles are selected.

    The server asks this of every selection at every move, so it is put together from cached parts.
    """
    if not selection:
        return Options({}, Refusal.NOT_YOUR_MARBLE)
    own, foes = position.marbles[position.side], position.marbles[position.side.other]
    taps: dict[str, Meaning] = {
        cell: line for cell, line, bits in _reselections(selection) if own & bits == bits
    }
    arrows: dict[str, Move] = {}
    carries: Mapping[str, Carry] = {}
    for ways, bits, step in _groups(selection):
        # Along a line, nothing matters beyond the first empty cell.
        empty = bits & ~own & ~foes if step else 0
        seen = bits & ((empty & -empty) - 1 if step > 0 else -1 << empty.bit_length())
        part = _part(selection, ways, own & seen, foes & seen)
        taps |= part.taps
        arrows |= part.arrows
        carries = carries if step else part.carries
    return Options(taps, Refusal.ONE_CELL_ONLY, carries, arrows)


@cache
def _groups(selection: Selection) -> list[tuple[tuple[int, ...], int, int]]:
    """Split a selection's ways into groups that share no cell: each line, and the broadsides.

    Each has the ways' numbers, the bitboard that decides them, and a line's step or else 0.
    """
    groups: dict[int, tuple[tuple[int, ...], int]] = {}
    for number, way in enumerate(_ways(selection)):
        step = way.shape.way.number if way.ahead else 0
        numbers, bits = groups.get(step, ((), 0))
        for _cell, bit in way.ahead or way.landings.values():
            bits |= bit
        groups[step] = (*numbers, number), bits | way.shape.bits[0]
    return [(numbers, bits, step) for step, (numbers, bits) in groups.items()]


@lru_cache(maxsize=16384)
def _part(selection: Selection, numbers: tuple[int, ...], own: int, foes: int) -> Options:
    """Return the options of one of `_groups`."""
    ways = [_ways(selection)[number] for number in numbers]
    taps: dict[str, Meaning] = {}
    drops: dict[str, dict[str, Meaning]] = {marble: {} for marble in ways[0].landings}
    reaches, claims = {}, Counter[str]()
    for way in ways:
        meaning, reach = _meaning(way, own, foes), _reach(way, own, foes)
        for cell, bit in reach:
            claims[cell] += 1
            if isinstance(before := taps.get(cell), tuple):
                taps[cell] = before + meaning if isinstance(meaning, tuple) else before
            elif bit or isinstance(meaning, tuple):  # Only a push may be dragged over the edge.
                taps[cell] = meaning
        if isinstance(meaning, tuple):
            reaches[way.move] = [cell for cell, _bit in reach]
        for marble, (cell, bit) in way.landings.items():
            if bit & ~own:  # The marble in hand says which way they all go.
                drops[marble][cell] = meaning
    carries = {
        marble: Carry(selection, {cell: m for cell, m in meanings.items() if m != taps.get(cell)})
        for marble, meanings in drops.items()
        if len(ways) > 1
    }
    arrows = {min(reach, key=claims.__getitem__): move for move, reach in reaches.items()}
    return Options(taps, Refusal.ONE_CELL_ONLY, carries, arrows)


def _meaning(way: _Way, own: int, foes: int) -> tuple[Move] | Refusal:
    """Return the move along a way, or why it is illegal."""
    if not all(way.landings[name(marble)][1] for marble in way.shape.marbles):
        return Refusal.OWN_MARBLE_OFF
    try:
        movers(way.shape, own, foes)
    except IllegalMoveError as error:
        return error.refusal
    return (way.move,)


def _reach(way: _Way, own: int, foes: int) -> list[_Named]:
    """Return the cells that stand for a way: the landings, or all that lies in a push."""
    reach = [] if way.ahead else [named for named in way.landings.values() if not named[1] & own]
    for cell, bit in way.ahead:
        if not bit & own:
            reach.append((cell, bit))
        if not bit & foes and reach:
            break
    return reach


@cache
def _lines_from(marble: Cell) -> list[tuple[str, Selection, int]]:
    """Return each line that starts on a cell: its other end, its selection and its bitboard."""
    found = {
        tuple(marble.shifted(way, steps) for steps in range(length))
        for way in WAYS
        for length in range(1, LONGEST_LINE + 1)
    }
    return [
        (name(line[-1]), _selection(line), sum(cell.bit for cell in line))
        for line in sorted(found)
        if all(cell.bit & BOARD for cell in line)
    ]


@cache
def _reselections(selection: Selection) -> list[tuple[str, Selection, int]]:
    """Return the taps that shorten or lengthen a selection, as `_lines_from` does."""
    marbles = cells_in(selection)
    ends = {marbles[0], marbles[-1]}
    shorter = [(name(end), _selection(set(marbles) - {end}), 0) for end in ends]
    longer = [
        (end, line, bits)
        for marble in ends
        for end, line, bits in _lines_from(marble)
        if selection in line and end not in selection
    ]
    return shorter + longer


@cache
def _ways(selection: Selection) -> list[_Way]:
    """Return a selection's six ways."""
    marbles, ways = cells_in(selection), []
    low, high = marbles[0], marbles[-1]
    for way in WAYS:
        shape = {
            way_along(low, high): Shape((low,), way),
            way_along(high, low): Shape((high,), way),
        }
        chosen = shape.get(way, Shape(marbles, way))
        ahead: list[_Named] = []
        while not chosen.broadside and (not ahead or ahead[-1][1]):
            ahead.append(_named(chosen.marbles[0].shifted(way, len(ahead) + 1)))
        landings = {name(marble): _named(marble.shifted(way)) for marble in marbles}
        ways.append(_Way(chosen, chosen.move, landings, ahead))
    return ways


def _named(cell: Cell) -> _Named:
    """Return a cell's name and bit."""
    return name(cell), cell.bit & BOARD


def _selection(marbles: Iterable[Cell]) -> Selection:
    """Spell a selection."""
    return "".join(map(name, sorted(marbles)))
