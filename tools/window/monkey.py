"""A seeded monkey at the real window: `python -m tools.window.monkey --events 50000`.

It fails on an exception, an illegal saved game or a leftover process, and prints the memory.
"""

import argparse
import os
import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import arcade
import psutil
from arcade import key
from pyglet.math import Vec2

from game.i18n import _
from game.records import Record, write_record
from game.rules import GAMES
from game.rules.cell import cells_in
from game.ui.platform import clipboard
from game.ui.views.board_screen import BoardScreen
from game.ui.widgets.file_chooser import FileChooser
from tools.window.driver import FRAME, Driver, scratch_window
from tools.window.random_friend import RandomFriend

_SIZES = ((800, 600), (1280, 800), (1000, 1000), (1600, 640), (801, 977))
_KEYS = (
    *(key.TAB, key.ENTER, key.LEFT, key.RIGHT, key.UP, key.DOWN) * 4,
    *(key.SPACE, key.ESCAPE, key.HOME, key.END, key.PAGEUP, key.PAGEDOWN, key.BACKSPACE, key.F1),
    *map(ord, "humortpcvdeikyz"),
)
_TEXTS = ("", "1. a1 zz", '[Size "', "\x1b[2J é", "3/3/3 x", "x*o/***/3 x", "1. d4 e5 2. d5/e6")


class Monkey:
    """Does anything to the window but close it."""

    def __init__(self, driver: Driver, seed: int) -> None:
        self.visits: Counter[str] = Counter()
        self._driver = driver
        self._chance = random.Random(seed)
        self.friend = RandomFriend(driver, self._chance)
        self._acts: dict[Callable[[], None], float] = {
            self._press_a_control: 20,
            self._make_a_move: 25,
            self._click_anywhere: 15,
            self._drag: 8,
            self._right_drag: 2,
            self._press_a_key: 22,
            self._type: 2,
            self._scroll: 2,
            self._paste: 0.4,
            self._resize: 0.3,
            self._go_home: 0.3,
            self._kill_an_engine: 0.3,
        }

    def act(self) -> None:
        """Do one thing, then perhaps let time pass and a frame be drawn."""
        driver, chance = self._driver, self._chance
        driver.screen.compose()
        if isinstance(chooser := driver.screen.dialog, FileChooser):
            self.visits["FileChooser"] += 1
            self._browse(chooser)
        else:
            self.visits[type(driver.screen).__name__] += 1
            chance.choices(list(self._acts), list(self._acts.values()))[0]()
        self.friend.act()
        driver.run(chance.choice((0, 0, 0.1, 0.4)))
        if chance.random() < 0.25:
            driver.window.draw(FRAME)

    def _browse(self, chooser: FileChooser) -> None:
        """Do one thing in the file chooser, or close it where the files are not the monkey's."""
        if chooser.folder.is_relative_to(os.environ["BLOCUS_HOME"]):
            clipboard.copy(self._driver.window, "pasted")  # Anything else might be a path.
            acts = self._press_a_control, self._press_a_key, self._type, self._scroll
            self._chance.choice(acts)()
        else:
            self._driver.screen.dialog = None

    def _anywhere(self) -> Vec2:
        """Return a point in the window, or just outside it."""
        page, chance = self._driver.window.ui_canvas.bounds, self._chance
        return Vec2(chance.uniform(-20, page.width + 20), chance.uniform(-20, page.height + 20))

    def _quits(self, point: Vec2) -> bool:
        """Say whether a click there could close the window."""
        controls = self._driver.screen.controls.all
        return any(c.name == _("Quit") and c.box.inset(-3).holds(point) for c in controls)

    def _click(self, point: Vec2) -> None:
        """Click, unless that would close the window."""
        if not self._quits(point):
            self._driver.click(point, pause=False)

    def _press_a_control(self) -> None:
        """Click a control. A long list of them counts as one."""
        groups: dict[str, list[Vec2]] = {}
        for control in self._driver.screen.controls.all:
            groups.setdefault(control.group or control.name, []).append(control.box.centre)
        self._click(self._chance.choice(self._chance.choice(list(groups.values()))))

    def _make_a_move(self) -> None:
        """Click a legal move, so that games get somewhere."""
        driver, screen = self._driver, self._driver.screen
        if not (isinstance(screen, BoardScreen) and screen.may_move):
            driver.run(0.4)
            return
        move = self._chance.choice(sorted(screen.board.node.position.legal_moves()))
        for cell in cells_in(move):
            driver.click(screen.board.centre_of(cell))

    def _click_anywhere(self) -> None:
        """Click once or twice."""
        point = self._anywhere()
        for _click in range(self._chance.choice((1, 1, 2))):
            self._driver.screen.compose()
            self._click(point)

    def _drag(self) -> None:
        """Drag, and now and then lose the release."""
        if not self._quits(start := self._anywhere()):
            end = start.lerp(self._anywhere(), 0.2)
            self._driver.drag(start, end, release=self._chance.random() < 0.9)

    def _right_drag(self) -> None:
        """Press and release the right button, perhaps in two places."""
        start = self._anywhere()
        end = self._chance.choice((start, self._anywhere()))
        for event, point in (("on_mouse_press", start), ("on_mouse_release", end)):
            self._driver.send(event, *self._driver.pixel(point), arcade.MOUSE_BUTTON_RIGHT, 0)

    def _press_a_key(self) -> None:
        """Press a key, perhaps with Shift or Ctrl."""
        screen, symbol = self._driver.screen, self._chance.choice(_KEYS)
        focused = screen.focus.control_in(screen.controls.all)
        if not (focused and focused.name == _("Quit") and symbol in (key.ENTER, key.SPACE)):
            self._driver.key(symbol, self._chance.choice((0, 0, 0, 0, key.MOD_SHIFT, key.MOD_CTRL)))

    def _type(self) -> None:
        """Type a character, or rub one out."""
        self._driver.send("on_text", self._chance.choice('aé"]\\ \r\t漢'))
        if self._chance.random() < 0.3:
            self._driver.send("on_text_motion", key.MOTION_BACKSPACE)

    def _scroll(self) -> None:
        """Turn the wheel."""
        self._driver.send("on_mouse_scroll", 9, 9, 0, self._chance.uniform(-9, 9))

    def _paste(self) -> None:
        """Paste rubbish, a position, or the game on the screen, whole or cut short."""
        screen, chance = self._driver.screen, self._chance
        texts = [*_TEXTS, GAMES["abalone"].starts["alien"].fen()]
        if record := getattr(screen, "record", None):
            game = write_record(record)
            texts += [game, game * 3, game[: chance.randrange(len(game))]]
        clipboard.copy(self._driver.window, chance.choice(texts))
        self._driver.key(key.V, key.MOD_ACCEL)

    def _resize(self) -> None:
        """Leave full screen, and change the window's size."""
        self._driver.services.change_settings(fullscreen=False)
        self._driver.resize(*self._chance.choice(_SIZES))

    def _go_home(self) -> None:
        """Go to the home screen, so that no screen keeps the monkey for ever."""
        self._driver.router.confirm_leaving(self._driver.router.open_home)

    def _kill_an_engine(self) -> None:
        """Kill the opponent or an analysis engine."""
        if process := self._chance.choice(self._driver.clients).process:
            with suppress(psutil.NoSuchProcess):
                psutil.Process(process.pid).kill()


def unreadable_games(driver: Driver) -> list[str]:
    """Return what is wrong with the saved games. Reading one replays it against the rules."""
    games = driver.services.profile.games
    return [str(e) for e in map(games.load, games.paths()) if not isinstance(e, Record)]


def main() -> None:
    """Run the monkey, then check the saved games and the child processes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments, me = parser.parse_args(), psutil.Process()
    with scratch_window() as driver:
        os.environ["HOME"] = os.environ["BLOCUS_HOME"]  # The file chooser starts there.
        monkey, sizes = Monkey(driver, arguments.seed), []
        for count in range(1, arguments.events + 1):
            monkey.act()
            sizes.append(me.memory_info().rss / 1e6)
            if count % max(1, arguments.events // 10) == 0:
                print(f"{count} events: {min(sizes):.0f} to {max(sizes):.0f} MB", flush=True)
                sizes.clear()
        monkey.friend.leave()
        faults, games = unreadable_games(driver), len([*driver.services.profile.games.paths()])
    print(f"Screens: {dict(monkey.visits)}")
    print(f"{games} saved games, {len(faults)} unreadable; {len(me.children())} processes left")
    if faults or me.children():
        raise SystemExit("\n".join(faults) or "an engine outlived the window")


if __name__ == "__main__":
    main()
