"""Saves a board as a picture."""

from collections.abc import Iterable
from pathlib import Path

from game.records import Node
from game.records.commands import drawings
from game.resources import ASSETS
from game.storage.atomic import replace_file

SUFFIXES = (".png", ".svg")
PNG_WIDTH = 1200
"""In pixels: ten centimetres at 300 dots an inch."""


def save_diagram(
    path: Path,
    node: Node,
    arrows: Iterable[str] = (),
    cells: Iterable[str] = (),
    *,
    turned: bool = False,
) -> None:
    """Write a node's board with its drawings and some more, as the file's suffix asks.

    Raises `OSError`, or `ValueError` for a mark that `Position.svg` refuses.
    """
    board = {cell for row in node.position.rows for cell in row}
    drawn = [each for each in drawings(node) if {each.origin, each.target} <= board]
    arrows = [*(str(each) for each in drawn if not each.is_circle), *arrows]
    cells = [*(str(each) for each in drawn if each.is_circle), *cells]
    picture = node.position.svg(arrows, cells, turned=turned)
    replace_file(path.resolve(), _png(picture) if path.suffix.lower() == ".png" else picture)


def _png(svg: str) -> bytes:
    """Render a picture with the game's own font."""
    import resvg_py  # noqa: PLC0415 - the browser edition has none

    font = str(ASSETS / "fonts" / "Inter-Medium.otf")
    return resvg_py.svg_to_bytes(svg, width=PNG_WIDTH, font_files=[font], skip_system_fonts=True)
