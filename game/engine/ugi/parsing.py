"""Reads the arguments of the commands that an engine receives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from game import words
from game.engine.levels import FULL_STRENGTH, LEVELS, SECONDS_PER_MOVE
from game.engine.search import DEFAULT_HASH, MAX_DEPTH, MAX_NODES, Limits
from game.rules import GAMES, IllegalMoveError, Move, Position, Side
from game.rules.cell import cells_in

SAFETY_SECONDS = 0.001
"""Kept back from each move, to write the answer."""
MOVES_TO_PLAN_FOR = 25

_SPINS = {
    "size": (3, 9),
    "level": (min(LEVELS), max(LEVELS)),
    "threads": (1, 256),
    "hash": (1, 65536),
    "multipv": (1, 640),
    "seed": (0, 2**63 - 1),
}
_COMBOS = {"game": tuple(GAMES), "layout": tuple(GAMES["abalone"].starts)}
_CLOCKS = (("p1time", "p1inc"), ("p2time", "p2inc"))
_NUMBERS = {"movetime", "depth", "nodes", "perft", "movestogo", *_CLOCKS[0], *_CLOCKS[1]}


class ProtocolError(ValueError):
    """A line that the engine cannot act on."""


def _integer(name: str, text: str, least: int, most: int = MAX_NODES) -> int:
    """Read a whole number within bounds."""
    if not re.fullmatch(r"-?[0-9]{1,19}", text) or not least <= int(text) <= most:
        raise ProtocolError(f"{name} takes a whole number from {least} to {most}, not {text!r}")
    return int(text)


@dataclass(frozen=True)
class Options:
    """The engine's options."""

    game: str = "blocus"
    size: int = int(GAMES["blocus"].default_variant)
    layout: str = GAMES["abalone"].default_variant
    level: int = FULL_STRENGTH
    threads: int = 1
    hash: int = DEFAULT_HASH
    multipv: int = 1
    seed: int | None = None
    selective: bool = True

    @property
    def start(self) -> Position:
        """What `startpos` means."""
        game = GAMES[self.game]
        return game.starts[str(getattr(self, game.option))]

    def described(self) -> list[str]:
        """Return the `option` lines that declare these values as the defaults."""
        return [
            *(
                f"option name {name} type combo default {getattr(self, name)}"
                + "".join(f" var {choice}" for choice in choices)
                for name, choices in _COMBOS.items()
            ),
            *(
                f"option name {name} type spin default {getattr(self, name) or 0} min {a} max {b}"
                for name, (a, b) in _SPINS.items()
            ),
            f"option name selective type check default {str(self.selective).lower()}",
        ]

    def updated(self, arguments: Sequence[str]) -> Self:
        """Return the options after a `setoption`."""
        match [word.lower() for word in arguments]:
            case ["name", name, "value", text] if name in _SPINS:
                return replace(self, **{name: _integer(name, text, *_SPINS[name])})  # type: ignore[arg-type]
            case ["name", name, "value", text] if text in _COMBOS.get(name, ()):
                return replace(self, **{name: text})  # type: ignore[arg-type]
            case ["name", "selective", "value", "true" | "false" as text]:
                return replace(self, selective=text == "true")
            case ["name", name, "value", *_] if name in _COMBOS or name == "selective":
                choices = ", ".join(_COMBOS.get(name, ("true", "false")))
                raise ProtocolError(f"{name} takes one of {choices}")
            case ["name", name, *_] if name not in vars(self):
                raise ProtocolError(f"no option is named {name!r}")
        raise ProtocolError("expected: setoption name NAME value VALUE")


def read_move(position: Position, text: str) -> tuple[Move, Position]:
    """Return a legal move in its one spelling, and the position after it."""
    try:
        if not re.fullmatch(r"[a-z][0-9](/?[a-z][0-9]){0,2}", text.lower()):
            return text, position.play(text)
        move = position.read_move(cells_in(text), GAMES[position.game].notations[0])
        return move, position.play(move)
    except IllegalMoveError as error:
        raise ProtocolError(f"illegal move {text!r}: {words.refusal(error.refusal)}") from error


class Go(NamedTuple):
    """A `go` command."""

    limits: Limits
    infinite: bool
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
    if allowed := _allowances(numbers, position.side):
        limits = replace(limits, seconds=max(0, min(allowed) - SAFETY_SECONDS))
    elif not infinite and not numbers.keys() & {"depth", "nodes"}:
        limits = replace(limits, seconds=SECONDS_PER_MOVE)
    return Go(limits, infinite, numbers.get("perft"))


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
