"""Fits the curve from a review's score to winning chances, on fallible players' games.

Those are a file's games that have a result, or else the computer's against itself. It prints a
`ChanceCurve` for `game/engine/game_specs.py`, and how well that and the present curve predict the
games that it was not fitted on.
"""

import argparse
import os
import random
from collections.abc import Iterator
from functools import partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from statistics import fmean

from game.engine.game_specs import ENGINE_GAMES, ChanceCurve
from game.engine.score import Score
from game.engine.search import Limits
from game.match.openings import drawn
from game.match.workers import open_workers
from game.records import Record, read_file
from game.rules import GAMES, Position, Side
from tools.measure.players import backend, computer, play_out
from tools.measure.searching import searched

LEVEL = 7
"""It errs about as often as an average player online."""
POSITIONS_PER_GAME = 10
BANDS = 5
KNEES = (20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 5000)

Sample = tuple[int, float]
"""A score, and the points that the side to move went on to make."""


def played(game: str, nodes: int, seed: int) -> list[Sample]:
    """Play a game, and score a few of its positions."""
    chance = random.Random(f"{game} chances {seed}")
    history = next(drawn(GAMES[game].starts[GAMES[game].tournament_variant], seed)).history()
    opened = len(history) - 1
    winner = play_out(
        history, [computer(ENGINE_GAMES[game].level(LEVEL), seat) for seat in Side], chance
    )
    return _samples(history, opened, winner, nodes, chance)


def recorded(path: Path, game: str, nodes: int, count: int) -> Iterator[list[Sample]]:
    """Score a few positions of each of a file's first games that have a result."""
    records = (each for each in read_file(path) if isinstance(each, Record) and each.game == game)
    ended = ((each, end) for each in records if each.root.next and (end := each.outcome()))
    for seed, (record, outcome) in enumerate(islice(ended, count)):
        yield _samples(record.end.history(), 0, outcome.winner, nodes, random.Random(seed))


def _samples(
    history: list[Position], first: int, winner: Side | None, nodes: int, chance: random.Random
) -> list[Sample]:
    """Score a few positions of a finished game, from the ply `first` on."""
    samples = []
    for ply in chance.choices(range(first, len(history) - 1), k=POSITIONS_PER_GAME):
        score = searched(backend(0), history[: ply + 1], Limits(nodes=nodes)).lines[0].score
        points = 0.5 if winner is None else float(winner == history[ply].side)
        samples.append((Score.estimate(score).value, points))
    return samples


def error(curve: ChanceCurve, samples: list[Sample]) -> float:
    """Return a curve's mean squared error."""
    return fmean((curve.chances(score) - points) ** 2 for score, points in samples)


def fit(samples: list[Sample]) -> ChanceCurve:
    """Return the curve with the least squared error."""
    curves = (ChanceCurve(scale, knee) for scale in range(50, 1500, 10) for knee in KNEES)
    return min(curves, key=partial(error, samples=samples))


def check(curve: ChanceCurve, samples: list[Sample]) -> None:
    """Print what a curve promised and what was made, from the lowest scores to the highest."""
    print(f"{curve}: a mean squared error of {error(curve, samples):.4f}")
    checks = [(curve.chances(s), points) for s, points in sorted(samples, key=itemgetter(0))]
    for band in range(BANDS):
        rows = checks[band * len(checks) // BANDS : (band + 1) * len(checks) // BANDS]
        promised, made = map(fmean, zip(*rows, strict=True))
        print(f"  {len(rows)} positions promised {promised:.0%} and made {made:.0%}")


def main() -> None:
    """Fit on two games in three, and check on the third."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--records", type=Path, help="a file of people's games")
    parser.add_argument("--games", type=int, default=900)
    parser.add_argument("--nodes", type=int, default=50_000, help="for each position's score")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="for the computer's games")
    arguments = parser.parse_args()
    game, nodes, count = arguments.game, arguments.nodes, arguments.games
    if arguments.records:
        games = list(recorded(arguments.records, game, nodes, count))
    else:
        with open_workers(arguments.jobs, None) as workers:
            games = list(workers.executor.map(partial(played, game, nodes), range(count)))
    fitted = [s for index, samples in enumerate(games) if index % 3 for s in samples]
    print(f"Fitted on {len(fitted)} positions. On the other games, the fit and the present curve:")
    for curve in (fit(fitted), ENGINE_GAMES[game].curve):
        check(curve, [sample for samples in games[::3] for sample in samples])


if __name__ == "__main__":
    main()
