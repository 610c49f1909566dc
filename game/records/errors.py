"""What is wrong with a record, and the limits beyond which one is refused."""

from pathlib import Path

from game.i18n import _
from game.words import printable

MAX_BYTES = 1 << 30
MAX_GAMES = 1_000_000
MAX_FAULTS = 2_000
"""The most unplayable games in a row. Each is slow, since every start is tried."""
MAX_GAME_LENGTH = 4 << 20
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
        line = _("line {number}").format(number=self.line) if self.line else ""
        place = ", ".join(filter(None, (self.source, line)))
        text = _("{place}: {reason}").format(place=place, reason=self.reason)
        return printable(text if place else self.reason)

    def briefly(self) -> str:
        """Return the message with the file's name, but not its folder."""
        return str(RecordError(self.reason, self.line, Path(self.source).name))


def excerpt(text: str) -> str:
    """Shorten a piece of a file for a message."""
    return text if len(text) <= 40 else f"{text[:40]}..."


def too_big() -> str:
    """Say that a file is beyond the limit."""
    return _("a file may have {count} GB at most").format(count=MAX_BYTES >> 30)


def game_too_big() -> str:
    """Say that the text of one game is beyond the limit."""
    return _("a game may have {count} MB of text at most").format(count=MAX_GAME_LENGTH >> 20)


def too_long() -> str:
    """Say that a game is beyond the limit."""
    return _("a game may have {count:,} plies at most").format(count=MAX_PLIES)
