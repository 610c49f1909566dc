"""A game as a tree of moves. Undo, replay and side lines are all a cursor in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from game.rules import Ending, Move, Outcome, Position, Side, judge

UNFINISHED = "*"
RESULTS = {Side.FIRST: "1-0", Side.SECOND: "0-1", None: "1/2-1/2"}
UNKNOWN_PLAYER = "?"
LEVEL_TAGS = ("FirstLevel", "SecondLevel")

_TERMINATIONS = {
    Ending.RESIGNATION: "resignation",
    Ending.AGREEMENT: "agreement",
    Ending.TIME: "time",
    Ending.REPETITION: "repetition",
    Ending.NO_PROGRESS: "no progress",
}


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

    def outcome(self) -> Outcome | None:
        """Say how the game ended, if it did."""
        result = self.result
        if result == UNFINISHED:
            return None
        winner = next(side for side, text in RESULTS.items() if text == result)
        on_board = judge(self.end.history())
        if on_board and on_board.winner == winner:
            return on_board
        stated = self.tags.get("Termination", "").lower()
        endings = (Ending.AGREEMENT,) if winner is None else (Ending.RESIGNATION, Ending.TIME)
        named = (ending for ending in endings if _TERMINATIONS[ending] == stated)
        return Outcome(winner, next(named, Ending.DECLARED))

    def finish(self, outcome: Outcome) -> None:
        """State how the game ended."""
        self.declared = RESULTS[outcome.winner]
        if outcome.ending in _TERMINATIONS:
            self.tags["Termination"] = _TERMINATIONS[outcome.ending]

    def move_number(self, node: Node) -> int:
        """Return the number that a node's move is written under."""
        start = self.root.position
        return start.first_move_number + (start.side + node.ply - 1) // 2
