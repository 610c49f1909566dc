import asyncio

import pytest

from game.app.page import scenes
from game.rules import GAMES
from tests.net.club import open_club, play, rematch
from tests.support import STARTS, main_moves, one_record, random_game

OPENING = {"game": "abalone", "layout": "belgian", "moves": "a1b2 a5b5"}


async def test_a_game_is_played_watched_and_downloaded():
    moves = [node.move for node in random_game(GAMES["blocus"].start(size=4), 1).path()[1:]]
    async with open_club() as club:
        made, first, second = await club.game(game="blocus", size=4)
        watcher = await club.enter(made["watch"])
        assert (first.state["position"], first.state["result"]) == ("4/4/4/4 x", "*")
        assert [client.state["you"] for client in (first, second, watcher)] == [0, 1, None]
        await play([first, second, watcher], " ".join(moves))
        result = "1-0" if len(moves) % 2 else "0-1"
        assert (watcher.state["moves"], watcher.state["result"]) == (moves, result)
        assert await first.refused("resign") == "The game is over"
        text = await (await club.get(made["watch"] + "/record")).text()
        assert text == watcher.state["page"]["record"]
        assert (main_moves(one_record(text)), one_record(text).result) == (moves, result)


@pytest.mark.parametrize(
    ("order", "options", "control"),
    [
        ({}, {}, None),
        ({"game": "blocus", "size": "5x5", "clock": "5+3"}, {"size": 5}, "300+3"),
        ({"game": "Abalone", "layout": "Belgian Daisy", "goal": 3, "clock": None}, None, None),
    ],
)
async def test_a_game_has_the_options_that_were_asked_for(order, options, control):
    game = GAMES[order.get("game", "blocus").lower()]
    start = game.start(**({"layout": "belgian", "goal": 3} if options is None else options))
    async with open_club() as club:
        _made, first, _second = await club.game(**order)
        assert (first.state["position"], first.state["control"]) == (start.fen(), control)


async def test_a_refused_move_changes_nothing_and_one_sent_twice_is_played_once():
    async with open_club() as club:
        made, first, second = await club.game("d4 d5")
        watcher = await club.enter(made["watch"])
        assert await second.refused("move", ply=2, move="c3/a1") == "It is not your turn"
        assert (
            await first.refused("move", ply=2, move="a1/a2") == "A pawn steps to an adjacent cell"
        )
        for kind in ("move", "resign", "name"):
            refusal = await watcher.refused(kind, ply=2, move="c3/a1", name="Zoé")
            assert refusal == "This link only watches"
        await play([first, second], "c3/a1 e5/a2")
        assert "another position" in await first.refused("move", ply=2, move="c4/a3")
        await first.send("move", ply=4, move="c4/a3")
        await first.refused("move", ply=4, move="c4/a3")
        assert (await watcher.now())["moves"] == ["d4", "d5", "c3/a1", "e5/a2", "c4/a3"]


async def test_a_draw_takes_both_sides_and_cannot_be_asked_for_again_and_again():
    async with open_club() as club:
        _made, first, second = await club.game(**OPENING)
        await first.send("offer", offer="draw")
        await second.sees(offered={"side": 0, "offer": "draw"})
        assert "no offer" in await first.refused("reply", offer="draw", accept=True)
        assert "no offer" in await second.refused("reply", offer="take-back", accept=True)
        await second.send("reply", offer="draw", accept=False)
        await first.sees(offered=None, declined={"side": 0, "offer": "draw"})
        assert "cannot be offered" in await first.refused("offer", offer="draw")
        await play([first, second], "i8h8")
        await first.send("offer", offer="draw")
        await second.sees(offered={"side": 0, "offer": "draw"})
        await second.send("reply", offer="draw", accept=True)
        await first.sees(result="1/2-1/2", ending="AGREEMENT")


async def test_a_move_is_taken_back_only_by_consent_and_an_offer_lapses():
    async with open_club() as club:
        _made, first, second = await club.game("d4 d5 c3/a1", clock="5+3")
        assert "cannot be offered" in await first.refused("offer", offer="draw")
        await first.send("offer", offer="take-back")
        assert (await second.sees(offered={"side": 0, "offer": "take-back"}))["ply"] == 3
        await play([first, second], "e5/a2")
        assert first.state["offered"] is None
        await first.send("offer", offer="take-back")
        await second.sees(offered={"side": 0, "offer": "take-back"})
        await second.send("reply", offer="take-back", accept=True)
        await first.sees(moves=["d4", "d5"], times=[303, 303], running=0)


async def test_a_rematch_swaps_the_sides_behind_the_same_links():
    async with open_club() as club:
        made, first, second = await club.game("d4", clock="1")
        await first.send("name", name="Zoé")
        assert "cannot be offered" in await first.refused("offer", offer="rematch")
        await second.send("resign")
        await first.sees(result="1-0", ending="RESIGNATION")
        await first.send("offer", offer="rematch")
        assert (await second.sees(offered={"side": 0, "offer": "rematch"}))["round"] == 0
        await second.send("offer", offer="rematch")
        await first.sees(round=1, you=1, ply=0, result="*", names=["", "Zoé"], left=[60, 60])
        await second.sees(round=1, you=0)
        await play([first, second], "a1")
        assert (await club.enter(made["first"])).state["you"] == 1


async def test_clocks_start_once_each_side_has_moved_and_a_flag_falls_by_itself():
    async with open_club() as club:
        _made, first, second = await club.game("d4", clock="0.02+0")
        await asyncio.sleep(0.05)
        await play([first, second], "d5")
        assert (first.state["running"], first.state["left"][1]) == (0, 1)
        await first.socket.close()  # Going away stops no clock.
        await second.sees(result="0-1", ending="TIME", left=[0, 1], running=None)


async def test_a_game_lost_on_time_still_shows_the_fallen_flag_after_a_restart():
    async with open_club() as club:
        made, _first, second = await club.game("d4 d5", clock="0.02+0")
        await second.sees(ending="TIME")
    async with open_club() as club:
        assert (await club.enter(club.moved(made["watch"]))).state["left"] == [0, 1]


async def test_the_absent_side_runs_out_in_a_game_that_had_one_move_when_it_was_unloaded():
    async with open_club() as club:
        made, *_seats = await club.game("d4", clock="0.02+0")
    async with open_club() as club:
        second = await club.enter(club.moved(made["second"]))
        await play([second], "d5")
        await second.sees(result="0-1", ending="TIME")


@pytest.mark.parametrize("clock", [None, "30"])
async def test_a_game_is_claimed_from_an_absent_mover_after_a_wait_that_all_can_see(clock):
    async with open_club(claim_wait=1) as club:
        made, first, second = await club.game("d4 d5", clock=clock)
        watcher = await club.enter(made["watch"])
        assert (first.state["claim_wait"], first.state["claim_in"]) == (1, None)
        assert await second.refused("claim") == "The game cannot be claimed now"
        await second.socket.close()
        assert (await first.sees(present=[True, False]))["claim_in"] is None  # It is not to move.
        await play([first], "c3/a1")
        assert (await watcher.sees(ply=3))["claim_in"] <= 1
        await asyncio.sleep(1)
        assert await watcher.refused("claim") == "This link only watches"
        await first.send("claim")
        state = await watcher.sees(result="1-0", termination="abandoned", claim_in=None)
        assert state["page"]["verdict"] == ["Player 1 wins", "Player 2 left the game"]
        assert '[Termination "abandoned"]' in state["page"]["record"]


async def test_a_claim_is_refused_during_the_wait_and_coming_back_ends_the_wait():
    async with open_club() as club:
        made, first, second = await club.game("d4 d5")
        await first.socket.close()
        assert 120 < (await second.sees(present=[False, True]))["claim_in"] <= 180
        assert await second.refused("claim") == "The game cannot be claimed now"
        await club.enter(made["first"])
        await second.sees(present=[True, True], claim_in=None)


async def test_clocks_that_wait_after_a_restart_wait_no_longer_than_a_claim():
    async with open_club() as club:
        made, *_seats = await club.game("d4 d5", clock="5")
    async with open_club(claim_wait=0) as club:
        second = await club.enter(club.moved(made["second"]))
        assert (second.state["running"], second.state["claim_in"]) == (None, 0)
        await second.send("claim")
        await second.sees(result="0-1")


async def test_a_game_is_called_off_only_before_each_side_has_moved():
    async with open_club() as club:
        made, first, second = await club.game("d4", clock="5")
        assert (first.state["may_call_off"], first.state["claim_wait"]) == (True, None)
        await first.send("call-off")
        state = await second.sees(result="*", termination="called off", may_offer=["rematch"])
        assert state["page"]["verdict"] == ["No result", "The game was called off"]
        assert not state["page"]["may_move"]
        assert await second.refused("move", ply=1, move="d5") == "The game is over"
        await rematch(second, first)
        await play([first, second], "a1 a2")
        assert "cannot be called off now" in await first.refused("call-off")
        assert await club.records(made["watch"]) == [("d4", "*"), ("a1 a2", "*")]


async def test_a_rematch_can_be_offered_again_and_the_offer_leaves_with_its_sender():
    async with open_club(rounds=2) as club:
        made, first, second = await club.game("d4")
        await second.send("resign")
        await first.sees(result="1-0")
        await first.send("offer", offer="rematch")
        await second.sees(offered={"side": 0, "offer": "rematch"})
        await second.send("reply", offer="rematch", accept=False)
        await first.sees(declined={"side": 0, "offer": "rematch"}, may_offer=["rematch"])
        await first.send("offer", offer="rematch")
        await second.sees(offered={"side": 0, "offer": "rematch"})
        await first.socket.close()
        await second.sees(present=[False, True], offered=None)
        await rematch(await club.enter(made["first"]), second)
        await second.send("resign")
        await second.sees(result="0-1", may_offer=[])  # The last game that a link allows.


async def test_a_seat_is_away_only_when_its_last_tab_has_gone():
    async with open_club(tabs=2) as club:
        made, first, second = await club.game("d4")
        tab, third = await club.enter(made["second"]), await club.enter(made["second"])
        assert await second.closed() == 4000
        await play([first, third, tab], "d5")
        await third.socket.close()
        assert (await first.now())["present"] == [True, True]
        await tab.socket.close()
        await first.sees(present=[True, False])
        assert (await club.enter(made["second"])).state["moves"] == ["d4", "d5"]
        await first.sees(present=[True, True])


async def test_each_reader_has_a_language_and_only_the_mover_is_sent_the_moves():
    async with open_club() as club:
        made = await club.new(size=3)
        first = await club.enter(
            made["first"], headers={"Accept-Language": "de,fr-CH;q=0.8"}, params="page"
        )
        second = await club.enter(made["second"], params={"lang": "en", "page": ""})
        assert [c.state["page"]["cards"][1]["name"] for c in (first, second)] == ["Joueur 2", "You"]
        assert "plateau" in await first.refused("move", ply=0, move="z9")
        assert len(first.state["page"]["gestures"]["options"][""]["taps"]) == 9
        assert "gestures" not in second.state["page"]
        await play([first, second], "a1 c3")
        await first.send("look", ply=1)
        assert (await first.next("past", ply=1))["scene"]["pieces"] == [["a1"], []]


@pytest.mark.parametrize("name", ["abalone-belgian", "abalone-alien"])
def test_the_page_is_told_what_the_rules_say(name):
    for node in random_game(STARTS[name], 2, plies=60).path():
        position, told = node.position, scenes.previews(node.position)
        assert [*told] == [*position.legal_moves()]
        for move, slides in told.items():
            due = position.effects(move).slides
            assert {*slides} == {(str(s.origin), None if s.ejected else str(s.target)) for s in due}
