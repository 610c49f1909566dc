from collections.abc import Collection, Iterator, Sequence

from engine_ext.rules import Game, State
from engine_ext.table import Transpositions

class Searcher:
    def __init__(
        self,
        game: Game,
        table: Transpositions,
        pruning: dict[str, int],
        leader: Searcher | None = None,
    ) -> None: ...
    @property
    def nodes(self) -> int: ...
    def prepare(
        self,
        states: Sequence[State],
        stop: bytearray,
        *,
        depth: int,
        nodes: int,
        seconds: float,
        lines: int,
        selective: bool,
        only: Collection[str],
        pressing: bool = False,
    ) -> None: ...
    def assist(self) -> None: ...
    def iterate(self) -> Iterator[tuple[int, list[tuple[int, tuple[str, ...]]], bool]]: ...
