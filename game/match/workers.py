"""Where many games are played: on this machine, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple, TypeVar

from game.i18n import _
from game.words import printable

PATIENCE = 5
"""The seconds that a scheduler gets to answer, and as many again to show a worker."""

Item = TypeVar("Item")
Result = TypeVar("Result")


class ClusterError(Exception):
    """A cluster that cannot be reached, or has gone."""


class Workers(NamedTuple):
    """An executor, and how many tasks keep it busy."""

    executor: Executor
    capacity: Callable[[], int]

    def results(
        self, task: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        """Yield results as they finish. An item is read only when a worker can take it."""
        waiting = iter(items)
        running: set[Future[Result]] = set()
        try:
            while True:
                room = max(0, self.capacity() - len(running))
                running |= {self.executor.submit(task, item) for item in islice(waiting, room)}
                if not running:
                    return
                # The timeout lets Windows see Ctrl-C, and lets us notice new workers.
                done, running = wait(running, 1, FIRST_COMPLETED)
                yield from (future.result() for future in done)
        finally:
            for future in running:
                future.cancel()


@contextmanager
def open_workers(
    jobs: int, scheduler: str | None, pool: Callable[[int], Executor] = ProcessPoolExecutor
) -> Iterator[Workers]:
    """Provide a scheduler's workers, or else a local pool of `jobs`. May raise `ClusterError`."""
    if scheduler is None:
        with pool(jobs) as executor:
            yield Workers(executor, lambda: jobs)
    else:
        with _cluster(scheduler) as workers:
            yield workers


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    """Connect to a scheduler, which gives the tasks of a worker that dies to another."""
    try:
        import distributed  # noqa: PLC0415 - an extra
    except ImportError as error:
        why = _("--scheduler needs Dask: pip install 'blocus[cluster]'")
        raise ClusterError(why) from error

    def failure(text: str) -> ClusterError:
        return ClusterError(text.format(address=printable(address)))

    def capacity() -> int:
        if client.status != "running":
            raise CancelledError
        threads: int = sum(client.nthreads().values())
        return 2 * threads + 1

    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise failure(_("no Dask scheduler answers at {address}")) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError as error:
            raise failure(_("the scheduler at {address} has no workers")) from error
        try:
            yield Workers(client.get_executor(pure=False), capacity)
        except (CancelledError, distributed.comm.CommClosedError) as error:
            raise failure(_("the scheduler at {address} has gone")) from error
        except distributed.KilledWorker as error:
            raise failure(_("the workers of {address} keep dying on the same task")) from error
