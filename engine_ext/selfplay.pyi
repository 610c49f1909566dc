from collections.abc import Sequence

from engine_ext.rules import Game, State
from engine_ext.search import Searcher

def play(
    first: Searcher,
    second: Searcher,
    state: State,
    budget: dict[str, int],
    detours: Sequence[int | None],
) -> tuple[bytes, int | None]: ...
def describe(game: Game, rows: bytes) -> bytearray: ...
