"""The exact value of one position, however long it takes: `blocus solve`."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from game.engine.perfect.book import COVERAGE, Book
from game.engine.perfect.oracle import MAX_CELLS as QUICK_CELLS
from game.engine.perfect.verdict import Verdict, verdict_of
from game.engine.search import DECISIVE, MAX_NODES, Backend, Limits, StopSignal
from game.i18n import _
from game.rules import Move
from game.rules.blocus import BlocusPosition
from game.rules.cell import cells_of

PYTHON_NODES = 150_000
"""The Python back end gives up after this many nodes, about half a minute."""
FIRST_TRY = 100_000
"""The prover gets this many nodes before the solver falls back on building the table."""
MOST_PROOF_MEGABYTES = 1024


class UnsolvedError(Exception):
    """A position that this back end cannot solve."""


class SolverStatus(NamedTuple):
    """The solver's current task, and its progress from 0 to 1 if that is known."""

    task: str
    share: float | None


def solve(
    backend: Backend,
    position: BlocusPosition,
    megabytes: int,
    stop: StopSignal,
    report: Callable[[SolverStatus], None],
) -> Move | None:
    """Return a winning move, or None if the side to move loses. A stop raises `UnsolvedError`."""
    if position.outcome():
        return None
    cells = position.tiles.bit_count()
    if position.size in COVERAGE and (known := Book(position.size).verdict(position, lambda: True)):
        return _winning_move(known)
    if backend.name != "native":
        return _by_search(backend, position, stop, report)
    from game.engine.native import NativeBackend  # noqa: PLC0415 - these need the extension
    from game.engine.perfect.table import MAX_CELLS, SolvedTable, table_bytes  # noqa: PLC0415

    if cells > MAX_CELLS or table_bytes(cells) > megabytes << 20:
        roomy = NativeBackend(proof_megabytes=min(megabytes, MOST_PROOF_MEGABYTES))
        return _by_proof(roomy, position, stop, report)
    if cells > QUICK_CELLS and (proof := backend.prove(position, FIRST_TRY, math.inf, stop)):
        return proof.move
    table = SolvedTable(position.tiles, fewest=cells - 1)
    for share in table.fill():
        report(SolverStatus(_("Solving {count} open cells").format(count=cells), share))
        if stop:
            raise UnsolvedError(_("interrupted"))
    return _winning_move(verdict_of(position, table.losses, may_rank=lambda: False))


def _by_proof(
    backend: Backend,
    position: BlocusPosition,
    stop: StopSignal,
    report: Callable[[SolverStatus], None],
) -> Move | None:
    """Solve with the prover, with no limit. It needs both pawns, so each placement is tried."""
    if position.outcome():
        return None
    if not all(position.pawns):
        for move, after in _distinct_moves(position):
            if not _by_proof(backend, after, stop, report):
                return move
        return None
    report(SolverStatus(_("Proving {position}").format(position=position.fen()), None))
    if not (proof := backend.prove(position, MAX_NODES, math.inf, stop)):
        raise UnsolvedError(_("interrupted"))
    return proof.move


def _distinct_moves(position: BlocusPosition) -> Iterator[tuple[Move, BlocusPosition]]:
    """Yield the placements that are distinct under symmetry, the most central first."""
    middle, seen = (position.size - 1) / 2, set()
    for cell in sorted(cells_of(position.free), key=lambda at: math.dist(at, (middle, middle))):
        after = position.play(str(cell))
        if after.key() not in seen:
            seen.add(after.key())
            yield str(cell), after


def _by_search(
    backend: Backend,
    position: BlocusPosition,
    stop: StopSignal,
    report: Callable[[SolverStatus], None],
) -> Move | None:
    """Solve by a full-width search, which is the Python back end's only method."""
    limits, cells = Limits(selective=False, nodes=PYTHON_NODES), position.tiles.bit_count()
    with closing(backend.search([position], limits, stop)) as iterations:
        for depth, (best, *_others), complete in iterations:
            if best.score > DECISIVE:
                return best.moves[0]
            if best.score < -DECISIVE and complete:
                return None
            task = _("{count} open cells: searching every move {depth} deep")
            report(SolverStatus(task.format(count=cells, depth=depth + 1), None))
    raise UnsolvedError(
        _("interrupted") if stop else _("this position needs the extension: make build")
    )


def _winning_move(verdict: Verdict) -> Move | None:
    """Return the alphabetically first winning move, if there is one."""
    return min(verdict.winning_moves, default=None)
