"""Takes the manual's pictures from the real window: `make screenshots`."""

import os
import sys
import tempfile
from pathlib import Path

from game.play.live import LiveGame
from game.play.setup import Setup
from game.records import Node
from game.rules import GAMES
from game.ui.window import Window
from tools.driver import Driver

BLOCUS = "c3 e5 d4/e4 d5/d3 c4/c5 e6/c3 d5/f5 d6/d4 e5/c6 e7/f4"
ABALONE = "i9h8 i5h5 i8h7 a5b5 a1b2 a4b4 g8g7 g3g4f3 h7g6 c6c5 c1c2d2 f3e3 d2d3 b5c5"


def _open(driver: Driver, game: str, moves: str) -> None:
    """Show a game against the computer after some moves."""
    node = Node(GAMES[game].starts[GAMES[game].tournament_variant])
    for move in moves.split():
        node = node.add(move)
    driver.window.open_game(LiveGame.start(node, (None, 5), driver.window.store))
    driver.settle()


def main(folder: Path) -> None:
    """Write the pictures to a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    driver = Driver(Window(Setup()))
    _open(driver, "blocus", BLOCUS)
    driver.hover(driver.cell("f6"))
    driver.screenshot(folder / "blocus.png")
    _open(driver, "abalone", ABALONE)
    driver.click(driver.cell("g6"))
    driver.hover(driver.window.easel.point(0, 0))
    driver.screenshot(folder / "abalone.png")
    driver.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BLOCUS_HOME"] = home
        main(Path(sys.argv[1]))
