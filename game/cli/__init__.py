"""The `blocus` command. Exit status: 0, 1 for bad content, 2 for bad usage."""

import io
import sys
from collections.abc import Iterator
from typing import Any

import typer

from game.cli import engines, files, matches, playing
from game.cli.output import fail
from game.engine.backends import BackendError
from game.i18n import SYSTEM, _, set_language
from game.storage import errors_log
from game.storage.settings import SettingsFile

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
    command = typer.main.get_command(app)
    if sys.argv[1:2] != ["engine"]:  # The protocol is in English, and reads no settings.
        set_language(SYSTEM)
        set_language(SettingsFile().value.language)
        for owner in documented(command):
            owner.help = _(owner.help)
    try:
        command(prog_name="blocus")
    except BackendError as error:
        fail(error)
    except Exception as error:
        fail(". ".join((_("Something went wrong"), errors_log.report(error))))


def documented(command: Any) -> Iterator[Any]:
    """Yield a command, its options and its subcommands, where they have a help text."""
    yield from (owner for owner in (command, *command.params) if getattr(owner, "help", None))
    for subcommand in getattr(command, "commands", {}).values():
        yield from documented(subcommand)
