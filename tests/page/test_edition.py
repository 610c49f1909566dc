"""The browser edition in each browser. `tests/web` tests it more fully, in Chromium."""

from selenium.webdriver.support.wait import WebDriverWait

from game.engine.bench import CASES, OwnBackend
from game.engine.native import NativeBackend
from game.web.links import position_fragment
from tools.web.probe import START
from tools.web.serving import served
from tools.web.site import site_files, write_site

SIGNATURES = """
from game.engine import bench, native
str([bench.OwnBackend(native.NativeBackend()).signature(case) for case in bench.CASES])"""


def wait_for(page, selector, count=1):
    """Wait for long enough that a busy machine can start Python twice."""
    WebDriverWait(page.driver, 120).until(lambda _driver: page.count(selector) == count)


def reload(page):
    """WebDriver's own reload bypasses the service worker in Firefox."""
    page.run("document.body.replaceChildren(); location.reload()")
    wait_for(page, "[data-python=ready] main")


def test_the_site_has_the_signatures_then_plays_and_keeps_a_game_offline(page, tmp_path):
    page.driver.set_script_timeout(60)
    write_site(site_files(), tmp_path / "site")
    with served(tmp_path / "site") as address:
        page.open(f"{address}#{position_fragment(CASES[0].position)}")
        page.run("return navigator.serviceWorker.ready.then(() => {})")
        found = page.run(f"return ({START})().then((run) => run(arguments[0]))", SIGNATURES)
    assert found == str([OwnBackend(NativeBackend()).signature(case) for case in CASES])
    reload(page)
    page.press("Play the computer")
    page.play("c3", "a1")
    wait_for(page, ".hole", 2)
    reload(page)
    wait_for(page, ".game-screen .hole", 2)
