import asyncio
import base64
import json
import logging
import re
import socket
import sqlite3
from contextlib import closing, suppress
from urllib.parse import urlsplit

import aiohttp
import pytest

from game.server import pages
from game.server.pages import preferred_language
from game.server.ports import ListeningError
from tests.server.club import open_club, play
from tests.support import one_record

MALFORMED = [
    *("", "{", "[]", "null", '"move"', "{}", '{"type": "fly"}', '{"type": 1}', "[" * 4000),
    *('{"type": "move"}', '{"type": "move", "ply": "0", "move": "d4"}'),
    *('{"type": "move", "ply": false, "move": "d4"}', '{"type": "move", "ply": 0, "move": 4}'),
    *('{"type": "move", "ply": -1, "move": "d4"}', '{"type": "move", "ply": 0, "move": "d4\\n"}'),
    *('{"type": "name", "name": "\\ud800"}', '{"type": "offer", "offer": "tea"}'),
    '{"type": "look", "ply": 1e400}',
]


def key_of(link):
    return link.rpartition("/")[2]


async def raw(club):
    address = urlsplit(club.address)
    return await asyncio.open_connection(address.hostname, address.port)


async def test_a_malformed_message_gets_an_error_and_changes_nothing(home):
    async with open_club() as club:
        _made, first, second = await club.game()
        before = first.state
        for text in MALFORMED:
            await first.socket.send_str(text)
            assert (await first.next("error"))["message"], text
        await first.socket.send_bytes(b"\xff\x00")
        await first.next("error")
        assert await first.now() is before
        await play([first, second], "d4")
    assert not (home / "errors.log").exists()


@pytest.mark.parametrize(
    ("body", "status", "why"),
    [
        (b"size=5", 400, "not understood"),
        (b"[]", 400, "not understood"),
        (b'{"size": true}', 400, "not understood"),
        (b'{"game": "chess"}', 400, "blocus, abalone"),
        (b'{"size": 10}', 400, "size takes 3–9"),
        (b'{"game": "abalone", "size": 5}', 400, "no option size"),
        (b'{"self": 5}', 400, "no option self"),
        (b'{"clock": "0+3"}', 400, "as in 5+3"),
        (b" " * 5000, 413, "Too Large"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_bad_order_is_told_why(body, status, why):
    async with open_club() as club, club.session.post(f"{club.address}/games", data=body) as answer:
        assert answer.status == status
        assert why in (await answer.json())["error"]


async def test_a_link_is_the_only_key_and_is_never_given_away(home, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    async with open_club() as club:
        made, first, second = await club.game("d4")
        keys = [*map(key_of, made.values())]
        assert len({*keys}) == 3
        assert {len(base64.b32decode(key.upper() + "======")) for key in keys} == {16}
        told = [json.dumps(client.state) for client in (first, second)]
        for link in made.values():
            told += [await (await club.get(link + tail)).text() for tail in ("", "/record")]
            wrong = (link[:-1], link + "x", link.replace(key_of(link), "é%00"), link + "/x")
            for other in (*wrong, link[:-1] + "/ws", f"{club.address}/page/..%2Flocale%2Ffr.po"):
                assert (await club.get(other)).status == 404, other
        reader, writer = await raw(club)
        writer.write(f"GET /g/{keys[0]} HTTP/9\r\n\r\n".encode())
        assert b" 400 " in await reader.readline()
        writer.close()
    assert not any(key in "".join([*told, caplog.text, *capfd.readouterr()]) for key in keys)
    assert (home / "server.sqlite").stat().st_mode & 0o077 == 0


async def test_the_page_is_small_closed_to_other_sites_and_in_its_reader_s_language():
    async with open_club() as club:
        made = await club.new()
        page = await club.get(made["first"], **{"Accept-Language": "fr-CA,en;q=0.5"})
        assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
        assert '"Draw"' not in (text := await page.text())
        assert '"Resign": "Abandonner"' in text
        assert len(text.encode()) + sum(len(data) for data, _ in pages.files().values()) < 200_000
        proxied = {"Host": "club.example", "X-Forwarded-Proto": "https"}
        async with club.session.post(f"{club.address}/games", headers=proxied) as answer:
            assert (await answer.json())["watch"].startswith("https://club.example/g/")
    for path in pages.FOLDER.glob("*.js"):
        script = path.read_text(encoding="utf-8")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|https://", script), path
        calls = re.findall(r"(?<!function )\b_\(\s*(.[^\"]*)", script)
        assert {call.removeprefix('"') for call in calls} <= {*pages.messages()}, path


@pytest.mark.parametrize(
    ("header", "code"),
    [("", "en"), ("FR-be", "fr"), ("de, en;q=0.2, fr; q=0.7", "fr"), ("fr;q=0, *", "en")],
)
def test_the_browser_s_language(header, code):
    assert preferred_language(header) == code


async def test_a_name_stays_one_short_line_of_text():
    async with open_club() as club:
        made, first, second = await club.game("d4")
        await first.send("name", name='"]\n[Result "0-1"] \x1b[2J' + "x" * 3000)
        name = (await second.sees())["names"][0]
        assert name == '"] [Result "0-1"] \\u001b[2Jxxx'
        record = one_record(await (await club.get(made["second"] + "/record")).text())
        assert (record.players[0], record.result) == (name, "*")


async def test_a_message_too_large_or_a_flood_ends_that_connection_alone():
    async with open_club(burst=30, messages_a_second=0.01) as club:
        made, first, second = await club.game()
        large, flood = await club.enter(made["first"]), await club.enter(made["watch"])
        await large.send("move", ply=0, move="d4", padding="x" * 5000)
        assert await large.closed() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        for _ in range(30):
            await flood.now()
        assert await flood.refused("ping") == "Too many messages"
        assert await flood.closed() == aiohttp.WSCloseCode.POLICY_VIOLATION
        await play([first, second], "a1 a2")


async def test_a_reader_that_stops_reading_is_dropped_and_holds_nobody_up():
    async with open_club(backlog=8, burst=10**6) as club:
        made = await club.new(size=9)
        deaf, second = await club.seat(made)
        await play([deaf, second], "e5 e6")
        for listener in club.sockets:  # Or the system would hold megabytes for it first.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        await deaf.socket.close()
        deaf = await club.enter(made["first"])
        await second.now()
        deaf.socket._conn.transport.pause_reading()
        while second.state["present"][0]:
            await second.send("name", name="Zoé")
            await second.sees()
        assert (await club.enter(made["first"])).state["ply"] == 2


async def test_too_many_games_watchers_or_connections_are_refused_while_play_goes_on():
    async with open_club(games=2, watchers=1, connections=5) as club:
        made, first, second = await club.game()
        await club.new()
        assert await club.post() == (
            429,
            {"error": "This server has too many games: try again later"},
        )
        await club.enter(made["watch"])
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await club.enter(made["watch"])
        idle = [await raw(club) for _ in range(3)]
        assert b" 503 " in await idle[-1][0].readline()
        await play([first, second], "d4")
        for _reader, writer in idle:
            writer.close()
        await first.send("resign")
        await second.sees(result="0-1")
        await club.new()


async def test_silent_connections_are_closed():
    async with open_club(silence=1.5) as club:
        made = await club.new()
        reader, writer = await raw(club)
        asleep = await club.enter(made["first"], autoping=False)
        second = await club.enter(made["second"])
        await second.sees(present=[False, True])
        assert await reader.read() == b""
        writer.close()
        await asleep.socket.close()


async def test_idle_games_expire_and_the_others_come_back_from_disk(home):
    async with open_club() as club:
        (fresh, waiting, _), (begun, *seats) = await club.game(), await club.game("d4")
        for seat in seats:
            await seat.socket.close()

        async def age(days):
            with sqlite3.connect(home / "server.sqlite") as db:
                db.execute("UPDATE games SET changed = changed - ?", [days * 86400])
            db.close()
            club.hall.sweep()
            return [(await club.get(made["first"])).status for made in (fresh, begun)]

        assert await age(0.9) == [200, 200]
        assert await age(0.2) == [404, 200]
        assert await waiting.closed() == 4001
        assert (await club.enter(begun["watch"])).state["moves"] == ["d4"]
        assert await age(6) == [404, 404]


async def test_moves_reach_the_database_itself_without_a_clean_stop(home):
    async with open_club() as club:
        await club.game("d4 e5")
        bare = f"file:{(home / 'server.sqlite').as_posix()}?immutable=1"  # It ignores the log.
        sheets = ""
        while '"e5"' not in sheets:
            await asyncio.sleep(0.1)
            with suppress(sqlite3.Error), closing(sqlite3.connect(bare, uri=True)) as db:
                sheets = str(db.execute("SELECT sheet FROM games").fetchall())
        assert '["d4","e5"]' in sheets


async def test_a_move_that_cannot_be_saved_is_not_played():
    async with open_club() as club:
        _made, first, second = await club.game("d4")
        club.hall._sheets._db.execute("PRAGMA query_only = ON")
        assert "cannot save" in await second.refused("move", ply=1, move="d5")
        club.hall._sheets._db.execute("PRAGMA query_only = OFF")
        await play([first, second], "e5")
        assert first.state["moves"] == ["d4", "e5"]


@pytest.mark.parametrize(("version", "why"), [(99, "later version"), (None, "not a database")])
async def test_a_file_that_is_not_understood_is_left_alone(home, version, why):
    home.mkdir()
    path = home / "server.sqlite"
    if version:
        sqlite3.connect(path).execute(f"PRAGMA user_version = {version}").connection.close()
    else:
        path.write_text("Not a database, and long enough to show it. " * 9)
    before = path.read_bytes()
    with pytest.raises(ListeningError, match=why):
        await open_club().__aenter__()
    assert path.read_bytes() == before


async def test_the_window_s_server_makes_games_for_nobody():
    async with open_club(public=False) as club:
        assert (await club.get(club.address + "/")).status == 404
        assert (await club.session.post(club.address + "/games")).status == 404
