"""`blocus join --engine`."""

import asyncio
import random

from tests.net.club import open_club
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
