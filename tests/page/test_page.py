"""The guest's page in each browser, on a good line and on a bad one: `make test-page`."""

import pytest

from game.app.game.commands import NameRequest, OfferRequest, ReplyRequest, ResignRequest
from game.rules import GAMES

EMPTY = "5/5/5/5/5 x"
FIRST_TO_ONE = GAMES["abalone"].start(goal=1).fen()
THREE_AGAINST_TWO = "s4/6/7/8/9/8/2SSSss/6/5 0 0 b"


def moves_seen(page, friend, count):
    page.until(lambda: not friend.poll() and friend.state.ply == count)
    return " ".join(friend.state.moves)


def test_on_a_slow_line_a_move_shows_at_once_and_locks_the_board(page, site):
    links, friend = site.game(EMPTY, "c3 e5")
    page.open(links.first)
    page.play("b2")
    site.line.delay = 1.5
    page.tap("a1")
    assert (page.count(".board.live"), page.count("[data-cell=a1] .hole")) == (0, 1)
    assert "b2/a1" in page.text(".moves")
    page.sees("Sending your move")
    page.tap("b2", "c2", "d1")
    site.line.delay = 0
    page.sees("Player 2 is thinking")
    assert moves_seen(page, friend, 3) == "c3 e5 b2/a1"
    friend.play("d4/e1")
    page.sees("Your turn")
    site.line.delay = 1.5
    page.press("c3")
    assert page.count(".board.live") == 0
    page.sees("Looking back at turn 1: c3")


def test_on_a_cut_line_a_move_waits_in_plain_view_and_is_then_played(page, site):
    links, friend = site.game(EMPTY, "c3 e5")
    page.open(links.first)
    page.sees("Your turn")
    site.cut()
    page.sees("Reconnecting")
    page.play("b2", "a1")
    page.sees("Your move will be sent as soon as the server answers")
    page.tap("b2")
    assert (page.count(".board.live"), page.count("[data-cell=a1] .hole")) == (0, 1)
    site.line.cut = False
    page.sees("Player 2 is thinking")
    assert moves_seen(page, friend, 3) == "c3 e5 b2/a1"


@pytest.mark.parametrize("dragged", [False, True])
def test_a_push_is_played_by_the_far_marble_or_a_drag_over_the_edge(page, site, dragged):
    links, friend = site.game(THREE_AGAINST_TWO)
    page.open(links.first)
    page.play("c3")
    page.drag("c3", "c5", 2 * page.where("c7") - page.where("c6")) if dragged else page.tap("c7")
    assert moves_seen(page, friend, 1) == "c3c4"
    page.until(lambda: page.count(".near .slot.white") == 1)


def test_half_a_move_is_taken_back_alone_and_the_letters_are_no_cells(page, site):
    links, friend = site.game(EMPTY, "c3 e5")
    page.open(links.first)
    page.play("b2")
    page.tap(1.6 * page.where("a1") - 0.6 * page.where("a2"))
    page.press("Take back")
    page.play("d2", "e1")
    assert moves_seen(page, friend, 3) == "c3 e5 d2/e1"
    assert friend.state.offered is None


def test_looking_back_reaches_the_start_and_the_end_of_the_game_ends_it(page, site):
    links, friend = site.game(EMPTY, "c3 e5")
    page.open(links.first)
    page.sees("Your turn")
    page.press("c3")
    page.press("The start")
    page.sees("Looking back at the start")
    assert page.count(".pawn") == 0
    page.press("Next move")
    page.sees("Looking back at turn 1: c3")
    friend.send(ResignRequest())
    page.sees("You win", ".result")
    assert page.count(".pawn") == 2


def test_a_notice_is_said_once_and_a_dialog_ends_with_the_game(page, site):
    links, friend = site.game(EMPTY, "c3 e5")
    page.open(links.first)
    page.press("Ask to take back")
    page.until(lambda: friend.poll() and friend.state.offered)
    friend.send(ReplyRequest("take-back", accept=False))
    page.sees("The move stands")
    page.driver.refresh()
    page.sees("Your turn")
    assert page.count(".toast") == 0
    page.press("Resign")
    page.sees("Resign this game?")
    friend.send(ResignRequest())
    page.until(lambda: not page.count("dialog"))
    friend.send(OfferRequest("rematch"))
    page.press("Accept")
    page.sees("Player 1 is thinking")


def test_an_unnamed_player_stays_you(page, site):
    page.open(site.game(EMPTY, "c3 e5")[0].first)
    page.press("Resign")
    page.press("Resign")
    page.sees("You resigned", "header")
    assert page.text(".near .name") == "You"


def test_names_fit_and_the_rules_open_at_their_top_with_this_game_s_goal(page, site):
    links, friend = site.game(FIRST_TO_ONE)
    friend.send(NameRequest("Anastasia"))
    page.resize(1024, 768)
    page.open(links.first)
    page.sees("Anastasia")
    page.run("document.querySelectorAll('.clock').forEach((clock) => clock.hidden = false)")
    name = "document.querySelector('.far .name')"
    assert page.run(f"return {name}.scrollWidth - {name}.clientWidth") == 0
    page.resize(500, 480)
    page.press("Rules")
    page.sees("Push an enemy marble off the board.")
    dialog = "document.querySelector('dialog')"
    scrolled = f"return [{dialog}.scrollTop, {dialog}.scrollHeight > {dialog}.clientHeight]"
    assert page.run(scrolled) == [0, True]


def test_a_page_that_cannot_get_in_says_why(page, site):
    links, _friend = site.game(EMPTY)
    watcher = site.join(links.watch)
    page.open(links.watch + ").")
    page.sees("This game has too many watchers")
    watcher.close()
    page.sees("You are watching")
    site.line.drops_websockets = True
    page.open(links.first + "/")
    page.sees("This browser cannot connect")


def test_the_front_page_keeps_the_clock_and_says_whom_its_links_reach(page, site):
    page.open(site.address)
    page.sees("These links open on this computer only")
    page.run("document.querySelector('[name=clock]').value = '3+2'")
    page.driver.find_element("css selector", "[value=abalone]").click()
    page.press("Make the links")
    page.sees("Not begun")
    page.open(page.run("return document.querySelector('.links input').value"))
    page.sees("3:00")
