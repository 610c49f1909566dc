"""The browser edition on a phone, worked by touch."""

import random

from axe_playwright_python.sync_playwright import Axe

from game.rules import parse_position
from tools.window.browser import Guest

FILES = """async () => {
  const done = (asked) => new Promise((resolve) => asked.onsuccess = () => resolve(asked.result));
  const database = await done(indexedDB.open("blocus"));
  const files = database.transaction("files").objectStore("files");
  const [paths, contents] = await Promise.all([files.getAllKeys(), files.getAll()].map(done));
  database.close();
  const text = (n) => new TextDecoder().decode(contents[n].data);
  return Object.fromEntries(paths.map((path, n) => [path, text(n)]));
}"""
BARRIERS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const outside = (element) => element.getBoundingClientRect().right > innerWidth + 1;
  const parts = [...document.querySelectorAll("h1, h2, p, button:not(.ladder *)")];
  const hides = (part) => part.scrollHeight > part.clientHeight + 4 ||
    part.scrollWidth > part.clientWidth + 1;
  const texts = [...document.querySelectorAll(".bar h1, .panel")];
  return [
    ...texts.filter(hides).map((element) => `cut: ${element.innerText}`),
    ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...parts.filter(outside).map((element) => `outside: ${element.outerHTML}`),
  ];
}"""


class Phone(Guest):
    def __init__(self, browser, address, reduced_motion=None, **options):
        super().__init__(browser, **options)
        self.page.emulate_media(reduced_motion=reduced_motion)
        self.address, self.context = address, self.page.context
        self.context.set_default_timeout(120_000)

    def open(self, fragment=""):
        self.page.goto(self.address + fragment)
        self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-python=ready]")

    def reload(self):
        self.page.reload()
        self.ready()

    def on(self, screen):
        self.page.wait_for_selector(f"html[data-screen={screen}]")

    def go_home(self):
        self.page.evaluate("history.state.depth && history.go(-history.state.depth)")
        self.on("home")

    def choose(self, game):
        self.use(f"game-{game}")
        self.page.wait_for_selector(f"[data-tool=game-{game}][aria-pressed=true]")

    def agree(self):
        """Give the risky answer to a question."""
        self.page.locator("dialog button").first.tap()

    def shared(self, tool):
        """Use a tool that shares something, and return the text."""
        self.use(tool)
        text = self.page.input_value("textarea")
        self.page.keyboard.press("Escape")
        return text

    def downloaded(self, tool):
        with self.page.expect_download() as download:
            self.use(tool)
        return download.value.path().read_bytes()

    def restore(self, file):
        self.page.set_input_files("[type=file]", file)

    def barriers(self):
        """Return axe-core's serious findings, and whatever is cut or off the screen's side."""
        self.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        if not self.page.evaluate("'axe' in globalThis"):
            self.page.evaluate(Axe().axe_script)
        return self.page.evaluate(BARRIERS)

    def use(self, tool, then=None):
        """Tap a tool by its name, in a dialog if one is open, and perhaps wait for a screen."""
        self.page.locator(f"[data-tool={tool}]:enabled").last.tap()
        if then:
            self.on(then)

    def files(self):
        return self.page.evaluate(FILES)

    def position(self):
        return parse_position(self.page.get_attribute(".stage", "data-fen"))

    def turn(self):
        """Wait for the player's turn, and return its position, or None once the game is over."""
        self.page.wait_for_selector(".game-screen .board.live, .result-screen")
        return None if self.page.locator(".result-screen").count() else self.position()

    def move(self, move):
        """Play a move, and wait until it is on the board."""
        self.page.wait_for_selector(".board.live")
        before = self.position()
        self.play(before, move)
        self.page.wait_for_selector(f'.stage:not([data-fen="{before.fen()}"])')

    def play_out(self, choose=None):
        """Play a game to its end, by default at random."""
        chance = random.Random(1)
        while position := self.turn():
            self.move(choose(position) if choose else chance.choice(position.legal_moves()))
