"""Mines a game's puzzles from seeded self-play, and writes them from easy to hard."""

import argparse
import itertools
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from game.career.puzzles import Puzzle, puzzle_file, write_puzzles
from game.engine.games import ENGINE_GAMES
from game.engine.search import WIN, Limits
from game.rules import GAMES, Position
from tools.assets.mining.proof import Prover, UnfitError
from tools.measure.players import backend, self_play
from tools.measure.searching import searched

PROOF_NODES = 20_000_000
"""For one puzzle. It bounds how long refuting a wrong try takes, too."""
SCOUTING_NODES = 20_000
MOST_GAMES = 300


class Vein(NamedTuple):
    """A kind of puzzle, and how many are wanted."""

    game: str
    variant: str
    turns: int
    quota: int


# How many to win in 2 turns, in 3, and so on. Long wins on large boards cost too much to prove.
_BLOCUS = {
    4: (10, 12, 12, 14),
    5: (10, 12, 14, 14),
    6: (10, 14, 14),
    7: (10, 14, 8),
    8: (10, 16),
    9: (10, 16),
}
VEINS = [
    *(
        Vein("blocus", str(size), turns, count)
        for size, counts in _BLOCUS.items()
        for turns, count in enumerate(counts, start=2)
    ),
    *(
        Vein("abalone", layout, turns, count)
        for layout in ("belgian", "standard", "german_daisy", "dutch_daisy")
        for turns, count in enumerate((5, 13, 12), start=1)
    ),
]


def _candidates(vein: Vein, seed: int) -> Iterator[Position]:
    """Yield the late positions of a game where a quick search sees a win of the right length."""
    chance = random.Random(f"puzzle {vein[:3]} {seed}")
    level = ENGINE_GAMES[vein.game].level(chance.choice((5, 6)))
    history = self_play(GAMES[vein.game].starts[vein.variant], level, chance)
    plies = 2 * vein.turns - 1
    for position in history[max(2, len(history) - 24) : -1]:
        limits = Limits(depth=plies + 2, nodes=SCOUTING_NODES * vein.turns)
        if searched(backend(0), [position], limits).lines[0].score == WIN - plies:
            # Without its counters, no draw rule can reach into the puzzle.
            yield GAMES[vein.game].parse(" ".join(position.fen().split()[:4]))


def _mine_game(vein: Vein, seed: int) -> Puzzle | None:
    """Return one puzzle at most, since those of one game would be alike."""
    for position in itertools.islice(_candidates(vein, seed), 2):
        try:
            solution = Prover(backend(1), PROOF_NODES).solve(position, vein.turns)
        except UnfitError:
            continue
        return Puzzle(position, vein.turns, solution)
    return None


def mine(vein: Vein) -> list[Puzzle]:
    """Return a vein's puzzles."""
    found = filter(None, (_mine_game(vein, seed) for seed in range(MOST_GAMES)))
    puzzles = list(itertools.islice(found, vein.quota))
    print(f"{vein.variant}, win in {vein.turns}: {len(puzzles)} of {vein.quota}", flush=True)
    return puzzles


def difficulty(puzzle: Puzzle) -> tuple[int, int, int]:
    """Rate a puzzle by its length, then by how many moves look better than any that wins."""
    position, native = puzzle.position, backend(0)
    looks = {move: native.evaluate(position.play(move)) for move in position.legal_moves()}
    best = min(looks[move] for move in puzzle.solution)
    return puzzle.turns, sum(look < best for look in looks.values()), len(looks)


def main() -> None:
    """Rewrite a game's puzzle file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        veins = pool.map(mine, [vein for vein in VEINS if vein.game == arguments.game])
        distinct = {p.position.key(colours=False): p for vein in veins for p in vein}
    text = write_puzzles(sorted(distinct.values(), key=difficulty))
    puzzle_file(arguments.game).write_text(text, encoding="utf-8", newline="\n")
    print(f"{len(distinct)} puzzles")


if __name__ == "__main__":
    main()
