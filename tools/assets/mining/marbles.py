"""Proves that a marble is won outright, by a search of its own that never evaluates."""

from collections.abc import Callable, Iterator

from game.career.puzzles.puzzle import Objective, Puzzle
from game.rules import Cell, Move, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import BOARD, WAYS, shift
from game.rules.cell import cells_of

_SUMITOS = ((2, 1), (3, 1), (3, 2))
_BRINKS = [(way, way.number, BOARD & ~shift(BOARD, -way.number)) for way in WAYS]


def ejections(position: AbalonePosition, side: Side) -> Iterator[tuple[Move, Cell]]:
    """Yield the moves by which a side would eject on its turn, each with the marble that falls."""
    own, foes = position.marbles[side], position.marbles[side.other]
    for way, offset, brink in _BRINKS:
        for pushers, pushed in _SUMITOS if foes & brink else ():
            falling = foes & brink
            for back in range(1, pushed + pushers):
                if not (falling := falling & shift(foes if back < pushed else own, back * offset)):
                    break
            for cell in cells_of(falling):
                rear = cell.shifted(way, 1 - pushed - pushers)
                yield f"{rear}{rear.shifted(way)}", cell


def key_marbles(puzzle: Puzzle) -> list[Cell]:
    """Return the cell of the marble that a puzzle wins, or where its saving move starts."""
    *_, (position, move) = puzzle.main_line()
    slides = position.effects(move).slides
    return [
        s.origin for s in slides if s.origin and (s.ejected or puzzle.objective is Objective.SAVE)
    ]


class MarbleSearch:
    """Searches for an ejection that costs no marble, before it or on the reply."""

    def __init__(self, legal_moves: Callable[[AbalonePosition], list[Move]]) -> None:
        self._legal_moves = legal_moves
        self._telling: dict[tuple[Side, int], list[Move]] = {}

    def wins(self, position: AbalonePosition, move: Move, turns: int) -> bool:
        """Say whether a move wins a marble outright within so many turns, whatever the defence."""
        after = position.play(move)
        if any(ejections(after, after.side)):
            return False
        if after.score != position.score:
            return True
        return turns > 1 and not self._any(
            after, turns, lambda reply: not self.can_win(after.play(reply), turns - 1)
        )

    def can_win(self, position: AbalonePosition, turns: int) -> bool:
        """Say whether the side to move has such a move."""
        if any(self.wins(position, move, 1) for move, _ in ejections(position, position.side)):
            return True
        return turns > 1 and self._any(position, turns, lambda m: self.wins(position, m, turns))

    def _any(self, position: AbalonePosition, turns: int, works: Callable[[Move], bool]) -> bool:
        """Try every move until one works, starting with those that worked last."""
        telling, moves = self._telling.get((position.side, turns), []), self._legal_moves(position)
        for move in dict.fromkeys([*(move for move in telling if move in moves), *moves]):
            if works(move):
                self._telling[position.side, turns] = list(dict.fromkeys([move, *telling]))[:6]
                return True
        return False
