"""Trains a game's network, or tunes its search. `docs/training.md` describes both."""

import argparse
import os
import sys
from pathlib import Path

import numpy as np

from game.engine.game_specs import ENGINE_GAMES
from game.engine.native import native_game
from game.engine.weights import Weights, weights_path
from game.match.workers import ClusterError, open_workers
from tools.sweep.held_out_set import read_cramped_set, read_held_out_set
from tools.training.exact import exact_samples
from tools.training.selfplay import NoOpeningError, Version
from tools.training.tuning import tune


def _arguments() -> argparse.Namespace:
    """Read the command line."""
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("game", choices=ENGINE_GAMES)
    common.add_argument("--weights", type=Path, help="to start from, and for `train` to replace")
    common.add_argument("--nodes", type=int, default=2000, help="for each move of a test game")
    common.add_argument("--jobs", type=int, default=os.cpu_count())
    common.add_argument("--scheduler", help="a Dask cluster whose workers have this checkout")
    parser = argparse.ArgumentParser("python -m tools.training", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    train = commands.add_parser("train", parents=[common])
    train.add_argument("folder", type=Path, help="keeps the shards and each round's weights")
    train.add_argument("--rounds", type=int, default=5)
    train.add_argument("--shards", type=int, default=180, help="played in each round")
    train.add_argument("--window", type=int, default=5, help="rounds whose shards a fit uses")
    train.add_argument("--epochs", type=float, default=1)
    train.add_argument("--rate", type=float, default=0.003, help="at the start of a fit")
    train.add_argument("--batch", type=int, default=2048, help="positions in each step of a fit")
    train.add_argument("--pairs", type=int, default=2000, help="the most in a match; 0 for none")
    train.add_argument("--labels", type=Path, help="a sweep's labels.npy, to learn from as well")
    commands.add_parser("tune", parents=[common]).add_argument("--steps", type=int, default=1000)
    arguments = parser.parse_args()
    for name, value in vars(arguments).items():
        if isinstance(value, int | float) and value <= 0 and (name, value) != ("pairs", 0):
            parser.error(f"--{name} must be above zero")
    if vars(arguments).get("labels") and arguments.game != "blocus":
        parser.error("only Blocus has exact labels")
    return arguments


def main() -> None:
    """Run the command."""
    arguments = _arguments()
    path = arguments.weights or weights_path(arguments.game)
    version = Version(arguments.game, Weights.read(path), ENGINE_GAMES[arguments.game].pruning)
    with open_workers(arguments.jobs, arguments.scheduler) as workers:
        if arguments.command == "tune":
            print(tune(version, arguments.nodes, arguments.steps, workers))
            return
        from tools.training.rounds import Plan, Run  # noqa: PLC0415 - only this needs PyTorch

        plan = Plan(*(getattr(arguments, name) for name in Plan._fields))
        exact = None
        if arguments.labels:
            rules = native_game("blocus", version.weights)
            unseen = read_cramped_set() + read_held_out_set()
            exact = exact_samples(rules, np.load(arguments.labels), (each for each, _ in unseen))
        run = Run(arguments.folder / arguments.game, version, plan, workers, exact)
        for news in run.rounds(arguments.rounds):
            print(news, flush=True)
        run.best.weights.write(path)


if __name__ == "__main__":
    try:
        main()
    except (ClusterError, NoOpeningError, OSError) as error:
        sys.exit(str(error))
