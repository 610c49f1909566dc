"""Standard input, read without stopping the clocks."""

import queue
import sys
import threading

_LONGEST_LINE = 1 << 16


class Keyboard:
    """Reads lines on a thread, which starts only when the first line is wanted."""

    def __init__(self) -> None:
        self.interactive = bool(sys.stdin and sys.stdin.isatty())
        """Whether a person is typing, rather than a pipe."""
        self._lines: queue.Queue[str] = queue.Queue(1)
        self._reader = threading.Thread(target=self._read, daemon=True)

    def prompt(self, text: str) -> None:
        """Ask for a line."""
        print(text, end="" if self.interactive else "\n", flush=True)

    def line(self, timeout: float | None = None) -> str | None:
        """Return the next line, or None if none comes in time. Raises `EOFError` at the end."""
        if not self._reader.ident:
            self._reader.start()
        try:
            line = self._lines.get(timeout=timeout)
        except queue.Empty:
            return None
        if not line:
            raise EOFError
        return line.strip("\ufeff \t\r\n")

    def _read(self) -> None:
        """Queue the lines. Python could not exit while this thread held `sys.stdin` itself."""
        try:
            with open(0, encoding="utf-8", errors="replace", closefd=False) as stream:
                while line := stream.readline(_LONGEST_LINE):
                    self._lines.put(line)
        except OSError:
            pass  # An input that is closed has ended.
        self._lines.put("")
