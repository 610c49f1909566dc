"""What `blocus match` and `blocus tournament` do while the games are played."""

import contextlib
import datetime
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path

import typer

from game.cli import INTERRUPTED
from game.cli.output import USAGE, fail, progress_bar
from game.engine.ugi.errors import EngineError, Failure
from game.match.game_runner import Entrant
from game.match.runner import Log, Match, Pair
from game.match.workers import ClusterError
from game.records import Node, write_record
from game.storage.atomic import append_whole
from game.words import os_error, printable


@contextlib.contextmanager
def opened_match(
    entrants: Sequence[Entrant], openings: Sequence[Node], output: Path | None, log: Path | None
) -> Iterator[Match]:
    """Provide a match whose files can be written. Exit if it fails or is interrupted."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Still report when terminated.
    add_games(output, Pair(0, []))
    with _transcript(log) as transcript:
        try:
            yield Match(entrants, openings, transcript)
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
        except EngineError as error:
            fail(error, USAGE if error.failure is Failure.OPTION else 1)
        except ClusterError as error:
            fail(error)


def play(
    pairs: Generator[Pair, None, None], take: Callable[[Pair], tuple[str, float] | None]
) -> None:
    """Give `take` each pair as it ends. It returns the progress to show, or None to stop."""
    with progress_bar() as show, contextlib.closing(pairs):
        for pair in pairs:
            if not (progress := take(pair)):
                break
            show(*progress)


def add_games(path: Path | None, pair: Pair) -> None:
    """Add a pair to the file of games, if there is one."""
    try:
        if path:
            append_whole(path, "".join(write_record(game.record) + "\n" for game in pair.games))
    except OSError as error:
        fail(f"{path}: {os_error(error)}")


@contextlib.contextmanager
def _transcript(path: Path | None) -> Iterator[Log | None]:
    """Provide a function that logs the protocol's lines, or None if there is no file."""
    if not path:
        yield None
        return
    lock = threading.Lock()

    def note(when: float, engine: str, direction: str, line: str) -> None:
        now = datetime.datetime.fromtimestamp(when).isoformat(timespec="milliseconds")
        with lock:
            file.write(f"{now} {engine} {direction} {printable(line)}\n")

    try:
        with path.open("a", buffering=1, encoding="utf-8", newline="\n") as file:
            yield note
    except OSError as error:
        fail(f"{path}: {os_error(error)}")
