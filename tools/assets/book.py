"""Writes an opening book: that of 5×5 (`make book`), or from a sweep's folder that of 6×6."""

import argparse
import heapq
import sys
from collections import defaultdict, deque
from functools import lru_cache
from pathlib import Path

import numpy as np

from game.engine.perfect.book import Book
from game.engine.perfect.table import SolvedTable
from game.rules import Cell
from game.rules.blocus import BlocusPosition
from tools.sweep.labels import Labels, is_held_out, read_labels
from tools.sweep.layers import Sweep

CHOSEN_SETS = 40_000
"""They make a 6×6 book of 1.7 MB. It must stay under 2."""
WORTH_AGAIN = 0.3
"""Each more set that wins a position is worth this much of the one before."""


def choose_sets(book: Book, labels: Labels, count: int) -> list[int]:
    """Return the sets of open cells that give a winning move in the most positions, greedily.

    A position counts for more the fewer winning moves it has, since a search then errs more.
    """
    condemned = len(book.cells) - np.bitwise_count(labels["tiles"])
    beyond = (book.coverage.whole <= condemned) & (condemned < book.coverage.most)
    won = labels[beyond & labels["wins"].any(axis=1)]
    worth = (1 / np.bitwise_count(won["wins"]).sum(axis=1)).tolist()
    bits = np.array([cell.bit for cell in book.cells], np.uint64)
    held = won["tiles"][:, None] & bits != 0
    images = np.array([held @ bits[image] for image in book.images])
    targets = np.bitwise_or.reduce(won["wins"], axis=1)
    wins = defaultdict[int, list[int]](list)
    for bit, turned in zip(bits, bits[np.array(book.images).T], strict=True):
        rows = np.flatnonzero(targets & bit)
        after = (images[:, rows] ^ turned[:, None]).min(axis=0)
        for tiles, row in zip(after.tolist(), rows.tolist(), strict=True):
            wins[tiles].append(row)

    def entry(tiles: int) -> tuple[float, int]:
        return -sum(worth[row] for row in wins[tiles]), tiles

    queue, chosen = sorted(map(entry, wins)), list[int]()
    while queue and len(chosen) < count:
        _, tiles = heapq.heappop(queue)
        if queue and entry(tiles) > queue[0]:  # Its worth has fallen since it was queued.
            heapq.heappush(queue, entry(tiles))
            continue
        chosen.append(tiles)
        for row in wins[tiles]:
            worth[row] *= WORTH_AGAIN
    return chosen


def write_five() -> None:
    """Solve the whole 5×5 board, and write its book."""
    book = Book(5)
    table = SolvedTable(book.board, len(book.cells) - book.coverage.most)
    deque(table.fill(), 0)
    book.path.write_bytes(book.encode(book.whole_sets(), table.losses))


def write_six(folder: Path) -> None:
    """Write the book of 6×6 from a sweep's last layers, for the positions of its games."""
    book = Book(6)
    sweep = Sweep(BlocusPosition(6, book.board), folder)
    labels = read_labels(sweep)
    movers = np.array([cell.bit for cell in book.cells], np.uint64)

    @lru_cache(1)
    def rows(tiles: int) -> dict[Cell, int]:
        foes = sweep.look_up(np.full_like(movers, tiles), movers)
        return dict(zip(book.cells, foes.tolist(), strict=True))

    sets = [*book.whole_sets(), *choose_sets(book, labels[~is_held_out(labels)], CHOSEN_SETS)]
    book.path.write_bytes(book.encode(sets, lambda tiles, mover: rows(tiles)[mover]))


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser("python -m tools.assets.book", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="of a finished sweep with --games")
    if folder := parser.parse_args().folder:
        write_six(folder)
    else:
        write_five()


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
