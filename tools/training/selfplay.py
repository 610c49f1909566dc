"""Games of the engine against itself: to learn from, or to compare two versions of it."""

import math
import random
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from engine_ext.search import Searcher
from engine_ext.selfplay import play
from engine_ext.table import Transpositions
from game.engine.game_specs import ENGINE_GAMES
from game.engine.native import native_game
from game.engine.pruning import Pruning
from game.engine.search import SCORE_PER_LOGIT, WIN
from game.engine.weights import Weights
from game.rules import GAMES
from tools.training.recipes import RECIPES, Recipe
from tools.training.shards import TURN, Turns

if TYPE_CHECKING:
    from engine_ext.rules import State

WILD_SHARE = 0.12
"""In these games a detour may be any move, by either side. The others are kept close."""
WILD_RANK = 40
SCATTERED_SHARE = 0.6
"""In these games the first few detours may be any move."""
PLAYED_OUT_SHARE = 0.25
HOPELESS = 1100
LEVEL = 120
"""An opening is level when a quick search scores it within this."""
MOST_TRIES = 2000
"""So many openings in a row that are not level mean that none will be."""
TEST_PLIES = 100
"""A test game that lasts longer is given the chances of its last search."""

Opening = TypeVar("Opening")


class NoOpeningError(Exception):
    """Level openings cannot be found."""


class Budget(NamedTuple):
    """The search limits of a self-play game."""

    nodes: int
    """A search ends with the depth that passes this many,"""
    most_nodes: int
    """or at once on reaching this many."""
    root_moves: int
    resignation: int
    """The game ends when both sides see a lead beyond this."""
    lead: int = -WIN
    """A side whose score is below this takes no detour."""


class Version(NamedTuple):
    """A version of the engine: a game's weights and pruning parameters."""

    game: str
    weights: Weights
    pruning: Pruning

    def searcher(self) -> Searcher:
        """Return a searcher with a small table of its own."""
        rules = native_game(self.game, self.weights)
        return Searcher(rules, Transpositions(1), self.pruning._asdict())


def play_shard(version: Version, number: int, recipe: Recipe | None = None) -> tuple[int, Turns]:
    """Return a shard's number and games, which depend only on the arguments."""
    recipe, searcher = recipe or RECIPES[version.game], version.searcher()
    chance, rows = random.Random(f"shard {number}"), bytearray()
    for _ in range(recipe.shard_games):
        wild, opening = chance.random() < WILD_SHARE, chance.choice(recipe.random_plies)
        resignation = WIN if wild or chance.random() < PLAYED_OUT_SHARE else HOPELESS
        lead, mean_rank = (-WIN, WILD_RANK) if wild else (-80, 5)
        scattered = chance.randrange(opening + 1) if chance.random() < SCATTERED_SHARE else 0
        budget = Budget(recipe.nodes, 3 * recipe.nodes, recipe.root_moves, resignation, lead)
        detours = [
            _rank(chance, WILD_RANK if ply < scattered else mean_rank)
            if ply < opening or chance.random() < recipe.random_share
            else None
            for ply in range(recipe.most_plies)
        ]
        start = _start(version.game, recipe, chance)
        rows += play(searcher, searcher, start, budget._asdict(), detours)[0]
    return number, np.frombuffer(rows, TURN)


def play_pairs(ours: Version, theirs: Version, nodes: int, pairs: int, seed: str) -> list[float]:
    """Play level openings from either side, and return our share of each pair's points."""
    a, b = ours.searcher(), theirs.searcher()
    budget = Budget(nodes, nodes, 10 + nodes // 200, RECIPES[ours.game].resignation)
    judge, chance = theirs.searcher(), random.Random(seed)
    openings = found_openings(lambda: _level_opening(ours.game, judge, chance))
    return [
        (_points(a, b, opening, budget) + 1 - _points(b, a, opening, budget)) / 2
        for _, opening in zip(range(pairs), openings, strict=False)
    ]


def _points(first: Searcher, second: Searcher, state: "State", budget: Budget) -> float:
    """Play a test game, and return the first side's points."""
    rows, winner = play(first, second, state, budget._asdict(), [None] * TEST_PLIES)
    if winner is not None:
        return 1 - winner
    scores = np.frombuffer(rows, TURN)["score"]
    drawn = len(scores) < TEST_PLIES
    return 0.5 if drawn else 0.5 - math.tanh(int(scores[-1]) / (2 * SCORE_PER_LOGIT)) / 2


def found_openings(draw: Callable[[], Opening | None]) -> Iterator[Opening]:
    """Yield the openings that `draw` accepts, until it fails `MOST_TRIES` times in a row."""
    while opening := next(filter(None, (draw() for _ in range(MOST_TRIES))), None):
        yield opening
    raise NoOpeningError(f"No level opening was found in {MOST_TRIES} tries")


def _level_opening(game: str, searcher: Searcher, chance: random.Random) -> "State | None":
    """Return the position after a few detours, if they leave the game level."""
    detours = [_rank(chance, 6) for _ in range(1 + chance.choice(RECIPES[game].random_plies))]
    budget = Budget(100, 300, 12, WIN)._asdict()
    rows, winner = play(searcher, searcher, _start(game, RECIPES[game], chance), budget, detours)
    turn = np.frombuffer(rows, TURN)[-1]
    if winner is not None or abs(int(turn["score"])) >= LEVEL:
        return None
    own, foe, tiles = (int.from_bytes(w.tobytes(), "little") for w in turn["cells"])
    return own, foe, tiles, int(turn["scores"][0]), int(turn["scores"][1]), 0


def _start(game: str, recipe: Recipe, chance: random.Random) -> "State":
    """Draw a start position."""
    own, foe, tiles, *_ = ENGINE_GAMES[game].state(
        GAMES[game].starts[chance.choice(recipe.variants)]
    )
    head_start = chance.choice(recipe.head_starts)
    return own, foe, tiles, head_start, head_start, 0


def _rank(chance: random.Random, mean: int) -> int:
    """Draw the rank of a detour among the moves, which come likeliest first."""
    return int(chance.expovariate(1 / mean))
