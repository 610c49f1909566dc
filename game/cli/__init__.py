"""The `blocus` command. Exit status: 0, 1 for bad content, 2 for bad usage, 130 for Ctrl-C."""

import io
import sys

INTERRUPTED = 130


def main() -> None:
    """Run the command line. The imports are in here so that Ctrl-C is quiet during them too."""
    try:
        for stream in (sys.stdin, sys.stdout):  # Records are UTF-8 with LF, whatever the locale.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="\n")
        if sys.argv[1:] == ["engine"]:  # It is started for every game, and needs little.
            from game.cli.protocol import engine as run
        else:
            from game.cli.app import run
        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
