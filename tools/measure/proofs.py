"""Measures the Blocus prover: whether it is right, how far it reaches, and an empty board."""

import argparse
import json
import math
import random
import threading
import time
from collections import defaultdict, deque
from contextlib import closing
from pathlib import Path
from statistics import fmean, median
from typing import Any

from engine_ext.prover import Prover
from game.engine.features.blocus import state
from game.engine.games import ENGINE_GAMES
from game.engine.native import NativeBackend, native_game
from game.engine.perfect.solve import UnsolvedError, by_proof
from game.engine.perfect.table import SolvedTable
from game.engine.search import Proof, StopSignal
from game.engine.ugi.process import EngineProcess
from game.engine.weights import shipped_weights
from game.records import Record, read_file
from game.rules import GAMES, Position, Side
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import cells_of
from tools.measure.players import computer, play_out

FORMAT = 1
"""Of the folder in which an attempt is kept."""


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
    """Return, for each game, of how many last positions an engine proves the result."""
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


def effort(size: int, games: int, nodes: int, seed: int) -> dict[int, list[float]]:
    """Return the nodes that the positions of some games took to prove, by their open cells.

    Each game is proved from its end, until a position takes more than `nodes`: that is infinity.
    """
    chance, stop, costs = random.Random(seed), StopSignal(), defaultdict(list)
    player = computer(ENGINE_GAMES["blocus"].level(7), 0)
    for _ in range(games):
        history = [GAMES["blocus"].start(size=size)]
        play_out(history, [player, player], chance, [])
        prover, proved = Prover(native_game("blocus", shipped_weights("blocus")), 256), True
        for position in history[-2:1:-1]:
            assert isinstance(position, BlocusPosition)
            if proved:
                proved = bool(
                    prover.prove(state(position), stop.flag, nodes=nodes, seconds=math.inf)
                )
            costs[position.tiles.bit_count()].append(prover.nodes if proved else math.inf)
    return costs


def attempt(size: int, folder: Path, seconds: float, megabytes: int) -> str:
    """Work on an empty board for a time, going on from what a folder holds. Say how it stands."""
    notes, memory = folder / f"{size}.json", folder / f"{size}-{megabytes}.proofs"
    kept: dict[str, Any] = {"format": FORMAT, "seconds": 0, "nodes": 0, "solved": {}}
    done = json.loads(notes.read_text(encoding="utf-8")) if notes.exists() else kept
    if done["format"] != FORMAT:
        raise ValueError(f"{notes} is not in format {FORMAT}")
    prover = Prover(native_game("blocus", shipped_weights("blocus")), megabytes)
    if memory.exists():
        with memory.open("rb") as file:
            prover.exchange(file.readinto)

    def prove(position: BlocusPosition, nodes: int, left: float, stop: StopSignal) -> Proof | None:
        done["position"] = fen = position.fen()
        if fen not in done["solved"]:
            found = prover.prove(state(position), stop.flag, nodes=nodes, seconds=left)
            done["nodes"] += prover.nodes
            if not found:
                return None
            done["solved"][fen] = found
        return Proof(*done["solved"][fen])

    stop, started = StopSignal(), time.process_time()
    timer = threading.Timer(seconds, stop.set)
    timer.start()
    try:
        move = by_proof(prove, BlocusPosition.from_fen(f"{'/'.join([str(size)] * size)} x"), stop)
        answer = f"The first player {f'wins with {move}' if move else 'loses'}"
    except (UnsolvedError, KeyboardInterrupt):
        answer = f"Stopped in {done['position']}"
    timer.cancel()
    done["seconds"] += time.process_time() - started
    folder.mkdir(parents=True, exist_ok=True)
    with (part := folder / "unfinished").open("wb") as output:
        prover.exchange(output.write)
    part.replace(memory)
    part.write_text(json.dumps(done), encoding="utf-8")
    part.replace(notes)
    return (
        f"{answer}: {len(done['solved'])} pairs of placements solved,"
        f" {done['nodes']:,} nodes, {done['seconds']:.0f} s"
    )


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
    costing = commands.add_parser("effort", help="count the nodes that proofs take, by open cells")
    for name, default in (("size", 6), ("games", 9), ("nodes", 10_000_000), ("seed", 0)):
        costing.add_argument(f"--{name}", type=int, default=default)
    emptying = commands.add_parser("empty", help="work on an empty board; run again to go on")
    emptying.add_argument("size", type=int)
    emptying.add_argument("folder", type=Path)
    emptying.add_argument("--seconds", type=float, default=600)
    emptying.add_argument("--memory", type=int, default=2048, metavar="MB")
    given = parser.parse_args()
    if given.command == "check":
        proved, wrong = check(given.cells, given.samples, given.nodes, given.seed)
        print(f"{proved} proofs, {len(wrong)} false", *(at.fen() for at in wrong), sep="\n")
    elif given.command == "reach":
        plies = reach(given.engine, given.games, given.movetime)
        print(f"Mean {fmean(plies):.1f} plies, median {median(plies):g}: {plies}")
    elif given.command == "effort":
        for cells, costs in sorted(
            effort(given.size, given.games, given.nodes, given.seed).items()
        ):
            print(
                f"{cells} open cells: median {median(costs):,.0f} nodes, of {len(costs)} positions"
            )
    else:
        print(attempt(given.size, given.folder, given.seconds, given.memory))


if __name__ == "__main__":
    main()
