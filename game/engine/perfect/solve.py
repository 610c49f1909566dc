"""The exact value of one position, however long it takes: `blocus solve`."""

from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from game.engine.perfect import book
from game.engine.perfect.verdict import Losses, verdict_of
from game.engine.search import DECISIVE, Backend, Limits, StopSignal
from game.i18n import _
from game.rules import Move
from game.rules.blocus import BlocusPosition

TWIN_NODES = 150_000
"""Where the Python back end gives up: after about half a minute."""
MAX_TABLE_CELLS = 31
MAX_HASH = 256


class UnsolvedError(Exception):
    """A position that this back end cannot solve."""


class Progress(NamedTuple):
    """What the solver is doing, and the share of it that is done if that is known."""

    task: str
    share: float | None


def solve(
    backend: Backend,
    position: BlocusPosition,
    megabytes: int,
    stop: StopSignal,
    report: Callable[[Progress], None],
) -> Move | None:
    """Return a winning move, or None if the side to move loses. A stop raises `UnsolvedError`."""
    if position.outcome():
        return None
    cells, native = position.tiles.bit_count(), backend.name == "native"
    if position.size == book.SIZE and cells > book.FEWEST_CELLS:
        return _winning_move(position, book.Book().losses)
    if native:
        from game.engine.perfect.table import SolvedTable, table_bytes  # noqa: PLC0415

        if cells <= MAX_TABLE_CELLS and table_bytes(cells) <= megabytes << 20:
            table = SolvedTable(position.tiles)
            for share in table.fill():
                report(Progress(_("Solving {count} open cells").format(count=cells), share))
                if stop:
                    raise UnsolvedError(_("interrupted"))
            return _winning_move(position, table.losses)

    backend.configure(megabytes=min(megabytes, MAX_HASH), threads=1)
    limits = Limits(selective=False) if native else Limits(selective=False, nodes=TWIN_NODES)
    with closing(backend.search([position], limits, stop)) as iterations:
        for depth, (best, *_others), complete in iterations:
            if best.score > DECISIVE:
                return best.moves[0]
            if best.score < -DECISIVE and complete:
                return None
            task = _("{count} open cells: searching every move {depth} deep")
            report(Progress(task.format(count=cells, depth=depth + 1), None))
    raise UnsolvedError(
        _("interrupted") if stop else _("this position needs the extension: make build")
    )


def _winning_move(position: BlocusPosition, losses: Losses) -> Move | None:
    """Return the first winning move, in the order of the alphabet."""
    return min(verdict_of(position, losses, may_rank=lambda: False).winning_moves, default=None)
