"""Adds puzzles from seeded self-play to a game's file, until it has enough of each kind."""

import argparse
import itertools
import random
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.career.puzzles.puzzle import Objective, Puzzle, puzzle_file, puzzles_of, write_puzzles
from game.engine.native import NativeBackend
from game.engine.search import Backend
from game.rules import GAMES, Position
from tools.assets.mining.candidates import candidate_length, is_sound, quick_game
from tools.assets.mining.grading import graded
from tools.assets.mining.proof import Prover, UnfitError
from tools.assets.mining.similarity import Fingerprint, fingerprint

PROOF_NODES = 12_000_000
"""The most nodes to prove one puzzle. It also bounds the time to refute a wrong try."""
MOVES_TO_A_RIGHT_ONE = 5
APART = 16
"""The fewest plies between two puzzles taken from one game."""

Kind = tuple[Objective, int]
"""An objective, and the turns that it takes."""

WANTED: Mapping[str, Mapping[Kind, int]] = {
    "blocus": {(Objective.GAME, n): count for n, count in enumerate((60, 120, 120, 50), start=1)},
    "abalone": {
        **{(Objective.GAIN, n): count for n, count in enumerate((24, 90, 50), start=1)},
        **{(Objective.SAVE, n): count for n, count in enumerate((50, 60, 20), start=1)},
    },
}
_VARIANTS = {
    "blocus": ("5", "6", "6", "7", "7", "8"),
    "abalone": ("belgian", "belgian", "belgian", "german_daisy", "dutch_daisy", "standard"),
}


class Collection:
    """A game's puzzles, no two of them alike."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.puzzles: list[Puzzle] = []
        self._fingerprints: list[Fingerprint] = []
        for puzzle in puzzles_of(game):
            if (duplicate := self.add(puzzle)) is not None:
                kept = self.puzzles[duplicate]
                retired = (*kept.retired, puzzle.fen, *puzzle.retired)
                self.puzzles[duplicate] = replace(kept, retired=retired)

    def add(self, puzzle: Puzzle) -> int | None:
        """Add a puzzle, or return the index of an existing one that is too similar."""
        new = fingerprint(puzzle)
        duplicate = next((n for n, old in enumerate(self._fingerprints) if new.matches(old)), None)
        if duplicate is None:
            self.puzzles.append(graded(puzzle))
            self._fingerprints.append(new)
        return duplicate

    def missing(self) -> Counter[Kind]:
        """Return how many of each kind are still wanted."""
        return Counter(WANTED[self.game]) - Counter((p.objective, p.turns) for p in self.puzzles)

    def save(self) -> None:
        """Write the game's file."""
        puzzle_file(self.game).write_text(write_puzzles(self.puzzles), "utf-8", newline="\n")


def mine(backend: Backend, game: str, seed: int, kinds: Counter[Kind]) -> Iterator[Puzzle]:
    """Yield the puzzles of some kinds that one game holds."""
    chance = random.Random(f"puzzles {game} {seed}")
    backend.clear()
    start = GAMES[game].starts[chance.choice(_VARIANTS[game])]
    plies = list(enumerate(quick_game(backend, start, chance)))[2:]
    chance.shuffle(plies)
    objectives = sorted({objective for objective, _turns in kinds})
    used: list[int] = []
    for (ply, position), objective in itertools.product(plies, objectives):
        if all(abs(ply - other) >= APART for other in used):
            turns = candidate_length(backend, position, ply, objective) or 0
            if kinds[objective, turns] and (puzzle := _proved(backend, position, objective, turns)):
                used.append(ply)
                yield puzzle


def _proved(
    backend: Backend, position: Position, objective: Objective, turns: int
) -> Puzzle | None:
    """Return a position as a puzzle, if it makes a good one."""
    try:
        solution = Prover(backend, objective, PROOF_NODES).solve(position, turns)
    except UnfitError:
        return None
    puzzle = Puzzle(position.fen(), turns, solution, objective)
    hidden = len(backend.legal_moves(position)) >= MOVES_TO_A_RIGHT_ONE * len(solution)
    return puzzle if hidden and is_sound(backend, puzzle) else None


def main() -> None:
    """Extend a game's puzzle file, saving after each game."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU")
    arguments = parser.parse_args()
    collection, backend = Collection(arguments.game), NativeBackend()
    for seed in itertools.count(arguments.seed):
        collection.save()
        if not (missing := collection.missing()) or time.process_time() > arguments.seconds:
            break
        for puzzle in mine(backend, arguments.game, seed, missing):
            collection.add(puzzle)
    short = "".join(f", {count} short of {s} in {turns}" for (s, turns), count in missing.items())
    print(f"{len(collection.puzzles)} puzzles{short}; the next seed is {seed}")


if __name__ == "__main__":
    main()
