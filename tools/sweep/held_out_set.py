"""Writes the held-out set: 6×6 positions kept out of training, with all their winning moves.

The file is xz-compressed text. A line is a position, a tab, and its winning moves by step:
`c3/b2,b4 d3/b2` is three moves.
"""

import argparse
import lzma
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from game.rules import Move
from game.rules.blocus import BlocusPosition
from tools.sweep.labels import is_held_out, read_labels, sample
from tools.sweep.layers import Sweep

PATH = Path(__file__).parents[2] / "tests" / "data" / "blocus-6-held-out.tsv.xz"
EACH = 150
"""Positions for each number of open cells, where the games have so many."""


def write_held_out_set(
    path: Path, labelled: Iterable[tuple[BlocusPosition, frozenset[Move]]]
) -> None:
    """Save some positions and their winning moves."""
    with lzma.open(path, "wt", encoding="ascii", newline="\n") as file:
        for position, winning in labelled:
            steps = groupby(sorted(winning), key=lambda move: move[:3])
            words = (step + ",".join(move[3:] for move in moves) for step, moves in steps)
            file.write(f"{position.fen()}\t{' '.join(words)}\n")


def read_held_out_set(path: Path = PATH) -> list[tuple[BlocusPosition, frozenset[Move]]]:
    """Return the positions and their winning moves."""
    with lzma.open(path, "rt", encoding="ascii") as file:
        return [
            (
                BlocusPosition.from_fen(fen),
                frozenset(word[:3] + to for word in words.split() for to in word[3:].split(",")),
            )
            for fen, words in (line.split("\t") for line in file)
        ]


def read_cramped_set() -> list[tuple[BlocusPosition, frozenset[Move]]]:
    """Return the tests' solved positions on cramped boards, with their winning moves."""
    _header, *lines = PATH.with_name("blocus-solved.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return [(BlocusPosition.from_fen(fen), frozenset(moves.split())) for fen, _, moves in rows]


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser("python -m tools.sweep.held_out_set", description=__doc__)
    parser.add_argument("folder", type=Path, help="of a finished sweep of 6×6 with --games")
    labels = read_labels(
        Sweep(BlocusPosition.from_fen("6/6/6/6/6/6 x"), parser.parse_args().folder)
    )
    write_held_out_set(PATH, sample(6, labels[is_held_out(labels)], EACH))


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
