"""`blocus solve` and `blocus bench`."""

import contextlib
import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import typer

from game.cli import INTERRUPTED
from game.cli.options import parse_runnable
from game.cli.output import fail, progress_bar
from game.engine import bench as benchmark
from game.engine.backends import backend_class
from game.engine.perfect.solve import UnsolvedError
from game.engine.perfect.solve import solve as solve_position
from game.engine.python_backend import PythonBackend
from game.engine.search import Backend, StopSignal
from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError
from game.i18n import _
from game.rules import PositionError, parse_position
from game.rules.blocus import BlocusPosition
from game.words import printable

_RANDOM_GAMES = {
    "position": "Position",
    "board": "Board, move by move",
    "playout": "Board.playout",
}


def solve(
    position: Annotated[list[str], typer.Argument(metavar="POSITION", help="Such as '3/3/3 x'.")],
    memory: Annotated[int, typer.Option(min=1, metavar="MB", help="The most to use.")] = 2048,
) -> None:
    """Print the exact value of a Blocus position: `loss`, or `win` and a winning move."""
    try:
        board = parse_position(" ".join(position))
    except PositionError as error:
        fail(_("bad position: {why}").format(why=error))
    if not isinstance(board, BlocusPosition):
        fail(_("only Blocus positions can be solved"))
    # Python handles Ctrl-C on the main thread only, so the work goes on another.
    stop = StopSignal()
    signal.signal(signal.SIGINT, lambda *_signal: stop.set())
    try:
        with progress_bar() as show, ThreadPoolExecutor(1) as pool:
            backend = backend_class()()
            work = pool.submit(solve_position, backend, board, memory, stop, lambda at: show(*at))
            move = work.result()
    except UnsolvedError as error:
        fail(error, INTERRUPTED if stop else 1)
    except MemoryError as error:
        fail(_("{problem}: try a lower --memory").format(problem=error))
    print(f"win {move}" if move else "loss")


def bench(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    against: Annotated[
        str | None,
        typer.Option(
            parser=parse_runnable, metavar="COMMAND", help="Another UGI engine to measure."
        ),
    ] = None,
) -> None:
    """Measure both back ends."""
    backends: dict[type[Backend], None] = dict.fromkeys((backend_class(), PythonBackend))
    subjects: list[benchmark.Subject] = [benchmark.OwnBackend(backend()) for backend in backends]
    try:
        with contextlib.ExitStack() as stack:
            if against is not None:
                client = stack.enter_context(contextlib.closing(Client(against)))
                subjects.append(benchmark.OtherEngine(client))
            rows = benchmark.measure(subjects, lambda case: print(f"{case}...", file=sys.stderr))
    except EngineError as error:
        fail(error)
    if as_json:
        print(json.dumps([row._asdict() for row in rows], indent=2))
    else:
        _print_table(rows)


def _print_table(rows: list[benchmark.BenchRow]) -> None:
    """Print the benchmark, one table for each position."""
    from rich import box, console, markup, table  # noqa: PLC0415 - the engine starts faster without it

    for position in dict.fromkeys(row.position for row in rows):
        figures = table.Table("Engine", title=position, title_justify="left", box=box.SIMPLE_HEAD)
        for heading in ("Perft/s", "Nodes/s", "Depth in 1 s", "Signature"):
            figures.add_column(heading, justify="right")
        own, *_others = shown = [row for row in rows if row.position == position]
        for row in shown:
            cells = ("-" if figure is None else f"{figure:,}" for figure in row[2:-1])
            figures.add_row(markup.escape(printable(row.engine)), *cells)
        console.Console().print(figures)
        games = own.random_games_per_second or {}
        print("  Random games a second, from Python:")
        for name, way in _RANDOM_GAMES.items():
            print(f"  {games[name]:11,.0f}  {way} ({games[name] / games['position']:,.0f}×)")
        print()
