"""The commands, their help in the reader's language, and the errors that none of them expects."""

import errno
import os
import sys
from collections.abc import Iterator
from typing import Any

import typer

from game.cli import doctor, engines, files, matches, playing, protocol
from game.cli.output import fail
from game.engine.backends import BackendError
from game.i18n import SYSTEM, _, set_language
from game.storage import errors_log
from game.storage.settings import SettingsFile
from game.words import os_error

_OUTPUT_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)

app = typer.Typer(
    help="Play, study and program Blocus and Abalone. With no command, opens the menu.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(playing.menu)
for command in (
    *(playing.play, playing.replay, files.check, files.convert, files.review),
    *(engines.solve, matches.match, engines.bench, protocol.engine),
    *(doctor.doctor, doctor.launcher),
):
    app.command()(command)


def run() -> None:
    """Run the command that was typed."""
    command = typer.main.get_command(app)
    set_language(SYSTEM)
    set_language(SettingsFile().value.language)
    for owner in documented(command):
        owner.help = _(owner.help)
    try:
        try:
            command(prog_name="blocus")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BackendError as error:
        fail(error)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _OUTPUT_FAULTS and not error.filename:
            # Python would try the same write again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            fail(_("The output cannot be written: {why}").format(why=os_error(error)))
        fail(". ".join((_("Something went wrong"), errors_log.report(error))))


def documented(command: Any) -> Iterator[Any]:
    """Yield a command, its options and its subcommands, where they have a help text."""
    yield from (owner for owner in (command, *command.params) if getattr(owner, "help", None))
    for subcommand in getattr(command, "commands", {}).values():
        yield from documented(subcommand)
