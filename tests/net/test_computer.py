"""Our engine in a seat on the server, and the games of an event."""

import asyncio
import random

import psutil
from msgspec.structs import replace

from game.app.game.snapshot import GameSnapshot
from game.net.links import Keys
from game.records import read_text
from game.rules import GAMES, parse_position
from game.session.clock import TimeControl
from tests.net.club import open_club, play


async def made(club, game="blocus", control=None, options=None, **fields):
    start = GAMES[game].start(**(options or {"size": 4} if game == "blocus" else {}))
    keys = Keys.new()
    await club.rooms.store.save(keys, replace(GameSnapshot.new(start, control), **fields))
    return {name: f"{club.address}/g/{key}" for name, key in keys._asdict().items()}, keys


async def move_at_random(person, chance):
    state = person.state
    moves = list(parse_position(state["position"]).legal_moves())
    await person.send("move", ply=state["ply"], move=chance.choice(moves))
    await person.sees(ply=state["ply"] + 1)


async def play_out(person):
    chance = random.Random(1)
    while person.state["result"] == "*":
        if person.state["mover"] == person.state["you"]:
            await move_at_random(person, chance)
        else:
            await person.sees()


async def test_the_computer_plays_a_game_then_a_rematch_on_the_other_side():
    async with open_club() as club:
        links, _keys = await made(club, ratings=(0, 300), names=("", "Vex"))
        person = await club.enter(links["first"])
        assert person.state["present"] == [True, True]
        await play_out(person)
        await person.send("offer", offer="rematch")
        await person.sees(round=1, you=1, ply=1, ratings=[300, 0], names=["Vex", ""])
        first, _second = read_text(await (await club.get(f"{links['watch']}/records")).text())
        assert (first.players, first.tags["SecondRating"]) == (("Player 1", "Vex"), "300")


async def test_the_computer_has_no_clock_lets_a_move_be_taken_back_and_declines_an_early_draw():
    async with open_club() as club:
        links, _keys = await made(club, "abalone", TimeControl(60, 5), ratings=(0, 300))
        person, chance = await club.enter(links["first"]), random.Random(1)
        for ply in (2, 4):
            await move_at_random(person, chance)
            assert person.state["running"] is None
            await person.sees(ply=ply, running=0)
        assert person.state["left"][1] == 60
        await person.send("offer", offer="draw")
        await person.sees(declined={"side": 0, "offer": "draw"})
        await person.send("offer", offer="take-back")
        await person.sees(ply=2)


async def test_many_games_share_a_few_engines_which_end_with_the_server():
    before = set(psutil.Process().children(recursive=True))
    async with open_club() as club:
        over = asyncio.Queue()
        club.rooms.listeners.append(lambda room: room.saved.over and over.put_nowait(room))
        for rating in range(100, 900, 100):
            _links, keys = await made(club, ratings=(rating, 500))
            await club.rooms.find(keys.watch)
        await club.rooms.sweep()
        assert len({(await over.get()).keys for _game in range(8)}) == 8
        assert 1 <= len(set(psutil.Process().children(recursive=True)) - before) <= 4
    assert not set(psutil.Process().children(recursive=True)) - before


async def test_an_events_game_has_its_tags_and_no_take_back_rematch_renaming_or_calling_off():
    async with open_club() as club:
        links, _keys = await made(club, event="Tuesday", event_round=3, names=("A", "B"))
        first, _second = seats = await club.seat(links)
        await play(seats, "a1")
        assert await first.refused("call-off") == "This game cannot be called off now"
        assert await first.refused("name", name="C") == "In an event, a player keeps the same name"
        assert await first.refused("offer", offer="take-back") == "That cannot be offered now"
        await first.send("resign")
        assert (await first.sees(result="0-1"))["may_offer"] == []
        (record,) = read_text(await (await club.get(f"{links['watch']}/record")).text())
        assert (record.tags["Event"], record.tags["Round"]) == ("Tuesday", "3")


async def test_an_organisers_result_ends_a_game_and_can_be_changed_even_if_the_board_shows_one():
    async with open_club() as club:
        links, keys = await made(club, control=TimeControl(60), event="Tuesday")
        first, _second = seats = await club.seat(links)
        await play(seats, "a1 d4")
        room = await club.rooms.find(keys.watch)
        for score, result, termination in (
            ("0-0", "*", "double forfeit"),
            ("1-0", "1-0", "forfeit"),
        ):
            await room.adjudicate(score)
            await first.sees(result=result, termination=termination, running=None)
            assert await first.refused("move", ply=2, move="a2/a1") == "The game is over"
        assert await club.records(links["watch"]) == [("a1 d4", "1-0")]

        links, keys = await made(club, options={"size": 3})
        await play(await club.seat(links), "a1 c3 a2/b2 c2/b1 a1/c3 c1/a2")
        await (await club.rooms.find(keys.watch)).adjudicate("1-0")
        assert (await club.records(links["watch"])) == [("a1 c3 a2/b2 c2/b1 a1/c3", "1-0")]
