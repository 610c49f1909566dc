"""`blocus backup` and `blocus restore`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from game.cli.output import fail, warn
from game.i18n import _
from game.storage.backup import BackupError, read, write
from game.storage.profile import Profile

_File = Annotated[Path, typer.Argument(help="The backup, a JSON file.")]


def backup(file: _File) -> None:
    """Write your games, studies, ratings, puzzles and practice to one new file."""
    if file.exists():
        fail(_("{file} exists already").format(file=file))
    _run(write, file)


def restore(file: _File) -> None:
    """Merge a backup, from here or from the browser edition, into your own files."""
    _run(read, file)


def _run(action: Callable[[Profile, Path], str], file: Path) -> None:
    """Print how an action went."""
    try:
        print(action(profile := Profile(), file))
    except BackupError as error:
        fail(error)
    finally:
        while notice := profile.take_notice():
            warn(notice)
