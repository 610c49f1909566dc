"""Reads the arguments of the commands that an engine receives."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from game import words
from game.engine.levels import SECONDS_PER_MOVE
from game.engine.search import MAX_DEPTH, MAX_NODES, Limits
from game.engine.ugi.declarations import Declaration
from game.engine.ugi.errors import ProtocolError
from game.engine.ugi.options import Options
from game.engine.ugi.query import played
from game.rules import IllegalMoveError, Move, Position, Side

SAFETY_SECONDS = 0.001
"""Subtracted from each move's time, to leave time to write the answer."""
MOVES_TO_PLAN_FOR = 25

_CLOCKS = (("p1time", "p1inc"), ("p2time", "p2inc"))
_NUMBERS = {"movetime", "depth", "nodes", "perft", "movestogo", *_CLOCKS[0], *_CLOCKS[1]}


def _integer(name: str, text: str, least: int, most: int) -> int:
    """Read a whole number within bounds."""
    if why := Declaration(name, (least, most)).value_error(text):
        raise ProtocolError(why)
    return int(text)


def read_move(position: Position, text: str) -> tuple[Move, Position]:
    """Return a legal move in its canonical spelling, and the position after it."""
    try:
        return played(position, text)
    except IllegalMoveError as error:
        raise ProtocolError(f"illegal move {text!r}: {words.refusal(error.refusal)}") from error


class Go(NamedTuple):
    """A `go` command."""

    limits: Limits
    infinite: bool
    """Whether only `stop` ends it. Any limit that is given holds, even beside `infinite`."""
    perft: int | None


def read_go(arguments: Sequence[str], position: Position, options: Options) -> Go:
    """Read the arguments of `go`. Several limits may be given: the first reached ends it."""
    numbers: dict[str, int] = {}
    only: set[Move] | None = None
    infinite = False
    remaining = iter(arguments)
    for word in remaining:
        if word == "infinite":
            infinite = True
        elif word == "searchmoves":
            only = set()
        elif word in _NUMBERS:
            # A referee may report a clock that has just run out.
            least = -MAX_NODES if word in ("p1time", "p2time") else int(word in ("depth", "nodes"))
            most = MAX_DEPTH if word == "perft" else MAX_NODES
            numbers[word] = _integer(word, next(remaining, ""), least, most)
        elif only is not None:
            only.add(read_move(position, word)[0])
        else:
            raise ProtocolError(f"go does not take {word!r}")
    if only is not None and not only:
        raise ProtocolError("searchmoves takes at least one move")
    limits = Limits(
        depth=min(numbers.get("depth", MAX_DEPTH), MAX_DEPTH),
        nodes=numbers.get("nodes", MAX_NODES),
        lines=options.multipv,
        selective=options.selective,
        only=frozenset(only or ()),
    )
    counted = bool(numbers.keys() & {"depth", "nodes"})
    if allowed := _allowances(numbers, position.side):
        limits = replace(limits, seconds=max(0, min(allowed) - SAFETY_SECONDS))
    elif not (infinite or counted):
        limits = replace(limits, seconds=SECONDS_PER_MOVE)
    return Go(limits, infinite and not (allowed or counted), numbers.get("perft"))


def _allowances(numbers: dict[str, int], side: Side) -> list[float]:
    """Return the seconds that `movetime` and the mover's clock each allow."""
    allowed = [numbers["movetime"] / 1000] if "movetime" in numbers else []
    clock, increment = _CLOCKS[side]
    if clock in numbers:
        moves = min(numbers.get("movestogo") or MOVES_TO_PLAN_FOR, MOVES_TO_PLAN_FOR)
        allowed.append(allowance(numbers[clock] / 1000, numbers.get(increment, 0) / 1000, moves))
    return allowed


def allowance(left: float, increment: float, moves: int = MOVES_TO_PLAN_FOR) -> float:
    """Return the seconds to take over one move, out of those on the clock."""
    return min(left / moves + increment / 2, left / 2)
