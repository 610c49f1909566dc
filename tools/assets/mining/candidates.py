"""Plays quick games, and picks out the positions that are worth trying to prove.

The evaluation affects which puzzles are found, but never their solutions.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from game.career.puzzles.puzzle import Objective, Puzzle
from game.engine.search import DECISIVE, WIN, Backend, Limits, Line
from game.rules import Position, judge
from game.rules.abalone import AbalonePosition
from tools.assets.mining.marbles import ejections
from tools.assets.mining.proof import MOST_SAVING_MOVES
from tools.measure.searching import searched

OPENING_PLIES = 4
MIDDLE_GAME = range(14, 130)
"""The plies where a marble may be at stake."""
MOST_EJECTED = 3
"""The most marbles that either side may have ejected in such a position."""
_QUICK_NODES = 5000
_CHECKING_NODES = 40_000
_LEEWAY = 40


def quick_game(backend: Backend, start: Position, chance: random.Random) -> Iterator[Position]:
    """Yield the positions of a game of very short searches, without their counters."""
    history, haste = [start], chance.choice((200, 500, 1500))
    while len(history) < MIDDLE_GAME.stop and not judge(history):
        yield _without_counters(history[-1])
        if len(history) <= OPENING_PLIES or chance.random() < 0.1:
            lines = searched(backend, history, Limits(depth=1, lines=8)).lines
        else:
            lines = searched(backend, history, Limits(nodes=haste)).lines
        history.append(history[-1].play(chance.choice(lines).moves[0]))


def _without_counters(position: Position) -> Position:
    """Reset a position's counters, so that no draw rule applies to the puzzle."""
    if isinstance(position, AbalonePosition):
        return replace(position, plies_since_ejection=0, move_number=1)
    return position


def candidate_length(
    backend: Backend, position: Position, ply: int, objective: Objective
) -> int | None:
    """Return the length of the puzzle that a quick search sees, if it sees one."""
    if objective is Objective.GAME:
        return _turns_to_win(backend, position, objective)
    assert isinstance(position, AbalonePosition)
    if ply not in MIDDLE_GAME or max(position.score) > MOST_EJECTED:
        return None
    if any(ejections(position, position.side)):
        return 1 if objective is Objective.GAIN else None
    if objective is Objective.GAIN:
        return _turns_to_win(backend, position, objective)
    if not _turns_to_win(backend, replace(position, side=position.side.other), objective):
        return None
    limits = Limits(depth=6, nodes=4 * _QUICK_NODES, lines=MOST_SAVING_MOVES + 1)
    best, *others = searched(backend, [objective.as_game(position)], limits).lines
    lost = [line.score for line in others if line.score < -DECISIVE]
    return (WIN + lost[0]) // 2 if lost and abs(best.score) < DECISIVE else None


def is_sound(backend: Backend, puzzle: Puzzle) -> bool:
    """Say whether a deeper search agrees with the solution, so that it teaches good play."""
    if puzzle.objective is Objective.GAME:
        return True

    def best(position: Position, *only: str) -> Line:
        limits = Limits(nodes=_CHECKING_NODES, only=frozenset(only))
        return searched(backend, [position], limits).lines[0]

    position, free = puzzle.position, best(puzzle.position)
    if free.moves[0] not in puzzle.solution and (
        best(position, *puzzle.solution).score < free.score - _LEEWAY
    ):
        return False
    return puzzle.objective is Objective.GAIN or all(
        best(puzzle.objective.as_game(position), move).score > -DECISIVE for move in puzzle.solution
    )


def _turns_to_win(backend: Backend, position: Position, objective: Objective) -> int | None:
    """Return in how many turns a quick search wins the objective, unless it only trades marbles."""
    limits = Limits(depth=10, nodes=_QUICK_NODES)
    score, moves = searched(backend, [objective.as_game(position)], limits).lines[0]
    if score <= DECISIVE:
        return None
    if objective is not Objective.GAME:
        end = reduce(lambda before, move: before.play(move), moves, position)
        assert isinstance(end, AbalonePosition)
        if any(ejections(end, position.side.other)):
            return None
    return (WIN - score + 1) // 2
