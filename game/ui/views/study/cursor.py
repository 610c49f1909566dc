"""The place in a study that the board shows, and the ways to move it."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from game.i18n import _
from game.records import Node
from game.rules import Move
from game.study.study import Study, TooLargeError
from game.ui.art import theme
from game.ui.boards.base import Board


class Cursor:
    """Steps along the main continuation, or along the line that it was last asked to follow."""

    def __init__(self, study: Study, board: Board, refuse: Callable[[str], None]) -> None:
        self.study, self.board = study, board
        self.autoplay = False
        self._refuse = refuse
        self._route: dict[Node, Node] = {}

    @property
    def node(self) -> Node:
        """The node on the board."""
        return self.board.node

    @property
    def ahead(self) -> Node | None:
        """Where a step forward leads."""
        routed = self._route.get(self.node)
        return routed if routed in self.node.variations else self.node.next

    @property
    def anchor(self) -> Node:
        """The node of the main line that the board shows, or from which its variation leaves."""
        path = self.node.path()
        left = (before for before, step in pairwise(path) if before.next is not step)
        return next(left, self.node)

    def go_to(self, node: Node) -> None:
        """Show a node, animating its move if it is the next one."""
        self.autoplay = False
        if node not in self._route and node not in self._route.values():
            self._route = {}
        if node.parent is self.node:
            self.board.advance(node)
        elif node is not self.node:
            self.board.show(node)

    def forward(self) -> None:
        """Go one move on."""
        self.go_to(self.ahead or self.node)

    def backward(self) -> None:
        """Go one move back."""
        self.go_to(self.node.parent or self.node)

    def to_start(self) -> None:
        """Go before the first move."""
        self.go_to(self.study.record.root)

    def to_end(self) -> None:
        """Go to the end of this line, and from there to that of the game."""
        *_before, last = self.node.main_line()
        self.go_to(self.study.record.end if last is self.node else last)

    def to_game(self) -> None:
        """Leave a variation."""
        self._route = {}
        self.go_to(self.anchor)

    def sideways(self, step: int) -> None:
        """Go to another move that was tried in place of this one."""
        if (parent := self.node.parent) and parent.next:
            moves = [parent.next, *parent.variations]
            self.go_to(moves[(moves.index(self.node) + step) % len(moves)])

    def toggle_autoplay(self) -> None:
        """Start or pause the autoplay."""
        self.autoplay = not self.autoplay

    def tick(self) -> None:
        """Play on, if it is time to."""
        if self.autoplay and self.board.rest >= theme.AUTOPLAY_PAUSE:
            self.forward()
            self.autoplay = bool(self.ahead)

    def play(self, move: Move) -> None:
        """Make a move, branching if it is new."""
        self.follow(self.node, (move,))

    def follow(self, start: Node, line: Sequence[Move], stop: int = 0) -> None:
        """Put a line in the tree and go to one of its moves, from which the rest can be stepped."""
        try:
            nodes = self.study.play(start, line)
        except TooLargeError as error:
            self._refused(error)
            return
        self._route = {node.parent: node for node in nodes if node.parent and len(nodes) > 1}
        if start is self.node and nodes[stop].parent is not start:
            self.board.show(nodes[stop].parent or start)  # So that the move is still animated.
        self.go_to(nodes[stop])

    def promote(self, *, to_main_line: bool = False) -> None:
        """Move the variation on the board up."""
        try:
            self.study.promote(self.node, to_main_line=to_main_line)
        except TooLargeError as error:
            self._refused(error)

    def delete(self) -> None:
        """Remove the move on the board, and what follows it."""
        if self.node.parent:
            self.go_to(self.study.delete(self.node))

    def undo(self) -> None:
        """Take the last edit back, and show where it was."""
        if self.study.can_undo:
            self.go_to(self.study.undo())

    def redo(self) -> None:
        """Make it again."""
        if self.study.can_redo:
            self.go_to(self.study.redo())

    def _refused(self, error: TooLargeError) -> None:
        """Say why the tree stays as it is."""
        self.board.show(self.node)
        self._refuse(_("There is no room for that: {why}").format(why=error))
