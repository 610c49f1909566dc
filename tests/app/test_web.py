"""The Python side of the browser edition, with no browser. `tests/web` plays the built site."""

import base64
import json
import random
import zlib

import msgspec
import pytest

from game.engine.ugi.query import Query
from game.records import Node, RecordError, write_record
from game.rules import parse_position
from game.storage.profile import Profile
from game.web import links
from game.web.app import WebApp
from game.web.engine_host import EngineHost
from game.web.engines import EngineLink
from tests.releases.folders import released
from tests.support import main_moves, one_record

SHORT_GAME = '[Game "blocus"]\n[Size "6"]\n\n1. a1 c2 2. a2/a3 b2/b1 *'
DAMAGED = "This link is damaged or cut short. Ask for it again."


class Page:
    """Does what the page's scripts do: passes messages on, and ends each animation."""

    def __init__(self, route=None):
        self.now, self.events, self.search = 0.0, [], None
        self.app, self.host = WebApp(lambda: self.now), EngineHost()
        self.send(type="open", route=route)

    def send(self, **message):
        reply = json.loads(self.app.receive(json.dumps(message)))
        self.search, self.cancel = reply["search"] or self.search, reply["cancel"]
        if view := reply["view"]:
            self.view, self.screen, self.state = view, view["screen"], view["state"]
            self.events += view["events"]
            if view["board"]:
                self.ply, self.position = view["board"]["ply"], parse_position(view["board"]["fen"])

    def act(self, command):
        self.send(type="act", screen=self.screen, command=command)

    def commands(self):
        """Return the name and the command of every tool on the screen that can be used."""
        found = []
        json.loads(json.dumps(self.state), object_hook=lambda part: found.append(part) or part)
        return [(part.get("name"), part["command"]) for part in found if part.get("command")]

    def use(self, name):
        self.act(dict(self.commands())[name])

    def move(self, move):
        self.act({"type": "move", "ply": self.ply, "move": move})

    def wait(self):
        """Let a second pass, in which the engine answers and the board comes to rest."""
        self.now += 1
        if search := self.search:
            self.search = None
            self.send(type="answered", result=json.loads(self.host.search(json.dumps(search))))
        self.act({"type": "shown"})


def packed(data):
    return "game=" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


@pytest.fixture
def page(native):
    return Page()


def test_a_link_carries_a_games_names_and_moves_but_not_its_notes():
    record = one_record(SHORT_GAME.replace("a1", "a1 {private} (b1)"))
    record.players = ("Zoé <b>", "Tom")
    opened = links.read_fragment(links.game_fragment(record) + ").")
    assert (opened.players, main_moves(opened)) == (record.players, ["a1", "c2", "a2/a3", "b2/b1"])
    assert write_record(opened).endswith("1. a1 c2 2. a2/a3 b2/b1 *\n")


@pytest.mark.parametrize("after", [".", "%22,", "%3E", "]", "**", "%C2%A0%C2%BB", "…", "%E2%80%9D"])
def test_punctuation_after_a_link_is_ignored(after):
    position = links.read_fragment(f"position=1xo*/1*1*/2*1/4_x{after}").root.position
    assert position.fen() == "1xo*/1*1*/2*1/4 x"
    assert len(main_moves(links.read_fragment(packed(SHORT_GAME.encode()) + after))) == 4


@pytest.mark.parametrize(
    ("fragment", "reason"),
    [
        *((bad, DAMAGED) for bad in ("top", "position=", "position=7/7_a", "game=", "game=é%ff")),
        (packed(SHORT_GAME.encode())[:-6], DAMAGED),
        (packed(SHORT_GAME.replace("c2", "a1").encode()), DAMAGED),
        *((packed(data), DAMAGED) for data in (b"", b"\xff", b" " * 10_000_000)),
        ("game=" + "A" * 16_000, "This link is too long to hold a game."),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_link_gets_a_plain_reason(fragment, reason):
    page = Page({"type": "Link", "fragment": fragment})
    assert (page.screen, page.state) == ("problem", {"reason": reason})
    with pytest.raises(RecordError):
        links.read_fragment(fragment)


def test_an_old_entry_of_the_history_opens_home_or_says_that_its_game_is_gone():
    assert Page({"type": "NoSuchScreen"}).screen == "home"
    page = Page({"type": "SavedGame", "game_id": "0123"})
    assert page.state == {"reason": "This game is no longer saved in this browser."}


def test_the_search_of_a_game_that_was_left_is_cancelled_and_plays_nothing_in_the_next(page):
    page.use("two-players")
    page.move("d4")
    page.wait()
    page.use("hint")
    assert page.search
    assert not page.cancel
    page.send(type="open", route={"type": "Home"})
    assert page.cancel
    page.use("two-players")
    page.wait()
    assert (page.screen, page.ply, page.state["hint"]) == ("game", 0, None)


def test_a_second_tap_on_a_screen_that_has_gone_does_nothing(page):
    play = dict(page.commands())["play"]
    page.act(play)
    page.move("d4")
    page.send(type="act", screen="home", command=play)
    assert page.ply == 1


def test_an_engine_that_fails_can_be_tried_again(page):
    page.use("play")
    page.move("d4")
    assert page.search
    page.search = None
    page.send(type="answered", result="MemoryError")
    assert page.events[-1]["title"] == "The computer cannot play"
    page.use("retry")
    for _second in range(4):
        page.wait()
    assert page.ply == 2


def test_a_search_by_nodes_gets_more_time_than_in_the_window(native, monkeypatch):
    search, allowed = type(native).search, []
    monkeypatch.setattr(
        type(native),
        "search",
        lambda self, history, limits, *rest: (
            allowed.append(limits.seconds) or search(self, history, limits, *rest)
        ),
    )
    link, start = EngineLink(), Node(parse_position("7/7/2x4/7/4o2/7/7 x"))
    link.engine(None, {}).ask(Query(start, 10, 500))
    EngineHost().search(msgspec.json.encode(link.next_search()).decode())
    assert allowed == [pytest.approx(50, rel=0.05)]


def test_a_lost_game_leads_to_its_moments_and_then_to_practice(native):
    page = Page({"type": "Link", "fragment": "position=1xo*/1*1*/2*1/4_x"})
    page.use("play-computer")
    page.move("a4/a1")
    while page.screen == "game":
        page.wait()
    page.use("story")
    page = Page(page.view["route"])
    while page.state["phase"] == "searching":
        page.wait()
    assert page.state["note"] == "It is now in your practice."
    page = Page()
    page.use("practise")
    assert (page.state["panel"]["name"], page.state["panel"]["solved"]) == ("Practice", [False])


def test_a_reloaded_result_shows_what_the_game_cost_and_counts_it_once(page):
    page.use("play")
    page.move("d4")
    while page.ply < 2:
        page.wait()
    page.use("resign")
    for _reload in range(2):
        page = Page(page.view["route"])
        assert page.state["update"] == {"rating": 100, "change": "\u2212100", "stars": 0}
    assert Page().state["history"] == [200, 100]


@pytest.mark.parametrize("lesson", ["lessons", "lesson"])
def test_a_reload_keeps_the_place_in_a_lesson(page, lesson):
    page.act({"type": "LessonList", "game": "blocus"})
    page.use(lesson)
    page.use("next")
    reloaded = Page(page.view["route"])
    assert (reloaded.state["panel"]["index"], reloaded.position) == (1, page.position)
    assert Page({**page.view["route"], "index": 99}).state["panel"]["index"] == 0


def test_home_reviews_a_game_whose_result_was_left_at_once(native):
    page = Page({"type": "Link", "fragment": "position=1xo*/1*1*/2*1/4_x"})
    page.use("play-computer")
    page.move("a4/a1")
    while page.screen == "game":
        page.wait()
    for due_at_first in (0, 1):
        page, searches = Page(), 0
        assert page.state["due"] == due_at_first
        for _second in range(30):
            searches += bool(page.search)
            page.wait()
        assert (page.state["due"], bool(searches)) == (1, not due_at_first)


@pytest.mark.parametrize("release", ["b9d904e", "0c21592"])
def test_every_game_of_an_earlier_release_opens_and_outlasts_a_reload(release, native):
    released(release)
    rows, screens = Page({"type": "GameList"}).state["rows"], set()
    for row in rows:
        page = Page(row["open"]["command"])
        if "story" in dict(page.commands()):
            page.use("story")
        assert Page(page.view["route"]).screen == page.screen
        screens.add(page.screen)
    assert screens == {"game", "story"}


def wander(seed, steps):
    """Use tools and play moves at random, with a reload now and then. Return the screens seen."""
    chance, page, seen = random.Random(seed), Page(), set()
    for _step in range(steps):
        seen.add(page.screen)
        commands = [command for name, command in page.commands() if name != "hint"]
        if (luck := chance.random()) < 0.05:
            page = Page(page.view["route"])
        elif luck < 0.2 or not commands:
            page.send(type="open", route={"type": "Home"})
            page.act({"type": "choose-game", "game": chance.choice(["blocus", "abalone"])})
        elif luck < 0.6 and page.state.get("may_move"):
            page.move(chance.choice(page.position.legal_moves()))
        else:
            page.act(chance.choice(commands))
        page.wait()
    return seen


def test_random_taps_and_reloads_leave_only_legal_games(native):
    assert wander(seed=1, steps=80) >= {"home", "game", "puzzle", "series"}
    games = Profile().games
    assert not [path for path in games.paths() if isinstance(games.load(path), RecordError)]
