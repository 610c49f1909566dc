"""An evening in Chromium: an organiser's laptop, the wall and two phones."""

from playwright.sync_api import expect

from tests.net.evening import WON_BY_SECOND, ask
from tools.measure.server import server
from tools.window.browser import LAPTOP

MARKUP = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=30_000)


def keys(guest, *names):
    """Reach each of some buttons with the Tab key, and press it."""
    for name in names:
        expect(guest.button(name)).to_be_enabled()
        for _stop in range(40):
            if guest.button(name).evaluate("button => button === document.activeElement"):
                break
            guest.page.keyboard.press("Tab")
        guest.page.keyboard.press("Enter")


def shown_link(organiser, *buttons):
    keys(organiser, *buttons)
    link = organiser.page.locator("dialog input").input_value()
    organiser.page.keyboard.press("Escape")
    return link


def table(guest):
    return expect(guest.page.locator("tbody :is(bdi, .points)"))


def test_an_evening_from_one_code_to_the_standings(guest, home):
    with server(str(home)) as (_process, address):
        desk = guest(address, LAPTOP)
        desk.page.get_by_label("An event").check()
        desk.page.get_by_label("Board size").select_option("3")
        desk.page.get_by_label("Rounds").select_option("2")
        desk.page.get_by_label("Name of the event").press_sequentially("Tuesday\n")
        desk.sees("Blocus · 3×3 · 5+3 · Swiss")
        join = shown_link(desk, "Code to join")
        wall = guest(address + desk.page.get_by_text("Open the wall").get_attribute("href"), LAPTOP)
        english, french = guest(join), guest(join, locale="fr")
        english.page.get_by_label("Your name").press_sequentially("Ann\n")
        english.sees("You are in, Ann")
        french.page.get_by_label("Votre nom").press_sequentially("ANN\n")
        french.sees("Ce nom est déjà pris")
        french.page.get_by_label("Votre nom").fill(MARKUP)
        french.press("Participer")
        wall.sees("Players: 2")

        keys(desk, "Start round 1")
        names = wall.page.locator(".tile bdi")
        expect(names).to_have_count(2)
        phones = {"Ann": english, MARKUP: french}
        winner, loser = names.all_inner_texts()  # The second side is at the top.
        for ply, move in enumerate(WON_BY_SECOND.split()):
            phones[winner if ply % 2 else loser].tap(*move.split("/"))
        table(wall).to_have_text([winner, "1", loser, "0"])
        expect(wall.page.locator(".tile .hole")).to_have_count(4)
        english.sees("Waiting for round 2")

        keys(desk, f"Result of {loser} – {winner}", "Draw")
        table(english).to_have_text([MARKUP, "½", "Ann", "½"])
        french.page.locator(".pairings a").tap()
        french.sees("Sur décision de l’organisateur")
        english.page.goto("about:blank")
        english = guest(shown_link(desk, "Manage Ann", "Give their link back"))
        keys(desk, "Start round 2")
        for phone in (english, french):
            phone.page.wait_for_url("**/games/2")
        keys(desk, f"Result of {winner} – {loser}", "Ann wins")
        english.sees("By forfeit")
        wall.sees("Ann wins")
        french.page.goto(join)
        french.press(f"Continuer en tant que {MARKUP}")
        french.sees("Votre place : 2 sur 2. Vos points : ½.")
        assert french.page.evaluate("document.documentElement.scrollWidth") == 360
        assert [each.page.locator("img").count() for each in (wall, desk, french)] == [0, 0, 0]
        with wall.page.expect_download() as download:
            wall.page.get_by_text("Standings (CSV)").click()
        assert "1,Ann,1.5," in download.value.path().read_text(encoding="utf-8")
        desk.page.goto(address)
        desk.page.get_by_text("Tuesday").click()
        desk.sees("The games are also in the server's library")


def test_a_crowded_wall_cuts_nothing_and_a_double_click_awards_no_game(guest, home):
    with server(str(home)) as (_process, address):
        links = ask(address, "events", name="Championship " * 4 + "of 2026", game="abalone")
        for number in range(15):
            ask(links["join"], "players", name=f"Pupil {number}")
        ask(links["organiser"], "rounds")
        desk = guest(links["watch"], LAPTOP)
        names = desk.page.locator(".tile bdi")
        expect(names).to_have_count(14)
        assert names.evaluate_all("all => all.every(e => e.clientWidth >= e.scrollWidth)")
        expect(desk.page.locator("tbody tr").last).to_be_in_viewport(ratio=1)
        desk.page.goto(links["organiser"])
        desk.page.locator(".pairings button").nth(1).dblclick()
        desk.press("Cancel")
        assert [game["result"] for game in ask(links["watch"], "state")["games"]] == ["*"] * 7


def test_anyone_plays_the_computer_from_the_front_page(guest, home):
    with server(str(home)) as (_process, address):
        phone = guest(address)
        phone.page.get_by_label("The computer").check()
        phone.page.get_by_label("Strength").fill("830")
        phone.sees("Major")
        phone.press("Play")
        phone.tap("c3")
        expect(phone.page.locator(".pawn")).to_have_count(2)
        assert phone.page.locator(".far .face").evaluate("face => face.decode().then(() => true)")
        phone.page.goto(address)
        phone.page.get_by_text("Major").click()
        expect(phone.page.locator(".links h3")).to_have_count(2)
