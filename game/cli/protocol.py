"""`blocus engine`. The protocol is in English, and reads no settings."""

import os
import sys

from game.cli.output import fail
from game.engine.backends import BackendError, backend_class
from game.engine.ugi.server import Server


def engine() -> None:
    """Speak UGI on standard input and output."""

    def write(text: str) -> None:
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError:
            os._exit(0)  # Nobody is listening any more.

    try:
        Server(backend_class(), write).run(sys.stdin)
    except BackendError as error:
        fail(error)
