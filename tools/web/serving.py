"""A plain file server on loopback, to try the site. It sets no special header."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class QuietHandler(SimpleHTTPRequestHandler):
    """Serves files without logging."""

    def log_message(self, *_arguments: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    """A server that a browser's many connections do not overflow."""

    request_queue_size = 64

    def handle_error(self, *_arguments: object) -> None:
        """Say nothing of a browser that has hung up."""


@contextmanager
def served(
    folder: Path, port: int = 0, handler: type[SimpleHTTPRequestHandler] = QuietHandler
) -> Iterator[str]:
    """Serve a folder, and give its address, which ends with a slash."""
    with _Server(("127.0.0.1", port), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
