"""Compares this checkout's review with another's: the CPU time, and the blunders still found."""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from game.records import write_record
from game.records.reader import NO_HINTS, read_games, split_file
from game.records.tree import Record


class Run(NamedTuple):
    """What one checkout made of the games."""

    seconds: float
    """Of CPU, the start of the command and of its engine included."""
    grades: list[str | None]
    """Of each move of each game."""


def drawn_games(path: Path, count: int, seed: int) -> list[Record]:
    """Draw some of a file's games at random."""
    games = list(split_file(path))
    random.Random(seed).shuffle(games)
    return [g for g in read_games(games[:count], NO_HINTS, path.name) if isinstance(g, Record)]


def run(checkout: Path, games: list[Record]) -> Run:
    """Review some games with a built checkout's `blocus review`, in an empty data folder."""
    with TemporaryDirectory() as home:
        path = Path(home, "games.pgn")
        path.write_text("\n".join(map(write_record, games)), encoding="utf-8")
        before = os.times()
        output = subprocess.check_output(
            [sys.executable, "-m", "game", "review", "--json", path],
            cwd=checkout,
            env=os.environ | {"BLOCUS_HOME": home, "PYTHONPATH": "."},
            stderr=subprocess.DEVNULL,
        )
        after = os.times()
    seconds = sum(after[2:4]) - sum(before[2:4])
    moves = (move for line in output.splitlines() for move in json.loads(line)["moves"])
    return Run(seconds, [move["grade"] for move in moves])


def compare(ours: Run, baseline: Run) -> None:
    """Print both costs, and how this checkout grades the other's blunders."""
    for name, each in (("Baseline", baseline), ("This checkout", ours)):
        print(
            f"{name}: {100 * each.seconds / len(each.grades):.1f} s of CPU for 100 plies;"
            f" {each.grades.count('mistake')} mistakes and {each.grades.count('blunder')} blunders"
            f" in {len(each.grades)} plies"
        )
    pairs = zip(baseline.grades, ours.grades, strict=True)
    found = [grade for theirs, grade in pairs if theirs == "blunder"]
    for grade in ("blunder", "mistake", "inaccuracy", None):
        print(
            f"Of the baseline's {len(found)} blunders, {grade or 'unmarked'}: {found.count(grade)}"
        )


def main() -> None:
    """Review the same games with both checkouts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("baseline", type=Path, help="the folder of the other checkout, built")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    games = drawn_games(arguments.records, arguments.games, arguments.seed)
    compare(run(Path(__file__).parents[2], games), run(arguments.baseline, games))


if __name__ == "__main__":
    main()
