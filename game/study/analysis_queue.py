"""Runs hints, reviews and analyses on an engine that plays in no game.

Its work comes as jobs: generators that yield a query and are sent the answer. A job therefore
reads as plain code, yet never makes the window wait.
"""

import math
from collections.abc import Generator
from typing import TypeAlias, TypeVar

from game.engine.backends import backend_class
from game.engine.ugi.errors import EngineError
from game.engine.ugi.interface import EngineFactory
from game.engine.ugi.query import Answer, Query

T = TypeVar("T")
Job: TypeAlias = Generator[Query, Answer, T]


class AnalysisQueue:
    """Runs jobs side by side on one engine, by default ours, the shortest query first."""

    def __init__(self, engines: EngineFactory, command: str | None = None) -> None:
        self.client = engines(command, {})
        self._waiting: dict[Job[None], Query] = {}
        self._running: Job[None] | None = None

    @property
    def busy(self) -> bool:
        """Whether any job is unfinished."""
        return bool(self._waiting)

    def runs(self, job: Job[None] | None) -> bool:
        """Say whether a job is neither finished nor abandoned."""
        return job in self._waiting

    def start(self, job: Job[None]) -> Job[None]:
        """Run a job up to its first query, and return it."""
        if query := next(job, None):
            self._waiting[job] = query
        return job

    def drop(self, job: Job[None] | None) -> None:
        """Abandon a job, if it is unfinished."""
        if job and self._waiting.pop(job, None) and job is self._running:
            self._running = None
            self.client.cancel()

    def drop_all(self) -> None:
        """Abandon every job."""
        for job in list(self._waiting):
            self.drop(job)

    def poll(self, timeout: float = 0) -> bool:
        """Run the jobs, and say whether any got an answer. An `EngineError` abandons them all."""
        moved = False
        try:
            while answer := self._next_answer(0 if moved else timeout):
                self._deliver(answer)
                moved = True
        except EngineError:
            self.drop_all()
            raise
        return moved

    def close(self) -> None:
        """Abandon every job, and end the engine."""
        self.drop_all()
        self.client.close()

    def _next_answer(self, timeout: float) -> Answer | None:
        """Keep the engine busy, and return what it has finished."""
        if self._waiting and not self._running:
            self._running = min(self._waiting, key=lambda job: self._waiting[job].nodes or math.inf)
            self.client.ask(self._adapted(self._waiting[self._running]))
        return self.client.poll(timeout)

    def _adapted(self, query: Query) -> Query:
        """Adapt a query to the engine. Another gets only a time: its nodes are not like ours."""
        return query if self.client.own else Query(query.node, query.seconds)

    def _was_cut_short(self, query: Query, answer: Answer) -> bool:
        """Say whether a busy machine denied an insistent query its nodes.

        The Python back end and other engines run out of time even on an idle one.
        """
        late = query.seconds is not None and answer.seconds >= query.seconds
        fast = self.client.own and backend_class().name == "native"
        return query.insistent and late and fast and not answer.score.proved

    def _deliver(self, answer: Answer) -> None:
        """Send an answer to the running job, and note its next query."""
        job, self._running = self._running, None
        assert job
        if self._was_cut_short(query := self._waiting.pop(job), answer):
            self._waiting[job] = query._replace(seconds=None)
            return
        try:
            self._waiting[job] = job.send(answer)
        except StopIteration:
            return
