"""The errors of the UGI server and client."""

from enum import Enum, auto

from game.i18n import _
from game.words import printable


class ProtocolError(ValueError):
    """A line that the engine cannot act on."""


class Failure(Enum):
    """The way in which an engine failed."""

    START = auto()
    CRASH = auto()
    HANG = auto()
    ILLEGAL_MOVE = auto()
    OPTION = auto()


class EngineError(Exception):
    """An engine that will not start, crashes, hangs, plays an illegal move or refuses an option."""

    def __init__(self, failure: Failure, command: str, detail: str) -> None:
        super().__init__(failure, command, detail)
        self.failure = failure
        self.command = command
        self.detail = detail

    def __str__(self) -> str:
        return self.about(f"`{self.command}`")

    def about(self, engine: str) -> str:
        """Return the message, with another name for the engine than its command."""
        text = {
            Failure.START: _("{engine} will not start: {detail}"),
            Failure.CRASH: _("{engine} crashed: {detail}"),
            Failure.HANG: _("{engine} hangs: {detail}"),
            Failure.ILLEGAL_MOVE: _("{engine} played an illegal move {detail}"),
            Failure.OPTION: _("{engine} refuses an option: {detail}"),
        }[self.failure]
        return printable(text.format(engine=engine, detail=self.detail))
