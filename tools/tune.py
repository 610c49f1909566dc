"""Makes a game's weights from nothing but its rules: `python -m tools.tune blocus`.

Each round's games and weights are kept in the work folder, so an interrupted run resumes.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated

# The matrices are too small to gain from threads, whose order of additions would vary.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import typer

from game.engine.weights import Weights, weights_path
from tools.tuning.fit import Model
from tools.tuning.recipes import RECIPES, Recipe
from tools.tuning.selfplay import play_games

GAMES_PER_TASK = 100
SEEDS_PER_ROUND = 10_000_000


def tune(game: str, recipe: Recipe, work: Path, jobs: int) -> Weights:
    """Run a recipe's rounds. The result does not depend on the number of jobs."""
    work.mkdir(parents=True, exist_ok=True)
    weights = Model(recipe, seed=0).weights()
    for number, stage in enumerate(recipe.rounds):
        played, fitted = work / f"{game}-{number}.npy", work / f"{game}-{number}.json"
        if not played.exists():
            seeds = range(number * SEEDS_PER_ROUND, number * SEEDS_PER_ROUND + stage.games)
            tasks = [seeds[i : i + GAMES_PER_TASK] for i in range(0, len(seeds), GAMES_PER_TASK)]
            with ProcessPoolExecutor(jobs) as pool:
                parts = pool.map(partial(play_games, game, recipe, weights, stage.nodes), tasks)
                np.save(played, np.concatenate(list(parts)))
        if not fitted.exists():
            recent = range(number + 1 - stage.memory, number + 1)
            samples = np.concatenate([np.load(work / f"{game}-{past}.npy") for past in recent])
            model = Model(recipe, seed=number)
            *_, loss = model.fit(samples, stage.epochs)
            print(f"round {number}: {len(samples):,} positions, loss {loss:.4f}", file=sys.stderr)
            model.weights().write(fitted)
        weights = Weights.read(fitted)
    return weights


def main(
    game: Annotated[str, typer.Argument(help=" or ".join(RECIPES))],
    work: Annotated[Path, typer.Option(help="Where the rounds are kept.")] = Path(".tuning"),
    jobs: Annotated[int, typer.Option(min=1, help="Games played at once.")] = os.cpu_count() or 1,
) -> None:
    """Tune a game's evaluation, and write it to the assets."""
    if game not in RECIPES:
        raise typer.BadParameter(f"choose {' or '.join(RECIPES)}", param_hint="GAME")
    tune(game, RECIPES[game], work, jobs).write(weights_path(game))


if __name__ == "__main__":
    typer.run(main)
