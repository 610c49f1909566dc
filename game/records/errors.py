"""What is wrong with a record, and the limits beyond which one is refused."""

from pathlib import Path

from game.words import printable

MAX_BYTES = 64 << 20
MAX_PLIES = 10_000
MAX_NESTING = 64


class RecordError(ValueError):
    """A fault in a record. The message is safe to print, whatever the file held."""

    def __init__(self, reason: str, line: int | None = None, source: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line
        self.source = source

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.source, f"line {self.line}" if self.line else "")))
        return printable(f"{place}: {self.reason}" if place else self.reason)

    def briefly(self) -> str:
        """Return the message with the file's name, but not its folder."""
        return str(RecordError(self.reason, self.line, Path(self.source).name))


def excerpt(text: str) -> str:
    """Shorten a piece of a file for a message."""
    return text if len(text) <= 40 else f"{text[:40]}..."
