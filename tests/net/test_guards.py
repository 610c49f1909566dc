import asyncio
import base64
import json
import logging
import re
import socket
from urllib.parse import urlsplit

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request

from game.app.page import texts
from game.net.server import pages
from game.net.server.pages import preferred_language
from game.net.server.visitors import visitor_of
from tests.net.club import key_of, open_club, play
from tests.support import one_record

MALFORMED = [
    *("", "{", "[]", "null", '"move"', "{}", '{"type": "fly"}', '{"type": 1}', "[" * 4000),
    *('{"type": "move"}', '{"type": "move", "ply": "0", "move": "d4"}'),
    *('{"type": "move", "ply": false, "move": "d4"}', '{"type": "move", "ply": 0, "move": 4}'),
    *('{"type": "move", "ply": -1, "move": "d4"}', '{"type": "move", "ply": 0, "move": "d4\\n"}'),
    *('{"type": "name", "name": "\\ud800"}', '{"type": "offer", "offer": "tea"}'),
    '{"type": "look", "ply": 1e400}',
]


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
        assert "Invite a friend" not in (text := await page.text())
        assert '"Rules": "Règles"' in text
        assert len(text.encode()) + sum(len(data) for data, _ in pages.files().values()) < 200_000
        proxied = {"Host": "club.example", "X-Forwarded-Proto": "https"}
        async with club.session.post(f"{club.address}/games", headers=proxied) as answer:
            assert (await answer.json())["watch"].startswith("https://club.example/g/")
    for path in pages.FOLDER.glob("*.js"):
        script = path.read_text(encoding="utf-8")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|https://", script), path
        calls = re.findall(r"(?<!function )\b_\(\s*(.[^\"]*)", script)
        assert {call.removeprefix('"') for call in calls} <= {*texts.messages(path.parent)}, path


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


async def test_too_many_watchers_or_connections_are_refused_while_play_goes_on():
    async with open_club(watchers=1, connections=5) as club:
        made, first, second = await club.game()
        await club.enter(made["watch"])
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await club.enter(made["watch"])
        idle = [await raw(club) for _ in range(3)]
        assert b" 503 " in await idle[-1][0].readline()
        await play([first, second], "d4")
        for _reader, writer in idle:
            writer.close()


@pytest.mark.parametrize(
    ("greedy", "same", "other"),
    [
        ("203.0.113.5", "198.51.100.1, 203.0.113.5", "203.0.113.6"),
        ("2001:db8:0:1::1", "2001:db8:0:2::9", "2001:db8:1::1"),
        ("203.0.113.5", "::ffff:203.0.113.5", ""),
    ],
)
async def test_one_visitor_behind_the_proxy_uses_up_only_their_own_games(greedy, same, other):
    async with open_club(games_a_day=3) as club:
        answers = [
            await club.post({"X-Forwarded-For": who}) for who in (*[greedy] * 3, same, other)
        ]
        assert [status for status, _answer in answers] == [201, 201, 201, 429, 201]
        assert answers[3][1] == {"error": "You have made too many games: try again later"}


def test_only_a_proxy_on_this_machine_may_say_who_a_visitor_is():
    request = make_mocked_request("POST", "/games", {"X-Forwarded-For": "203.0.113.5"})
    seen = [visitor_of(request.clone(remote=peer)) for peer in ("192.168.1.7", "::1")]
    assert seen == ["192.168.1.7", "203.0.113.5"]


async def test_one_visitor_cannot_hold_every_connection():
    async with open_club(connections=6) as club:
        made, greedy = await club.new(), {"X-Forwarded-For": "203.0.113.5"}
        for _ in range(6):
            await club.enter(made["watch"], headers=greedy)
        _made, first, _second = await club.game("d4", size=5)
        assert first.state["moves"] == ["d4"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://[x"}, 403),
        ({"Origin": "http://127.0.0.1:1", "Host": "127.0.0.1:2"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://rebound.example:81", "Host": "rebound.example:81"}, 403),
        ({"Origin": "https://club.example", "Host": "club.example"}, 201),
        ({"Origin": "http://192.168.1.20:8150", "Host": "192.168.1.20:8150"}, 201),
        ({"Origin": "http://club-pc.local:8150", "Host": "Club-PC.local:8150"}, 201),
        ({"Origin": "http://localhost", "Host": "localhost", "Sec-Fetch-Site": "same-origin"}, 201),
    ],
)
async def test_another_site_s_page_makes_no_game(headers, status):
    async with open_club() as club:
        assert (await club.post(headers))[0] == status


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


async def test_the_window_s_server_makes_games_for_nobody():
    async with open_club(public=False) as club:
        assert (await club.get(club.address + "/")).status == 404
        assert (await club.session.post(club.address + "/games")).status == 404
