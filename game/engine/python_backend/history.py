"""What `Board` runs on without the extension. `engine_ext/board.pyx` gives the same answers."""

from typing import Self

from game.rules import IllegalMoveError, Outcome, Position, judge

_WORD = (1 << 64) - 1


class History:
    """The positions of a game, played by actions."""

    def __init__(self, *positions: Position) -> None:
        self._positions = list(positions)
        self._table = positions[0].move_table

    def legal_actions(self) -> list[int]:
        """Return the legal actions in increasing order."""
        moves = () if self.outcome() else self._positions[-1].legal_moves()
        return sorted(map(self._table.numbers.__getitem__, moves))

    def push(self, action: int) -> bool:
        """Play an action if it is legal, and say whether it was."""
        if self.outcome():
            return False
        try:
            self._positions.append(self._positions[-1].play(self._table.moves[action]))
        except IllegalMoveError:
            return False
        return True

    def pop(self) -> None:
        """Take back the last action."""
        self._positions.pop()

    def outcome(self) -> Outcome | None:
        """Return how the game ended, if it has."""
        return judge(self._positions)

    def copy(self) -> Self:
        """Return an independent copy."""
        return type(self)(*self._positions)

    def playout(self, seed: int) -> Outcome:
        """Return how random play would end. The random numbers are SplitMix64's."""
        game = self.copy()
        while not (outcome := game.outcome()):
            seed = seed + 0x9E3779B97F4A7C15 & _WORD
            mixed = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 & _WORD
            mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _WORD
            actions = game.legal_actions()
            game.push(actions[((mixed ^ mixed >> 31) >> 32) * len(actions) >> 32])
        return outcome
