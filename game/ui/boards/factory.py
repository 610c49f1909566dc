"""The window's table of games: one board for each."""

from game.records import Node
from game.ui.boards.abalone.board import AbaloneBoard
from game.ui.boards.base import Board
from game.ui.boards.blocus.board import BlocusBoard

BOARDS: dict[str, type[Board]] = {"blocus": BlocusBoard, "abalone": AbaloneBoard}


def board_for(node: Node) -> Board:
    """Return a board that shows a node."""
    return BOARDS[node.position.game](node)
