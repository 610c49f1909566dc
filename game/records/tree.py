"""A game as a tree of moves. Undo, replay and variations are all a cursor in it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from game.records import terminations
from game.records.errors import RecordError
from game.rules import Move, Outcome, Position, Side, judge

UNFINISHED = "*"
RESULTS = {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "1/2-1/2"}
UNKNOWN_PLAYER = "?"
UNKNOWN_DATE = "????.??.??"
LEVEL_TAGS = ("FirstLevel", "SecondLevel")
MARKS = ("!", "?", "!!", "??", "!?", "?!")
COMMAND = re.compile(r"\[%(\w++)\s*+([^][]*+)\]")
"""A command in a comment, such as `[%clk 0:04:12]`: its name, then its argument."""

_NUMBERED_MARKS = tuple(f"${number}" for number, _mark in enumerate(MARKS, start=1))


class Node:
    """A position, and the move that led to it. The first child is the main line."""

    __slots__ = (
        "annotations",
        "children",
        "comments",
        "move",
        "parent",
        "ply",
        "position",
        "preface",
    )

    def __init__(self, position: Position, parent: "Node | None" = None, move: Move = "") -> None:
        self.position = position
        self.parent = parent
        self.move = move
        self.ply: int = parent.ply + 1 if parent else 0
        self.children: list[Node] = []
        self.annotations: tuple[str, ...] = ()
        self.comments: tuple[str, ...] = ()
        self.preface: tuple[str, ...] = ()
        """Comments that come before the move, at the start of a variation."""

    def add(self, move: Move) -> "Node":
        """Append a continuation, or raise `IllegalMoveError`."""
        child = Node(self.position.play(move), self, move)
        self.children.append(child)
        return child

    @property
    def next(self) -> "Node | None":
        """The main continuation."""
        return self.children[0] if self.children else None

    @property
    def variations(self) -> tuple["Node", ...]:
        """The other continuations."""
        return tuple(self.children[1:])

    def find(self, move: Move) -> "Node | None":
        """Return the continuation by a move, if there is one."""
        return next((child for child in self.children if child.move == move), None)

    def follow(self, move: Move) -> "Node":
        """Return the continuation by a move, adding it if need be."""
        return self.find(move) or self.add(move)

    def promote(self) -> None:
        """Make this move its parent's main continuation."""
        if self.parent:
            self.parent.children.sort(key=lambda child: child is not self)

    def promote_to_main_line(self) -> None:
        """Make the main line pass through this node."""
        for node in self.path():
            node.promote()

    def delete(self) -> None:
        """Remove this move and all that follows it. The root has no move to remove."""
        if not self.parent:
            raise ValueError("the root cannot be deleted")
        self.parent.children.remove(self)

    def comment(self, text: str) -> None:
        """Replace what the comments say, one for each line. Commands such as `[%clk]` stay."""
        lines = (line.strip().replace("[%", "[ %") for line in text.strip().splitlines())
        commands = (found[0] for found in COMMAND.finditer(" ".join(self.preface + self.comments)))
        self.preface, self.comments = (), (*lines, *commands)

    def mark(self, mark: str) -> None:
        """Judge the move with one of `MARKS` in place of any other, or with none if it is empty."""
        if mark and mark not in MARKS:
            raise ValueError(f"a mark is one of {' '.join(MARKS)}, not {mark!r}")
        others = (old for old in self.annotations if old not in (*MARKS, *_NUMBERED_MARKS))
        self.annotations = tuple(filter(None, (mark, *others)))

    def end_here(self, *, keep: bool = False) -> None:
        """Make this the last move of its line.

        What followed is dropped, or else kept in a variation that repeats this move, which is how
        PGN continues a line past its end. The root, which has no move to repeat, keeps it in place.
        """
        if not keep:
            self.children = []
        elif self.parent and self.children:
            self.parent.add(self.move)._adopt(self)

    def merge_repeats(self) -> None:
        """Merge children that make the same move, except one that `end_here` made."""
        waiting = list(self.variations[::-1])  # No recursion: two lines may agree for a long way.
        while waiting:
            child = waiting.pop()
            first = child.parent and child.parent.find(child.move)
            if first and first is not child and (first.children or not child.children):
                first.comments += child.preface + child.comments
                first.annotations = tuple(dict.fromkeys(first.annotations + child.annotations))
                first._adopt(child)
                child.delete()
                waiting += first.variations[::-1]

    def snapshot(self) -> Callable[[], None]:
        """Return a function that restores this node's present comments, marks and children."""
        notes, children = (self.preface, self.comments, self.annotations), tuple(self.children)

        def restore() -> None:
            self.preface, self.comments, self.annotations = notes
            self.children = list(children)
            for child in children:
                child.parent = self

        return restore

    def copy(self) -> "Node":
        """Return a new tree, of this position and all that follows it."""
        copies: dict[Node | None, Node] = {}
        for node in self.walk():
            parent = copies.get(node.parent)
            copy = copies[node] = Node(node.position, parent, node.move if parent else "")
            copy.preface, copy.comments = node.preface, node.comments
            copy.annotations = node.annotations
            if parent:
                parent.children.append(copy)
        return copies[self]

    def _adopt(self, other: "Node") -> None:
        """Take over the continuations of another node of the same position."""
        for child in other.children:
            child.parent = self
        self.children, other.children = self.children + other.children, []

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all that follow it, main lines first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def path(self) -> list["Node"]:
        """Return the nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def main_line(self) -> Iterator["Node"]:
        """Yield this node, then its main continuation."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def history(self) -> list[Position]:
        """Return the positions from the root to this one."""
        return [node.position for node in self.path()]


@dataclass
class Record:
    """One game, with what is known about it."""

    root: Node
    players: tuple[str, str] = (UNKNOWN_PLAYER, UNKNOWN_PLAYER)
    declared: str = UNFINISHED
    """The result that the record states. A win on the board overrules it."""
    tags: dict[str, str] = field(default_factory=dict)
    """Every tag but those that the other fields determine."""
    warnings: tuple[RecordError, ...] = ()
    """What was doubtful in the text that it was read from."""

    @property
    def game(self) -> str:
        """The name of the game."""
        return self.root.position.game

    @property
    def end(self) -> Node:
        """The last node of the main line."""
        *_, last = self.root.main_line()
        return last

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2` or `*`."""
        won = self.end.position.outcome()
        return RESULTS[won.winner] if won else self.declared

    def copy(self) -> "Record":
        """Return a record that can be edited without changing this one."""
        return replace(self, root=self.root.copy(), tags=dict(self.tags))

    def outcome(self) -> Outcome | None:
        """Say how the game ended, if it did."""
        result = self.result
        if result == UNFINISHED:
            return None
        winner = next(side for side, text in RESULTS.items() if text == result)
        on_board = judge(self.end.history())
        if on_board and on_board.winner == winner:
            return on_board
        stated = self.tags.get("Termination", "")
        return Outcome(winner, terminations.ending(stated, drawn=winner is None))

    def finish(self, outcome: Outcome) -> None:
        """State how the game ended."""
        self.declared = RESULTS[outcome.winner]
        if outcome.ending in terminations.NAMES:
            self.tags["Termination"] = terminations.NAMES[outcome.ending]

    def move_number(self, node: Node) -> int:
        """Return the number that a node's move is written under."""
        start = self.root.position
        return start.first_move_number + (start.side + node.ply - 1) // 2
