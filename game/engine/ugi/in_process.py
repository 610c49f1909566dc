"""Our engine as a plain call, for programs that cannot start a thread or a child process."""

import time
from collections.abc import Mapping

from game import __version__
from game.engine.backends import backend_class
from game.engine.score import SearchReport
from game.engine.search import StopSignal
from game.engine.ugi.errors import EngineError, Failure
from game.engine.ugi.options import Options
from game.engine.ugi.parsing import read_go
from game.engine.ugi.query import Answer, Query
from game.engine.ugi.searches import Searcher
from game.i18n import _
from game.rules import Position


class InProcessEngine:
    """An `EngineClient` that searches inside `poll`. The class is its own `EngineFactory`.

    A poll with no timeout keeps its answer for the next poll, so that a caller who asks again
    after each answer still gets control back between searches.
    """

    def __init__(self, command: str | None = None, options: Mapping[str, object] | None = None):
        self.command, self.own, self.ready = command, command is None, command is None
        self.name, self.latest = f"Blocus {__version__}", Answer()
        self.slowdown: float = 1
        """Multiplies the time limits, for a slow device."""
        self._options = dict(options or {})
        self._searcher: Searcher | None = None
        self._query: Query | None = None
        self._answer: Answer | None = None
        self._stop = StopSignal()

    @property
    def thinking(self) -> bool:
        return self._query is not None

    def new_game(self, start: Position) -> None:
        self.close()
        self.latest = Answer()

    def ask(self, query: Query) -> None:
        self.cancel()
        self._query = query

    def cancel(self) -> None:
        self._query, self._answer, self._stop = None, None, StopSignal()

    def hurry(self) -> None:
        self._stop.set()

    def poll(self, timeout: float = 0) -> Answer | None:
        if self.command is not None:
            raise EngineError(Failure.START, self.command, _("no other program can run here"))
        if self._query and not self._answer:
            self._answer = self._search(self._query)
            if not timeout:
                return None
        answer, self._query, self._answer = self._answer, None, None
        return answer

    def close(self) -> None:
        self.cancel()
        self._searcher = None

    def _search(self, query: Query) -> Answer:
        """Read the options and the limits as the child process does, and search on one thread."""
        history, started = [node.position for node in query.node.path()], time.monotonic()
        options = Options(history[-1].game, selective=query.selective)
        for name, value in self._options.items():
            options = options.updated(["name", name, "value", str(value)])
        limits = read_go(query.commands()[1].split()[1:], history[-1], options).limits
        self._searcher, self.latest = self._searcher or Searcher(backend_class()), Answer()
        self._searcher.backend.configure(megabytes=options.hash, threads=1)
        move = self._searcher.choose(
            history, limits, options, self._stop, self._note, started, self.slowdown
        )
        line = self.latest.line if self.latest.line[:1] == (move,) else (move,)
        return self.latest._replace(line=line, seconds=time.monotonic() - started)

    def _note(self, report: SearchReport) -> None:
        """Keep the best line so far."""
        score, moves = report.lines[0]
        self.latest = Answer(tuple(moves), score, report.depth or 1, report.nodes)
