"""What a fallible player of Blocus notices, and what each style likes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from game.engine.search import MAX_DEPTH, Backend
from game.engine.strength.mind import Notices, Skill, Trait
from game.engine.strength.scale import Scale
from game.rules import Cell, Move
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import cells_in, cells_of

History = Sequence[BlocusPosition]

STEP, STEP_BACK, DIAGONAL = 1.5, 0.6, 0.8
"""The salience of a step, and what is left of it going away from the opponent, or diagonally."""
EXIT, LAST_EXIT, BEYOND = 1.5, 25, 0.25
"""The salience of condemning an exit of the opponent, its only one, and a cell one further out."""


def sight(history: History, _backend: Backend, notices: Notices) -> Iterator[Move]:
    """Yield the moves whose step and whose condemned cell are both noticed."""
    position = history[-1]
    steps = cells_of(position.exits(position.side))
    here, there = position.pawn(position.side), position.pawn(position.side.other)
    if here is None or there is None:
        yield from (str(step) for step in steps if notices(STEP))
        return
    open_cells = position.free | here.bit
    exits = grow(there.bit) & open_cells
    beyond = grow(exits) & open_cells & ~exits
    targets = [c for c in cells_of(exits) if notices(EXIT if exits & exits - 1 else LAST_EXIT)]
    targets += [c for c in cells_of(beyond) if notices(BEYOND)]
    for step in steps:
        back = STEP_BACK if _apart(step, there) > _apart(here, there) else 1
        if notices(STEP * back * (DIAGONAL if all(here.way_to(step)) else 1)):
            yield from (f"{step}/{target}" for target in targets if target != step)


def _apart(one: Cell, other: Cell) -> int:
    """Return the steps between two cells on an empty board."""
    return max(abs(one.letter - other.letter), abs(one.digit - other.digit))


class _Turn:
    """A step and a condemnation, with what the traits ask about them."""

    def __init__(self, history: History, step: Cell, condemned: Cell) -> None:
        self.history, self.step, self.condemned = history, step, condemned
        self.position = position = history[-1]
        self.here, self.there = (
            next(cells_of(position.pawns[side])) for side in (position.side, position.side.other)
        )
        self.way = self.here.way_to(step)
        self.free = position.tiles & ~step.bit & ~condemned.bit & ~self.there.bit

    def exits(self, pawn: Cell) -> int:
        """Count the exits that are left to a pawn."""
        return (grow(pawn.bit) & self.free).bit_count()

    def from_centre(self) -> float:
        """Return the ring that the step lands on."""
        return max(abs(part - (self.position.size - 1) / 2) for part in self.step)

    def walled(self) -> int:
        """Count the condemned cells that share a side with the new one."""
        size, tiles = self.position.size, self.position.tiles
        sides = (self.condemned.shifted(Cell(*way)) for way in ((0, 1), (1, 0), (0, -1), (-1, 0)))
        return sum(0 <= min(c) <= max(c) < size and not c.bit & tiles for c in sides)

    def earlier_way(self, plies: int) -> Cell | None:
        """Return the way of the step that was taken so many plies ago, if there was one."""
        if len(self.history) <= plies:
            return None
        before, after = self.history[-plies - 1], self.history[-plies]
        origin, target = before.pawn(before.side), after.pawn(before.side)
        return origin.way_to(target) if origin and target else None


_cells = cache(cells_in)


def _trait(measure: Callable[[_Turn], float]) -> Trait:
    """Make a trait of a measure of turns. A placement has no style."""

    def trait(history: History, move: Move) -> float:
        return 0 if history[-1].placing else measure(_Turn(history, *_cells(move)))

    return trait


_MEASURES: dict[str, Callable[[_Turn], float]] = {
    "chaser": lambda turn: -_apart(turn.step, turn.there),
    "mimic": lambda turn: Cell(-turn.way.letter, -turn.way.digit) == turn.earlier_way(1),
    "brawler": lambda turn: -turn.exits(turn.there),
    "loner": lambda turn: _apart(turn.step, turn.there),
    "dancer": lambda turn: all(turn.way),
    "flanker": _Turn.from_centre,
    "marcher": lambda turn: turn.way == turn.earlier_way(2),
    "builder": _Turn.walled,
    "turtle": lambda turn: turn.exits(turn.step),
    "centrist": lambda turn: -turn.from_centre(),
    "trapper": lambda turn: _apart(turn.condemned, turn.there) == 2,
}

SCALE = Scale(
    BlocusPosition.game,
    skills=(
        Skill(attention=0.2, depth=1, nodes=2000, whim=400),
        Skill(attention=0.35, depth=1, nodes=2000, whim=300),
        Skill(attention=0.5, depth=1, nodes=2000, whim=240),
        Skill(attention=0.65, depth=1.3, nodes=2000, whim=180),
        Skill(attention=0.78, depth=1.7, nodes=2000, whim=140),
        Skill(attention=0.88, depth=2, nodes=2000, whim=110),
        Skill(attention=0.96, depth=3, nodes=3000, whim=80),
        Skill(attention=1, depth=5, nodes=5000, whim=60),
        Skill(attention=1, depth=20, nodes=60_000, whim=40),
        Skill(attention=1, depth=MAX_DEPTH, nodes=8_000_000, whim=30),
    ),
    sight=sight,
    traits={style: _trait(measure) for style, measure in _MEASURES.items()},
    lower_levels=(200, 470, 750, 1020, 1300, 1550, 1880),
    lower_rungs=range(100, 2000, 180),
)
