"""What programs keep in a move's comments, as PGN does: `{[%clk 0:04:12]}`, `{[%hint]}`."""

from game.records.tree import COMMAND, Node

HINT = "hint"
"""The command on a move that the hint gave."""


def command(node: Node, name: str) -> str | None:
    """Return the argument of a node's command, which may be empty, or None if it has none."""
    found = (match for comment in node.comments for match in COMMAND.finditer(comment))
    return next((match[2].strip() for match in found if match[1] == name), None)


def add_command(node: Node, name: str, argument: str = "") -> None:
    """Add a command to a node's comments."""
    node.comments += (f"[%{name} {argument}]" if argument else f"[%{name}]",)


def prose(node: Node) -> str:
    """Return what a node's comments say to a reader."""
    return " ".join(COMMAND.sub("", " ".join(node.preface + node.comments)).split())
