"""Weak play in Blocus: which moves get noticed, and which moves each style prefers."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from game.engine.search import MAX_DEPTH, Backend
from game.engine.strength.scale import Scale
from game.engine.strength.weak_player import FEW_NODES, Notices, Skill, Trait
from game.rules import Cell, Move
from game.rules.blocus import BlocusPosition, grow, rows
from game.rules.cell import cells_in, cells_of

History = Sequence[BlocusPosition]

STEP, STEP_BACK, DIAGONAL = 1.5, 0.6, 0.8
"""A step's salience (see `Notices`), and its factors for a retreat and for a diagonal step."""
EXIT, LAST_EXIT, BEYOND = 1.5, 25, 0.25
"""The salience of condemning an opponent's exit, its only exit, and a cell next to an exit."""
BEHIND, ELSEWHERE = 2, 0.06
"""The salience of condemning the cell that the pawn leaves, and any other cell."""


def noticed_moves(history: History, _backend: Backend, notices: Notices) -> Iterator[Move]:
    """Yield the moves whose step and whose condemned cell are both noticed."""
    position = history[-1]
    steps = cells_of(position.exits(position.side))
    here, there = position.pawn(position.side), position.pawn(position.side.other)
    if here is None or there is None:
        yield from (str(step) for step in steps if notices(STEP))
        return
    open_cells = position.free | here.bit
    exits = grow(there.bit) & open_cells
    saliences = (
        (exits, EXIT if exits.bit_count() > 1 else LAST_EXIT),
        (here.bit, BEHIND),
        (grow(exits), BEYOND),
        (open_cells, ELSEWHERE),
    )
    targets = []
    for cells, salience in saliences:
        targets += [cell for cell in cells_of(cells & open_cells) if notices(salience)]
        open_cells &= ~cells
    for step in steps:
        back = STEP_BACK if _apart(step, there) > _apart(here, there) else 1
        if notices(STEP * back * (DIAGONAL if all(here.way_to(step)) else 1)):
            yield from (_move(step, target) for target in targets if target != step)


def _apart(one: Cell, other: Cell) -> int:
    """Return the steps between two cells on an empty board."""
    return max(abs(one.letter - other.letter), abs(one.digit - other.digit))


@cache
def _from_centre(cell: Cell, size: int) -> float:
    """Return a cell's distance from the centre of a board."""
    return math.dist(cell, [(size - 1) / 2] * 2)


@cache
def _nearer_centre(cell: Cell, size: int) -> int:
    """Return the bitboard of the cells that are nearer the centre than a cell."""
    limit = _from_centre(cell, size)
    return sum(c.bit for row in rows(size) for c in row if _from_centre(c, size) < limit)


@cache
def _pawn_cell(pawn: int) -> Cell:
    """Return the cell of a pawn's bitboard."""
    return next(cells_of(pawn))


@cache
def _move(step: Cell, condemned: Cell) -> Move:
    """Spell a move."""
    return f"{step}/{condemned}"


class _Turn:
    """A move in its game, with the measurements that the styles use."""

    def __init__(self, history: History, step: Cell, condemned: Cell) -> None:
        self.history, self.step, self.condemned = history, step, condemned
        self.position = position = history[-1]
        self.here = _pawn_cell(position.pawns[position.side])
        self.there = _pawn_cell(position.pawns[position.side.other])

    @property
    def way(self) -> Cell:
        """The direction of the step."""
        return self.here.way_to(self.step)

    @property
    def free(self) -> int:
        """The cells that are free after the move."""
        return self.position.tiles & ~self.step.bit & ~self.condemned.bit & ~self.there.bit

    def exits(self) -> int:
        """Count the exits that are left to the mover."""
        return (grow(self.step.bit) & self.free).bit_count()

    def retreat(self) -> int:
        """Return how much further from the opponent the step leads."""
        return _apart(self.step, self.there) - _apart(self.here, self.there)

    def from_centre(self) -> float:
        """Return how far from the centre the step lands."""
        return _from_centre(self.step, self.position.size)

    def condemns_innermost(self) -> bool:
        """Say whether no free cell is nearer the centre than the condemned one."""
        return not self.free & _nearer_centre(self.condemned, self.position.size)

    def trips(self) -> bool:
        """Say whether the condemned cell is straight ahead of the opponent's last step."""
        return self.there.way_to(self.condemned) == self.earlier_way(1)

    def walled(self) -> int:
        """Count the condemned cells that share a side with the one that this move condemns."""
        size, tiles = self.position.size, self.position.tiles
        sides = (self.condemned.shifted(Cell(*way)) for way in ((0, 1), (1, 0), (0, -1), (-1, 0)))
        return sum(0 <= min(c) <= max(c) < size and not c.bit & tiles for c in sides)

    def earlier_way(self, plies: int) -> Cell | None:
        """Return the direction of the step made `plies` plies ago, if there was one."""
        if len(self.history) <= plies:
            return None
        before, after = self.history[-plies - 1], self.history[-plies]
        origin, target = before.pawns[before.side], after.pawns[before.side]
        return _pawn_cell(origin).way_to(_pawn_cell(target)) if origin else None


_cells = cache(cells_in)


def _trait(measure: Callable[[_Turn], float]) -> Trait:
    """Turn a function of a `_Turn` into a `Trait`, which gives 0 to any placement."""

    def trait(history: History, move: Move) -> float:
        return 0 if history[-1].placing else measure(_Turn(history, *_cells(move)))

    return trait


_MEASURES: dict[str, Callable[[_Turn], float]] = {
    "chaser": lambda turn: -turn.retreat(),
    "mimic": lambda turn: Cell(-turn.way.letter, -turn.way.digit) == turn.earlier_way(1),
    "brawler": _Turn.trips,
    "loner": _Turn.retreat,
    "dancer": lambda turn: all(turn.way),
    "flanker": _Turn.from_centre,
    "marcher": lambda turn: turn.way == turn.earlier_way(2),
    "builder": _Turn.walled,
    "turtle": _Turn.exits,
    "centrist": _Turn.condemns_innermost,
    "trapper": lambda turn: _apart(turn.condemned, turn.there) == 2,
}

SCALE = Scale(
    BlocusPosition.game,
    skills=(
        Skill(attention=0.03, depth=1, nodes=FEW_NODES, style_margin=500),
        Skill(attention=0.25, depth=1, nodes=FEW_NODES, style_margin=350),
        Skill(attention=0.5, depth=1, nodes=FEW_NODES, style_margin=240),
        Skill(attention=0.75, depth=1.6, nodes=FEW_NODES, style_margin=170),
        Skill(attention=0.93, depth=2.4, nodes=FEW_NODES, style_margin=140),
        Skill(attention=0.995, depth=4.5, nodes=3000, style_margin=110),
        Skill(attention=1, depth=20, nodes=32_000, style_margin=70),
        Skill(attention=1, depth=MAX_DEPTH, nodes=220_000, style_margin=50),
        Skill(attention=1, depth=MAX_DEPTH, nodes=1_600_000, style_margin=30),
    ),
    noticed_moves=noticed_moves,
    traits={style: _trait(measure) for style, measure in _MEASURES.items()},
    bold_styles={"brawler", "centrist"},
    lower_levels=(240, 360, 450, 590, 740, 880, 1170),
    lower_rungs=(100, 220, 340, 450, 570, 700, 820, 920, 1060, 1150, 1220),
)
