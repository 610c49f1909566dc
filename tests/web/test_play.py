"""Real games, lessons and puzzles, by touch."""

import datetime

from game.career.puzzles.daily import daily_puzzle
from game.engine.ugi.in_process import InProcessEngine
from game.engine.ugi.query import Query
from game.records import Node
from game.rules import GAMES
from tests.support import main_moves, one_record
from tests.web.phone import Phone

SIDEWAYS = {"width": 640, "height": 360}
TAP_TWICE = """(tool) => {
  const button = document.querySelector(`[data-tool=${tool}]`);
  const tap = () => (globalThis.taps = (globalThis.taps ?? 0) + 1, button.click());
  addEventListener("popstate", tap, { once: true });
  tap();
}"""
CANCELLED_SEARCH = """(start) => new Promise((resolve) => {
  const script = new URL("engine_worker.js", document.querySelector("script[src]").src);
  const worker = new Worker(script, { type: "module" }), url = URL.createObjectURL(new Blob());
  const search = { engine: 0, open_engines: [0], options: {}, start, moves: [] };
  worker.onmessage = ({ data }) => (worker.terminate(), resolve(data));
  worker.postMessage({ search: { ...search, limits: { seconds: 60 } }, url });
  URL.revokeObjectURL(url);
})"""


def best_move(position):
    engine = InProcessEngine()
    engine.ask(Query(Node(position), None, 50_000))
    return engine.poll(timeout=1).move


def test_a_win_is_rated_and_its_record_and_link_hold_the_game(phone):
    phone.choose("blocus")
    phone.use("play", "game")
    phone.sees("Is it tag? I love tag!")
    assert phone.barriers() == []
    phone.play_out(best_move)
    phone.sees("You win")
    phone.sees("+72")
    assert phone.barriers() == []
    end = phone.position()
    phone.use("more")
    record = one_record(phone.downloaded("download").decode())
    assert (record.result, record.end.position) == ("1-0", end)
    phone.use("more")
    link = phone.shared("share-game")
    phone.use("home", "home")
    assert phone.page.inner_text("[data-tool=rating]").strip() == "272"
    phone.use("games", "games")
    assert phone.barriers() == []
    phone.page.goto(link)
    phone.on("replay")
    phone.use("end")
    phone.sees(main_moves(record)[-1])
    assert (phone.position(), phone.barriers()) == (end, [])


def test_a_mistake_is_explained_retried_and_practised(phone):
    phone.choose("blocus")
    phone.page.goto(f"{phone.address}#position=1xo*/1*1*/2*1/4_x")
    phone.use("play-computer", "game")
    phone.play_out(lambda _position: "a4/a1")
    phone.use("moments", "story")
    phone.sees("It is now in your practice.")
    assert phone.barriers() == []
    phone.use("try")
    phone.sees("Any good move will do.")
    phone.move("c3/b4")
    phone.sees("Yes, c3/b4 is better")
    phone.use("home", "home")
    phone.sees("Practise · ")
    phone.use("practise", "series")
    assert phone.barriers() == []


def test_two_people_play_abalone_sideways_with_a_hint_in_three_steps(phone):
    phone.page.set_viewport_size(SIDEWAYS)
    phone.choose("abalone")
    assert phone.barriers() == []
    phone.use("two-players", "game")
    phone.move("a1b2")
    phone.sees("Player 2 to play")
    for step, marks in enumerate((".hinting", ".shade", ".advice"), 1):
        phone.use("hint")
        phone.sees(f"Hint {step} of 3")
        assert phone.page.locator(marks).count()
    assert phone.barriers() == []
    phone.use("resign")
    assert phone.barriers() == []
    phone.agree()
    phone.sees("Player 1 wins")


def test_a_search_ends_when_its_url_is_revoked(phone):
    """It would otherwise take a minute."""
    start = GAMES["abalone"].start()
    line, _score, _depth, nodes, _seconds = phone.page.evaluate(CANCELLED_SEARCH, start.fen())
    assert line[0] in start.legal_moves()
    assert nodes < 1_000_000


def test_a_second_tap_on_the_way_out_does_not_leave_the_site(phone):
    for tool, screen, way_out in (
        ("settings", "settings", "back"),
        ("two-players", "game", "home"),
    ):
        phone.use(tool, screen)
        phone.page.evaluate(TAP_TWICE, way_out)
        phone.on("home")
    phone.use("settings", "settings")
    assert phone.page.evaluate("taps") == 4


def test_a_move_waits_for_a_second_tap_if_the_player_wishes(phone):
    phone.choose("blocus")
    phone.use("settings", "settings")
    assert phone.barriers() == []
    phone.page.get_by_label("Tap again to confirm a move").tap()
    phone.use("back", "home")
    phone.use("two-players", "game")
    phone.tap("a1", "d4")
    phone.sees("Tap again to confirm")
    phone.tap("d4")
    phone.sees("Player 2 to play")
    phone.page.evaluate("localStorage.removeItem('confirm')")
    assert phone.page.get_attribute("#cell-d4", "aria-label") == "d4, Amber"


def test_the_daily_puzzle_is_solved_and_shared_as_a_line(phone):
    phone.choose("blocus")
    phone.use("daily", "puzzle")
    step = None, daily_puzzle("blocus", today := datetime.date.today()).solution
    while step:
        move, step = next(iter(step[1].items()))
        phone.move(move)
    assert phone.shared("share") == (
        f"I solved the daily Blocus puzzle of {today}: 1 day in a row. {phone.address}#daily=blocus"
    )
    assert phone.barriers() == []


def test_a_motifs_lesson_shows_its_mistake(phone):
    phone.choose("abalone")
    phone.use("lessons", "lessons")
    phone.use("lesson", "series")
    phone.use("play")
    phone.page.wait_for_selector(".verdict.tone-bad")
    assert phone.barriers() == []


def test_a_rush_ends_with_its_score(phone):
    phone.choose("blocus")
    phone.use("puzzles", "puzzles")
    assert phone.barriers() == []
    phone.use("rush", "rush")
    phone.page.wait_for_selector(".board.live")
    phone.move(best_move(phone.position()))
    phone.page.wait_for_selector(".tally b:text-is('1')")
    assert phone.barriers() == []
    phone.use("stop")
    phone.sees("A new best score")
    assert phone.barriers() == []


def test_a_link_opens_a_position_to_play_on_and_a_huge_one_is_refused(phone):
    phone.page.goto(f"{phone.address}#game={'A' * 1_000_000}")
    phone.sees("This link is too long to hold a game.")
    assert phone.barriers() == []
    phone.use("home", "home")
    phone.choose("blocus")
    phone.use("two-players", "game")
    phone.move("d4")
    position = phone.position()
    phone.use("more")
    phone.page.goto(phone.shared("share-position"))
    phone.use("play-computer", "game")
    assert phone.turn() == position


def test_a_french_lesson_is_played_by_keyboard_alone_with_less_motion(browser, address):
    phone = Phone(browser, address, reduced_motion="reduce", locale="fr")
    phone.open()
    page = phone.page
    assert (page.get_attribute("html", "lang"), phone.barriers()) == ("fr", [])

    def reach(selector):
        for _press in range(40):
            if page.locator(f"{selector}:focus").count():
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    reach("[data-tool=lessons]")
    phone.on("lessons")
    assert phone.barriers() == []
    reach("[data-tool=lessons]")
    page.wait_for_selector(".board.live")
    reach(".board")
    for key in ("ArrowUp", "Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(".verdict.tone-good")
    assert page.inner_text(".verdict").strip() in page.text_content("[role=status]")
    assert page.evaluate("document.getAnimations().length") == 0
    assert (phone.barriers(), phone.faults) == ([], [])
    phone.context.close()
