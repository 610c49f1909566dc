"""The commands that read records."""

import gc
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import LayoutOption, NotationOption, SizeOption, parse_notation
from game.cli.output import warn
from game.records import Hints, Record, read_file, write_record


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)],
    size: SizeOption = None,
    layout: LayoutOption = None,
    notation: NotationOption = None,
) -> None:
    """Replay every game, and print its game, plies, result and final position."""
    for record in _good_games(files, Hints(size, layout, notation)):
        end = record.end
        print(record.game, end.ply, record.result, end.position.fen(), sep="\t")


def convert(
    file: Annotated[Path, typer.Argument(readable=False)],
    to: Annotated[
        str,
        typer.Option(parser=parse_notation, metavar="NAME", help="aba-pro, nacre or playstrategy."),
    ],
    size: SizeOption = None,
    layout: LayoutOption = None,
    notation: NotationOption = None,
) -> None:
    """Print the games of a file in another notation. Blocus has only its own."""
    for index, record in enumerate(_good_games([file], Hints(size, layout, notation))):
        print("\n" if index else "", write_record(record, to), sep="", end="")


def _good_games(files: Iterable[Path], hints: Hints) -> Iterator[Record]:
    """Yield the games that replay and report the others; then exit with 1 if there were any."""
    faults = 0
    # A game's tree is garbage only once it is printed, so frequent collections find nothing.
    gc.freeze()
    gc.set_threshold(20_000)
    for file in files:
        for entry in read_file(file, hints):
            if isinstance(entry, Record):
                yield entry
            else:
                warn(entry)
                faults += 1
    if faults:
        raise typer.Exit(1)
