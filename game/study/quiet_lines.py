"""Plays a line out until it is quiet, so that its last position shows what the line achieves."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import accumulate
from typing import Any, NamedTuple

from game.engine.ugi.query import Answer, Query
from game.records import Node
from game.rules import Move, Position, Side, judge
from game.rules.abalone import AbalonePosition
from game.rules.blocus import BlocusPosition
from game.study.analysis_queue import Job
from game.study.insight.abalone import targets
from game.study.insight.blocus import FEW_EXITS, rooms

NODES = 5_000
SECONDS = 0.05
SOLVER_SECONDS = 0.5
_SHALLOW_PLIES = 3
"""The last moves of a search's line were hardly searched, so they are searched again."""


class _Quiet(NamedTuple):
    """When a game's line may stop. Lengths are in plies, and count the line's first move."""

    holds: Callable[[Any], bool]
    shortest: int
    longest: int
    """A line stops here even if it is not quiet, unless its result is proved."""


def _no_marble_can_fall(position: AbalonePosition) -> bool:
    return not any(targets(position, side) for side in Side)


def _pawns_are_parted(position: BlocusPosition) -> bool:
    cramped = any(position.exits(side).bit_count() <= FEW_EXITS for side in Side)
    return rooms(position, Side.FIRST) is not None and not cramped


_GAMES = {
    "blocus": _Quiet(_pawns_are_parted, shortest=2, longest=12),
    "abalone": _Quiet(_no_marble_can_fall, shortest=6, longest=14),
}


def played_out(start: Node, answer: Answer) -> Job[Answer]:
    """Return an answer whose line ends at a quiet position, or at the end of the game.

    The line is cut at the first such position, or lengthened by short searches until it has one.
    A proved result is played to the end of the game.
    """
    quiet, node = _GAMES[start.position.game], start
    line: list[Move] = []
    ahead = _reliable(answer)
    seconds = SOLVER_SECONDS if answer.score.proved else SECONDS
    while True:
        ahead = ahead or _reliable((yield Query(node, seconds, NODES, insistent=True)))
        node = Node(node.position.play(ahead[0]), node, ahead[0])
        line.append(node.move)
        ahead = ahead[1:]
        settled = len(line) >= quiet.longest or (
            len(line) >= quiet.shortest and quiet.holds(node.position)
        )
        if (settled and not answer.score.proved) or judge(node.history()):
            return answer._replace(line=tuple(line))


def ends_drawn(history: Sequence[Position], line: Iterable[Move]) -> bool:
    """Say whether a game is drawn at the end of a line."""
    positions = accumulate(line, lambda at, move: at.play(move), initial=history[-1])
    outcome = judge([*history[:-1], *positions])
    return outcome is not None and outcome.winner is None


def material_won(start: Position, line: Iterable[Move]) -> int:
    """Return the marbles that the side to move ejects in a line, less those that it loses."""
    if not isinstance(start, AbalonePosition):
        return 0
    end = reduce(AbalonePosition.play, line, start)
    own, foe = (end.score[side] - start.score[side] for side in (start.side, start.side.other))
    return own - foe


def _reliable(answer: Answer) -> tuple[Move, ...]:
    """Return the moves of a search's line that can be trusted. The solver vouches for one only."""
    if answer.score.proved:
        return answer.line if answer.score.fastest else answer.line[:1]
    return answer.line[: max(2, len(answer.line) - _SHALLOW_PLIES)]
