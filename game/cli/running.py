"""Runs a command in the user's language, and reports unexpected errors."""

import errno
import os
import sys
from collections.abc import Callable

from game.cli.output import fail
from game.engine.backends import BackendError
from game.i18n import SYSTEM, _, set_language
from game.storage import errors_log
from game.storage.settings import SettingsFile
from game.words import os_error

_OUTPUT_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


def run(command: Callable[[], None]) -> None:
    """Run a command for the person at this machine."""
    set_language(SYSTEM)
    set_language(SettingsFile().value.language)
    try:
        try:
            command()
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
