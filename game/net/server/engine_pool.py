"""The few engine processes that play all of a server's computer seats."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from game.engine.levels import SECONDS_PER_MOVE
from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError
from game.engine.ugi.query import Answer, Query, spare_cores
from game.records import Node

MOST_ENGINES = 4
_SHORTEST_SEARCH = 0.05


class _Request(NamedTuple):
    """A move to find. Requests are served in the order of their first two fields."""

    casual: bool
    number: int
    node: Node
    rating: int
    answer: asyncio.Future[Answer]


class EnginePool:
    """Engines run at low priority and start at their first move. The server keeps a core.

    An event's games go first. While moves are waiting, each search gets a share of the usual
    second, which weakens only the highest ratings: the others finish well within their share.
    """

    def __init__(self) -> None:
        size = min(spare_cores(), MOST_ENGINES)
        self._clients = [Client(background=True) for _engine in range(size)]
        self._threads = ThreadPoolExecutor(size)
        self._waiting: asyncio.PriorityQueue[_Request] = asyncio.PriorityQueue()
        self._numbers = itertools.count()
        self._workers = [asyncio.create_task(self._serve(client)) for client in self._clients]

    async def search(self, node: Node, rating: int, *, casual: bool) -> Answer:
        """Return the move of our engine at a rating, or raise `EngineError`."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.put_nowait(_Request(casual, next(self._numbers), node, rating, answer))
        return await answer

    async def close(self) -> None:
        """End the engines, once the searches in progress have finished."""
        for worker in self._workers:
            worker.cancel()
        await asyncio.to_thread(self._threads.shutdown)
        for client in self._clients:
            client.close()

    async def _serve(self, client: Client) -> None:
        """Give one engine the waiting requests, skipping those that were withdrawn."""
        loop = asyncio.get_running_loop()
        while True:
            request = await self._waiting.get()
            if request.answer.done():
                continue
            share = SECONDS_PER_MOVE / (1 + self._waiting.qsize() / len(self._clients))
            query = Query(request.node, max(share, _SHORTEST_SEARCH))
            try:
                answer = await loop.run_in_executor(
                    self._threads, _search, client, query, request.rating
                )
            except EngineError as error:
                if not request.answer.done():
                    request.answer.set_exception(error)
            else:
                if not request.answer.done():
                    request.answer.set_result(answer)


def _search(client: Client, query: Query, rating: int) -> Answer:
    """Search as in a new game, so that a weak player learns nothing from a strong one's table."""
    start = query.node.path()[0].position
    client.new_game(start, {"game": start.game, "rating": rating})
    client.ask(query)
    answer = client.wait()
    assert answer
    return answer
