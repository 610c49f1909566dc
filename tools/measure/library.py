"""Measures the library on a given archive, or on many made-up games that all differ."""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import psutil

from game.records.reader import collect_garbage_rarely
from game.rules import GAMES, IllegalMoveError, Position
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import CELLS, WAYS
from game.rules.cell import cells_of
from game.storage.library import GameQuery, Library, Order, Report
from game.study.explorer import explore

START = GAMES["abalone"].starts["belgian"]
_STEPS = {c: [f"{c}{c.shifted(way)}" for way in WAYS if c.shifted(way) in CELLS] for c in CELLS}
_SYLLABLES = ("a", "bé", "ca", "do", "é", "fu", "gi", "la", "mo", "ni", "ra", "zo")
_RUNS = 5


def made_up(plies: int) -> Iterator[str]:
    """Yield games that share their first moves as real ones do, and then go their own ways."""
    chance = random.Random(1)
    names = ["".join(chance.choices(_SYLLABLES, k=5)).title() for _name in range(2000)]
    for number in range(1, 1 << 30):
        position, words = START, []
        for ply in range(plies):
            popular = ply < 10 and chance.random() < 0.8
            move, position = _some_move(position, random.Random(ply) if popular else chance)
            words.append(move if ply % 2 else f"{ply // 2 + 1}. {move}")
        result = chance.choice(("1-0", "0-1", "1/2-1/2", "*"))
        date = f"{chance.randint(2000, 2026)}.{chance.randint(1, 12):02}.{chance.randint(1, 28):02}"
        tags = {
            "Event": f"Club night {number}",
            "Date": date,
            **dict(zip(("Black", "White"), chance.sample(names, 2), strict=True)),
            "Variant": "belgian",
            "Result": result,
            "Notation": "Aba-Pro",
        }
        header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        yield f"{header}\n{' '.join(words)} {result}\n\n"


def _some_move(position: Position, chance: random.Random) -> tuple[str, Position]:
    """Play a random move along a line, much faster than by listing them all."""
    assert isinstance(position, AbalonePosition)
    marbles = list(cells_of(position.marbles[position.side]))
    while True:
        try:
            return (move := chance.choice(_STEPS[chance.choice(marbles)])), position.play(move)
        except IllegalMoveError:
            continue


def measure_import(library: Library, archive: Path) -> None:
    """Print the CPU time of each quarter of an import, and its greatest memory."""
    total, process, peak = Report(), psutil.Process(), 0
    quarters: list[tuple[int, float]] = []
    begun = time.process_time()
    for step in library.adding([archive]):
        total.include(step)
        peak = max(peak, process.memory_info().rss)
        if total.share >= (len(quarters) + 1) / 4:
            quarters.append((total.added, time.process_time() - begun))
    print(f"{total}; {peak >> 20} MB of memory")
    for games, seconds in quarters:
        print(f"{games:>9,} games {seconds:7.1f} s of CPU {1000 * seconds / (games or 1):5.2f} ms")
    print(f"index: {(library.folder / 'library.sqlite').stat().st_size >> 20} MB")


def measure_questions(library: Library) -> None:
    """Print the CPU time of some searches, each a count and a page, and of explorer steps."""

    def search(query: GameQuery, order: Order = Order.DATE, offset: int = 0) -> None:
        library = Library(folder)  # It has kept nothing from another search.
        library.count(query)
        library.find(query, order, offset, 20)

    folder = library.folder
    latest = library.find(GameQuery())[0]
    line = [node.position for node in library.load(latest).root.main_line()]
    name, start, late = latest.players[0], line[0], line[len(line) // 2]
    questions: dict[str, Callable[[], object]] = {
        "search: everything": partial(search, GameQuery()),
        "search: the last page": partial(
            search, GameQuery(), Order.PLAYER, library.count(GameQuery()) - 20
        ),
        "search: one letter": partial(search, GameQuery(text="a")),
        "search: a name": partial(search, GameQuery(text=name), Order.LENGTH),
        "search: no match": partial(search, GameQuery(text="qqq")),
        "search: year and result": partial(search, GameQuery(text="2016 1-0"), Order.EVENT),
        "search: a range of dates": partial(search, GameQuery(since="2010-03", until="2016")),
        "search: the start": partial(search, GameQuery(position=start)),
        "search: a late position": partial(search, GameQuery(position=late)),
        "explorer: the start": partial(explore, library, start, GameQuery()),
        "explorer: one player": partial(explore, library, start, GameQuery(player=name)),
        "explorer: one letter": partial(explore, library, start, GameQuery(player="a")),
        "explorer: after 4 plies": partial(
            explore, library, line[min(4, len(line) - 1)], GameQuery()
        ),
        "explorer: a late position": partial(explore, library, late, GameQuery()),
        "nothing to refresh": library.refresh,
    }
    for label, question in questions.items():
        median = statistics.median(_milliseconds(question) for _run in range(_RUNS))
        print(f"{label:28}{median:6.1f} ms")


def _milliseconds(work: Callable[[], object]) -> float:
    """Return the CPU time of some work."""
    begun = time.process_time()
    work()
    return 1000 * (time.process_time() - begun)


def main() -> None:
    """Import into an empty library, then question it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, nargs="?")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--plies", type=int, default=20)
    parser.add_argument(
        "--keep", type=Path, help="a folder for the library, used again if it exists"
    )
    arguments = parser.parse_args()
    collect_garbage_rarely()
    with tempfile.TemporaryDirectory() as scratch:
        library = Library(arguments.keep or Path(scratch, "home"))
        if not library.folder.exists():
            archive = arguments.archive or Path(scratch, "games.apgn")
            if not arguments.archive:
                with archive.open("w", encoding="utf-8") as file:
                    file.writelines(islice(made_up(arguments.plies), arguments.games))
            measure_import(library, archive)
        measure_questions(library)


if __name__ == "__main__":
    main()
