"""The commands that read records."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from game.cli.options import (
    AnalystOption,
    LayoutOption,
    NotationOption,
    NumberOption,
    SizeOption,
    parse_notation,
)
from game.cli.output import fail, warn
from game.cli.reviewing import reviewed
from game.coach import commentary
from game.engine.backends import backend_class
from game.engine.ugi.client import child_engine
from game.i18n import _, ngettext
from game.records import Hints, Record, RecordError, apgn, read_file, write_record
from game.records.reader import collect_garbage_rarely, read_numbered
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue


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
        str | None,
        typer.Option(parser=parse_notation, metavar="NAME", help="aba-pro, nacre or playstrategy."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Write strict APGN: no variations or marks.")
    ] = False,
    number: NumberOption = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    notation: NotationOption = None,
) -> None:
    """Print the games of a file in another notation. Blocus has only its own."""
    reported: set[str] = set()
    for index, record in enumerate(_good_games([file], Hints(size, layout, notation), number)):
        try:
            text = write_record(record, to, strict=strict)
        except RecordError as error:
            fail(error)
        for loss in _strict_losses(record) if strict else ():
            if loss not in reported:
                reported.add(loss)
                warn(loss)
        if strict and (count := apgn.left_out(record)):
            warn(
                ngettext(
                    "game {number}: {count} move of its variations is left out",
                    "game {number}: {count} moves of its variations are left out",
                    count,
                    number=number or index + 1,
                )
            )
        print("\n" if index else "", text, sep="", end="")


def _strict_losses(record: Record) -> Iterator[str]:
    """Say what strict APGN leaves out of a game, besides its variations."""
    for name in sorted(apgn.lost_tags(record)):
        yield _("APGN cannot hold what the tag {name} says").format(name=name)
    if apgn.has_marks(record):
        yield _("APGN cannot hold marks, drawings, clock times or scores")


def review(
    file: Annotated[Path, typer.Argument(readable=False)],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object a line for each game.")
    ] = False,
    number: NumberOption = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    notation: NotationOption = None,
    analyst: AnalystOption = None,
) -> None:
    """Judge each move, and print the annotated games."""
    backend_class()  # A missing back end is reported here, not by the child process.
    profile = Profile()
    with closing(AnalysisQueue(child_engine, analyst)) as analysis:
        for index, record in enumerate(_good_games([file], Hints(size, layout, notation), number)):
            judged = reviewed(profile, record, analysis)
            if as_json:
                print(json.dumps(commentary.as_data(judged)), flush=True)
            else:
                text = write_record(commentary.annotated(judged))
                print("\n" if index else "", text, sep="", end="", flush=True)


def _good_games(files: Iterable[Path], hints: Hints, number: int | None = None) -> Iterator[Record]:
    """Yield the games that replay and report the others; then exit with 1 if there were any."""
    faults = 0
    collect_garbage_rarely()
    for file in files:
        for entry in [read_numbered(file, number, hints)] if number else read_file(file, hints):
            if isinstance(entry, Record):
                for warning in entry.warnings:
                    warn(warning)
                yield entry
            else:
                warn(entry)
                faults += 1
    if faults:
        raise typer.Exit(1)
