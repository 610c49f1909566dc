"""The tour's part that follows a game: its key moments, and finding a better move."""

from collections.abc import Iterator

import arcade

from game.career.curriculum import CAREER_GAMES
from game.i18n import _
from game.rules import GAMES
from game.ui.views.story import StoryView
from tools.window.driver import Driver

LOST_GAMES = {
    "blocus": "g3 d5 f3/c4 d6/g3 e4/d5 e5/f2 d4/e4 e6/e2 e5/f7 d6/e6 f4/g5 e5/f5 g4/e3 f4/f3",
    "abalone": (
        "i9h8 i6h5 h8g7 h4h5 e5f6e6 h5h6 a1b2 h7h8 c2c3d2 g4g5 e6f7 i5h5 i8h7 h5g5 f7f6 g5f4"
        " d4c4 f5g6 f6g7 g6h7"
    ),
}


def open_story(driver: Driver) -> StoryView:
    """Go to the key moments of the game that has just ended, and wait for the first."""
    driver.until(lambda: driver.controls(_("Key moments")))
    driver.settle()
    driver.press(_("Key moments"))
    view = driver.screen
    assert isinstance(view, StoryView)
    driver.until(lambda: view.state.phase != "searching")
    driver.leave()
    driver.run(0.5)
    return view


def story_scenes(driver: Driver, game: str) -> Iterator[str]:
    """Lose a game, repeat its mistake, and be shown the better move."""
    start = GAMES[game].start(**CAREER_GAMES[game].defaults)
    driver.challenge(start, 3, LOST_GAMES[game])
    open_story(driver)
    driver.key(arcade.key.ESCAPE)
    driver.settle()
    yield f"result-{game}-lost"
    view = open_story(driver)
    yield f"story-{game}"
    mistake = view.controller.node.move
    driver.press(_("Find a better move"))
    yield f"story-{game}-trying"
    driver.play(mistake)
    driver.until(lambda: view.state.phase == "wrong")
    yield f"story-{game}-wrong"
    driver.press(_("Show me"))
    driver.run(1)
    yield f"story-{game}-answer"
