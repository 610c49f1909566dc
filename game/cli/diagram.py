"""`blocus diagram`."""

import contextlib
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import LayoutOption, NotationOption, NumberOption, SizeOption
from game.cli.output import USAGE, fail, warn
from game.i18n import _
from game.records import Hints, Node, RecordError
from game.records.reader import load_text, read_numbered
from game.rules import PositionError, parse_position
from game.storage.diagrams import SUFFIXES, save_diagram
from game.words import os_error


def diagram(
    source: Annotated[
        list[str], typer.Argument(metavar="POSITION_OR_FILE", help="A position, or a record file.")
    ],
    output: Annotated[Path, typer.Option(metavar="FILE", help="An .svg or .png file to write.")],
    arrow: Annotated[
        list[str] | None, typer.Option(metavar="CELLS", help="An arrow: a1b2, or Ra1b2 in red.")
    ] = None,
    cell: Annotated[
        list[str] | None, typer.Option(metavar="CELL", help="A cell to ring: c3, or Rc3 in red.")
    ] = None,
    turned: Annotated[bool, typer.Option("--turned", help="Seen from the other side.")] = False,
    ply: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="After the game's Nth ply, not its last.")
    ] = None,
    number: NumberOption = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    notation: NotationOption = None,
) -> None:
    """Draw a position, or a game's last position with the arrows of its record."""
    if output.suffix.lower() not in SUFFIXES:
        fail(_("--output must end in .svg or .png"), USAGE)
    line = _main_line(" ".join(source), number or 1, Hints(size, layout, notation))
    if ply is not None and ply >= len(line):
        fail(_("there is no ply {ply}: the last is {last}").format(ply=ply, last=len(line) - 1))
    try:
        save_diagram(
            output, line[-1 if ply is None else ply], arrow or (), cell or (), turned=turned
        )
    except ValueError as error:
        fail(error, USAGE)
    except OSError as error:
        fail(f"{output}: {os_error(error)}")


def _main_line(source: str, number: int, hints: Hints) -> list[Node]:
    """Return a position alone, which may be in a file, or the nodes of one of a file's games."""
    try:
        return [Node(parse_position(source))]
    except PositionError as error:
        names_file = re.search(r"\.\w+$", source) or os.path.lexists(source)
        if " " in source.strip() and not names_file:
            fail(_("bad position: {why}").format(why=error))
    entry = read_numbered(Path(source), number, hints)
    if isinstance(entry, RecordError):
        with contextlib.suppress(PositionError, RecordError):
            return [Node(parse_position(load_text(Path(source))))]
        fail(entry)
    for warning in entry.warnings:
        warn(warning)
    return list(entry.root.main_line())
