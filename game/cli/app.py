"""The commands, and their help in the reader's language."""

from collections.abc import Iterator
from typing import Any

import typer

from game.cli import (
    backup,
    diagram,
    doctor,
    engines,
    files,
    join,
    library,
    matches,
    playing,
    protocol,
    serve,
    tournament,
)
from game.i18n import _

app = typer.Typer(
    help="Play, study and program Blocus and Abalone. With no command, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(playing.no_command)
for command in (
    *(playing.play, playing.replay, files.check, files.convert, files.review, diagram.diagram),
    *(serve.serve, join.join),
    *(engines.solve, matches.match, tournament.tournament, engines.bench, protocol.engine),
    *(backup.backup, backup.restore),
    *(doctor.doctor, doctor.launcher),
):
    app.command()(command)
app.add_typer(library.app, name="library")


def dispatch() -> None:
    """Run the command that was typed."""
    command = typer.main.get_command(app)
    for owner in documented(command):
        owner.help = _(owner.help)
    command(prog_name="blocus")


def documented(command: Any) -> Iterator[Any]:
    """Yield a command, its options and its subcommands, where they have a help text."""
    yield from (owner for owner in (command, *command.params) if getattr(owner, "help", None))
    for subcommand in getattr(command, "commands", {}).values():
        yield from documented(subcommand)
