"""What the server stores, and what it puts in the library."""

import asyncio
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest

from game.app.game.snapshot import GameSnapshot
from game.net.links import Keys
from game.net.server.store import GameStore
from tests.net.club import age, library, open_club, play, rematch
from tests.support import STARTS, blocus


@contextmanager
def failing_writes(club):
    club.rooms.store._db.execute("PRAGMA query_only = ON")
    yield
    club.rooms.store._db.execute("PRAGMA query_only = OFF")


async def test_each_game_of_a_series_is_kept_on_its_links_and_in_the_library(store):
    async with open_club() as club:
        made, first, second = await club.game("d4 d5")
        await first.send("name", name="Zoé")
        await second.send("resign")
        await first.sees(result="1-0", names=["Zoé", ""])
        earlier = first.state["id"]
        await rematch(first, second)
        assert await club.records(made["first"]) == [("d4 d5", "1-0")]
        await play([first, second], "a1")
        assert earlier != first.state["id"]
    age(400)
    async with open_club() as club:
        await club.rooms.sweep()
        link = club.moved(made["watch"])
        assert await club.records(link) == [("d4 d5", "1-0"), ("a1", "*")]
        assert "1. a1 *" in await (await club.get(f"{link}/record")).text()
        games = await (await club.get(f"{link}/summary")).json()
        assert [(game["players"], game["result"], game["ply"]) for game in games] == [
            (["Zoé", "Player 2"], "1-0", 2),
            (["Player 1", "Zoé"], "*", 1),
        ]
    assert await library() == ["Player 1 Zoé * 1", "Zoé Player 2 1-0 2"]
    assert store.last_unfinished() is None  # They are not the games of whoever runs the server.


async def test_a_game_deleted_from_the_library_does_not_come_back_even_with_a_repair(home):
    async with open_club() as club:
        _made, first, _second = await club.game("d4 d5", clock="5+3")
        await first.send("resign")
        await first.sees(result="0-1")
    assert blocus("library", "delete", blocus("library", "find").stdout.split()[0]).returncode == 0
    async with open_club() as club:
        (home / "server.sqlite").unlink()
        made = await club.new()
        assert club.notices == [
            "server.sqlite was deleted while in use. Games recovered from it: 1"
        ]
    async with open_club() as club:
        assert (await club.get(club.moved(made["first"]))).status == 200
    assert await library() == []


async def test_an_idle_game_goes_on_and_then_replaces_its_copy_whose_notes_stay(home):
    async with open_club() as club:
        made, *_seats = await club.game("d4")
    assert await library() == []
    age(1.1)
    async with open_club() as club:
        await club.rooms._archive.update()
        listed = blocus("library", "find").stdout.split("\t")
        assert blocus("library", "rename", listed[0], "Adjourned").returncode == 0
        (path,) = (home / "imported").iterdir()
        path.write_text(path.read_text().replace("1. d4", "1. d4! {Bold} (1. a1)"))
        second = await club.enter(club.moved(made["second"]))
        await play([second], "d5")
        await second.send("resign")
        await second.sees(result="1-0")
    assert await library() == ["Player 1 Player 2 1-0 2"]
    assert '[Title "Adjourned"]' in path.read_text()
    assert "1. d4! {Bold} (1. a1) 1... d5 1-0" in path.read_text()


async def test_a_game_that_ends_twice_after_a_store_is_put_back_is_kept_both_ways(home):
    async with open_club() as club:
        made, *_seats = await club.game("d4")
    backup = (home / "server.sqlite").read_bytes()
    for seat in ("first", "second", "second"):
        (home / "server.sqlite").write_bytes(backup)
        async with open_club() as club:
            player = await club.enter(club.moved(made[seat]))
            await player.send("resign")
            await player.sees(ending="RESIGNATION")
    assert await library() == ["Player 1 Player 2 0-1 1", "Player 1 Player 2 1-0 1"]


async def test_a_window_s_adjourned_game_stays_out_of_the_library():
    async with open_club() as club:
        await club.game("d4")
    age(400)
    async with open_club(public=False):
        pass
    assert await library() == []


async def test_only_a_game_that_nobody_began_expires_and_only_after_thirty_days():
    async with open_club() as club:
        (fresh, waiting, _), (begun, *seats) = await club.game(), await club.game("d4")
        await seats[1].send("resign")
        await seats[0].sees(result="1-0")
        await rematch(*seats)

        async def after(days):
            age(days)
            await club.rooms.sweep()
            return [(await club.get(made["first"])).status for made in (fresh, begun)]

        assert await after(29.9) == [200, 200]
        assert await after(0.2) == [404, 200]
        assert (await waiting.closed(), await seats[0].closed()) == (4001, 1012)
        state = (await club.enter(begun["watch"])).state
        assert (state["round"], state["moves"], state["result"]) == (0, ["d4"], "1-0")


async def test_a_name_can_be_corrected_just_after_the_game_and_no_later():
    async with open_club() as club:
        made, first, second = await club.game("d4")
        await second.send("resign")
        await first.sees(result="1-0")
        await club.rooms._archive.update()
        await first.send("name", name="Zoé")
        await second.sees(names=["Zoé", ""], may_rename=True)
    assert await library() == ["Zoé Player 2 1-0 1"]
    async with open_club() as club:
        assert (await club.enter(club.moved(made["first"]))).state["may_rename"]
    async with open_club(rename_time=0) as club:
        first = await club.enter(club.moved(made["first"]))
        assert await first.refused("name", name="Mallory") == "The game is over"


async def test_nobody_hears_of_a_move_before_it_is_synced_and_waiting_moves_share_a_commit():
    async with open_club() as club:
        games = [await club.game() for _ in range(5)]
        store, disk, statements = club.rooms.store, threading.Event(), []
        assert store._db.execute("PRAGMA synchronous").fetchone()[0] == 2  # FULL
        store._db.set_trace_callback(statements.append)
        store._thread.submit(disk.wait, 30)
        for _made, first, _second in games:
            await first.send("move", ply=0, move="d4")
        while len(store._queue) < 5:
            await asyncio.sleep(0.01)
        heard = [asyncio.create_task(seat.sees(ply=1)) for game in games for seat in game[1:]]
        assert (await club.get(club.address + "/")).status == 200  # The event loop is free.
        assert not any(task.done() for task in heard)
        disk.set()
        await asyncio.gather(*heard)
        assert statements.count("COMMIT") == 1


async def test_a_change_that_cannot_be_saved_is_not_made():
    async with open_club() as club:
        _made, first, second = await club.game("d4")
        with failing_writes(club):
            assert "cannot save" in await second.refused("move", ply=1, move="d5")
            assert "cannot save" in await first.refused("resign")
            assert "cannot save" in await first.refused("call-off")
            assert (await club.post())[0] == 503
        await play([first, second], "e5")
        assert (first.state["moves"], first.state["result"]) == (["d4", "e5"], "*")


async def test_a_failed_write_gives_no_time_back_and_a_fallen_flag_waits_for_the_disk():
    async with open_club() as club:
        made, first, second = await club.game("d4 d5", clock="0.05+0")
        with failing_writes(club):
            while first.state["left"][0]:
                await asyncio.sleep(0.3)
                before = first.state["left"][0]
                assert "cannot save" in await first.refused("move", ply=2, move="c3/a1")
                assert first.state["left"][0] < before
            assert (await second.now())["result"] == "*"
        await second.sees(result="0-1", ending="TIME")
        assert await club.records(made["watch"]) == [("d4 d5", "0-1")]


async def test_a_game_that_the_library_cannot_take_is_reported_and_joins_it_later(home):
    home.mkdir()
    (home / "imported").write_text("In the way")
    async with open_club() as club:
        _made, first, _second = await club.game("d4")
        await first.send("resign")
        await first.sees(result="0-1")
    assert club.notices == ["A game is kept, but cannot join the library yet: File exists"]
    (home / "imported").unlink()
    async with open_club():
        pass
    assert await library() == ["Player 1 Player 2 0-1 1"]


async def test_a_store_from_a_later_version_is_left_alone(home):
    home.mkdir()
    path = home / "server.sqlite"
    sqlite3.connect(path).execute("PRAGMA user_version = 99").connection.close()
    before = path.read_bytes()
    with pytest.raises(OSError, match="later version"):
        GameStore(path, print)
    assert path.read_bytes() == before


@pytest.mark.parametrize("text", ["Not a database, and long enough to show it. " * 9, ""], ids=len)
async def test_a_file_that_is_no_store_is_set_aside_and_service_goes_on(home, text):
    home.mkdir()
    (home / "server.sqlite").write_text(text)
    async with open_club() as club:
        await club.game("d4")
    assert club.notices == [
        "server.sqlite was damaged, and is kept as server.sqlite.damaged-1."
        " Games recovered from it: 0"
    ]
    assert (home / "server.sqlite.damaged-1").read_text() == text


@pytest.mark.parametrize("cut_short", [False, True])
async def test_one_bad_page_costs_only_the_games_on_it(home, cut_short):
    path, notices, links = home / "server.sqlite", [], [Keys.new() for _ in range(200)]
    with closing(GameStore(path, notices.append)) as store:
        for keys in links:
            await store.save(keys, GameSnapshot.new(STARTS["blocus-4"], None))
    data = bytearray(path.read_bytes())
    page = data.index((links[100].first + links[100].second).encode()) // 4096 * 4096
    zeroed = data[:page] + bytes(4096) + data[page + 4096 :]
    path.write_bytes(data[:-4096] if cut_short else zeroed)
    with closing(GameStore(path, notices.append)) as store:
        found = [bool(await store.find(keys.first)) for keys in links]
    assert (found[100], sum(found) > 180) == (cut_short, True)
    assert notices[0].endswith(f"recovered from it: {sum(found)}")
    assert (home / "server.sqlite").stat().st_mode & 0o077 == 0


async def test_damage_found_while_serving_interrupts_no_other_game(home):
    async with open_club() as club:
        made, first, second = await club.game("d4")
        spoilt, *_seats = await club.game("a1")
        with closing(sqlite3.connect(home / "server.sqlite")) as db, db:
            db.execute(
                "UPDATE games SET snapshot = CAST(replace(snapshot, '\"a1', '\"a2') AS BLOB)"
            )
        assert (await club.get(spoilt["first"])).status == 404
        await play([first, second], "d5")
        assert await club.records(made["watch"]) == [("d4 d5", "*")]
        assert club.notices[0].endswith("Games recovered from it: 1")


async def test_a_note_typed_beside_a_clock_in_the_library_s_copy_stays(home):
    async with open_club() as club:
        made, *_seats = await club.game("d4", clock="5+0")
    age(1.1)
    async with open_club() as club:
        await club.rooms._archive.update()
        (path,) = (home / "imported").iterdir()
        path.write_text(path.read_text().replace("0:05:00]}", "0:05:00] Bold}"))
        second = await club.enter(club.moved(made["second"]))
        await second.send("resign")
        await second.sees(result="1-0")
    assert "1. d4 {Bold} {[%clk 0:05:00]} 1-0" in path.read_text()
