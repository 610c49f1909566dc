"""Compares `Board` with a release's `Position` and with OpenSpiel's Amazons, in one run.

It needs `pip install open_spiel`. Every game is played move by move from Python, at random.
"""

import argparse
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from game.engine import Board, bench

_RELEASE_GAMES = """
import random, sys, time
from game.rules import judge, parse_position
games, started = 0, time.perf_counter()
while time.perf_counter() - started < 2:
    history, games = [parse_position(sys.argv[1])], games + 1
    while not judge(history):
        history.append(history[-1].play(random.choice(list(history[-1].legal_moves()))))
print(games / (time.perf_counter() - started))
"""


def main() -> None:
    """Print the games a second against the release, then the steps a second."""
    parser = argparse.ArgumentParser("python -m tools.measure.board", description=__doc__)
    parser.add_argument("release", type=Path, help="a checkout of the release")
    release = parser.parse_args().release
    for case in bench.CASES:
        command = [sys.executable, "-E", "-c", _RELEASE_GAMES, case.position.fen()]
        old = float(subprocess.check_output(command, cwd=release))
        print(f"{case.name}: the release's Position plays {old:,.0f} games a second")
        for way, speed in bench.speeds(bench.random_games(case.position)).items():
            print(f"  {way}: {speed:,.0f} ({speed / old:,.1f}×)")
    steps, games = Counter[str](), Counter[str]()

    def play(name: str, start: Callable[[], Any], step: str) -> None:
        state, count = start(), 0
        apply = getattr(state, step)
        while actions := state.legal_actions():
            apply(random.choice(actions))
            count += 1
        steps[name] += count
        games[name] += 1

    starts = {case.name: (Board(case.position).copy, "push") for case in bench.CASES}
    amazons = import_module("pyspiel").load_game("amazons")
    starts["OpenSpiel's Amazons"] = amazons.new_initial_state, "apply_action"
    tasks = {name: partial(play, name, *how) for name, how in starts.items()}
    for name, speed in bench.speeds(tasks).items():
        print(f"{name}: {speed * steps[name] / games[name]:,.0f} steps a second")


if __name__ == "__main__":
    main()
