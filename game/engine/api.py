"""Driving a UGI engine from Python."""

from collections.abc import Mapping
from typing import Self

from game.engine.ugi.client import Client
from game.engine.ugi.query import Answer, Query
from game.records import Node
from game.rules import IllegalMoveError, Position, Refusal


class Engine:
    """A running UGI engine, by default Blocus's own. Every method may raise `EngineError`."""

    def __init__(
        self, command: str | None = None, options: Mapping[str, object] | None = None
    ) -> None:
        self._client = Client(command, options)
        self._client.greet()
        self._client.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        """What the engine calls itself."""
        return self._client.name

    def new_game(self, start: Position) -> None:
        """Have the engine forget the last game."""
        self._client.new_game(start)
        self._client.wait()

    def search(
        self,
        where: Position | Node,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> Answer:
        """Search, and wait for the engine's move. With no limit, it takes one second.

        Given a `Node`, the engine is also sent the moves that led to it.
        """
        node = where if isinstance(where, Node) else Node(where)
        if node.position.outcome():
            raise IllegalMoveError(Refusal.GAME_OVER)
        if any(limit is not None and limit <= 0 for limit in (seconds, nodes, depth)):
            raise ValueError("a limit must be above zero")
        self._client.ask(Query(node, seconds if seconds or nodes or depth else 1, nodes, depth))
        answer = self._client.wait()
        assert answer
        return answer

    def close(self) -> None:
        """End the engine."""
        self._client.close(wait=True)
