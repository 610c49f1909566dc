"""Times the first key moment in the real window, from the opening of the result screen.

The games are between two ratings of the ladder, and the player is given each side in turn.
The clock's time needs an idle machine. The processor's, which adds the window's to the engine's,
does not.
"""

import argparse
import contextlib
import random
import statistics
import time

import psutil
import pyglet

from game.career.game_config import GameConfig
from game.engine.game_specs import ENGINE_GAMES
from game.records import Node
from game.rules import GAMES, Move, Position, Side
from game.session.seats import Seat
from game.ui.views.result import ResultView
from tools.measure.players import computer, play_out
from tools.window.driver import Driver, scratch_window

STARTS = {
    "Blocus 7×7": GAMES["blocus"].start(),
    "Blocus 9×9": GAMES["blocus"].starts["9"],
    "Abalone to 6": GAMES["abalone"].starts["belgian"],
}
RATINGS = (480, 620)


def _processor_seconds() -> float:
    """Return the time that this process and its running children have used."""
    total = time.process_time()
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total


def _wait(driver: Driver, start: Position, moves: list[Move], you: Side) -> tuple[float, float]:
    """End a game under the real event loop. Return the wait by the clock, and by the processor."""
    seats = Seat(), Seat(rating=RATINGS[0])
    config = GameConfig.new(Node(start), (seats[you], seats[you.other]), None)
    driver.services.close_engines()
    driver.open_game(config, " ".join(moves))
    times: list[tuple[float, float]] = []

    def watch(_elapsed: float) -> None:
        if isinstance(view := driver.screen, ResultView):
            ready = view.state.story.phase != "searching"
            if ready or not times:
                times.append((time.perf_counter(), _processor_seconds()))
            if ready:
                pyglet.app.exit()

    pyglet.clock.schedule_interval(watch, 1 / 60)
    pyglet.app.run(None)
    pyglet.clock.unschedule(watch)
    return times[-1][0] - times[0][0], times[-1][1] - times[0][1]


def main() -> None:
    """Print the median and the longest wait for each kind of game."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="of each kind")
    count = parser.parse_args().games
    with scratch_window() as driver:
        for name, start in STARTS.items():
            waits, lengths, scale = [], [], ENGINE_GAMES[start.game].scale
            for seed in range(count):
                moves: list[Move] = []
                players = [computer(scale.player(RATINGS[side]), side) for side in Side]
                play_out([start], players, random.Random(seed), moves)
                waits.append(_wait(driver, start, moves, Side(seed % 2)))
                lengths.append(len(moves))
            clock, processor = (
                f"median {statistics.median(each):.2f} s, longest {max(each):.2f} s"
                for each in zip(*waits, strict=True)
            )
            print(f"{name}, {min(lengths)} to {max(lengths)} plies: {clock} (CPU: {processor})")


if __name__ == "__main__":
    main()
