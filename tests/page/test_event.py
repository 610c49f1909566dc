"""An event's pages in each browser."""

from tests.net.evening import ask


def type_name(page, name):
    page.until(lambda: page.driver.find_element("name", "name").is_displayed())
    page.driver.find_element("name", "name").send_keys(name)


def test_a_player_is_taken_to_each_game_and_back_even_after_a_cut(page, site):
    page.open(site.address)
    page.sees("An event")
    page.driver.find_element("css selector", "[value=event]").click()
    type_name(page, "Tuesday")
    page.press("Make the event")
    page.press("Add the computer")
    page.sees("Vex", "dialog")
    page.driver.find_element("css selector", "dialog .primary").click()
    page.sees("Players: 1")
    organiser = page.driver.current_url
    links = ask(organiser, "state")["links"]
    page.resize(400, 760)
    page.open(links["join"])
    type_name(page, "Ann")
    page.press("Join in")
    page.sees("You are in, Ann")
    ask(organiser, "rounds")
    page.sees("Your turn")
    ask(organiser, "games/1", result="1/2-1/2")
    page.until(lambda: page.count(".result:not([hidden])"))
    site.cut()
    page.press("Standings")
    site.line.cut = False
    page.sees("Waiting for round 2")
    ask(organiser, "rounds")
    page.sees("Your turn")
    page.resize(1000, 760)
    page.open(links["watch"])
    page.sees("Ann", ".tile")
    assert page.count(".tile .cell") == 49
    box = "return document.querySelector('.tile .board').getBoundingClientRect().height"
    assert 400 < page.run(box) < page.run("return innerHeight")
    ask(organiser, "settings", rounds=2)
    page.open(organiser)
    page.press("Result of {first} – {second}".format(**ask(organiser, "state")["games"][1]))
    page.press("Ann wins")
    page.sees("Ann wins", ".status")
