"""The tour's scenes of the report."""

from collections.abc import Iterable, Iterator

from game.app import routes
from game.coach.library_review import LibraryReview
from game.engine.ugi.in_process import InProcessEngine
from game.i18n import _
from game.storage.library import Library
from game.ui.views.report.view import ReportView
from tools.window.driver import Driver

_CLUB_GAME = """[FEN "7/4*2/5*1/4**1/2***2/2**x*1/3o3 x"] [Date "2024.03.{day:02}"]
[First "Anaïs Roux"] [Second "{opponent}"] [Result "{result}"]
1. f3/e2 e1/g4 {result}

"""
_OPPONENTS = ("Anatole",) * 24 + ("Basile", "Chloé", "Dimitri", "Élise", "Farid", "Gaëlle")


def import_club(driver: Driver) -> None:
    """Import 30 games in which Anaïs Roux makes the same mistake, and review them."""
    games = (
        _CLUB_GAME.format(day=day, opponent=name, result="0-1" if day % 4 else "1-0")
        for day, name in enumerate(_OPPONENTS, start=1)
    )
    import_and_review(driver, games, "Roux")


def import_and_review(driver: Driver, games: Iterable[str], player: str) -> None:
    """Import some records, and review a player's games."""
    profile = driver.services.profile
    profile.games.folder.mkdir(parents=True, exist_ok=True)
    (archive := profile.games.folder / "club.pgn").write_text("".join(games), encoding="utf-8")
    list((library := Library()).adding([archive]))
    work = LibraryReview(profile, library, InProcessEngine)
    list(work.run(game.listing for game in work.player(player).games))


def wait_for_report(driver: Driver) -> None:
    """Wait until the report that is opening has read everything."""
    driver.settle()
    view = driver.screen
    assert isinstance(view, ReportView)
    driver.until(lambda: not (view.controller.loading or driver.services.profile.library.job))
    driver.settle()


def report_scenes(driver: Driver) -> Iterator[str]:
    """Show the player's own report, another's, and the names that give none."""
    import_club(driver)
    for scene, name in (("own", ""), ("unknown", "Zoé"), ("which", "ana"), ("player", "Roux")):
        driver.router.open(routes.Report("blocus", name))
        wait_for_report(driver)
        driver.leave()
        yield f"report-{scene}"
    driver.press(_("Walking into a dead end"))
    driver.leave()
    yield "report-games"
    driver.press(_("How to read this"))
    yield "report-help"
    driver.screen.dialog = None
