"""Players that run in this process, for the tools that need many quick games."""

import random
import time
from collections.abc import Callable, Sequence
from functools import cache

from game.engine.native import NativeBackend
from game.engine.search import Limits, StopSignal
from game.engine.strength.mind import Mind
from game.engine.thinking import Thinking
from game.rules import Move, Position, Side, judge
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import CENTRE, distance
from game.rules.cell import cells_of

Player = Callable[[Sequence[Position], random.Random], Move]


@cache
def backend(_seat: int) -> NativeBackend:
    """Return one of this process's back ends. Each player has its own, and so its own table."""
    native = NativeBackend()
    native.configure(megabytes=4, threads=1)
    return native


def computer(mind: Mind, seat: int) -> Player:
    """Return a player of a mind, with nothing left over from an earlier game."""
    backend(seat).clear()

    def move(history: Sequence[Position], chance: random.Random) -> Move:
        thinking = Thinking(
            backend(seat), history, Limits(), StopSignal(), lambda _: None, time.monotonic()
        )
        return thinking.by_mind(mind, chance)

    return move


def at_random(history: Sequence[Position], chance: random.Random) -> Move:
    """Play any legal move."""
    return chance.choice(backend(0).legal_moves(history[-1]))


def greedily(history: Sequence[Position], chance: random.Random) -> Move:
    """Look one ply ahead: for exits in Blocus, for marbles and then the centre in Abalone."""
    position, side = history[-1], history[-1].side

    def gain(move: Move) -> tuple[bool, int, int, float]:
        after = position.play(move)
        own, foe = (after.standing(s) or 0 for s in (side, side.other))
        trapped = not isinstance(after, AbalonePosition) and bool(after.outcome())
        return (
            trapped,
            own - foe,
            _spread(after, side.other) - _spread(after, side),
            chance.random(),
        )

    return max(backend(0).legal_moves(position), key=gain)


def _spread(position: Position, side: Side) -> int:
    """Return how far a side's marbles are from the centre."""
    if not isinstance(position, AbalonePosition):
        return 0
    return sum(distance(cell, CENTRE) for cell in cells_of(position.marbles[side]))


def play_out(
    history: list[Position],
    players: Sequence[Player],
    chance: random.Random,
    moves: list[Move] | None = None,
) -> Side | None:
    """Extend a history, and any list of moves, to the end of the game. Return the winner."""
    moves = [] if moves is None else moves
    while not (outcome := judge(history)):
        moves.append(players[history[-1].side](history, chance))
        history.append(history[-1].play(moves[-1]))
    return outcome.winner


def self_play(start: Position, mind: Mind, chance: random.Random) -> list[Position]:
    """Return the positions of a game that a mind plays against itself."""
    history = [start]
    play_out(history, [computer(mind, seat) for seat in Side], chance)
    return history
