"""The browser edition on a phone, worked by touch."""

import random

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
# The page is not changed: this only listens to what its worker sends it.
LISTENER = """globalThis.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      if (data?.view?.board) globalThis.fen = data.view.board.fen;
    });
  }
};"""


class Phone(Guest):
    def __init__(self, browser, address, **options):
        super().__init__(browser, **options)
        self.address, self.context = address, self.page.context
        self.context.set_default_timeout(120_000)
        self.context.add_init_script(LISTENER)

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

    def use(self, tool, then=None):
        """Tap a tool by its name, in a dialog if one is open, and perhaps wait for a screen."""
        self.page.locator(f"[data-tool={tool}]:enabled").last.tap()
        if then:
            self.on(then)

    def files(self):
        return self.page.evaluate(FILES)

    def position(self):
        return parse_position(self.page.evaluate("fen"))

    def turn(self):
        """Wait for the player's turn, and return its position, or None once the game is over."""
        self.page.wait_for_selector(".game-screen .board.live, .result-screen")
        return None if self.page.locator(".result-screen").count() else self.position()

    def move(self, move):
        """Play a move, and wait until it is on the board."""
        self.page.wait_for_selector(".board.live")
        before = self.position()
        self.play(before, move)
        self.page.wait_for_function("old => fen !== old", arg=before.fen())

    def play_out(self, choose=None):
        """Play a game to its end, by default at random."""
        chance = random.Random(1)
        while position := self.turn():
            self.move(choose(position) if choose else chance.choice([*position.legal_moves()]))
