"""Checks the other solvers, or an engine's moves, against the exact labels of 6×6."""

import argparse
import math
import random
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.engine.api import Engine
from game.engine.native import NativeBackend
from game.engine.perfect.table import SolvedTable
from game.engine.perfect.verdict import verdict_of
from game.engine.search import StopSignal
from game.engine.ugi.errors import EngineError
from game.rules import Move
from game.rules.blocus import BlocusPosition
from tools.sweep.held_out_set import read_cramped_set, read_held_out_set
from tools.sweep.labels import read_labels, sample
from tools.sweep.layers import Sweep

Labelled = tuple[BlocusPosition, frozenset[Move]]
Check = tuple[BlocusPosition, str, bool]
"""A position, the column that it counts in, and whether it passed."""

CHEAP_CELLS, MOST_CELLS = 19, 27
"""The table takes every position up to the first, then half as many with each more cell."""


def confirm(labelled: Iterable[Labelled], each: int, nodes: int) -> Iterator[Check]:
    """Check all the winning moves by the table, or else the result and one move by the prover."""
    backend, tabled = NativeBackend(), Counter[int]()
    for position, winning in labelled:
        cells = position.tiles.bit_count()
        if cells <= MOST_CELLS and tabled[cells] < each >> max(0, cells - CHEAP_CELLS):
            tabled[cells] += 1
            table = SolvedTable(position.tiles, fewest=cells - 1)
            deque(table.fill(), 0)
            verdict = verdict_of(position, table.losses, may_rank=lambda: False)
            yield position, "table", verdict.winning_moves == winning
        elif proof := backend.prove(position, nodes, math.inf, StopSignal()):
            yield position, "prover", proof.move in winning if proof.move else not winning


def keeps(engine: Engine, won: Iterable[Labelled], seconds: float) -> Iterator[Check]:
    """Check that an engine plays a winning move in each won position."""
    for position, winning in won:
        engine.new_game(position)
        yield position, "kept", engine.search(position, seconds=seconds).move in winning


def names(labelled: Iterable[Labelled]) -> Iterator[Check]:
    """Check that the evaluation alone favours the winner."""
    evaluate = NativeBackend().evaluate
    for position, winning in labelled:
        yield position, "named", (evaluate(position) > 0) == bool(winning)


def print_checks(checks: Iterable[Check]) -> None:
    """Print each failure as it comes, then the counts by open cells."""
    tried, passed = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for position, column, right in checks:
        tried[position.tiles.bit_count(), column] += 1
        passed[position.tiles.bit_count(), column] += right
        if not right:
            print(f"Failed: {position.fen()}", flush=True)
    for (cells, column), count in sorted(tried.items()):
        print(f"{cells} cells, {column}: {passed[cells, column]} of {count}")
    print(f"In all: {passed.total()} of {tried.total()}")


def main() -> None:
    """Print one of the figures."""
    parser = argparse.ArgumentParser("python -m tools.measure.exact", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    confirming = commands.add_parser(
        "confirm", help="compare the table and the prover with a sweep"
    )
    confirming.add_argument("folder", type=Path, help="of a finished sweep of 6×6 with --games")
    confirming.add_argument("--each", type=int, default=500, help="positions of each size")
    confirming.add_argument("--nodes", type=int, default=20_000, help="the prover's limit")
    keeping = commands.add_parser(
        "keeps", help="count the held-out set's wins that an engine keeps"
    )
    keeping.add_argument("--engine", help="its command; by default, ours")
    keeping.add_argument("--movetime", type=int, default=1000)
    keeping.add_argument("--samples", type=int, help="by default, every won position")
    commands.add_parser("names", help="count the winners that the evaluation alone names")
    given = parser.parse_args()
    if given.command == "confirm":
        labels = read_labels(Sweep(BlocusPosition.from_fen("6/6/6/6/6/6 x"), given.folder))
        print_checks(confirm(sample(6, labels, given.each), given.each, given.nodes))
    elif given.command == "names":
        for name, labelled in (("Cramped", read_cramped_set()), ("Held-out", read_held_out_set())):
            print(f"{name}: {sum(right for *_, right in names(labelled))} of {len(labelled)}")
    else:
        won = [(position, winning) for position, winning in read_held_out_set() if winning]
        random.Random(0).shuffle(won)
        with Engine(given.engine) as engine:
            print_checks(keeps(engine, won[: given.samples], given.movetime / 1000))


if __name__ == "__main__":
    try:
        main()
    except (OSError, EngineError) as error:
        sys.exit(str(error))
