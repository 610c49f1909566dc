"""A Blocus turn in two taps. The step is the selection, and the condemnation completes the move."""

from game.app.gestures.options import Carry, Lines, Meaning, Options, Selection, name
from game.rules import Refusal
from game.rules.blocus import BlocusPosition, rows
from game.rules.cell import cells_of


def cells(position: BlocusPosition) -> list[str]:
    """Name the cells of the board."""
    return [name(cell) for row in rows(position.size) for cell in row]


def lines(_position: BlocusPosition) -> Lines:
    """Return nothing: a drag never selects."""
    return {}


def options(position: BlocusPosition, step: Selection) -> Options:
    """Say what each cell means before a step, or after one."""
    side, home = position.side, names(position.pawns[position.side])
    taps: dict[str, Meaning]
    if step:
        taps = {cell: (f"{step}/{cell}",) for cell in names(position.free) + home}
    else:
        taps = dict.fromkeys(names(position.free), Refusal.NOT_ADJACENT)
        taps |= {cell: cell if home else (cell,) for cell in names(position.exits(side))}
    taps |= dict.fromkeys(names(position.pawns[side.other]), Refusal.OCCUPIED)
    pawn = [step] if step else home
    taps |= dict.fromkeys(pawn, "")
    return Options(taps, Refusal.CONDEMNED, dict.fromkeys(pawn, Carry("")))


def names(bitboard: int) -> list[str]:
    """Name the cells of a bitboard."""
    return [*map(name, cells_of(bitboard))]
