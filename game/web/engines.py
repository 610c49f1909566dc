"""Reaches the engine in a second worker, so that the controllers never wait for a search."""

import itertools
from collections.abc import Mapping

from msgspec import Struct

from game import __version__
from game.engine.ugi.errors import EngineError, Failure
from game.engine.ugi.query import Answer, Query
from game.i18n import _
from game.rules import Move, Position


class Search(Struct):
    """A `Query` as plain data, for `EngineHost`."""

    engine: int
    """Each number is an engine with a table of its own."""
    open_engines: list[int]
    """The host frees any other."""
    options: dict[str, str]
    start: str
    moves: list[Move]
    limits: dict[str, object]
    """The query's fields, but for its node."""


class EngineLink:
    """Sends the engines' searches one at a time. `engine` is an `EngineFactory`."""

    def __init__(self) -> None:
        self.numbers = itertools.count()
        self.open: set[int] = set()
        self.waiting: dict[WorkerEngine, Search] = {}
        self._running: tuple[WorkerEngine, Search] | None = None

    @property
    def cancelled(self) -> bool:
        """Whether the worker is busy with a search whose answer will be dropped."""
        return bool(self._running and self.waiting.get(self._running[0]) is not self._running[1])

    def engine(self, command: str | None, options: Mapping[str, object]) -> "WorkerEngine":
        """Return a new engine."""
        return WorkerEngine(self, command, options)

    def next_search(self) -> Search | None:
        """Return the search to send now, if the worker is free."""
        if self._running or not self.waiting:
            return None
        _engine, search = self._running = next(iter(self.waiting.items()))
        search.open_engines = sorted(self.open)
        return search

    def deliver(self, result: Answer | str) -> None:
        """Take the worker's answer, or the reason why it has none."""
        if self._running and not self.cancelled:
            engine, _search = self._running
            del self.waiting[engine]
            engine.result = result
        self._running = None


class WorkerEngine:
    """An `EngineClient` whose `poll` never waits."""

    def __init__(self, link: EngineLink, command: str | None, options: Mapping[str, object]):
        self.command, self.own, self.ready = command, command is None, command is None
        self.name, self.latest = f"Blocus {__version__}", Answer()
        self.result: Answer | str | None = None
        self._link, self._number = link, next(link.numbers)
        self._options = {name: str(value) for name, value in options.items()}

    @property
    def thinking(self) -> bool:
        return self in self._link.waiting or self.result is not None

    def new_game(self, start: Position) -> None:
        self.close()

    def ask(self, query: Query) -> None:
        self.cancel()
        limits = query._asdict()
        root, *played = limits.pop("node").path()
        start, moves = root.position.fen(), [node.move for node in played]
        self._link.open.add(self._number)
        self._link.waiting[self] = Search(self._number, [], self._options, start, moves, limits)

    def cancel(self) -> None:
        self._link.waiting.pop(self, None)
        self.result = None

    def hurry(self) -> None:
        """Do nothing: the page does not offer it."""

    def poll(self, timeout: float = 0) -> Answer | None:
        if self.command is not None:
            raise EngineError(Failure.START, self.command, _("no other program can run here"))
        result, self.result = self.result, None
        if isinstance(result, str):
            raise EngineError(Failure.CRASH, self.name, result)
        self.latest = result or self.latest
        return result

    def close(self) -> None:
        self.cancel()
        self._link.open.discard(self._number)
        self._number, self.latest = next(self._link.numbers), Answer()
