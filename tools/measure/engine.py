"""Measures the engine's response times, threads and memory, over UGI."""

import random
import time
from collections.abc import Iterator

import psutil

from game.engine.ugi.process import EngineProcess
from game.engine.ugi.query import info_field, position_command
from game.rules import GAMES, Position

MOVETIME = 50
SAMPLES = 200
SOLVER_MOVETIME = 1000
THREAD_ROUNDS = 10  # Many short ones in turn, since the speed of a shared machine drifts.
SOLVABLE = ("5/*3*/1x1o1/*3*/2*2 x", "5*/1**2*/*x1*1*/*1*o1*/1**2*/*2*1* o")


def _positions() -> Iterator[Position]:
    """Yield positions of random games of every kind, small boards and endings included."""
    chance = random.Random(0)
    while True:
        game = chance.choice(list(GAMES.values()))
        position = chance.choice(list(game.starts.values()))
        for _ in range(chance.randrange(30)):
            after = position.play(chance.choice(sorted(position.legal_moves())))
            position = position if after.outcome() else after
        yield position


def _timed(engine: EngineProcess, command: str) -> float:
    """Return the milliseconds from a command to the next `bestmove`."""
    started = time.perf_counter()
    engine.ask(command, "bestmove")
    return 1000 * (time.perf_counter() - started)


def _report(name: str, samples: list[float]) -> None:
    """Print the highest percentiles of some delays."""
    samples.sort()
    tail = samples[len(samples) * 99 // 100]
    print(f"{name}: 99th percentile {tail:.1f} ms, longest {samples[-1]:.1f} ms, of {len(samples)}")


def _nodes_per_second(engine: EngineProcess, threads: int) -> float:
    """Return the speed of a short Abalone search."""
    engine.send(f"setoption name threads value {threads}")
    engine.send("uginewgame", position_command(GAMES["abalone"].starts["belgian"], ()))
    engine.ask("isready", "readyok")
    info = engine.ask("go movetime 500", "bestmove")[-2]
    return 1000 * (info_field(info, "nodes") or 0) / (info_field(info, "time") or 1)


def main() -> None:
    """Print each figure."""
    engine, chance = EngineProcess(), random.Random(0)
    overruns, stops = [], []
    for _, position in zip(range(SAMPLES), _positions(), strict=False):
        engine.ask(f"{position_command(position, ())}\nisready", "readyok")
        overruns.append(_timed(engine, f"go movetime {MOVETIME}") - MOVETIME)
        engine.send("go infinite")
        time.sleep(chance.uniform(0, 0.06))
        stops.append(_timed(engine, "stop"))
    _report(f"Overrun of movetime {MOVETIME}", overruns)
    _report("Answer to stop", stops)

    for fen in SOLVABLE:
        first = engine.ask(f"position fen {fen}\ngo movetime {SOLVER_MOVETIME}", "bestmove")[0]
        solved = f"solved after {info_field(first, 'time')} ms" if "mate" in first else "not solved"
        print(f"Twenty open cells: {solved}")
    print(f"Memory, with hash 16: {psutil.Process(engine.pid).memory_info().rss / 1e6:.0f} MB")

    runs = [
        [_nodes_per_second(engine, threads) for threads in (1, 2)] for _ in range(THREAD_ROUNDS)
    ]
    one, two = map(sum, zip(*runs, strict=True))
    print(f"Two threads search {two / one:.2f} times the nodes of one")
    engine.close()


if __name__ == "__main__":
    main()
