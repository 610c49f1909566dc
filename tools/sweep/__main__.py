"""Solves an empty Blocus board, and prints the answers that beat each first placement.

Run it again to go on. 6×6 needs 30 GB of disk, and is slow with less than 16 GB of memory.
"""

import argparse
import os
import sys
import time
from pathlib import Path

from game.engine.perfect.book import COVERAGE
from game.rules import GAMES
from game.rules.blocus import BlocusPosition
from game.rules.cell import cells_of
from tools.sweep import labels
from tools.sweep.audit import Audit
from tools.sweep.layers import SIZES, Sweep


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser("python -m tools.sweep", description=__doc__)
    parser.add_argument("size", type=int, choices=SIZES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--games", type=int, default=0, help="first play so many games, to label their positions"
    )
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if arguments.games < 0:
        parser.error("--games cannot be negative")
    board = GAMES["blocus"].start(size=arguments.size)
    assert isinstance(board, BlocusPosition)
    sweep = Sweep(board, arguments.folder, kept=COVERAGE[6].most if board.size == 6 else 0)
    labelled = sweep.folder / labels.FILE
    if arguments.games and not labelled.exists():
        if sweep.last_layer:
            parser.error("--games needs a new folder: this sweep has begun without them")
        labels.play_games(board.size, arguments.games, sweep.folder)
    audit = Audit(sweep, board.size)
    for size in sweep.fill(arguments.jobs):
        if wrong := audit.wrong(size):
            sys.exit(f"The table is wrong about {wrong[0].fen()}")
        if labelled.exists():
            labels.label(sweep, size)
        print(
            f"Layer {size} of {len(sweep.outer)}: {time.process_time():.0f} s of CPU,"
            f" {audit.checked:,} positions checked",
            file=sys.stderr,
        )
    for cell in cells_of(board.tiles):
        answers = " ".join(map(str, cells_of(sweep.losses(board.tiles, cell))))
        print(f"{cell} loses to {answers}" if answers else f"{cell} wins")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
