"""Measures the Blocus prover: whether it is right, and how far it reaches."""

import argparse
import math
import random
from collections import deque
from contextlib import closing
from pathlib import Path
from statistics import fmean, median

from game.engine.native import NativeBackend
from game.engine.perfect.table import SolvedTable
from game.engine.search import StopSignal
from game.engine.ugi.process import EngineProcess
from game.records import Record, read_file
from game.rules import GAMES, Position, Side
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import cells_of


def check(cells: int, samples: int, nodes: int, seed: int) -> tuple[int, list[Position]]:
    """Return how many random positions were proved, and those where the table disagrees.

    They all lie within one patch of 7×7, so that each proof may be reused for the others.
    """
    chance, backend, stop = random.Random(seed), NativeBackend(), StopSignal()
    board = GAMES["blocus"].start(size=7)
    assert isinstance(board, BlocusPosition)
    patch = chance.choice(list(cells_of(board.tiles))).bit
    while patch.bit_count() < cells:
        patch |= chance.choice(list(cells_of(grow(patch) & board.tiles & ~patch))).bit
    table = SolvedTable(patch)
    deque(table.fill(), 0)

    def is_lost(position: BlocusPosition) -> bool:
        mover = position.pawn(position.side)
        assert mover
        return bool(table.losses(position.tiles, mover) & position.pawns[position.side.other])

    proved, wrong = 0, list[Position]()
    for _ in range(samples):
        tiles = chance.sample([c.bit for c in cells_of(patch)], chance.randint(cells // 2, cells))
        position = BlocusPosition(7, sum(tiles), (tiles[0], tiles[1]), Side.FIRST)
        if not position.outcome() and (proof := backend.prove(position, nodes, math.inf, stop)):
            proved += 1
            if not is_lost(position.play(proof.move) if proof.move else position):
                wrong.append(position)
    return proved, wrong


def reach(command: str, games: Path, milliseconds: int) -> list[int]:
    """Return, for each game, how many of its last positions an engine proves."""
    with closing(EngineProcess(command)) as engine:

        def proves(position: Position) -> bool:
            engine.ask(f"uginewgame\nposition fen {position.fen()}\nisready", "readyok")
            engine.send(f"go movetime {milliseconds}")
            proved = False
            while not (line := engine.read(60) or "bestmove").startswith("bestmove"):
                if " mate " in line and not proved:
                    proved = True
                    engine.send("stop")
            return proved

        def plies(record: Record) -> int:
            backwards = record.end.history()[-2::-1]
            return next((n for n, at in enumerate(backwards) if not proves(at)), len(backwards))

        return [plies(record) for record in read_file(games) if isinstance(record, Record)]


def main() -> None:
    """Print one of the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    checking = commands.add_parser("check", help="compare the prover with the table")
    for name, default in (("cells", 24), ("samples", 2000), ("nodes", 50_000), ("seed", 0)):
        checking.add_argument(f"--{name}", type=int, default=default)
    reaching = commands.add_parser("reach", help="count the last plies that an engine proves")
    reaching.add_argument("engine")
    reaching.add_argument("games", type=Path)
    reaching.add_argument("--movetime", type=int, default=1000)
    given = parser.parse_args()
    if given.command == "check":
        proved, wrong = check(given.cells, given.samples, given.nodes, given.seed)
        print(f"{proved} proofs, {len(wrong)} false", *(at.fen() for at in wrong), sep="\n")
    else:
        plies = reach(given.engine, given.games, given.movetime)
        print(f"Mean {fmean(plies):.1f} plies, median {median(plies):g}: {plies}")


if __name__ == "__main__":
    main()
