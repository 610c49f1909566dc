"""Three real browsers under WebDriver, a server, and a line between them that can be spoilt."""

import asyncio
import contextlib
import os
import queue
import shutil
import time
from functools import partial
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from game.app.game.snapshot import GameSnapshot
from game.net.client.remote_game import RemoteGame
from game.net.links import LOOPBACK, Keys, address, link
from game.net.loop_thread import LoopThread
from game.rules import parse_position
from game.storage.profile import Profile
from tests.net.club import open_club
from tools.window.browser import FLAGS


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not installed")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for flag in (*FLAGS, *as_root):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.set_preference("network.dns.disabled", True)  # It reaches loopback only.
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="session", params=[chromium, firefox, webkit], ids=lambda f: f.__name__)
def driver(request):
    with request.param() as running:
        yield running


class Line:
    """Relays a port of its own to the server's."""

    delay = 0
    cut = False
    drops_websockets = False

    def __init__(self, port):
        self._port, self._writers = port, set()

    async def relay(self, reader, writer):
        from_server, to_server = await asyncio.open_connection(LOOPBACK, self._port)
        self._writers |= {writer, to_server}
        await asyncio.gather(self._copy(reader, to_server), self._copy(from_server, writer))

    async def _copy(self, reader, writer):
        with contextlib.suppress(ConnectionError), contextlib.closing(writer):
            while (data := await reader.read(1 << 16)) and not self.cut:
                if not (self.drops_websockets and b"upgrade: websocket" in data.lower()):
                    await asyncio.sleep(self.delay)
                    writer.write(data)

    def hang_up(self):
        self.cut = True
        for writer in self._writers:
            writer.close()


class Site:
    """A server on another thread, which the browser reaches through a `Line`."""

    def __init__(self):
        ready, self._friends = queue.Queue(), []
        self._thread = LoopThread(partial(self._serve, ready))
        self._loop, self._club, self.line, self.port = ready.get(timeout=30)
        self.address = address(LOOPBACK, self.port)

    async def _serve(self, ready):
        async with open_club(watchers=1) as club:
            line = Line(urlsplit(club.address).port)
            async with await asyncio.start_server(line.relay, LOOPBACK, 0) as relay:
                port = relay.sockets[0].getsockname()[1]
                ready.put((asyncio.get_running_loop(), club, line, port))
                await asyncio.Event().wait()

    def game(self, fen, moves=""):
        """Store a game. Return its three links, and the second seat, which is taken."""
        keys, game = Keys.new(), GameSnapshot.new(parse_position(fen), None)
        game.moves = tuple(moves.split())
        saving = self._club.rooms.store.save(keys, game)
        asyncio.run_coroutine_threadsafe(saving, self._loop).result()
        return Keys(*(link(LOOPBACK, self.port, key) for key in keys)), self.join(keys.second)

    def join(self, key):
        self._friends.append(friend := RemoteGame(self._club.moved(key), Profile()))
        while not friend.poll():
            time.sleep(0.01)
        return friend

    def cut(self):
        self._thread.call(self.line.hang_up)

    def close(self):
        for friend in self._friends:
            friend.close()
        self.cut()
        self._thread.stop()


@pytest.fixture
def site():
    with contextlib.closing(Site()) as running:
        yield running


class Page:
    """Works the page with a real pointer."""

    def __init__(self, driver):
        self.driver, self.open, self.run = driver, driver.get, driver.execute_script
        self.resize(1000, 760)

    def resize(self, width, height):
        self.driver.set_window_size(width, height)

    def until(self, condition):
        return WebDriverWait(self.driver, 30, 0.05).until(lambda _driver: condition())

    def text(self, selector="body"):
        script = "return document.querySelector(arguments[0])?.innerText"
        return self.run(script, selector) or ""  # Firefox also gives nothing between two pages.

    def sees(self, text, selector="body"):
        self.until(lambda: text in self.text(selector))

    def count(self, selector):
        return self.run("return document.querySelectorAll(arguments[0]).length", selector)

    def press(self, name):
        path = f"//button[not(@disabled) and (@aria-label='{name}' or contains(., '{name}'))]"
        self.until(lambda: self.driver.find_elements("xpath", path))[-1].click()

    def where(self, cell):
        place = "const {e, f} = document.querySelector(arguments[0]).getScreenCTM(); return [e, f]"
        return complex(*self.run(place, f"[data-cell={cell}]"))

    def drag(self, *places):
        """Press on a cell or a point, pass through any others, and let go."""
        points = [self.where(place) if isinstance(place, str) else place for place in places]
        actions = ActionBuilder(self.driver, duration=0)
        for index, point in enumerate(points):
            actions.pointer_action.move_to_location(round(point.real), round(point.imag))
            if not index:
                actions.pointer_action.pointer_down()
        actions.pointer_action.pointer_up()
        actions.perform()

    def tap(self, *places):
        for place in places:
            self.drag(place)

    def play(self, *places):
        self.until(lambda: self.count(".board.live"))
        self.tap(*places)


@pytest.fixture
def page(driver, site):
    yield Page(driver)
    driver.get("about:blank")
