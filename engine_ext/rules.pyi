from typing import TypeAlias

State: TypeAlias = tuple[int, int, int, int, int, int]

VECTOR_PATH: str

class Game:
    def legal_moves(self, state: State) -> list[str]: ...
    def evaluate(self, state: State) -> int: ...
    def perft(self, state: State, depth: int, stop: bytearray) -> int: ...
