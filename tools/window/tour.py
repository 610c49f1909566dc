"""Walks through every screen of the real window: for the pictures, and for tests of the text."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

import arcade

from game.app.game.commands import LookRequest
from game.career.curriculum import CAREER_GAMES
from game.career.ladder import ladder
from game.i18n import _, language
from game.rules import GAMES, Side
from game.session.clock import TimeControl
from game.storage.invitations import Invitation
from game.storage.progress import LOSS, WIN, Result
from game.ui.views.study.view import StudyView
from tools.window.driver import Driver, scratch_window
from tools.window.friend_tour import friend_scenes
from tools.window.puzzle_tour import puzzle_scenes
from tools.window.report_tour import report_scenes
from tools.window.story_tour import open_story, story_scenes

Scenes = Iterator[str]
"""Yields a name each time that the window shows something new."""

BLOCUS = "c3 e5 d4/e4 d5/d3 c4/c5 e6/c3 d5/f5 d6/d4 e5/c6 e7/f4"
WON_GAME = (
    "g3 d5 f3/c4 d6/g3 e4/d5 e5/f2 d4/e4 e6/e2 e5/f7 d6/e6 d4/b6 c5/d3 c3/b5"
    " d4/c2 b3/e5 c3/c5 b2/b3 d2/b1 c3/e1 e3/b2 d2/f4 f3/c3 e3/g4 g2/f3 d2/f1 g1/e3 c1/g2"
)
ABALONE = "i9h8 i5h5 i8h7 a5b5 a1b2 a4b4 g8g7 g3g4f3 h7g6 c6c5 c1c2d2 f3e3 d2d3 b5c5"
COMMENTS = {
    "en": "Both daisies want the centre. Which should go first?",
    "fr": "Deux marguerites, un seul centre. Laquelle avancer ?",
}


def climb(driver: Driver) -> None:
    """Give the player a few results at each game, which unlock the third opponent."""
    for game in GAMES:
        for index, letter, side in (
            (0, WIN, 0),
            (0, WIN, 1),
            (1, LOSS, 0),
            (1, WIN, 0),
            (2, LOSS, 0),
        ):
            rival = ladder(game)[index].seat
            result = Result(letter, rival.strength(game), rival.name, Side(side), day=date.today())
            driver.services.profile.progress.add_result(game, result)


def _home_screens(driver: Driver) -> Scenes:
    """Show the home screen for each game, and what opens from it."""
    for game in GAMES:
        driver.services.setup = replace(driver.services.setup, game=game)
        driver.router.open_home()
        driver.settle()
        driver.leave()
        driver.run(1)
        yield f"home-{game}"
        yield from _dialogs(driver, game, ("Your rating", "Study"))
        driver.press(ladder(game)[-1].name)
        driver.run(1)
        yield f"locked-{game}"
        driver.press(_("Custom game"))
        yield f"custom-{game}"
        driver.press(_("Watch"))
        yield f"custom-{game}-watch"
        driver.press(_("Back"))
    invitations = driver.services.profile.invitations
    waiting = [
        Invitation(k * 26, "y" * 26, "z" * 26, 0, n, 9)
        for k, n in (("a", ""), ("b", ""), ("c", "Anaïs"))
    ]
    for invitation in waiting:
        invitations.keep(invitation)
    driver.router.open_home()
    driver.settle()
    yield "home-invitations"
    yield from _dialogs(driver, "home", ("Invite a friend",))
    for invitation in waiting:
        invitations.end(invitation)
    driver.press(_("Settings"))
    yield "settings"
    yield from _dialogs(driver, "settings", ("Keyboard shortcuts",))


def _playing(driver: Driver) -> Scenes:
    """Play both games, with the aids and the questions."""
    driver.run(1)
    yield "first-launch"
    climb(driver)
    driver.challenge(GAMES["blocus"].start(), 3, BLOCUS)
    driver.hover(driver.cell("f6"))
    yield "blocus"
    driver.follow(_("Territory"), _("Hint"))
    yield "hint-question"
    driver.press(_("Use help"))
    driver.until(lambda: not driver.services.hint_queue.busy)
    driver.leave()
    driver.run(1)
    yield "hint-idea"
    driver.press(_("Hint"))
    yield "hint-start"
    driver.press(_("Hint"))
    driver.leave()
    yield "hint"
    driver.follow(_("Territory"), "d5/d3")
    yield "looking-back"
    yield from _dialogs(driver, "blocus", ("Resign", "More"))
    yield from _dialogs(driver, "blocus", ("Rules", "Home"), under="More")
    start = GAMES["abalone"].start(**CAREER_GAMES["abalone"].defaults)
    driver.challenge(start, 3, ABALONE, TimeControl(600, 5))
    driver.click(driver.cell("g6"))
    driver.leave()
    yield "abalone"
    yield from _dialogs(driver, "abalone", ("Rules", "Pause"), under="More")
    driver.key(arcade.key.ESCAPE)
    driver.key(arcade.key.TAB)
    driver.settle()
    yield "keyboard"
    driver.leave()
    yield from _open_rated_games(driver)


def _open_rated_games(driver: Driver) -> Scenes:
    """Show what two open rated games change, then resign them."""
    node, profile = driver.board_screen.board.node, driver.services.profile
    driver.router.open_replay(profile.games.load(next(profile.games.paths())), at=node)
    driver.press(_("Leave"))
    yield "study-of-a-rated-game"
    driver.challenge(GAMES["blocus"].start(), 3)
    driver.run(1)
    yield "unrated"
    for game in GAMES:
        driver.services.setup = replace(driver.services.setup, game=game)
        driver.router.open_home()
        driver.settle()
        yield f"home-{game}-open"
        driver.press(_("Custom game"))
        yield f"custom-{game}-unrated"
        driver.follow(_("Back"), _("Resign it"))
        yield f"home-{game}-resign"
        driver.press(_("Resign"))


def _dialogs(driver: Driver, prefix: str, buttons: tuple[str, ...], under: str = "") -> Scenes:
    """Open and dismiss what each of some buttons shows. They may be in another one's list."""
    for name in buttons:
        if under:
            driver.press(_(under))
        driver.press(_(name))
        yield f"{prefix}-{name.lower().replace(' ', '-')}"
        driver.screen.dialog = None


def _looking_back(driver: Driver) -> Scenes:
    """Finish a game, then replay, review and retry it."""
    local = driver.challenge(GAMES["blocus"].start(), 3, WON_GAME)
    driver.wait_for_turn()
    driver.until(lambda: not driver.services.hint_queue.busy)
    driver.run(4)
    yield "result"
    open_story(driver)
    yield "story-won"
    driver.key(arcade.key.ESCAPE)
    driver.settle()
    driver.press(_("Replay"))
    driver.press(local.referee.node.path()[5].move)
    driver.run(2)
    yield "replay"
    yield from _dialogs(driver, "replay", ("Game details", "Open"))
    driver.press(_("Review"))
    driver.press(_("Engine"))
    yield from _worst_move(driver, "review")
    driver.press(_("Refutation"))
    yield "refutation"
    driver.key(arcade.key.ESCAPE)
    yield from _dialogs(driver, "review", ("More",))
    driver.press(_("Retry my mistakes"))
    yield "retry"
    record = driver.begin(GAMES["abalone"].starts["belgian"], ABALONE, (None, None)).referee.record
    driver.router.open_review(record, driver.router.open_home)
    driver.settle()
    yield from _worst_move(driver, "review-abalone")
    yield from _annotating(driver)
    driver.router.open_library()
    driver.settle()
    yield "past-games"


def _annotating(driver: Driver) -> Scenes:
    """Comment on the game that is showing, try variations, and look a position up."""
    driver.press(_("Start"))
    for move in (*ABALONE.split()[:2], "a1b2", "a5b5", "b1c2"):
        driver.play(move)
    driver.press(_("Previous"))
    driver.play("a2b3")
    driver.press(_("Comment"))
    driver.press("!?")
    driver.press(_("Green pen"))
    driver.drag(driver.cell("c3"), driver.cell("e5"))
    yield "notes"
    driver.press("i5h5")
    driver.press(_("Comment text"))
    driver.type(COMMENTS.get(language(), COMMENTS["en"]))
    driver.press(_("Games"))
    yield "games"
    driver.press(_("Explorer"))
    driver.until(lambda: driver.controls("line 3") or not driver.services.hint_queue.busy)
    driver.leave()
    driver.run(1)
    yield "study"


def _worst_move(driver: Driver, name: str) -> Scenes:
    """Wait for the review that is showing, and go to the move that lost most."""
    view = driver.screen
    assert isinstance(view, StudyView)
    reviewer = view.controller.reviewer
    driver.until(lambda: reviewer.review.done)
    view.send(LookRequest(max(reviewer.review.judgements, key=lambda j: j.loss).node.ply))
    driver.run(0.1)
    driver.until(lambda: driver.controls("line 2") or not driver.services.hint_queue.busy)
    driver.leave()
    driver.run(2)
    yield name


def _studying(driver: Driver, game: str) -> Scenes:
    """Open the editor."""
    window = driver.window
    window.services.setup = replace(window.services.setup, game=game)
    window.router.open_editor(window.services.setup.start, window.router.open_home)
    driver.settle()
    driver.click(driver.cell("e5"))
    yield f"editor-{game}"


def tour(driver: Driver) -> Scenes:
    """Visit every screen."""
    yield from _playing(driver)
    yield from _looking_back(driver)
    yield from _home_screens(driver)
    for game in GAMES:
        yield from story_scenes(driver, game)
        yield from _studying(driver, game)
        yield from puzzle_scenes(driver, game)
    yield from friend_scenes(driver)
    yield from report_scenes(driver)


def main() -> None:
    """Save every scene: `python -m tools.window.tour FOLDER WIDTH HEIGHT LANGUAGE`."""
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_window() as driver:
        driver.services.change_settings(language=sys.argv[4])
        driver.resize(*map(int, sys.argv[2:4]))
        for name in tour(driver):
            driver.screenshot(folder / f"{name}.png")


if __name__ == "__main__":
    main()
