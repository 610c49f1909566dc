"""Weak play in Abalone: which moves get noticed, and which moves each style prefers."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property

from game.engine.search import MAX_DEPTH, Backend
from game.engine.strength.scale import Scale
from game.engine.strength.weak_player import FEW_NODES, Notices, Skill, Trait
from game.rules import Cell, Move
from game.rules.abalone.geometry import (
    AXES,
    BOARD,
    CELLS,
    CENTRE,
    LONGEST_LINE,
    RADIUS,
    distance,
    shift,
)
from game.rules.abalone.moves import movers, shape_of
from game.rules.abalone.position import AbalonePosition
from game.rules.cell import cells_of

History = Sequence[AbalonePosition]

BROADSIDE, PUSH, EJECTION = 0.4, 4, 20
"""The salience (see `Notices`) of these kinds of move. Any other move has 1."""
FAR_AWAY = 0.5
"""The factor on the salience of a move more than two cells from the opponent's last one."""

_STEPS = [axis.number for axis in AXES]
_EDGE = sum(cell.bit for cell in CELLS if distance(cell, CENTRE) == RADIUS)


def noticed_moves(history: History, backend: Backend, notices: Notices) -> Iterator[Move]:
    """Yield the noticed moves. Pushes and in-line moves near the last move are the likeliest."""
    position = history[-1]
    own, foes = position.marbles[position.side], position.marbles[position.side.other]
    watched = _around(_around(_last_moved(history))) or BOARD
    # Sorted, so that a seed gives the same moves on both back ends.
    for move in sorted(backend.legal_moves(position)):
        salience, path = _outline(move)
        if salience == 1 and path & foes:
            shape = shape_of(move)
            if pushed := movers(shape, own, foes)[1]:
                stays = shift(pushed, shape.way.number) & BOARD
                salience = PUSH if stays.bit_count() == pushed.bit_count() else EJECTION
        if notices(salience if path & watched else salience * FAR_AWAY):
            yield move


@cache
def _outline(move: Move) -> tuple[float, int]:
    """Return a move's salience if it pushes nothing, and the cells that it may touch."""
    shape = shape_of(move)
    if shape.broadside:
        return BROADSIDE, shape.bits[0] | shape.bits[1]
    return 1, sum(shape.marbles[0].shifted(shape.way, n).bit for n in range(LONGEST_LINE + 1))


def _around(cells: int) -> int:
    """Return a bitboard's cells together with their neighbours."""
    grown = cells
    for step in _STEPS:
        grown |= cells << step | cells >> step
    return grown & BOARD


def _last_moved(history: History) -> int:
    """Return the cells that the opponent's last move filled, if it is known."""
    foe = history[-1].side.other
    return history[-1].marbles[foe] & ~history[-2].marbles[foe] if history[1:] else 0


class _Turn:
    """A move in its game, with the measurements that the styles use."""

    def __init__(self, history: History, move: Move) -> None:
        self.history, self.move, self.shape = history, move, shape_of(move)
        self.side, marbles = history[-1].side, history[-1].marbles
        self.before = marbles[self.side], marbles[self.side.other]
        self.moved, self.pushed = movers(self.shape, *self.before)
        self.landed = shift(self.moved, self.shape.way.number)

    @cached_property
    def after(self) -> tuple[int, int]:
        """The mover's marbles and the opponent's after the move."""
        marbles = self.history[-1].play(self.move).marbles
        return marbles[self.side], marbles[self.side.other]

    def gain(self, count: Callable[[int, int], int]) -> int:
        """Return how much the move changes `count(own marbles, opponent's marbles)`."""
        return count(*self.after) - count(*self.before)

    def from_last_move(self) -> int:
        """Return the move's distance from the opponent's last one, at most the board's radius."""
        reached, steps = _last_moved(self.history), 0
        while steps < RADIUS and not reached & self.landed:
            reached, steps = _around(reached), steps + 1
        return steps

    def mirrors(self) -> bool:
        """Say whether the move's direction is opposite to that of the opponent's last move."""
        if not (filled := _last_moved(self.history)):
            return False
        left = self.history[-2].marbles[self.side.other] & ~self.before[1]
        start, end = next(cells_of(filled)), next(cells_of(left))
        return end in (start.shifted(self.shape.way, n + 1) for n in range(LONGEST_LINE))

    def sandwiches(self) -> bool:
        """Say whether the move, without pushing, puts an enemy between two marbles in a line."""
        if self.pushed:
            return False
        own, foes = self.before
        own, filled = own & ~self.moved | self.landed, self.landed & ~self.moved
        return any(foes & (filled << n & own >> n | filled >> n & own << n) for n in _STEPS)

    def from_centre(self) -> float:
        """Return the moved marbles' mean distance from the centre, after the move."""
        return sum(map(_ring, cells_of(self.landed))) / self.landed.bit_count()


@cache
def _ring(cell: Cell) -> int:
    """Return how far a cell is from the centre."""
    return distance(cell, CENTRE)


def _triples(own: int, _foes: int) -> int:
    """Count the lines of three."""
    return sum((own & own >> step & own >> 2 * step).bit_count() for step in _STEPS)


def _contacts(own: int, foes: int) -> int:
    """Count the marbles that touch an enemy."""
    return (own & _around(foes)).bit_count()


def _trait(measure: Callable[[_Turn], float]) -> Trait:
    """Turn a function of a `_Turn` into a `Trait`."""
    return lambda history, move: measure(_Turn(history, move))


_MEASURES: dict[str, Callable[[_Turn], float]] = {
    "chaser": lambda turn: -turn.from_last_move(),
    "mimic": _Turn.mirrors,
    "brawler": lambda turn: bool(turn.pushed),
    "loner": lambda turn: turn.moved.bit_count() == 1,
    "dancer": lambda turn: turn.shape.broadside,
    "flanker": _Turn.from_centre,
    "marcher": lambda turn: turn.moved.bit_count() == LONGEST_LINE and not turn.shape.broadside,
    "builder": lambda turn: turn.gain(_triples),
    "turtle": lambda turn: -turn.gain(_contacts),
    "centrist": lambda turn: -turn.from_centre(),
    "trapper": _Turn.sandwiches,
}

SCALE = Scale(
    AbalonePosition.game,
    skills=(
        Skill(attention=0.04, depth=1, nodes=FEW_NODES, style_margin=70),
        Skill(attention=0.065, depth=1, nodes=FEW_NODES, style_margin=60),
        Skill(attention=0.1, depth=1.1, nodes=FEW_NODES, style_margin=50),
        Skill(attention=0.18, depth=1.45, nodes=FEW_NODES, style_margin=36),
        Skill(attention=0.3, depth=1.8, nodes=FEW_NODES, style_margin=32),
        Skill(attention=0.47, depth=2, nodes=FEW_NODES, style_margin=30),
        Skill(attention=0.72, depth=2.3, nodes=FEW_NODES, style_margin=30),
        Skill(attention=0.93, depth=3, nodes=FEW_NODES, style_margin=30),
        Skill(attention=1, depth=5, nodes=2500, style_margin=26),
        Skill(attention=1, depth=9, nodes=8000, style_margin=20),
        Skill(attention=1, depth=16, nodes=32_000, style_margin=16),
        Skill(attention=1, depth=30, nodes=125_000, style_margin=12),
        Skill(attention=1, depth=MAX_DEPTH, nodes=800_000, style_margin=10),
        Skill(attention=1, depth=MAX_DEPTH, nodes=5_000_000, style_margin=8),
    ),
    noticed_moves=noticed_moves,
    traits={style: _trait(measure) for style, measure in _MEASURES.items()},
    bold_styles={"trapper"},
    lower_levels=(350, 520, 700, 880, 1060, 1260, 1460),
    lower_rungs=(200, 340, 480, 620, 770, 920, 1060, 1220, 1390, 1560, 1730),
)
