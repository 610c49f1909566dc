"""The `blocus` command. Exit status: 0, 1 for bad content, 2 for bad usage."""

import io
import sys

import typer

from game.cli import engines, files, matches, playing
from game.cli.output import fail
from game.engine.backends import BackendError

app = typer.Typer(
    help="Play, study and program Blocus and Abalone. With no command, opens the menu.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(playing.menu)
for command in (
    *(playing.play, playing.replay, files.check, files.convert, files.review),
    *(engines.solve, matches.match, engines.bench, engines.engine),
):
    app.command()(command)


def main() -> None:
    """Run the command line."""
    for stream in (sys.stdin, sys.stdout):  # Records are UTF-8 with LF, whatever the locale.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")
    try:
        app(prog_name="blocus")
    except BackendError as error:
        fail(error)
