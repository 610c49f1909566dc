"""What a game or an analysis needs of an engine, whether it runs in this process or another."""

from collections.abc import Callable, Mapping
from typing import Protocol

from game.engine.ugi.query import Answer, Query
from game.rules import Position


class EngineClient(Protocol):
    """Implemented by `Client`, which documents each member, and by `InProcessEngine`."""

    command: str | None
    name: str
    latest: Answer

    @property
    def own(self) -> bool: ...
    @property
    def ready(self) -> bool: ...
    @property
    def thinking(self) -> bool: ...
    def new_game(self, start: Position) -> None: ...
    def ask(self, query: Query) -> None: ...
    def cancel(self) -> None: ...
    def hurry(self) -> None: ...
    def poll(self, timeout: float = 0) -> Answer | None: ...
    def close(self) -> None: ...


EngineFactory = Callable[[str | None, Mapping[str, object]], EngineClient]
"""Takes the command that starts an engine (None for ours) and its UGI options."""
