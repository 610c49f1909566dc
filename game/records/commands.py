"""PGN's commands in a move's comments, such as `{[%clk 0:04:12]}` and `{[%cal Gc3d4]}`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.records.tree import COMMAND, MARKS, Node
from game.rules import Cell
from game.rules.cell import cells_in

HINT = "hint"
"""The command on a move that the hint gave."""
COLOURS = ("G", "R", "B", "Y")
"""The colours of drawings: green, red, blue and yellow."""

_ARROWS, _CIRCLES = "cal", "csl"
_DRAWING = re.compile(r"\b([A-Z])((?:[a-i][1-9]){1,2})\b", re.IGNORECASE | re.ASCII)


class Drawing(NamedTuple):
    """An arrow on the board, or a circle when both its ends are one cell."""

    colour: str
    origin: Cell
    target: Cell

    @property
    def is_circle(self) -> bool:
        """Whether it rings a cell."""
        return self.origin == self.target

    def __str__(self) -> str:
        return f"{self.colour}{self.origin}{'' if self.is_circle else self.target}"


def command(node: Node, name: str) -> str | None:
    """Return the argument of a node's command, which may be empty, or None if it has none."""
    return next(_arguments(node, name), None)


def add_command(node: Node, name: str, argument: str = "") -> None:
    """Add a command to a node's comments."""
    node.comments += (f"[%{name} {argument}]" if argument else f"[%{name}]",)


def remove_command(node: Node, name: str) -> None:
    """Take a command out of a node's comments, wherever it stands."""
    left = (COMMAND.sub(lambda m: "" if m[1] == name else m[0], c).strip() for c in node.comments)
    node.comments = tuple(
        new for new, old in zip(left, node.comments, strict=True) if new or not old
    )


def prose(node: Node) -> str:
    """Return the text of a node's comments, without their commands."""
    return " ".join(filter(None, paragraphs(node)))


def paragraphs(node: Node) -> list[str]:
    """Return the text of each comment. An empty one between two others is a blank line."""
    said = (
        (" ".join(COMMAND.sub("", text).split()), text) for text in node.preface + node.comments
    )
    return "\n".join(words for words, text in said if words or not text).strip().splitlines()


def mark_of(node: Node) -> str:
    """Return a move's annotations as they are shown, with `$1` to `$6` as the marks they mean."""
    numbered = {f"${number}": mark for number, mark in enumerate(MARKS, start=1)}
    return " ".join(numbered.get(text, text) for text in node.annotations)


def drawings(node: Node) -> list[Drawing]:
    """Return the circles and arrows on a node's position. Any other colour reads as green."""
    found = []
    for letter, names in _DRAWING.findall(" ".join(_arguments(node, _CIRCLES, _ARROWS))):
        cells, colour = cells_in(names), letter.upper()
        found.append(Drawing(colour if colour in COLOURS else COLOURS[0], cells[0], cells[-1]))
    return found


def set_drawings(node: Node, drawn: Iterable[Drawing]) -> None:
    """Replace the circles and arrows on a node's position."""
    drawn = list(drawn)
    for name in (_CIRCLES, _ARROWS):
        remove_command(node, name)
        if some := [str(one) for one in drawn if one.is_circle == (name == _CIRCLES)]:
            add_command(node, name, ",".join(some))


def toggle_drawing(node: Node, drawing: Drawing) -> None:
    """Add a drawing, replacing any between the same cells. If it is already there, erase it."""
    old = drawings(node)
    others = [one for one in old if (one.origin, one.target) != (drawing.origin, drawing.target)]
    set_drawings(node, others if drawing in old else [*others, drawing])


def _arguments(node: Node, *names: str) -> Iterator[str]:
    """Yield the arguments of some commands of a node."""
    found = (match for comment in node.comments for match in COMMAND.finditer(comment))
    return (match[2].strip() for match in found if match[1] in names)
