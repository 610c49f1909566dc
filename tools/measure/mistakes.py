"""Measures how players go wrong: ours at some ratings, or the people of a record file."""

import argparse
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from statistics import fmean, median

from game.engine.game_specs import ENGINE_GAMES
from game.engine.score import Score
from game.engine.search import Limits
from game.records import Record, read_file
from game.rules import GAMES, Move, Position, Side, judge
from tools.measure.players import backend, computer, play_out
from tools.measure.searching import searched

DEPTH = 5
PLIES = slice(6, 60)
LEVEL = 0.3
"""A position is judged only when its winning chances are within this of 50%."""
BLUNDER = 0.2

PlayedGame = tuple[Sequence[Position], Sequence[Move]]


def losses(history: Sequence[Position], moves: Sequence[Move]) -> Iterator[float]:
    """Yield the winning chances that each move from a balanced position loses."""

    def chances(known: int, *only: Move) -> float:
        limits = Limits(depth=DEPTH, only=frozenset(only))
        score = searched(backend(0), history[:known], limits).lines[0].score
        return Score.estimate(score).chances(history[0].game)

    for known, move in list(enumerate(moves, start=1))[PLIES]:
        if abs((best := chances(known)) - 0.5) <= LEVEL:
            yield max(0, best - chances(known, move))


def own_games(game: str, rating: int) -> Iterator[PlayedGame]:
    """Yield games that the engine at some rating plays against itself."""
    weak_player = ENGINE_GAMES[game].scale.player(rating)
    for seed in count():
        history = [GAMES[game].starts[GAMES[game].tournament_variant]]
        moves: list[Move] = []
        play_out(
            history, [computer(weak_player, seat) for seat in Side], random.Random(seed), moves
        )
        yield history, moves


def _recorded_games(game: str, path: Path) -> Iterator[PlayedGame]:
    """Yield those games of a file that were played to their end."""
    for entry in read_file(path):
        if isinstance(entry, Record) and entry.game == game and judge(entry.end.history()):
            yield entry.end.history(), [node.move for node in entry.end.path()[1:]]


def summary(games: Iterable[PlayedGame]) -> str:
    """Sum up some games' mistakes."""
    games = list(games)
    if not (lost := [loss for game in games for loss in losses(*game)]):
        return "no level position in a finished game"
    return (
        f"{100 * fmean(lost):.1f} points lost a move,"
        f" {fmean(loss >= BLUNDER for loss in lost):.1%} of {len(lost)} moves lose {BLUNDER:.0%},"
        f" median {median(len(moves) for _, moves in games):.0f} plies"
    )


def main() -> None:
    """Print a line for each rating, and for the file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("ratings", type=int, nargs="*")
    parser.add_argument("--records", type=Path)
    parser.add_argument("--games", type=int, default=40)
    arguments = parser.parse_args()
    sources = {str(rating): own_games(arguments.game, rating) for rating in arguments.ratings}
    if arguments.records:
        sources[arguments.records.name] = _recorded_games(arguments.game, arguments.records)
    for name, games in sources.items():
        print(f"{name}: {summary(islice(games, arguments.games))}", flush=True)


if __name__ == "__main__":
    main()
