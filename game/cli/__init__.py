"""The `blocus` command. Exit status: 0, 1 for bad content, 2 for bad usage, 130 for Ctrl-C."""

import io
import sys

INTERRUPTED = 130


def main() -> None:
    """Run the command line. Ctrl-C is quiet even during the imports."""
    try:
        for stream in (sys.stdin, sys.stdout):  # Records are UTF-8 with LF, whatever the locale.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="\n")
        _start(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _start(arguments: list[str]) -> None:
    """Import only what is needed: the engine and the home screen start sooner without typer."""
    if arguments == ["engine"]:
        from game.cli.protocol import engine

        engine()
        return
    from game.cli.running import run

    if arguments:
        from game.cli.app import dispatch as command
    else:
        from game.cli.launch import home as command
    run(command)
