import asyncio
import contextlib
import json
import socket
import ssl
import subprocess
import sys
from dataclasses import replace
from subprocess import PIPE
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp
import pytest
import trustme
from aiohttp import web

from game.app.game.snapshot import GameSnapshot
from game.net import links
from game.net.client.host import Host, HostedGame, new_invitation
from game.net.client.remote_game import RemoteGame
from game.net.server.ports import ListeningError
from game.rules import Side
from game.storage.profile import Profile
from tests.net.club import Club, key_of, library, open_club, play, rematch
from tests.support import BLOCUS, STARTS, blocus, main_moves, script
from tools.measure.server import measure, server

HOST = """
import time
from game.rules import GAMES, Side
from game.net.client.host import Host, HostedGame, new_invitation
from game.app.game.snapshot import GameSnapshot
from game.storage.profile import Profile

terms = HostedGame(GameSnapshot.new(GAMES["blocus"].start(), None), Side.SECOND)
host = Host(Profile(), new_invitation(), terms)
while not host.poll():
    time.sleep(0.01)
print(host.link(host.invitation.guest_key), flush=True)
time.sleep(60)
"""
STATE = {
    "type": "state",
    "start": "3/3/3 x",
    "date": "2030.01.02",
    "moves": ["a1"],
    "ply": 1,
    "position": "3/3/x2 o",
    "you": 1,
    "mover": 1,
    "present": [True, True],
}


async def until(remote, condition):
    while not condition():
        remote.poll()
        await asyncio.sleep(0.005)


@contextlib.asynccontextmanager
async def impostor(*messages):
    """Serve a link that says whatever it is told to."""
    followed = []

    async def talk(request):
        await (response := web.WebSocketResponse()).prepare(request)
        for message in messages:
            await response.send_str(json.dumps(message))
            await asyncio.sleep(0.03)
        await response.receive()
        return response

    async def redirect(request):
        followed.append(request.path)
        raise web.HTTPFound("/elsewhere/ws")

    app = web.Application()
    app.add_routes([web.get("/g/key/ws", talk), web.get("/{_}/ws", redirect)])
    await (runner := web.AppRunner(app, shutdown_timeout=0.1)).setup()
    await web.TCPSite(runner, links.LOOPBACK, 0).start()
    try:
        yield links.address(*runner.addresses[0]), followed
    finally:
        await runner.cleanup()


async def test_a_killed_server_loses_nothing_and_charges_nobody(home):
    async with aiohttp.ClientSession() as session:
        with server(home) as (process, address):
            assert {c.laddr.ip for c in process.net_connections()} == {"127.0.0.1"}
            club = Club(address, session)
            made, first, _second = await club.game("d4 d5 c3/a1", clock="5+3")
            remote = RemoteGame(made["second"], Profile())
            await until(remote, lambda: remote.begun)
            left = first.state["left"][0], first.state["times"][1]
        await until(remote, lambda: not remote.connected)
        remote.play("e5/a2")
        with server(home, urlsplit(address).port), contextlib.closing(remote):
            await until(remote, lambda: remote.node.ply == 4)
            watcher = await club.enter(made["watch"])
            assert watcher.state["moves"] == ["d4", "d5", "c3/a1", "e5/a2"]
            assert watcher.state["left"] == [pytest.approx(left[0], abs=0.06), left[1] + 3]
            assert watcher.state["running"] is None
            assert (await club.enter(made["first"])).state["running"] == 0


def test_a_taken_port_is_named():
    with socket.create_server((links.LOOPBACK, 0)) as taken:
        result = blocus("serve", "--port", port := taken.getsockname()[1])
    assert (result.returncode, result.stdout) == (1, "")
    assert f"Port {port} is taken" in result.stderr


async def test_a_second_server_on_a_folder_is_refused_whatever_its_port(home):
    with server(home) as (_process, address):
        for port in (0, urlsplit(address).port):
            result = blocus("serve", "--port", port)
            assert (result.returncode, result.stdout) == (1, "")
            assert "A server is already running on" in result.stderr


def test_a_second_window_cannot_host_on_the_same_folder():
    terms = HostedGame(GameSnapshot.new(STARTS["blocus-4"], None), Side.FIRST)
    with contextlib.closing(host := Host(Profile(), new_invitation(), terms)):
        with pytest.raises(ListeningError, match="Another window is hosting"):
            Host(Profile(), replace(host.invitation, port=0), None)
        assert Profile().invitations.last == host.invitation


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on open files")
@pytest.mark.parametrize(("limit", "refused"), [("-Sn", False), ("-n", True)])
async def test_a_low_limit_on_open_files_is_raised_or_else_kept_to(limit, refused):
    command = "sh", "-c", f'ulimit {limit} 256 && exec "$@"', "sh", *BLOCUS, "serve", "--port", "0"
    child = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE)
    try:
        address = urlsplit((await child.stdout.readline()).decode().strip())
        held = [await asyncio.open_connection(address.hostname, address.port) for _ in range(180)]
        held[-1][1].write(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        assert (await held[-1][0].readline()).split()[1] == (b"503" if refused else b"200")
        for _ in range(200):
            socket.create_connection((address.hostname, address.port)).close()
    finally:
        child.terminate()
    assert len((await child.communicate())[1].splitlines()) == 1  # Only that it is serving.


async def test_an_untrusted_certificate_is_named(tmp_path):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert(links.LOOPBACK).configure_cert(context)
    async with await asyncio.start_server(print, links.LOOPBACK, 0, ssl=context) as secure:
        port = secure.sockets[0].getsockname()[1]
        remote = RemoteGame(f"https://{links.LOOPBACK}:{port}/g/key", Profile())
        await until(remote, lambda: remote.ended)
    assert remote.ended.startswith("The server's certificate is not trusted: ")


async def test_a_seat_gets_the_player_s_name_by_acting_and_a_correction_reaches_the_file(store):
    profile = Profile()
    profile.settings.update(lambda settings: replace(settings, names=("Alpha", "")))
    async with open_club() as club:
        made = await club.new()
        own, other = [RemoteGame(made[seat], profile) for seat in ("first", "second")]
        await until(other, lambda: other.begun and all(other.state.present))
        await until(own, lambda: own.connected)
        own.play("d4")
        await until(other, lambda: other.node.ply)
        assert other.state.names == ("Alpha", "")
        await asyncio.to_thread(other.close)
        friend = await club.enter(made["second"])
        await friend.send("resign")
        await until(own, lambda: own.outcome)
        await friend.send("name", name="Beta")
        await until(own, lambda: own.state.names[1])
        await asyncio.to_thread(own.close)
    (record,) = map(store.load, store.paths())
    assert (record.players, record.tags["GameId"]) == (("Alpha", "Beta"), friend.state["id"])


async def test_ending_an_invitation_loses_no_game():
    """The host has seen nothing: not the first game, the rematch, nor the move in that."""
    host = Host(
        Profile(),
        new_invitation(),
        HostedGame(GameSnapshot.new(STARTS["blocus-4"], None), Side.FIRST),
    )
    await until(host, lambda: host.remote and host.remote.begun)
    async with aiohttp.ClientSession() as session:
        club, invitation = Club(None, session), host.invitation
        seats = [
            await club.enter(host.link(key)) for key in (invitation.host_key, invitation.guest_key)
        ]
        await play(seats, "a1")
        await seats[1].send("resign")
        await seats[0].sees(result="1-0")
        await rematch(*seats)
        await play(seats, "b2")
        await asyncio.to_thread(host.close, end=True)
    assert await library() == ["Player 1 Player 2 1-0 1"]
    with contextlib.closing(host := Host(Profile(), Profile().invitations.last, None)):
        await until(host, lambda: host.remote and host.remote.begun)
        assert (host.remote.state.round, host.remote.state.moves) == (1, ("b2",))


async def test_the_benchmark_counts_its_moves():
    figures = await measure(games=4, seconds=2, kinds=["blocus", "abalone"])
    assert (figures["moves"], figures["games that lost a move"]) == (8, 0)


async def test_joining_in_the_terminal(store):
    async with open_club() as club:
        made = await club.new(size=3)
        first = await club.enter(made["first"])
        await first.send("name", name="\x1b[31mZoé")
        command = [*BLOCUS, "join", f" <{made['second']}/>. ", "--terminal"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        guest = await asyncio.create_subprocess_exec(*command, **pipes)
        guest.stdin.write(b"z9\nC3\n")
        await play([first], "a1")
        await first.sees(ply=2)
        await play([first], "a2/b2")
        await first.send("offer", offer="take-back")
        told = await guest.stdout.readuntil(b"[yes/no]")
        guest.stdin.write(b"no\nc2 c1\n")
        await first.sees(declined={"side": 0, "offer": "take-back"})
        await first.sees(ply=4)
        out, errors = await guest.communicate(b"resign\n")
    out = (told + out).decode()
    assert (guest.returncode, errors) == (0, b"blocus: z9: That cell is not on the board\n")
    assert "\\u001b[31mZoé (x) plays a2/b2" in out
    assert "wins (1-0). Player 2 resigned." in out
    assert "\x1b" not in out
    assert (
        "undo, resign, claim, call off, rematch, yes, no, quit" in out
    )  # Blocus has no draw to offer.
    assert [main_moves(store.load(path)) for path in store.paths()] == [
        ["a1", "c3", "a2/b2", "c2/c1"]
    ]


async def test_a_visit_is_not_connected_until_it_has_a_state_to_answer():
    async with open_club() as club:
        made = await club.new()
        first, remote = await club.enter(made["first"]), RemoteGame(made["second"], Profile())
        await first.sees(present=[True, True])
        while not remote._connection.connected:
            await asyncio.sleep(0.005)
        assert (remote.connected, remote.poll(), remote.connected) == (False, True, True)
        await asyncio.to_thread(remote.close)


async def test_a_visit_that_is_sent_away_before_its_first_state_comes_back():
    async with open_club() as club:
        made = await club.new()
        room = await club.rooms.find(key_of(made["first"]))
        async with room._lock:
            remote = RemoteGame(made["first"], Profile())
            await until(remote, lambda: room._subscribers)
            room._dismiss(room._subscribers, 1012)
        await until(remote, lambda: remote.begun or remote.ended)
        await asyncio.to_thread(remote.close)
    assert (remote.ended, remote.state.you) == (None, 0)


async def test_a_link_that_opens_nothing_says_so():
    async with open_club() as club:
        remote = RemoteGame(link := f"{club.address}/g/none", Profile())
        await until(remote, lambda: remote.ended)
        assert remote.ended == "No game has this link"
        entrant = RemoteGame(f"{club.address}/e/any", Profile())
        await until(entrant, lambda: entrant.ended)
        assert entrant.ended == "That is an event's link: open it in a browser"
    result = await asyncio.to_thread(blocus, "join", link, "--terminal")
    assert (result.returncode, "does not answer" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    "lie",
    [
        {"moves": ["a1", "a1"]},
        {"start": "\x1b[2J"},
        {"date": "../../x"},
        {"you": 2},
        {"left": [-1, 5]},
        {"control": "60+0", "times": []},
        {"names": ["x" * 300_000, ""]},
        {"type": "shell"},
    ],
    ids=lambda lie: next(iter(lie)),
)
async def test_a_server_is_believed_no_further_than_the_rules(lie):
    async with impostor(STATE, STATE | lie) as (address, _followed):
        remote = RemoteGame(f"{address}/g/key", Profile())
        await until(remote, lambda: remote.ended)
        remote.poll()
    assert (remote.ended, main_moves(remote.record)) == (
        "The server has sent something that is not a game",
        ["a1"],
    )


async def test_a_server_cannot_steer_the_terminal_fill_the_library_or_redirect(store):
    rounds = [
        STATE | {"round": n, "result": "1-0", "names": ["\x1b]0;x\x07", ""]} for n in range(4)
    ]
    async with impostor(*rounds, {"type": "error", "message": "\x1b[2J"}) as (address, followed):
        remote = RemoteGame(f"{address}/g/key", Profile())
        await until(remote, lambda: remote.notices)
        remote.poll()  # Every state may have come since the last look.
        await asyncio.to_thread(remote.close)
        assert (remote.record.players[0] + remote.notices[0]).isprintable()
        assert len([*store.paths()]) == 1
        remote = RemoteGame(f"{address}/detour", Profile())
        await until(remote, lambda: remote.ended)
        assert followed == ["/detour/ws"]


@pytest.mark.parametrize("text", ["", "hello", "ftp://host/g/k", "http://host", "http://h:x/g/k"])
def test_what_is_not_a_link_is_refused(text):
    with pytest.raises(ValueError, match="A link looks like"):
        links.read_link(text)


def test_an_invitation_uses_local_addresses_only(monkeypatch):
    hosts = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "8.8.8.8", "eth1": "169.254.0.9"}
    hosts |= {"eth2": "10.0.0.5", "wlan0": "192.168.1.20", "eth3": ("fe80::1", 0, 2)}
    adapters = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=h)]) for n, h in hosts.items()]
    monkeypatch.delenv("BLOCUS_HOST")
    monkeypatch.setattr(links.ifaddr, "get_adapters", lambda: adapters)
    assert links.local_hosts() == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]
    del adapters[1:]
    assert links.local_hosts() == ["127.0.0.1"]


def test_no_other_command_loads_the_server():
    code = "import sys, game.cli.app; print([m for m in ('aiohttp', 'segno') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


@pytest.mark.parametrize(
    "terms", [None, HostedGame(GameSnapshot.new(STARTS["blocus-4"], None), Side.FIRST)]
)
async def test_a_killed_host_serves_the_same_link_again_and_files_the_game(
    tmp_path, store, monkeypatch, terms
):
    """It died before it saw the move, and new terms do not replace that game."""
    child = await asyncio.create_subprocess_exec(
        *script(tmp_path, "host", HOST), stdout=subprocess.PIPE
    )
    async with aiohttp.ClientSession() as session:
        try:
            link = (await child.stdout.readline()).decode().strip()
            club = Club(None, session)
            await play([await club.enter(link)], "d4")
        finally:
            child.kill()
            await child.wait()
        profile = Profile()
        monkeypatch.setattr(links, "local_hosts", lambda: ["127.0.0.2"])  # Its address has changed.
        host = Host(profile, profile.invitations.last, terms)
        await until(host, lambda: host.remote and host.remote.begun)
        assert (await club.get(host.link(host.invitation.guest_key))).status == 200
        guest = await club.enter(link)
        assert (guest.state["moves"], guest.state["you"], [*store.paths()]) == (["d4"], 0, [])
        await guest.send("resign")
        await until(host, lambda: host.remote.outcome)
        await asyncio.to_thread(host.close)
        assert await guest.closed() == 4001
    assert Profile().invitations.last is None
    assert "\t0-1\t1" in blocus("library", "find").stdout
