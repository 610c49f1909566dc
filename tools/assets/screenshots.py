"""Takes the manual's and the report's pictures: `make screenshots`."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from PIL import Image

from game.app import routes
from game.records import write_record
from game.rules import GAMES, parse_position
from game.rules.cell import cells_in
from game.storage.progress import Achievements
from tools.assets import page_screenshots
from tools.measure.reasons import own_games
from tools.window.browser import chromium
from tools.window.driver import Driver, scratch_window
from tools.window.report_tour import import_and_review, wait_for_report
from tools.window.tour import WON_GAME, climb, tour

DOCS = Path(__file__).parents[2] / "docs"
WANTED = {
    "en": (DOCS / "images", {"home-blocus", "abalone", "study", "puzzles-abalone", "story-blocus"}),
    "fr": (
        DOCS / "rapport" / "captures",
        {"home-abalone", "hint", "abalone", "result", "story-blocus", "review", "study"}
        | {"puzzles-abalone", "puzzle-blocus-tried", "invitation-blocus", "friend-offer"},
    ),
}
REPORTED, REPORTED_GAMES = "Camille Morel", 50
FRAME_SECONDS = 2 / 30
SKIRMISH = "5/2ss2/2sSs2/2sSSs2/4SSSss/2sSSS2/2ssS2/1sSS2/1sS2 1 1 b"


class _Film:
    """Records the window while moves are clicked."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._frames: list[Image.Image] = []

    def roll(self, seconds: float) -> None:
        """Record the window for some time."""
        for _ in range(round(seconds / FRAME_SECONDS)):
            self._driver.run(FRAME_SECONDS)
            self._frames.append(self._driver.picture())

    def play(self, move: str) -> None:
        """Click the cells of a move, then watch it and what follows."""
        driver = self._driver
        for cell in cells_in(move):
            driver.hover(driver.cell(cell))
            self.roll(0.45)
            driver.click(driver.cell(cell), pause=False)
        driver.leave()
        view = driver.board_screen
        while driver.screen is view and not view.may_move:
            self.roll(FRAME_SECONDS)
        self.roll(0.3)

    def save(self, path: Path) -> None:
        """Write a GIF. One palette lets each frame hold only what has changed."""
        samples = self._frames[:: len(self._frames) // 8]
        width, height = samples[0].size
        strip = Image.new("RGB", (width, height * len(samples)))
        for index, sample in enumerate(samples):
            strip.paste(sample, (0, height * index))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self._frames)
        first.save(path, save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0)


def _film(driver: Driver) -> None:
    """Record the home screen, the end of a game of Blocus, and an ejection."""
    driver.resize(960, 600)
    film = _Film(driver)
    climb(driver)
    driver.router.open_home()
    driver.settle()
    film.roll(2)
    *earlier, last = WON_GAME.split()
    driver.challenge(GAMES["blocus"].start(), 3, " ".join(earlier))
    film.play(last)
    film.roll(3.6)
    driver.challenge(parse_position(SKIRMISH), 3)
    film.play("e5e8")
    film.roll(1)
    film.save(DOCS / "images" / "play.gif")


def _season() -> Iterator[str]:
    """Yield the records of games between weak players, as if one person had played them all."""
    for index, record in enumerate(islice(own_games("blocus", 0), REPORTED_GAMES)):
        opponent = page_screenshots.PLAYERS[index % 5]
        record.players = (REPORTED, opponent) if index % 2 else (opponent, REPORTED)
        record.tags["Date"] = f"{date(2025, 1, 7) + timedelta(weeks=index):%Y.%m.%d}"
        yield write_record(record) + "\n"


def main() -> None:
    """Rewrite every picture."""
    with scratch_window() as driver:
        _film(driver)
        driver.resize(1280, 800)
        for language, (folder, scenes) in WANTED.items():
            driver.services.profile.progress.update(lambda _earlier: Achievements())
            driver.services.change_settings(language=language)
            for scene in filter(scenes.__contains__, tour(driver)):
                driver.picture().save(folder / f"{scene}.png", optimize=True)
        import_and_review(driver, _season(), REPORTED)
        for language, (folder, _scenes) in WANTED.items():
            driver.services.change_settings(language=language)
            driver.router.open(routes.Report("blocus", REPORTED))
            wait_for_report(driver)
            driver.leave()
            driver.picture().save(folder / "report.png", optimize=True)
        with chromium() as browser:
            for language, (folder, _scenes) in WANTED.items():
                for take in (page_screenshots.wall, page_screenshots.phones):
                    take(browser, language).save(folder / f"{take.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
