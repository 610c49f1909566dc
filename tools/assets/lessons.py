"""Finds the lessons' examples in seeded games between weak players.

It keeps each example that still shows its motif, so a run after a change to the motifs is short.
"""

import argparse
import random
from collections.abc import Callable
from functools import cache, reduce
from itertools import islice
from typing import TypeVar

import msgspec

from game.coach.lessons.abalone import DAISY, daisy_dangers
from game.coach.lessons.examples import Example, example_file, examples_of
from game.coach.motifs import motifs
from game.coach.reasons import explain
from game.engine.game_specs import ENGINE_GAMES
from game.engine.score import Score
from game.engine.search import Limits, StopSignal
from game.engine.ugi.in_process import InProcessEngine
from game.engine.ugi.query import Query
from game.records import Node, Record
from game.rules import GAMES, Move, Position, Side, parse_position
from game.study.analysis_queue import Job
from game.study.judgement import Grade, Judgement
from game.study.review import NODES, Review, weigh
from tools.measure.players import backend, computer, play_out
from tools.measure.searching import searched

T = TypeVar("T")
Games = Callable[[], list[list[Judgement]]]
"""Gives the mistakes of some games. It is called only if an example is missing."""

EXAMPLES = 3
CANDIDATES = 8
"""Each motif gets so many examples, out of so many fair ones."""
DEPTH = 10
"""The search of each Abalone move. A Blocus move is proved instead."""
GOOD_LOSS = 0.07
"""The most winning chances that a good Abalone move gives away."""
PROOF_NODES = 200_000
MOST_GOOD = 0.6
"""The largest share of good moves with which a position still asks something."""
_VARIANTS = {"blocus": ("6", "6", "7"), "abalone": ("belgian",)}


def finished(job: Job[T]) -> T:
    """Run a job on a new engine, and return its result."""
    engine = InProcessEngine()
    try:
        query = next(job)
        while True:
            engine.ask(query)
            answer = engine.poll(1)
            assert answer
            query = job.send(answer)
    except StopIteration as stop:
        result: T = stop.value
        return result


def good_moves(position: Position) -> list[Move]:
    """Return the moves that are about as good as the best, or none if that is not known."""
    moves = position.legal_moves()
    if position.game == "abalone":
        lines = searched(backend(0), [position], Limits(DEPTH, lines=len(moves))).lines
        chances = {it.moves[0]: Score.estimate(it.score).chances(position.game) for it in lines}
        return [move for move in moves if chances[move] >= max(chances.values()) - GOOD_LOSS]
    winning = []
    for move in moves:
        if not (after := position.play(move)).outcome():
            if not (proof := backend(0).prove(after, 5 * PROOF_NODES, 60, StopSignal())):
                return []
            if proof.move:
                continue
        winning.append(move)
    return winning


def example(lesson: str, fen: str, line: list[Move]) -> Example | None:
    """Search the last move of a line deeply, and return it if it makes a fair example."""
    node = reduce(Node.add, line, Node(parse_position(fen)))
    assert node.parent
    good = good_moves(position := node.parent.position)
    if not good or node.move in good or len(good) > MOST_GOOD * len(position.legal_moves()):
        return None
    found = finished(_judged(node))
    best, played, same_step = (
        it and it._replace(nodes=0, seconds=0) for it in (found.best, found.played, found.same_step)
    )
    assert best
    assert played
    result = Example(
        lesson=lesson,
        fen=fen,
        opening=tuple(line[:-1]),
        good=tuple(sorted(good)),
        best=best,
        played=played,
        same_step=same_step,
    )
    return result if best.move in good and holds(result) else None


def _judged(node: Node) -> Job[Judgement]:
    assert node.parent
    return (yield from weigh(node, (yield Query(node.parent, 5, NODES))))


def holds(found: Example) -> bool:
    """Say whether an example's mistake is a clear one, and has its lesson's motif."""
    reason = explain(mistake := found.mistake())
    clear = mistake.grade in (Grade.MISTAKE, Grade.BLUNDER)
    return bool(clear and reason and found.lesson in (DAISY, reason.motif))


def mistakes_of(game: str, seed: int) -> list[Judgement]:
    """Play a game, and return some mistakes by a side that still had a fair chance."""
    chance, scale = random.Random(seed), ENGINE_GAMES[game].scale
    history, moves = [GAMES[game].starts[chance.choice(_VARIANTS[game])]], list[Move]()
    players = [computer(scale.player(chance.randrange(400, 1001, 50)), side) for side in Side]
    play_out(history, players, chance, moves)
    if game == "blocus":
        return [
            each for position in history[10:-1] for each in finished(_tempting(position, chance))
        ]
    reduce(Node.add, moves[:80], root := Node(history[0]))
    finished((review := Review(Record(root))).run())
    return [each for each in review.mistakes(tuple(Side)) if each.best.score.chances(game) > 0.4]


def _tempting(position: Position, chance: random.Random) -> Job[list[Judgement]]:
    """Judge some natural Blocus moves, if the position is a proved win.

    They are each step with the cell that looks best at a glance, and a few other cells.
    """
    proof = backend(0).prove(position, PROOF_NODES, 60, StopSignal())
    if not (proof and proof.move):
        return []
    best, legal = (yield Query(Node(position), 5, NODES // 4)), sorted(position.legal_moves())
    lines = searched(backend(0), [position], Limits(depth=1, lines=len(legal))).lines
    by_step = {line.moves[0][:2]: line.moves[0] for line in reversed(lines)}
    others = chance.choices([move for move in legal if move[:2] == best.move[:2]], k=2)
    judged = []
    for move in dict.fromkeys((*by_step.values(), *others)):
        judged.append((yield from weigh(Node(position).add(move), best)))
    return [each for each in judged if each.grade]


def chosen(game: str, motif: str, games: Games, taken: list[Example]) -> list[Example]:
    """Return a motif's examples that still hold, and the easiest new ones. A game gives one.

    The hardest comes first, since that one is demonstrated.
    """
    found = [each for each in examples_of(game) if each.lesson == motif and holds(each)]
    if len(found) < EXAMPLES:
        used = {each.fen for each in (*taken, *examples_of(game))}
        worst = (
            max(matching, key=lambda each: each.loss)
            for mistakes in games()
            if (matching := [it for it in mistakes if (why := explain(it)) and why.motif == motif])
        )
        tried = (
            example(motif, fen, [each.node.move])
            for each in sorted(worst, key=lambda each: (-each.loss, len(each.played.line)))
            if (fen := each.node.path()[-2].position.fen()) not in used
        )
        found += sorted(islice(filter(None, tried), CANDIDATES), key=lambda it: -len(it.good))
    return sorted(found[:EXAMPLES], key=lambda each: len(each.good))


def write(game: str, games: Games) -> None:
    """Bring a game's file up to date."""
    examples: list[Example] = []
    for line in daisy_dangers() if game == "abalone" else ():
        danger = example(DAISY, GAMES[game].starts["belgian"].fen(), line.split())
        assert danger, f"{line} does not end with a clear mistake"
        examples.append(danger)
    for motif in motifs(game):
        examples += (found := chosen(game, motif, games, examples))
        if len(found) < EXAMPLES:
            print(f"{motif} has only {len(found)} examples: play more games")
    example_file(game).write_bytes(msgspec.json.Encoder().encode_lines(examples))


def main() -> None:
    """Read the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=150, help="how many to play")
    game, count = (options := parser.parse_args()).game, options.games
    write(game, cache(lambda: [mistakes_of(game, seed) for seed in range(count)]))


if __name__ == "__main__":
    main()
