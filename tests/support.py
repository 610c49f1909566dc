"""What several test files need."""

import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

from game.engine.search import Limits
from game.records import Node, Record, read_text, write_record
from game.rules import GAMES, judge, parse_position
from game.rules.cell import cells_in
from tools.measure.searching import searched

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
RECORDS = DATA / "records"
STARTS = {
    f"{game.name}-{variant}": start
    for game in GAMES.values()
    for variant, start in game.starts.items()
}
BLOCUS = [sys.executable, "-m", "game"]
ENGINE = shlex.join([*BLOCUS, "engine"])
_FAKE_ENGINE = """
import functools, sys, time
say = functools.partial(print, flush=True)
for line in sys.stdin:
    word = line.split()[0]
    if word in ("ugi", "isready"):
        say("id name Fake\\n{declares}\\nugiok" if word == "ugi" else "readyok")
    if word == "go":
        {go}
"""


class Stopwatch:
    """A time that passes only when a test says so."""

    seconds = 0.0

    def __call__(self):
        return self.seconds


def table(path):
    """Return the rows of a tab-separated file, less its header."""
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


SOLVED = [
    (parse_position(fen), set(moves.split())) for fen, _, moves in table(DATA / "blocus-solved.tsv")
]


def manual_bot(folder, name):
    """Return the command of one of the manual's bots."""
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    (code,) = (c for c in re.findall("```python\n(.*?)```", page, re.DOTALL) if name in c)
    return shlex.join(script(folder, name, code))


def random_game(start, seed, plies=120):
    """Return the last node of a seeded game that favours ejections, so that Abalone ends too."""
    chance, node, history = random.Random(seed), Node(start), [start]
    while node.ply < plies and not judge(history):
        moves = sorted(node.position.legal_moves())
        sample = chance.sample(moves, min(len(moves), 12))
        node = node.add(max(sample, key=lambda move: _violence(node.position, move)))
        history.append(node.position)
    return node


def _violence(position, move):
    return sum(
        1 + slide.ejected for slide in position.effects(move).slides if slide.side != position.side
    )


def played(start, moves):
    """Return the node after some moves."""
    node = Node(parse_position(start) if isinstance(start, str) else start)
    for move in moves.split():
        node = node.add(move)
    return node


def last_iteration(backend, history, **limits):
    return searched(backend, history, Limits(**limits))


def one_record(text, *hints):
    (entry,) = read_text(text, *hints)
    assert isinstance(entry, Record), str(entry)
    return entry


def main_moves(record):
    return [node.move for node in record.root.main_line()][1:]


def levels(ui):
    """Return our engine's level on each side of the game that is showing."""
    return tuple(seat.level for seat in ui.screen.local.config.seats)


def blocus(*arguments, stdin="", **environment):
    """Run the command as a user would."""
    return subprocess.run(
        [*BLOCUS, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **environment},
        timeout=120,
        check=False,
    )


def script(tmp_path, name, source):
    """Return the command of a small Python program."""
    path = tmp_path / f"{name}.py"
    path.write_text(source)
    return [sys.executable, str(path)]


def fake_engine(tmp_path, go, declares=""):
    """Return the command of an engine that answers `go` with a line of Python."""
    return shlex.join(script(tmp_path, "fake", _FAKE_ENGINE.format(go=go, declares=declares)))


def finished(queue, job):
    """Run one of a queue's jobs to its end, and return its value."""
    values = []

    def keeping():
        values.append((yield from job))

    queue.start(keeping())
    while queue.busy:
        queue.poll(0.1)
    return values[0]


def club_game(moves, first="A", second="B", result="*", **tags):
    """Return the text of a game from the Belgian Daisy."""
    root = played(STARTS["abalone-belgian"], moves).path()[0]
    return write_record(Record(root, (first, second), result, tags)) + "\n"


def club_games(count):
    """Return an archive of short games that differ by their event."""
    game = club_game("a1b2 i5h5", Event="Round NUMBER.")
    return "".join(game.replace("NUMBER", str(number)) for number in range(count))


def image_of_move(position, move, symmetry):
    """Return what a legal move becomes in an image of a position."""
    return position.image(symmetry).read_move([symmetry[cell] for cell in cells_in(move)])
