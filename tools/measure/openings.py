"""Prints balanced openings for `blocus match --openings`, none of them in the training data."""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from game.engine.game_specs import ENGINE_GAMES
from game.engine.native import NativeBackend
from game.engine.search import Limits
from game.rules import GAMES, Position
from tools.measure.searching import searched
from tools.training.selfplay import NoOpeningError, found_openings
from tools.training.shards import read_shard

PLIES = 4
LEVEL = ((500, 150), (20_000, 70))
"""Searches of so many nodes must score an opening within so many points."""
_HASH = np.array([0x9E3779B97F4A7C15 * (i + 1) ** 3 % 2**64 | 1 for i in range(6)], np.uint64)


def level_openings(
    start: Position, shards: list[Path], seed: int, plies: int = PLIES
) -> Iterator[Position]:
    """Yield positions a few random plies from the start, all different even when turned."""
    backend, chance, seen = NativeBackend(), random.Random(f"level {seed}"), set()
    rules = ENGINE_GAMES[start.game]
    hashes = [read_shard(path)["cells"].reshape(-1, 6) @ _HASH for path in shards]
    trained = np.sort(np.concatenate([*hashes, np.array([2**64 - 1], np.uint64)]))

    def is_new(position: Position) -> bool:
        images = (rules.state(position.image(turn))[:3] for turn in position.symmetries)
        words = [
            [word for cells in image for word in divmod(cells, 2**64)[::-1]] for image in images
        ]
        keys = np.array(words, np.uint64) @ _HASH
        return position.key() not in seen and all(trained[trained.searchsorted(keys)] != keys)

    def is_level(position: Position, nodes: int, margin: int) -> bool:
        return abs(searched(backend, [position], Limits(nodes=nodes)).lines[0].score) <= margin

    def draw() -> Position | None:
        position = start
        for _ in range(plies):
            if not position.outcome():
                position = position.play(chance.choice(sorted(rules.likely_moves(position))))
        if position.outcome() or not is_new(position):
            return None
        seen.add(position.key())
        return position if all(is_level(position, *test) for test in LEVEL) else None

    return found_openings(draw)


def main() -> None:
    """Print the positions, one a line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("options", nargs="*", metavar="OPTION=VALUE", help="such as size=9")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--plies", type=int, default=PLIES, help="random moves from the start")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--training", type=Path, help="the folder of `tools.training train`")
    arguments = parser.parse_args()
    start = GAMES[arguments.game].start(**dict(text.split("=") for text in arguments.options))
    folder = arguments.training
    shards = sorted((folder / arguments.game).glob("*.npz")) if folder else []
    openings = level_openings(start, shards, arguments.seed, arguments.plies)
    for position in islice(openings, arguments.count):
        print(position.fen(), flush=True)


if __name__ == "__main__":
    try:
        main()
    except NoOpeningError as error:
        sys.exit(str(error))
