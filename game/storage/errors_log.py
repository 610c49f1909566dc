"""The log of unexpected errors."""

import contextlib
import logging
import platform
from logging.handlers import RotatingFileHandler

from game import __version__
from game.i18n import _
from game.resources import data_folder

_LARGEST = 1 << 20


def report(error: BaseException) -> str:
    """Log an error, and return a sentence that says where."""
    path = data_folder() / "errors.log"
    handler: logging.Handler
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, "a", _LARGEST, 1, "utf-8", errors="replace")
        where = _("The details are in {path}").format(path=path)
    except OSError:
        handler, where = logging.StreamHandler(), _("The details are on standard error")
    handler.setFormatter(logging.Formatter("%(asctime)s, %(message)s"))
    log = logging.Logger(__name__)
    log.addHandler(handler)
    log.error("Blocus %s, %s", __version__, platform.platform(), exc_info=error)
    with contextlib.suppress(OSError):  # On a full disk, `logging` has printed the entry.
        handler.close()
    return where
