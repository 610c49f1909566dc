"""The log of unexpected errors."""

import contextlib
import platform
import tempfile
import time
import traceback
from pathlib import Path

from game import __version__
from game.i18n import _
from game.resources import data_folder

_LARGEST = 1 << 20


def report(error: BaseException) -> str:
    """Log an error, and return a sentence that says where. With no room for it, print it."""
    heading = f"{time.strftime('%F %T')}, Blocus {__version__}, {platform.platform()}"
    entry = f"{heading}\n{''.join(traceback.format_exception(error))}\n"
    with contextlib.suppress(OSError):
        return _("The details are in {path}").format(path=_append(entry))
    traceback.print_exception(error)
    return _("The details are on standard error")


def _append(entry: str) -> Path:
    """Add to the log, which starts afresh once it is large, or else write a temporary file."""
    path = data_folder() / "errors.log"
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        full = path.exists() and path.stat().st_size > _LARGEST
        with path.open("w" if full else "a", encoding="utf-8", errors="replace") as file:
            file.write(entry)
        return path
    with tempfile.NamedTemporaryFile(prefix="blocus-", suffix=".log", delete=False) as spare:
        spare.write(entry.encode(errors="replace"))
    return Path(spare.name)
