"""The node of a game's tree that the board shows, and the ways to move it."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from game.app.line_player import Moved
from game.app.review.commands import Direction
from game.records import Node


class Cursor:
    """Steps along each node's main continuation, or along the line last given to `follow`."""

    def __init__(self, node: Node, emit: Callable[[Moved], None]) -> None:
        self.node = node
        self.autoplay = False
        self._emit = emit
        self._route: dict[Node, Node] = {}

    @property
    def ahead(self) -> Node | None:
        """Where a step forward leads."""
        routed = self._route.get(self.node)
        return routed if routed in self.node.variations else self.node.next

    @property
    def main_line_node(self) -> Node:
        """The node on the board if it is in the main line, or else where its variation starts."""
        path = self.node.path()
        left = (before for before, step in pairwise(path) if before.next is not step)
        return next(left, self.node)

    def go_to(self, node: Node) -> None:
        """Show a node, animating its move if it is the next one."""
        self.autoplay = False
        if node not in self._route and node not in self._route.values():
            self._route = {}
        if node is not self.node:
            self._emit(Moved(animated=node.parent is self.node))
            self.node = node

    def step(self, to: Direction) -> None:
        """Move the cursor. The end is that of this line, and from there that of the game."""
        match to:
            case "start":
                self.go_to(self.node.path()[0])
            case "previous":
                self.go_to(self.node.parent or self.node)
            case "next":
                self.go_to(self.ahead or self.node)
            case "end":
                *_before, last = (self.node if self.node.next else self.node.path()[0]).main_line()
                self.go_to(last)
            case "main-line":
                self._route = {}
                self.go_to(self.main_line_node)

    def follow(self, start: Node, line: Sequence[Node], stop: int = 0) -> None:
        """Go to one node of a line that leaves `start`. Steps forward then stay on that line."""
        self._route = {node.parent: node for node in line if node.parent and len(line) > 1}
        if start is self.node:
            self.node = line[stop].parent or start  # So that the move is animated.
        self.go_to(line[stop])
