"""The explorer: what the library's games played in a position, and how they ended."""

from dataclasses import replace
from typing import NamedTuple

from game.records import Node, Record
from game.records.tree import RESULTS, UNFINISHED
from game.rules import Move, Position, Side
from game.storage.library import GameQuery, Library
from game.storage.library.indexed_game import move_code

_ORDER = (RESULTS[Side.FIRST], RESULTS[None], RESULTS[Side.SECOND], UNFINISHED)


class Continuation(NamedTuple):
    """A move and the results of its games. Moves to symmetrical positions count as one."""

    move: Move
    games: int
    first_won: int
    drawn: int
    second_won: int
    unknown: int


def explore(library: Library, position: Position, among: GameQuery) -> list[Continuation]:
    """Return the moves that some games played in a position or a symmetrical one, by frequency.

    If the games are a player's and no side is chosen, only that player's own moves count.
    """
    if among.player or among.mine:
        side = position.side if among.side is None else among.side
        among = replace(among, side=side, whole_names=True)
    results_by_move = library.results_by_move(position, among)
    found = []
    for move in sorted(position.legal_moves()) if results_by_move else ():
        if results := results_by_move.pop(move_code(position.play(move).key()), None):
            found.append(
                Continuation(move, sum(results.values()), *map(results.__getitem__, _ORDER))
            )
    return sorted(found, key=lambda continuation: -continuation.games)


def node_at(record: Record, position: Position) -> Node:
    """Return where a game first reaches a position or a symmetrical one, or else its start."""
    key = position.key()
    return next((node for node in record.root.walk() if node.position.key() == key), record.root)
