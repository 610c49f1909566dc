"""The built site: its engine, its sizes, and how it is installed, kept offline and updated."""

from itertools import pairwise
from urllib.parse import unquote

import pytest

from game.engine.bench import CASES, OwnBackend
from game.engine.native import NativeBackend
from tests.web.phone import Phone
from tools.web.cache import BuildError
from tools.web.probe import BrowserBackend
from tools.web.serving import QuietHandler, served
from tools.web.site import versioned, write_site
from tools.window.browser import FLAGS, chromium_path

IMPORT_ALL = """
import game, importlib, pkgutil
modules = pkgutil.walk_packages(game.__path__, "game.")
" ".join(importlib.import_module(module.name).__name__ for module in modules)
"""
# Searches and proofs at every stage of some random games.
FINDINGS = """
import random
from game.engine.native import NativeBackend
from game.engine.search import Limits, StopSignal
from game.rules import GAMES

findings, backend = [], NativeBackend()
for position in (start for game in GAMES.values() for start in game.starts.values()):
    chance = random.Random(1)
    for _ply in range(40):
        if position.outcome():
            break
        *_, last = backend.search([position], Limits(nodes=1000), StopSignal())
        findings.append((last.lines, backend.prove(position, 1000, 1000, StopSignal())))
        position = position.play(chance.choice(sorted(position.legal_moves())))
"""
VERSION = "document.querySelector('script[type=module]').src.split('/').at(-3)"
STORED = "navigator.serviceWorker.ready.then(() => {})"
# Resolves to how the installation of a new version ends.
UPDATE = """async () => {
  const { installing: worker } = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => worker.onstatechange = resolve);
  return worker.state;
}"""


def version_of(files):
    return next(name.partition("/")[0] for name in files if "/" in name)


def next_version(files):
    old = version_of(files)
    inner = {name.partition("/")[2]: data for name, data in files.items() if "/" in name}
    outer = {name: data for name, data in files.items() if "/" not in name}
    del outer["service-worker.js"]
    outer["index.html"] = outer["index.html"].replace(old.encode(), b"{version}")
    inner["edition/app.js"] += b"// A change.\n"
    return versioned(outer, inner)


def logging_handler(paths):
    class Handler(QuietHandler):
        def log_request(self, *_arguments):
            paths.append(unquote(self.path).removeprefix("/"))

    return Handler


@pytest.fixture(scope="module")
def offline(browser, files, tmp_path_factory):
    """Return a phone that has reloaded the site since its server stopped, and what it asked for."""
    write_site(files, folder := tmp_path_factory.mktemp("gone"))
    with served(folder) as address:
        phone, asked = Phone(browser, address), []
        phone.context.on("request", lambda request: asked.append(request.url))
        phone.open()
        phone.page.evaluate(STORED)
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.reload()
    yield phone, asked
    phone.context.close()


@pytest.fixture(scope="module")
def engine(offline):
    return BrowserBackend(offline[0].page)


def test_the_engine_uses_vectors_and_has_the_native_signatures(engine):
    native = OwnBackend(NativeBackend())
    assert engine.run("native.NativeBackend.vectors") == "simd128"
    assert list(map(engine.signature, CASES)) == list(map(native.signature, CASES))


def test_the_engine_finds_the_same_lines_and_proofs_on_every_board(engine):
    exec(FINDINGS, native := {})
    assert len(native["findings"]) > 200
    assert engine.run(f"{FINDINGS}\nrepr(findings)") == repr(native["findings"])


def test_every_module_that_is_shipped_can_be_imported(engine):
    assert {"game.web.app", "game.engine.perfect.table"} < set(engine.run(IMPORT_ALL).split())


def test_text_in_an_old_encoding_and_a_date_in_words_do_not_stop_the_reader(engine):
    code = """
from game.records import dates
import charset_normalizer
text = str(charset_normalizer.from_bytes("Партия сыграна в Москве весной".encode("cp1251")).best())
text.split()[0] + " " + dates.game_dates({"Date": "Tuesday the 3rd of March, 2020"})[0]"""
    assert engine.run(code) == "Партия 2020"


def test_the_books_are_there_offline_although_no_game_has_read_them(engine):
    code = "import lzma; from game.resources import ASSETS\n"
    assert engine.run(f"{code}lzma.open(ASSETS / 'books/blocus-6.xz').read(4).hex()") == "01000000"


def test_a_game_starts_offline_and_nothing_was_ever_asked_of_another_site(offline):
    phone, asked = offline
    phone.use("play", "game")
    for _ in range(2):
        phone.move(min(phone.turn().legal_moves()))
    assert phone.turn()
    assert any(url.endswith("interpreter.pack") for url in asked)
    assert [url for url in asked if not url.removeprefix("blob:").startswith(phone.address)] == []
    assert phone.faults == []


def test_the_site_can_be_installed(offline):
    phone, _asked = offline
    session = phone.context.new_cdp_session(phone.page)
    assert session.send("Page.getAppManifest")["manifest"]["startUrl"] == phone.address
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_the_site_is_under_13_mb_and_under_8_without_the_books(files):
    assert sum(map(len, files.values())) < 13e6
    assert sum(len(data) for name, data in files.items() if "/books/" not in name) < 8e6


def test_the_licences_name_all_that_is_shipped(files):
    lines = files["licences.txt"].decode("utf-8-sig").splitlines()
    titles = " ".join(title for title, rule in pairwise(lines) if rule == "=" * 79)
    names = "Blocus Inter Lucide Pyodide Python charset filelock fsrs msgspec tenacity typing"
    assert [name for name in names.split() if name not in titles] == []


def test_a_new_version_waits_until_it_is_whole_and_the_game_is_left(browser, files, tmp_path):
    newer, asked = next_version(files), []
    old, new = version_of(files), version_of(newer)
    write_site(files, tmp_path)
    with served(tmp_path, handler=logging_handler(asked)) as address:
        phone = Phone(browser, address)
        phone.open()
        phone.page.evaluate(STORED)
        phone.use("play", "game")
        phone.move(min(phone.turn().legal_moves()))

        write_site(newer | {f"{new}/edition/app.js": b"// Half uploaded"}, tmp_path)
        assert phone.page.evaluate(UPDATE) == "redundant"
        write_site(newer, tmp_path)
        assert phone.page.evaluate(UPDATE) == "installed"
        assert [path for path in asked if path.startswith(f"{new}/python")] == []

        position = phone.turn()
        phone.reload()  # The server no longer has this version's files.
        assert (phone.page.evaluate(VERSION), phone.turn()) == (old, position)

        phone.use("home")
        phone.page.wait_for_selector(f"script[src^='{new}']", state="attached")
        phone.ready()
        phone.use("play", "game")
        assert phone.turn() == position
        assert phone.page.evaluate("caches.keys()") == [f"{address} {new}"]
        phone.context.close()


def test_a_browser_without_vectors_plays_with_the_python_engine_and_says_so(browser, address):
    flags = [*FLAGS, "--js-flags=--no-enable-sse4-1"]
    with browser.browser_type.launch(executable_path=chromium_path(), args=flags) as old:
        phone = Phone(old, address)
        phone.open()
        phone.sees("the Python engine plays")
        phone.use("play", "game")
        for _ in range(2):
            phone.move(min(phone.turn().legal_moves()))
        assert phone.turn()


def test_a_folder_that_holds_something_else_is_not_emptied(files, tmp_path):
    (tmp_path / "thesis.tex").write_text("Chapter 1")
    with pytest.raises(BuildError, match="holds other files"):
        write_site(files, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]
