"""Errors and progress, which go to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from game.words import printable

USAGE = 2


def warn(message: object) -> None:
    """Report a problem in one line."""
    if sys.platform == "win32" and not sys.stderr:  # `blocus-window` has no console.
        import ctypes  # noqa: PLC0415 - the engine starts faster without it

        ctypes.windll.user32.MessageBoxW(None, printable(str(message)), "Blocus", 0)
    _tell(f"blocus: {printable(str(message))}")


def fail(message: object, status: int = 1) -> NoReturn:
    """Report a problem, and exit."""
    warn(message)
    sys.exit(status)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float | None], None]]:
    """Provide a function that shows a task's name and its progress, if that is known.

    Away from a terminal it prints a line for each tenth of the work instead.
    """
    from rich import console, markup, progress  # noqa: PLC0415 - the engine starts sooner

    if not (sys.stderr and sys.stderr.isatty()):
        shown: object = None

        def log(task: str, share: float | None) -> None:
            nonlocal shown
            if (step := task if share is None else int(10 * share)) != shown:
                shown = step
                _tell(task if share is None else f"{share:4.0%} {task}")

        yield log
        return
    with progress.Progress(
        *progress.Progress.get_default_columns(),
        console=console.Console(stderr=True),
        transient=True,
        refresh_per_second=4,
    ) as bar:
        row = bar.add_task("", total=None)

        def show(task: str, share: float | None) -> None:
            total = None if share is None else 1
            bar.update(row, description=markup.escape(task), completed=share, total=total)

        yield show


def _tell(line: str) -> None:
    """Write to standard error. If there is none, `print` would put the line among the results."""
    if sys.stderr:
        print(line, file=sys.stderr)
