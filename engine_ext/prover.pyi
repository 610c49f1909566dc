from engine_ext.rules import Game, State

class Prover:
    def __init__(self, game: Game, megabytes: int) -> None: ...
    def prove(
        self, state: State, stop: bytearray, *, nodes: int, seconds: float
    ) -> tuple[int, str | None] | None: ...
