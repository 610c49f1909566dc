"""`blocus join --engine`."""

import asyncio
import random
import subprocess
import sys
from urllib.parse import urlsplit

from game.net.client.connection import Connection
from tests.net.club import open_club
from tests.net.evening import Evening
from tests.net.test_computer import move_at_random, play_out
from tests.support import ENGINE, blocus, fake_engine


def joined(link, command=ENGINE, *more):
    arguments = "join", link, "--engine", command, "--movetime", 10, *more
    return asyncio.create_task(asyncio.to_thread(blocus, *arguments))


async def test_an_engine_plays_a_seat_under_its_name_and_declines_a_take_back():
    async with open_club() as club:
        made = await club.new(size=5, clock="0.1+0")
        person = await club.enter(made["first"])
        done = joined(made["second"], ENGINE, "--name", "Deep Step")
        await person.sees(names=["", "Deep Step"])
        await move_at_random(person, random.Random(0))
        await person.sees(ply=2)
        await person.send("offer", offer="take-back")
        await person.sees(declined={"side": 0, "offer": "take-back"})
        await play_out(person)
        done = await done
        assert done.stdout == "Player 1\tDeep Step\t0-1\tPlayer 1 has no move left\n"
        assert (done.returncode, done.stderr) == (0, "")


async def test_an_engine_that_keeps_failing_resigns(tmp_path):
    async with open_club() as club:
        made = await club.new()
        done = await joined(made["first"], fake_engine(tmp_path, 'say("bestmove z9")'))
        assert done.stdout == "Fake\tPlayer 2\t0-1\tFake resigned\n"
        assert done.stderr.count("played an illegal move") == 3


async def test_a_watchers_link_an_unknown_link_and_a_missing_program_are_refused():
    async with open_club() as club:
        made = await club.new()
        for link, command, why in (
            (made["watch"], ENGINE, "This link only watches"),
            (made["first"][:-3], ENGINE, "No game has this link"),
            (made["first"], "no-such-engine", "will not start"),
        ):
            done = await joined(link, command)
            assert done.returncode == 1
            assert why in done.stderr
        assert (await club.enter(made["watch"])).state["names"] == ["", ""]


async def until(night, condition):
    while not condition(state := await night.state()):
        await asyncio.sleep(0.05)
    return state


async def test_two_copies_of_a_bot_play_a_whole_event_through_a_restart_of_the_server():
    async with open_club() as club:
        night = await Evening.new(club, system="round-robin", size=4)
        bots = [joined(night.join), joined(night.join)]
        await until(night, lambda state: len(state["standings"]) == 2)
        await night.order("players", rating=100)
        await night.start()
        await until(night, lambda state: not state["in_play"])
        await night.start()
    async with open_club(urlsplit(club.address).port) as night.club:
        await until(night, lambda state: not state["in_play"])
        await night.start()
        state = await until(night, lambda state: state["over"])
        ended = await asyncio.gather(*bots)
    games = [f"{game['first']}\t{game['second']}\t{game['result']}" for game in state["games"]]
    assert [bot.returncode for bot in ended] == [0, 0]
    names = sorted(line["name"] for line in state["standings"])
    assert names == [names[0], f"{names[0]} 2", "Pip"]
    for bot in ended:
        name = bot.stderr.partition("Entered as ")[2].partition(". To carry on")[0]
        printed = [line.rpartition("\t")[0] for line in bot.stdout.splitlines()]
        assert len(printed) == 2
        assert printed == [game for game in games if name in game.split("\t")]


async def test_a_bot_that_is_killed_and_started_again_keeps_its_place():
    async with open_club() as club:
        night = await Evening.new(club, rounds=1)
        command = sys.executable, "-m", "game", "join", night.join, "--engine", ENGINE
        first_run = await asyncio.create_subprocess_exec(*command, stderr=subprocess.PIPE)
        assert b"Entered as" in await first_run.stderr.readline()
        first_run.kill()
        await first_run.wait()
        await night.order("players", rating=100)
        await night.start()
        done = await joined(night.join)
        assert (done.returncode, "Carrying on as" in done.stderr) == (0, True)
        state = await night.state()
        assert (state["over"], len(state["standings"])) == (True, 2)


async def test_a_bot_is_refused_a_taken_name_or_a_wall_and_stops_when_withdrawn(tmp_path):
    async with open_club() as club:
        night = await Evening.new(club, "AB")
        await night.start()
        await night.order("games/1", result="0-1")
        await night.order("players/1", status="withdrawn")
        for link, why in (
            (night.join, "That name is taken"),
            (night.join[:-1], "This link no longer opens an event"),
            (night.watch, "An engine needs the event's join link"),
            (night.players["A"], "The organiser has withdrawn this player"),
        ):
            done = await joined(link, fake_engine(tmp_path, "pass"), "--name", "a")
            assert (done.returncode, why in done.stderr) == (1, True), done.stderr


async def test_a_bot_that_is_paired_just_before_the_server_stops_waits_for_it():
    async with open_club() as club:
        connection = Connection((await club.new())["first"], print)
    running = asyncio.create_task(connection.run(patient=True))
    await asyncio.wait([running], timeout=0.1)
    async with open_club(urlsplit(club.address).port):
        while not (connection.latest or running.done()):
            await asyncio.sleep(0.05)
        assert running.cancel()
        assert connection.latest.state.you == 0
