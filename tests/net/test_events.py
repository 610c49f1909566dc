"""Events through the server's routes."""

import asyncio
import re
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import segno

from game.records import read_file, read_text
from tests.net.club import age, key_of, library, open_club, play
from tests.net.evening import WON_BY_SECOND, Evening, post
from tests.support import blocus, main_moves


def sql(home, statement):
    with closing(sqlite3.connect(home / "server.sqlite")) as db, db:
        db.executescript(statement)


async def test_a_swiss_from_the_first_entry_to_the_library():
    async with open_club() as club:
        night = await Evening.new(club, "ABC", rounds=2, clock="5+3")
        state = await night.state(night.players["A"])
        assert (state["round"], state["games"], state["seat"]) == (0, [], None)
        (game,) = await night.start()
        (rested,) = set("ABC") - {game["first"], game["second"]}
        assert (await night.state(night.players[rested]))["seat"] is None
        first, _second = seats = await night.seats(game)
        assert (first.state["you"], first.state["control"]) == (0, "300+3")
        assert first.state["names"] == [game["first"], game["second"]]
        assert await night.refused("rounds") == (409, "Round 1 is still being played")
        await play(seats, WON_BY_SECOND)
        await night.enter("D")
        assert await night.points() == {game["second"]: 1, rested: 1, game["first"]: 0, "D": 0}
        top, bottom = await night.start()
        assert {top["first"], top["second"]} == {game["second"], rested}
        for each in (top, bottom):
            _first, second = await night.seats(each)
            await second.send("resign")
            await second.sees(result="1-0")
        state = await night.state()
        assert (state["over"], state["standings"][0]["name"]) == (True, top["first"])
        assert [each["result"] for each in state["games"]] == ["0-1", "1-0", "1-0"]
        assert await night.refused("rounds") == (409, "The event is over")
        assert await post(club, f"{night.join}/players", name="E") == (
            409,
            {"error": "The event is over"},
        )
        records = read_text(await (await club.get(f"{night.watch}/records")).text())
        assert [(r.tags["Event"], r.tags["Round"]) for r in records] == [
            ("Tuesday", number) for number in "122"
        ]
        table = await (await club.get(f"{night.watch}/standings.csv")).text()
        assert table.splitlines()[1].startswith(f"1,{top['first']},2,")
    assert len(blocus("library", "find", "--event", "Tuesday").stdout.splitlines()) == 3


async def test_a_double_click_starts_one_round_and_one_name_enters_once():
    async with open_club() as club:
        night = await Evening.new(club, "ABC")
        for address, fields in (
            (f"{night.join}/players", {"name": "D"}),
            (f"{night.organiser}/rounds", {}),
        ):
            answers = await asyncio.gather(*(post(club, address, **fields) for _click in range(4)))
            assert sorted(status for status, _answer in answers) == [201, 409, 409, 409]
        for game in (1, 2):
            await night.order(f"games/{game}", result="1-0")
        assert await night.refused("rounds", round=1) == (409, "The next round is round 2")
        assert len((await night.state())["games"]) == 2


async def test_forfeits_and_corrections_reach_the_table_the_records_and_the_library(home):
    async with open_club() as club:
        night = await Evening.new(club, "ABCD")
        finished, absent = await night.start()
        await play(await night.seats(finished), WON_BY_SECOND)
        waiting = await club.enter((await night.state(night.players[absent["first"]]))["seat"])

        async def after(game, result):
            await night.order(f"games/{game['id']}", result=result)
            await club.rooms._archive.update()
            points = await night.points()
            served = list(read_text(await (await club.get(f"{night.watch}/records")).text()))
            kept = [record for path in home.glob("imported/*") for record in read_file(path)]
            assert len(served) == len(kept) == 2
            (copy,) = (r for r in kept if r.players[0] == game["first"])
            (seen,) = {
                (r.result, r.tags.get("Termination"), len(main_moves(r)), r.end.comments)
                for r in (served[game["id"] - 1], copy)
            }
            return points[game["first"]], points[game["second"]], *seen

        assert await after(absent, "1-0") == (1, 0, "1-0", "forfeit", 0, ())
        await waiting.sees(result="1-0", termination="forfeit")
        assert await after(absent, "0-0") == (0, 0, "*", "double forfeit", 0, ())
        await night.start()
        note = ("c1/a2 followed, and before the ruling the result was 0-1",)
        assert await after(finished, "1/2-1/2") == (0.5, 0.5, "1/2-1/2", "adjudication", 5, note)
        assert await after(finished, "1-0") == (1, 0, "1-0", "adjudication", 5, note)
        assert await after(finished, "0-1") == (0, 1, "0-1", None, 6, ())
        assert await night.refused("games/9", result="1-0") == (409, "The event has no such game")


async def test_the_organiser_admits_withdraws_and_gives_a_link_back():
    async with open_club() as club:
        night = await Evening.new(club, ["A", "B", "C", "Rude"])
        await night.order("players/4", status="withdrawn")
        assert (await club.get(night.players["Rude"])).status == 404
        await night.order("settings", entries="closed")
        await night.enter("D")
        assert (await night.state(night.players["D"]))["you"]["status"] == "waiting"
        assert (await club.get(f"{night.watch}/code")).status == 403
        (game,) = await night.start()
        assert sorted(await night.points()) == ["A", "B", "C"]
        await night.order(f"games/{game['id']}", result="0-1")
        await night.order("players/5", status="playing")
        await night.order("players/1", status="withdrawn")
        assert (await night.state(night.players["A"]))["you"]["status"] == "withdrawn"
        added = await night.order("players", name="E")
        games = await night.start()
        assert sorted(game[side] for game in games for side in ("first", "second")) == [*"BCDE"]
        assert "A" in await night.points()
        links = {p["name"]: p["link"] for p in (await night.state(night.organiser))["players"]}
        assert (links["B"], links["E"]) == (night.players["B"], added["link"])
        assert await night.refused("settings", rounds=1) == (409, "Round 2 has begun")
        await night.order("settings", rounds=2)
        for game in games:
            await night.order(f"games/{game['id']}", result="0-0")
        assert (await night.state())["over"]


async def test_our_engines_play_a_round_robin_with_nobody_connected():
    async with open_club() as club:
        night = await Evening.new(club, system="round-robin", rounds=None, size=4)
        entered = [await night.order("players", rating=rating) for rating in (800, 830, 100)]
        assert [(e["name"], e["link"]) for e in entered] == [
            (name, None) for name in ("Major", "Major 2", "Pip")
        ]
        while not (state := await night.state())["over"]:
            await (asyncio.sleep(0.05) if state["in_play"] else night.start())
        assert (state["round"], len(state["games"])) == (3, 3)
        assert sum((await night.points()).values()) == 6


async def test_a_game_against_the_computer_has_no_second_link():
    async with open_club() as club:
        made = await club.new(size=5, computer=350)
        assert made["second"] is None
        person = await club.enter(made["first"])
        await person.send("move", ply=0, move="c3")
        await person.sees(ply=2, names=["", "Vex"], ratings=[0, 350])
        refusal = {"error": '"computer" is a whole number from 100 to 1670'}
        for rating in (0, 9999, "strong"):
            assert await club.post(computer=rating) == (400, refusal)


async def test_each_link_does_only_its_own_job_and_shows_no_stronger_one(tmp_path):
    async with open_club() as club:
        night = await Evening.new(club, "AB")
        (game,) = await night.start()
        seats = {name: (await night.state(link))["seat"] for name, link in night.players.items()}
        secrets = {night.organiser, night.join, *night.players.values(), *seats.values()}
        shown = {night.watch: [], night.join: [], night.players["A"]: [seats["A"]]}
        for link, own in shown.items():
            texts = [await (await night.follow(link)).socket.receive_str()]
            for route in ("", "/state", "/games/1", "/records", "/standings.csv"):
                texts.append(await (await club.get(link + route)).text())
            assert {s for s in secrets - {link} if key_of(s) in "".join(texts)} == set(own)
            for route, fields in {
                "rounds": {},
                "players": {"rating": 500},
                "players/1": {"status": "withdrawn"},
                "games/1": {"result": "1-0"},
                "settings": {"rounds": 1},
            }.items():
                assert (await post(club, f"{link}/{route}", **fields))[0] == 403
        for link in (night.watch, night.players["A"]):
            assert (await post(club, f"{link}/players", name="C"))[0] == 403
        assert (await club.get(f"{night.players['A']}/code")).status == 403
        for address, link in (
            (f"{night.watch}/code", night.join),
            (f"{night.watch}/qr", night.watch),
        ):
            segno.make_qr(link, mask=0).save(tmp_path / "code.svg", omitsize=True, light="#fff")
            assert await (await club.get(address)).text() == (tmp_path / "code.svg").read_text()
        watcher = await club.enter(club.address + game["watch"])
        assert await watcher.refused("resign") == "This link only watches"
        for wrong in (seats["A"].replace("/g/", "/e/"), night.organiser.replace("/e/", "/g/")):
            assert (await club.get(wrong)).status == 404
        assert (await club.get(f"{night.join}.")).headers["Location"] == urlsplit(night.join).path


async def test_another_site_can_post_nothing():
    async with open_club() as club:
        night, foreign = await Evening.new(club, "AB"), {"Origin": "https://example.org"}
        for address in (f"{club.address}/events", f"{night.join}/players"):
            assert (await post(club, address, foreign, name="C"))[0] == 403
        assert (await post(club, f"{night.organiser}/rounds", foreign))[0] == 403
        assert ((await night.state())["round"], await night.points()) == (0, {"A": 0, "B": 0})


async def test_a_bad_field_or_a_taken_name_gets_a_clear_refusal():
    plain = "A name is plain text of at most {} characters".format
    async with open_club() as club:
        for fields, text in (
            ({"name": None}, "A name is needed"),
            ({"name": "x" * 61}, plain(60)),
            ({"system": "knockout"}, '"system" is one of: swiss, round-robin'),
            ({"rounds": 0}, '"rounds" is a whole number from 1 to 30'),
            ({"rounds": 31}, '"rounds" is a whole number from 1 to 30'),
            ({"rounds": True}, "not understood"),
            ({"clock": "soon"}, "A clock is minutes"),
            ({"computer": 500}, "computer"),
        ):
            status, answer = await post(club, f"{club.address}/events", **{"name": "N"} | fields)
            assert (status, text in answer["error"]) == (400, True), answer
        night = await Evening.new(club, [" Zoe\u0301  Ray "])
        taken = 409, "That name is taken: add an initial, or choose another"
        for name, refusal in (
            *((name, taken) for name in ("Zoé Ray", "ZOÉ\u00a0RAY", "Ｚoé\u200b ray", "ZoéRay")),
            *((name, (400, "A name is needed")) for name in ("", " \t", "\u200b\u3164")),
            *((name, (400, plain(30))) for name in ("x" * 31, "a\x1b[2J", "\u202eab")),
        ):
            assert await night.refused("players", name=name) == refusal, name
        assert await night.refused("rounds") == (409, "A round needs at least two players")
        assert await night.refused("rounds", x=1) == (400, '"x" is not a field of this request')
        assert (await night.refused("players", rating=5000))[0] == 400
        assert await night.points() == {"Zoé Ray": 0}


async def test_a_number_is_taken_however_a_program_writes_it():
    async with open_club() as club:
        night = await Evening.new(club, [7, "8.0"], rounds=2.0, size=4.0, clock=0.5)
        await night.order("players", rating=500.0)
        await night.order("settings", rounds="", entries="closed")
        state = await night.state()
        assert [line["name"] for line in state["standings"]][:2] == ["7", "8.0"]
        assert (state["rounds"], state["standings"][2]["rating"]) == (2, 500)
        refusal = 400, '"rounds" is a whole number from 1 to 30'
        assert await night.refused("settings", rounds=2.5) == refusal


@pytest.mark.parametrize(("system", "most"), [("swiss", 256), ("round-robin", 64)])
async def test_one_address_can_fill_an_event_and_no_more(system, most):
    async with open_club(events_a_day=1, event_watchers=1) as club:
        night = await Evening.new(club, map(str, range(most)), system=system)
        full = f"The event is full: it takes {most} players"
        assert await post(club, f"{night.join}/players", name="X") == (409, {"error": full})
        assert (await post(club, f"{club.address}/events", name="Another"))[0] == 429
        assert len(await night.start()) == most // 2
        await night.follow(night.watch)
        assert (await club.get(f"{night.watch}/ws")).status == 429


async def test_pages_are_told_of_rounds_boards_and_results():
    async with open_club() as club:
        night = await Evening.new(club, "ABCD")
        wall, phone = await night.follow(night.watch), await night.follow(night.players["A"])
        game, _other = await night.start()
        seat = urlsplit((await night.state(night.players["A"]))["seat"]).path
        own = 1 if "A" in (game["first"], game["second"]) else 2
        await phone.sees(round=1, seat=seat, to_play=own)
        assert [board["ply"] for board in (await wall.next("boards"))["boards"]] == [0, 0]
        await play(await night.seats(game), WON_BY_SECOND)
        boards = []
        while not boards or boards[-1]["ply"] < 6:
            boards += (await wall.next("boards"))["boards"]
        assert {board["id"] for board in boards} == {game["id"]}
        assert boards[-1]["scene"]["pieces"] == [["a1"], ["c1"]]
        assert [each["result"] for each in wall.state["games"]] == ["0-1", "*"]


async def test_an_event_that_began_keeps_its_unplayed_games_and_one_that_did_not_expires(home):
    async with open_club() as club:
        begun, unused = await Evening.new(club, "AB"), await Evening.new(club, "AB")
        await begun.start()
        seat = (await begun.state(begun.players["A"]))["seat"]
    age(400)
    sql(home, "UPDATE events SET changed = changed - 31 * 86400")
    async with open_club(urlsplit(club.address).port) as club:
        await club.rooms.sweep()
        assert [(await club.get(link)).status for link in (seat, unused.join)] == [200, 404]
    assert await library() == []


async def test_a_round_that_cannot_be_saved_whole_is_not_made(home):
    async with open_club() as club:
        night = await Evening.new(club, "ABCD")
        second = "WHEN (SELECT count(*) FROM games) BEGIN SELECT raise(FAIL, 'full'); END"
        sql(home, f"CREATE TRIGGER full BEFORE INSERT ON games {second}")
        assert (await night.refused("rounds"))[0] == 503
        assert (await night.state())["round"] == 0
    sql(home, "DROP TRIGGER full")
    async with open_club(urlsplit(club.address).port) as night.club:
        assert [game["round"] for game in await night.start()] == [1, 1]
    with closing(sqlite3.connect(home / "server.sqlite")) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (2,)


async def test_a_result_that_cannot_be_saved_is_the_servers_fault_and_changes_nothing(home):
    async with open_club() as club:
        night = await Evening.new(club, "AB")
        await night.start()
        sql(home, "CREATE TRIGGER full BEFORE INSERT ON games BEGIN SELECT raise(FAIL, ''); END")
        assert (await night.refused("games/1", result="1-0"))[0] == 503
        assert await night.points() == {"A": 0, "B": 0}


async def test_an_event_outlives_damage_to_one_of_its_games(home):
    async with open_club() as club:
        night = await Evening.new(club, "ABCD")
        kept, spoilt = await night.start()
        await night.order(f"games/{kept['id']}", result="0-1")
    sql(home, "UPDATE games SET checksum = 0 WHERE NOT played")
    async with open_club(urlsplit(club.address).port) as night.club:
        assert [game["result"] for game in (await night.state())["games"]] == ["0-1", "*"]
        await play(await night.seats(spoilt), WON_BY_SECOND)
        assert (await night.points())[spoilt["second"]] == 1


async def test_a_store_of_format_2_keeps_its_games_and_takes_events(home):
    async with open_club() as club:
        made, *_seats = await club.game("d4")
    sql(home, "DROP TABLE events; DROP TABLE event_keys; PRAGMA user_version = 2")
    async with open_club() as club:
        assert await club.records(club.moved(made["watch"])) == [("d4", "*")]
        assert await (await Evening.new(club, "A")).points() == {"A": 0}


async def test_a_browser_keeps_the_scripts_but_nothing_that_belongs_to_a_link():
    async with open_club() as club:
        night = await Evening.new(club)
        page = await club.get(night.join)
        script = re.search(r'src="(/page/\w+/event_join.js)"', await page.text())[1]
        outdated = "/page/0/event_join.js"
        answers = [page, *[await club.get(club.address + path) for path in (script, outdated)]]
        kept = [answer.headers["Cache-Control"] for answer in answers]
        assert kept == ["no-store", "max-age=86400", "no-store"]
