"""Plays a line of moves on a board, without adding it to any record."""

import math
from collections.abc import Callable, Sequence

from msgspec import Struct

from game.records import Node
from game.rules import Move

PAUSE = 0.45
"""The seconds from the end of one move's animation to the next move."""


class Moved(Struct, tag="moved"):
    """An event: the board is at another node. If its move is animated, `Shown` must follow."""

    animated: bool


class LinePlayer:
    """Starts at a node, and plays some legal moves one after another as time passes."""

    def __init__(
        self, start: Node, moves: Sequence[Move], now: float, emit: Callable[[Moved], None]
    ) -> None:
        self.nodes, self.index = [start], 0
        self._emit, self._shown_at = emit, now
        self.extend(moves)

    @property
    def node(self) -> Node:
        """The position on the board."""
        return self.nodes[self.index]

    @property
    def at_end(self) -> bool:
        """Whether the last move is on the board."""
        return self.node is self.nodes[-1]

    def extend(self, moves: Sequence[Move]) -> None:
        """Add moves to the line, and play on. Raises `IllegalMoveError`."""
        for move in moves:
            self.nodes.append(Node(self.nodes[-1].position.play(move), self.nodes[-1], move))
        self.playing = not self.at_end

    def go_to(self, index: int) -> None:
        """Stop playing and show a position of the line, animating its move if it is the next."""
        self.playing, index = False, max(0, min(index, len(self.nodes) - 1))
        if index != self.index:
            animated, self.index = index == self.index + 1, index
            self._shown_at = math.inf if animated else 0
            self._emit(Moved(animated))

    def shown(self, now: float) -> None:
        """Note that the last move's animation is over."""
        self._shown_at = min(self._shown_at, now)

    def tick(self, now: float) -> None:
        """Play the next move if it is due."""
        if self.playing and now - self._shown_at >= PAUSE:
            self.go_to(self.index + 1)
            self.playing = not self.at_end
