"""Takes the pictures of an event's wall and of the browser edition, in Chromium."""

import contextlib
import io
import json
import random
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from PIL import Image
from playwright.sync_api import Browser

from game.net.client.remote_game import RemoteGame
from game.rules import Move, Position, parse_position
from game.storage.profile import Profile
from tools.measure.server import server
from tools.web.serving import served
from tools.web.site import site_files, write_site
from tools.window.browser import LAPTOP, PHONE, Guest

PLAYERS = ("Anaïs", "Basile", "Chloé", "Dimitri", "Élise", "Farid", "Gaëlle", "Hugo")
EVENT_NAMES = {"en": "Tuesday night", "fr": "Tournoi du mardi"}
PLIES = 14
DEAD_END, MISTAKE = "7/4*2/5*1/4**1/2***2/2**x*1/3o3 x", "f3/e2"
SHEET, BACKDROP = (1168, 730), "#3c4761"


def _ask(link: str, route: str, **fields: object) -> Any:
    """Post some fields to one of a link's routes, or get its state."""
    body = None if route == "state" else json.dumps(fields).encode()
    with urlopen(f"{link.rstrip('/')}/{route}", body) as answer:
        return json.load(answer)


def _picture(guest: Guest) -> Image.Image:
    """Return the page, once its animations have ended."""
    guest.page.wait_for_timeout(2500)
    return Image.open(io.BytesIO(guest.page.screenshot())).convert("RGB")


def wall(browser: Browser, language: str) -> Image.Image:
    """Return the wall of a Swiss, during its third round."""
    chance = random.Random(1)
    with contextlib.ExitStack() as stack:
        _process, address = stack.enter_context(
            server(stack.enter_context(tempfile.TemporaryDirectory()))
        )
        links = _ask(address, "events", name=EVENT_NAMES[language], system="swiss", clock="10+5")
        organiser = links["organiser"]
        players = [_ask(links["join"], "players", name=name)["link"] for name in PLAYERS]
        for number in (1, 2):
            _ask(organiser, "rounds")
            for game in _ask(organiser, "state")["games"]:
                if game["round"] == number:
                    _ask(organiser, f"games/{game['id']}", result=chance.choice(("1-0", "0-1")))
        _ask(organiser, "rounds")
        seats = [RemoteGame(_ask(link, "state")["seat"], Profile()) for link in players]
        for seat in seats:
            stack.callback(seat.close)
        while not all(seat.begun and seat.node.ply >= PLIES for seat in seats):
            time.sleep(0.02)
            for seat in seats:
                if seat.poll() and seat.may_move and seat.node.ply < PLIES:
                    seat.play(_greedy(seat.node.position, chance))
        guest = Guest(browser, LAPTOP, language)
        guest.page.goto(links["watch"])
        return _picture(guest)


def _greedy(position: Position, chance: random.Random) -> Move:
    """Return a move that leaves its side well ahead in exits."""

    def merit(move: Move) -> float:
        after, side = position.play(move), position.side
        return (after.standing(side) or 0) - (after.standing(side.other) or 0) + chance.random()

    return max(position.legal_moves(), key=merit)


def phones(browser: Browser, language: str) -> Image.Image:
    """Return three screens side by side: home, a game of Abalone and a key moment."""
    with tempfile.TemporaryDirectory() as folder:
        write_site(site_files(), site := Path(folder, "site"))
        with served(site) as address:
            guest = Guest(browser, PHONE, language)
            page = guest.page

            def use(*tools: str) -> None:
                for tool in tools:
                    page.locator(f"[data-tool={tool}]:enabled").last.tap()

            page.goto(address)
            page.wait_for_selector("html[data-python=ready]", timeout=120_000)
            screens = [_picture(guest)]
            use("game-abalone")
            page.wait_for_selector("[data-tool=game-abalone][aria-pressed=true]")
            use("play")
            page.wait_for_selector(".board.live")
            screens.append(_picture(guest))
            page.goto(f"{address}#position={DEAD_END.replace(' ', '_')}")
            use("play-computer")
            while not page.locator(".result-screen").count():
                position = parse_position(page.locator(".stage").get_attribute("data-fen") or "")
                moves = position.legal_moves()
                guest.play(position, MISTAKE if MISTAKE in moves else moves[0])
                page.wait_for_selector(f'.stage:not([data-fen="{position.fen()}"])')
                page.wait_for_selector(".game-screen .board.live, .result-screen")
            use("moments")
            page.wait_for_selector("[data-tool=try]")
            screens.append(_picture(guest))
    width, height = screens[0].size
    sheet = Image.new("RGB", SHEET, BACKDROP)
    gap = (sheet.width - len(screens) * width) // (len(screens) + 1)
    for index, screen in enumerate(screens):
        sheet.paste(screen, (gap + index * (width + gap), (sheet.height - height) // 2))
    return sheet
