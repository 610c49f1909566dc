"""Players for the tools that need many quick games."""

import random
import time
from collections.abc import Callable, Sequence
from functools import cache

from game.engine.api import Engine
from game.engine.levels import SECONDS_PER_MOVE
from game.engine.move_chooser import MoveChooser
from game.engine.native import NativeBackend
from game.engine.search import Limits, StopSignal
from game.engine.strength.weak_player import WeakPlayer
from game.records import Node
from game.rules import Move, Position, Side, judge

Player = Callable[[Sequence[Position], random.Random], Move]


@cache
def backend(_seat: int) -> NativeBackend:
    """Return one of this process's back ends. Each player has its own, and so its own table."""
    native = NativeBackend()
    native.configure(megabytes=4, threads=1)
    return native


def computer(weak_player: WeakPlayer, seat: int) -> Player:
    """Return a function that gives a weak player's moves, on a cleared back end."""
    backend(seat).clear()

    def move(history: Sequence[Position], chance: random.Random) -> Move:
        chooser = MoveChooser(
            backend(seat), history, Limits(), StopSignal(), lambda _: None, time.monotonic()
        )
        return chooser.by_weak_player(weak_player, chance)

    return move


def remote(engine: Engine, opening: Position, moves: Sequence[Move]) -> Player:
    """Return a function that gives a UGI engine's moves, in a game whose `moves` will grow."""
    engine.new_game(opening)
    node = Node(opening)

    def move(_history: Sequence[Position], _chance: random.Random) -> Move:
        nonlocal node
        for played in moves[node.ply :]:
            node = node.add(played)
        return engine.search(node, seconds=SECONDS_PER_MOVE).move

    return move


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
