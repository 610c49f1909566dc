"""Fits the curve from a review's score to winning chances, on games between equals.

The players are fallible, as those of a reviewed game are. It prints a game's `ChanceCurve`
for `game/engine/game_specs.py`, and how well that predicts the games that it was not fitted on.
"""

import argparse
import os
import random
from functools import partial
from statistics import fmean

from game.engine.game_specs import ENGINE_GAMES, ChanceCurve
from game.engine.score import Score
from game.engine.search import Limits
from game.match.openings import drawn
from game.match.workers import open_workers
from game.rules import GAMES, Side
from tools.measure.players import backend, computer, play_out
from tools.measure.searching import searched

LEVEL = 7
"""It errs about as often as an average player online."""
NODES = 50_000
"""A review searches longer, but its scores are on the same scale."""
POSITIONS_PER_GAME = 10
BANDS = 5
KNEES = (20, 30, 50, 70, 100, 150, 200, 300, 500, 1000, 2000, 5000)

Sample = tuple[int, float]
"""A score, and the points that the side to move went on to make."""


def sample(game: str, seed: int) -> list[Sample]:
    """Play a game, and score a few of its positions."""
    chance = random.Random(f"{game} chances {seed}")
    history = next(drawn(GAMES[game].starts[GAMES[game].tournament_variant], seed)).history()
    opened = len(history) - 1
    winner = play_out(
        history, [computer(ENGINE_GAMES[game].level(LEVEL), seat) for seat in Side], chance
    )
    samples = []
    for ply in chance.choices(range(opened, len(history) - 1), k=POSITIONS_PER_GAME):
        score = searched(backend(0), history[: ply + 1], Limits(nodes=NODES)).lines[0].score
        points = 0.5 if winner is None else float(winner == history[ply].side)
        samples.append((Score.estimate(score).value, points))
    return samples


def fit(samples: list[Sample]) -> ChanceCurve:
    """Return the curve with the least squared error."""
    return min(
        (ChanceCurve(scale, knee) for scale in range(50, 1500, 10) for knee in KNEES),
        key=lambda curve: sum((curve.chances(score) - points) ** 2 for score, points in samples),
    )


def main() -> None:
    """Fit on two games in three, and check on the third."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=900)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    with open_workers(arguments.jobs, None) as workers:
        games = list(workers.executor.map(partial(sample, arguments.game), range(arguments.games)))
    fitted = [s for index, samples in enumerate(games) if index % 3 for s in samples]
    curve = fit(fitted)
    print(f"{curve}, from {len(fitted)} positions")
    checks = sorted((curve.chances(s), points) for g in games[::3] for s, points in g)
    for band in range(BANDS):
        rows = checks[band * len(checks) // BANDS : (band + 1) * len(checks) // BANDS]
        promised, made = map(fmean, zip(*rows, strict=True))
        print(f"{len(rows)} other positions promised {promised:.0%} and made {made:.0%}")


if __name__ == "__main__":
    main()
