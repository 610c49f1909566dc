"""Plays each level against the one below, and level 1 against random and greedy play.

Level 8 is limited by time, not nodes: `blocus match` measures it.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from game.engine.games import ENGINE_GAMES
from game.engine.levels import FULL_STRENGTH, Level
from game.match.runner import opening
from game.match.statistics import interval
from game.rules import GAMES, Side
from tools.measure.players import Player, at_random, computer, greedily, play_out

Entrant = Level | Player


def pair(game: str, variant: str, entrants: tuple[Entrant, Entrant], number: int) -> list[float]:
    """Play an opening with each side, and return the first entrant's points."""
    points = []
    for side in Side:
        players = [computer(e, i) if isinstance(e, Level) else e for i, e in enumerate(entrants)]
        history = opening(game, variant, seed=0, number=number).history()
        chance = random.Random(f"levels {number} {side}")
        winner = play_out(history, players[::-1] if side else players, chance)
        points.append(0.5 if winner is None else float(winner == side))
    return points


def main() -> None:
    """Print one line for each match."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--variant", help="a size or a layout; by default the tournament one")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    game, level = arguments.game, ENGINE_GAMES[arguments.game].level
    variant = arguments.variant or GAMES[game].tournament_variant
    matches: dict[str, tuple[Entrant, Entrant]] = {
        "1 against random": (level(1), at_random),
        "1 against greedy": (level(1), greedily),
        **{f"{n} against {n - 1}": (level(n), level(n - 1)) for n in range(2, FULL_STRENGTH)},
    }
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for name, entrants in matches.items():
            play = partial(pair, game, variant, entrants)
            pairs = list(pool.map(play, range(arguments.games // 2)))
            won, lost, drawn = (sum(p.count(points) for p in pairs) for points in (1, 0, 0.5))
            scores = [fmean(points) for points in pairs]
            low, high = interval(scores)
            print(
                f"{name}: +{won} -{lost} ={drawn}, {fmean(scores):.1%} ({low:.1%} to {high:.1%})",
                flush=True,
            )


if __name__ == "__main__":
    main()
