"""Measures the coach's reasons: how many mistakes get a motif, and whether what is said is true."""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import reduce
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from game.coach.reasons import Reason, Voice, explain
from game.engine.game_specs import ENGINE_GAMES
from game.engine.ugi.in_process import InProcessEngine
from game.records import Node, Record
from game.rules import GAMES, Move, Side
from game.study.analysis_queue import AnalysisQueue
from game.study.judgement import Grade, Judgement
from game.study.review_cache import ReviewCache
from tools.measure.claims import Claim, verdicts
from tools.measure.players import computer, play_out
from tools.measure.reviews import drawn_games

RATINGS = range(300, 901, 50)


def own_games(game: str, first: int) -> Iterator[Record]:
    """Yield games between our weak players. A game's number decides its ratings and its moves."""
    start, scale = GAMES[game].starts[GAMES[game].tournament_variant], ENGINE_GAMES[game].scale
    for seed in count(first):
        chance = random.Random(seed)
        moves: list[Move] = []
        players = [computer(scale.player(chance.choice(RATINGS)), seat) for seat in Side]
        play_out([start], players, chance, moves)
        root = Node(start)
        reduce(Node.add, moves, root)
        yield Record(root)


def mistakes(games: Iterable[Record], folder: Path) -> Iterator[tuple[Judgement, Reason]]:
    """Review some games, and yield each mistake and blunder with its reason."""
    with closing(AnalysisQueue(InProcessEngine)) as queue:
        for record in games:
            cache = ReviewCache(folder, record)
            queue.start(cache.run())
            while queue.busy:
                queue.poll(1)
            for judgement in cache.review.judgements:
                reason = explain(judgement, Voice("Mover", "Opponent"))
                if reason and judgement.grade is not Grade.INACCURACY:
                    yield judgement, reason


def claim(judgement: Judgement, reason: Reason) -> Claim:
    """Return what a reason says, for checking."""
    assert judgement.node.parent
    start, cells = judgement.node.parent.position, frozenset(map(str, reason.cells))
    return Claim(start, reason.text, cells, judgement.played.line, reason.better)


def _print_shares(reasons: list[Reason]) -> None:
    """Print how the reasons divide among the motifs."""
    motifs = Counter(reason.motif for reason in reasons if reason.motif)
    bare = sum(not (reason.title and reason.text) for reason in reasons)
    print(f"{len(reasons)} mistakes and blunders, {bare} with only a reply and no sentence")
    for name, number in (("with a motif", motifs.total()), *motifs.most_common()):
        print(f"{number:5} {number / max(1, len(reasons)):6.1%}  {name}")


def _print_checks(game: str, claims: list[Claim]) -> None:
    """Check every sentence, and print those that are not found true."""
    checks, total = import_module(f"tools.measure.claims.{game}").CHECKS, Counter[str]()
    for each in claims:
        for sentence, verdict in verdicts(each, checks):
            total[verdict] += 1
            if verdict != "true":
                print(f"{verdict}: {each.start.fen()}, {each.played[0]}: {sentence}")
    counts = ", ".join(f"{number} {verdict}" for verdict, number in total.most_common())
    print(f"{total.total()} sentences of {len(claims)} reasons: {counts}")


def _print_reason(judgement: Judgement, reason: Reason) -> None:
    """Print a reason under the board that its move leads to."""
    each = claim(judgement, reason)
    print(f"\n{each.start.fen()}\n{judgement.node.position.diagram()}")
    print(f"{reason.motif}: {reason.title}. {reason.text}\nshaded:", *sorted(each.cells))
    print("played:", *each.played, "\nbetter:", *each.better)


def main() -> None:
    """Print the motifs' shares, the result of the checks, and any sample of reasons to read."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--records", type=Path, help="people's games, in place of our players'")
    parser.add_argument("--first", type=int, default=3000, help="the seed of the games")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--show", type=int, default=0, help="print so many random reasons")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the reviews between runs")
    arguments = parser.parse_args()
    game, path, first = arguments.game, arguments.records, arguments.first
    games = drawn_games(path, arguments.games, first) if path else own_games(game, first)
    with TemporaryDirectory() as folder:
        found = [*mistakes(islice(games, arguments.games), arguments.keep or Path(folder))]
    named = [pair for pair in found if pair[1].motif]
    _print_shares([reason for _, reason in found])
    _print_checks(game, [claim(*pair) for pair in named])
    for pair in random.Random(first).sample(named, min(len(named), arguments.show)):
        _print_reason(*pair)


if __name__ == "__main__":
    main()
