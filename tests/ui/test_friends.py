"""The real window and a real browser, at the two ends of a link."""

import json
import random
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import msgspec
import segno
from arcade import key

from game.app import gestures
from game.app.gestures import Gesture
from game.net.limits import ServerLimits
from game.net.links import LOOPBACK
from game.records import Node
from game.rules import GAMES, Cell, IllegalMoveError
from game.storage.profile import Profile
from game.ui.boards.factory import board_for
from game.ui.views.friend.game import FriendView
from game.ui.views.friend.links import qr_code
from tests.support import STARTS, main_moves, one_record, random_game
from tools.measure.server import server
from tools.window.browser import LAPTOP

MARKUP = "<img src=x onerror=alert(1)>"


def until(ui, condition):
    """Run the window, leaving its server and the browser some time."""
    ui.until(lambda: condition() or time.sleep(0.01))


def invite(ui, *choices):
    """Make an invitation, and return its link once the server has the chosen game."""
    ui.press("Invite a friend")
    for choice in choices:
        ui.press(choice)
    host = ui.screen.links.host
    until(ui, lambda: host.remote and host.remote.connected and host.remote.begun)
    assert ui.screen.links.shown in ui.text
    return ui.screen.links.shown


def seated(ui):
    until(ui, lambda: isinstance(ui.screen, FriendView) and ui.screen.settled)
    return ui.screen.remote


def says(ui, text):
    until(ui, lambda: text in " ".join(ui.text.split()))


def listening(link):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, urlsplit(link).port)) == 0


def test_a_whole_game_of_blocus_by_touch_then_a_rematch(ui, guest, store):
    ui.services.change_settings(names=("Zoé", ""))
    link = invite(ui, "4", "3+2")
    ui.press("Copy the link")
    assert ui.services.pasted() == link
    phone = guest(link)
    remote = seated(ui)
    phone.sees("Zoé is thinking")
    phone.page.get_by_role("textbox").tap()
    phone.page.keyboard.type(MARKUP + "\n")
    says(ui, MARKUP[:8])
    assert not ui.controls("Hint") + ui.controls("Territory")
    end = next(n for s in range(9) if not (n := random_game(STARTS["blocus-4"], s)).ply % 2)
    for node in end.path()[1:]:
        assert [*store.paths()] == []
        if node.ply % 2:
            ui.play(node.move)
        else:
            phone.play(node.parent.position, node.move)
        until(ui, lambda ply=node.ply: remote.node.ply == ply)
    phone.sees("You win")
    says(ui, f"{MARKUP} wins")
    assert phone.page.locator("img").count() == 0
    with phone.page.expect_download() as download:
        phone.page.get_by_text("Download").tap()
    (filed,) = map(store.load, store.paths())
    for record in (filed, one_record(download.value.path().read_text(encoding="utf-8"))):
        assert main_moves(record) == [node.move for node in end.path()[1:]]
        assert (record.players, record.result) == (("Zoé", MARKUP), "0-1")
        assert record.tags["TimeControl"] == "180+2"
    phone.press("Rematch")
    says(ui, "wants a rematch")
    ui.key(key.Y)
    phone.tap("b2")
    says(ui, "Your turn")
    ui.play("d4")
    until(ui, lambda: ui.controls("Resign"))
    ui.press("Resign")
    ui.press("Resign")
    phone.sees("Zoé resigned")
    says(ui, "Zoé resigned")
    ui.press("Home")
    phone.sees("The host has left")
    assert (len([*store.paths()]), listening(link), Profile().invitations.last) == (2, False, None)


def test_a_whole_game_of_abalone_by_taps_and_drags_in_french(ui, guest, store):
    phone = guest(invite(ui, "Abalone", "Belgian Daisy", "1"), locale="fr-FR", animated=True)
    remote = seated(ui)
    ui.play("c2c3d3")
    phone.tap("g4", "g5", "f4")
    phone.sees("Deux coups")
    assert phone.page.locator(".ghost").count() == 4
    phone.tap("f5")
    ui.play("i8h8")
    phone.tap("h6", "h7")
    phone.sees("plus de boules")
    phone.drag("h4", "h5", "h6", "g6")
    says(ui, "Your turn")
    phone.press("Proposer la nulle")
    says(ui, "offers a draw")
    ui.press("Decline")
    phone.sees("La nulle est refusée")
    ui.play("a1b1")
    until(ui, lambda: remote.node.ply == 5)
    ui.press("Ask to take back")
    phone.press("Accepter")
    until(ui, lambda: remote.node.ply == 4)
    ui.play("a2a3")
    phone.drag("c5", "b4", "a3")
    phone.sees("Vous gagnez")
    until(ui, lambda: remote.outcome)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
    assert phone.page.locator(".near .slot.black").count() == 1
    (filed,) = map(store.load, store.paths())
    assert " ".join(main_moves(filed)) == "c2c3d3 g4g5f4 i8h8 h4h6g4 a2a3 c5b4"


def test_the_guest_comes_back_by_itself_and_so_does_the_host(ui, guest):
    link = invite(ui, "Blue")
    laptop = guest(link, LAPTOP)
    seated(ui)
    laptop.sees("Your turn")
    for name in ("ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        laptop.page.keyboard.press(name)
    ui.play("e3")
    laptop.sees("e3")
    laptop.page.goto("about:blank")
    says(ui, "Waiting for Player 1")
    laptop.page.goto(link)
    says(ui, "Player 1 is thinking")
    laptop.sees("Your turn")
    laptop.page.keyboard.press("Home")
    laptop.sees("Looking back")
    assert laptop.page.locator(".pawn").count() == 0
    laptop.page.keyboard.press("End")
    ui.key(key.ESCAPE)
    ui.press("Leave")
    laptop.sees("Reconnecting")
    assert not listening(link)
    laptop.tap("c6", "a1")
    laptop.sees("Your move will be sent")
    with socket.create_server((LOOPBACK, urlsplit(link).port)):
        ui.press("Continue with your friend")
        says(ui, f"Port {urlsplit(link).port} is taken")
    ui.press("Try again")
    remote = seated(ui)
    until(ui, lambda: remote.may_move)
    assert main_moves(remote.record) == ["c5", "e3", "c6/a1"]


def test_the_front_page_makes_a_game_that_the_window_joins(ui, guest, tmp_path):
    with server(str(tmp_path / "club")) as (_process, address):
        laptop = guest(address, LAPTOP)
        laptop.page.get_by_label("Abalone").check()
        laptop.page.get_by_label("Marbles to win").select_option("2")
        laptop.press("Make the links")
        first, second, watch = (
            laptop.page.locator(".links input").nth(n).input_value() for n in range(3)
        )
        ui.press("Invite a friend")
        own = ui.screen.links.shown
        ui.services.copy(first)
        ui.press("Join with a link that I was sent")
        assert seated(ui).node.position == GAMES["abalone"].start(goal=2)
        assert not listening(own)
        ui.play("a1b2")
        laptop.page.goto(watch)
        laptop.sees("Waiting for Player 2")
        assert laptop.page.locator(".board.live").count() == 0
        laptop.page.goto(second[:-1])
        laptop.sees("No game has this link")
    says(ui, "Reconnecting")


def test_a_new_invitation_never_reuses_the_last_friend_s_link(ui, guest):
    phone = guest(link := invite(ui))
    seated(ui)
    phone.press("Call off")
    phone.press("Call off")
    says(ui, "The game was called off")
    phone.press("Rematch")
    says(ui, "wants a rematch")
    ui.key(key.Y)
    says(ui, "is thinking")
    ui.router.open_home()
    ui.settle()
    ui.router.open_invitation(ui.services.setup)
    ui.settle()
    assert urlsplit(ui.screen.links.shown).path != urlsplit(link).path
    assert len(Profile().invitations.value.invitations) == 2


def test_the_window_asks_for_a_name_and_claims_a_game_from_a_guest_who_left(
    ui, guest, store, monkeypatch
):
    monkeypatch.setattr("game.net.client.host.ServerLimits", lambda: ServerLimits(claim_wait=2))
    phone = guest(invite(ui, "Blue"))
    seated(ui)
    ui.press("Your name")
    ui.type("Zoé")
    phone.sees("Zoé")
    phone.tap("d4")
    ui.play("d5")
    phone.sees("d5")
    phone.page.goto("about:blank")
    says(ui, "You can claim the game in 0:0")
    until(ui, lambda: ui.controls("Claim the game"))
    ui.press("Claim the game")
    says(ui, "Player 1 left the game")
    ui.press("Home")
    (saved,) = map(store.load, store.paths())
    assert (saved.players, saved.result) == (("Player 1", "Zoé"), "0-1")


def test_a_page_that_is_cut_off_keeps_counting_and_the_other_can_claim(guest, tmp_path):
    with server(str(tmp_path / "club")) as (process, address):
        links = made_links(guest(address, LAPTOP), clock="10+5")
        first, second = guest(links[0]), guest(links[1])
        first.tap("d4")
        second.tap("d5")
        first.sees("d5")
        first.page.goto("about:blank")
        second.sees("You can claim the game in 2:5")
        first.page.clock.install()
        first.page.goto(links[0])
        first.sees("Your turn")
        process.kill()
        first.sees("Reconnecting")
        first.page.clock.fast_forward(120_000)
        first.sees("Player 2 can claim the game in 0:")
        assert first.page.locator(".near .clock").inner_text()[:2] in ("7:", "8:")


def made_links(browser, clock=""):
    """Make a game on the front page, with a double click, and return its three links."""
    browser.page.get_by_label("Clock").select_option(clock)
    browser.button("Make the links").dblclick()
    return [browser.page.locator("[open] input").nth(n).input_value() for n in range(3)]


def test_the_front_page_lists_its_games_and_opening_a_link_names_no_seat(guest, tmp_path):
    with server(str(tmp_path / "club")) as (_process, address):
        laptop = guest(address, LAPTOP)
        page, links = laptop.page, made_links(laptop)
        page.reload()
        made_links(laptop)
        page.goto(links[0])
        page.get_by_role("textbox").fill("Alpha")
        laptop.tap("d4")
        laptop.sees("Waiting for Player 2")
        page.goto(links[1])
        laptop.sees("Your turn")
        assert page.get_by_role("textbox").input_value() == ""
        phone = guest(links[1])
        phone.page.evaluate("localStorage.setItem('name', 'Bêta')")
        phone.page.reload()
        phone.sees("Your turn")
        assert page.locator(".name-field:visible").count() == 1  # The seat still has no name.
        phone.tap("d5")
        laptop.sees("Bêta")
        phone.press("Resign")
        phone.press("Resign")
        laptop.sees("Bêta resigned")
        laptop.press("Your name")
        page.keyboard.type(MARKUP + "\n")
        phone.sees(f"{MARKUP} resigned")
        with phone.page.expect_download() as download:
            phone.page.get_by_text("Download").tap()
        text = download.value.path().read_text(encoding="utf-8")
        assert one_record(text).players == ("Alpha", MARKUP)
        page.goto(address)
        laptop.sees("1-0")
        laptop.sees("Not begun")
        assert [" ".join(t.split()) for t in page.locator(".results").all_inner_texts()] == [
            "Player 1 – Player 2 Not begun",
            f"Alpha – {MARKUP} 1-0",
        ]
        page.get_by_text("1-0").click()
        assert page.locator("[open] input").first.input_value() == links[0]


REPLAY_GESTURES = """async ([table, cells, steps]) => {
  const { Gesture } = await import("/page/gesture.js");
  const gesture = new Gesture(table, cells);
  return steps.map(([first, ...rest]) => {
    if (rest.length && !gesture.grab(first)) return null;
    rest.slice(0, -1).forEach((cell) => gesture.sweep(cell));
    const meaning = rest.length ? gesture.dropMeaning(rest.at(-1)) : gesture.tapMeaning(first);
    const { move, refusal } = gesture.apply(meaning);
    return [move ?? refusal ?? null, gesture.selected, gesture.choices];
  });
}"""


def gesture_result(gesture, first, *rest):
    """Tap a cell or drag through several, and return what `REPLAY_GESTURES` does."""
    if rest and not gesture.grab(first):
        return None
    for cell in rest[:-1]:
        gesture.sweep(cell)
    try:
        result = gesture.drop(rest[-1]) if rest else gesture.tap(first)
    except IllegalMoveError as error:
        result = error.refusal.value
    return [result, [*map(str, gesture.selection)], [*gesture.choices]]


def test_the_page_and_the_window_agree_on_every_tap_and_drag(guest, tmp_path):
    chance, played = random.Random(7), 0
    with server(str(tmp_path / "club")) as (_process, address):
        page = guest(address).page
        for name, plies in [("blocus-5", 0), ("blocus-5", 8), *[("abalone-belgian", 30)] * 3]:
            position = random_game(STARTS[name], chance.random(), plies).position
            gesture, steps, due = Gesture(position), [], []
            cells = board_for(Node(position)).cells
            while len(steps) < 2000:
                anchor = chance.choice([*gesture.selection * 40, *cells])
                path = [anchor.shifted(Cell(*chance.choices(range(-2, 3), k=2))) for _ in range(3)]
                path = chance.choice([path[:1], [anchor, *path[chance.randrange(3) :]]])
                if path[0] in cells:
                    steps.append([*map(str, path)])
                    due.append(gesture_result(gesture, *path))
            table = json.loads(msgspec.json.encode(gestures.table(position)))
            assert page.evaluate(REPLAY_GESTURES, [table, [*map(str, cells)], steps]) == due
            played += sum(bool(result) and isinstance(result[0], str) for result in due)
    assert played > 1000


def test_the_qr_code_holds_the_link():
    link = "http://192.168.100.200:8151/g/" + "k" * 26
    matrix, picture = segno.make_qr(link, mask=0).matrix, qr_code(300, 300, link).convert("1")
    pitch = 300 // (len(matrix) + 8)
    places = [(300 - pitch * len(matrix)) // 2 + pitch * n for n in range(len(matrix))]
    assert [[not picture.getpixel((x, y)) for x in places] for y in places] == [*map(list, matrix)]


def test_the_window_opens_without_the_server():
    code = "import sys, game.ui.shell.recovery; print([*{'aiohttp', 'segno'} & sys.modules.keys()])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
