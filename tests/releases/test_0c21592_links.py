"""The links that `blocus serve` gave out in release 0c21592."""

import json
from urllib.request import urlopen

import pytest

from tests.releases.folders import found, left_idle, released, visit
from tests.support import main_moves
from tools.measure.server import server

KEYS = {
    "unbegun": "bswsfq7d3vm4wat5ihqcpbu77m vsmv5fu2hhjkwiyeuc2j2un3z4 clur5kid2lyfsc3gjulkzrnt4e",
    "running": "hs27wxm3shajj2giovuvqe2uzy qnpf6zbcamvvu6oqyemtu2ksni r3hw2w2bd5hkaooc5exdudgpmm",
    "clocked": "sw2jt5hpf5m2w2w7p3wumymm44 sokleb3n2shhafasoww34mgvte c6lofqi66eulaht5dpy7x52nve",
    "finished": "qi3cy37pds37bftevcpfomkqwy nn3egels4so4em5azar5deejeu 4eycsmgiq5mqdvdey66y6d2voa",
    "rematch": "3frrwcmfcvybcpagypolvqi2ry jse4zu3lmjbcj2mrtde5md5fxa d2lgnfsrphulhbjstgt3mdryxy",
    "agreed": "3752d67fi2bvx5lizi4eozdveq 5w5jtls3fnpccdfu44baautsxq uagb3zb3irkpws6wno2fyo4gvm",
}
"""The first seat's, the second's and the watchers'. `agreed` is a rematch with no move yet."""
GAMES = {
    "unbegun": (0, ["", ""], "", "*"),
    "running": (0, ["Ana", "Bo"], "c3 a1 c4/e5", "*"),
    "clocked": (0, ["Cy", "Dee"], "a1b2 i5h5 a2b3 i6h6", "*"),
    "finished": (0, ["Eve", "Flo"], "b2 d4 b3/c3", "1-0"),
    "rematch": (1, ["Hal", "Gil"], "d4 b2 d3/a1", "*"),
    "agreed": (1, ["Jo", "Ida"], "", "*"),
}


def link_to(address, game, seat):
    return f"{address}/g/{KEYS[game].split()[seat]}"


@pytest.mark.parametrize("days", [0, 400])
def test_each_link_shows_its_game_and_does_again_after_a_restart(days):
    left_idle((folder := released("0c21592")) / "server.sqlite", days)
    kept = {name: game for name, game in GAMES.items() if game[2] or not days}
    for _start in range(2):
        with server(str(folder)) as (_process, address):
            for name, (rounds, names, moves, result) in kept.items():
                for seat, side in enumerate((rounds, 1 - rounds, None)):
                    state, record = visit(link_to(address, name, seat))
                    assert (state["you"], state["round"], state["names"]) == (side, rounds, names)
                    assert (state["moves"], state["result"]) == (moves.split(), result)
                    assert (main_moves(record), record.result) == (moves.split(), result)
                    assert state["date"] == record.tags["Date"] == "2026.12.30"
            state, record = visit(link_to(address, "finished", 2))
            assert (state["ending"], record.players) == ("RESIGNATION", ("Eve", "Flo"))


def test_the_finished_and_the_idle_games_join_the_library_once():
    left_idle((folder := released("0c21592")) / "server.sqlite", days=400)
    before, served = found(), ["Ana Bo * 3", "Cy Dee * 4", "Eve Flo 1-0 3", "Hal Gil * 3"]
    for _start in range(2):
        with server(str(folder)):  # It writes them in the background.
            assert any(set(served) <= set(found()) for _attempt in range(20))
    assert sorted(found()) == sorted([*before, *served])


def test_the_games_go_on_with_their_clocks_beside_a_new_event():
    left_idle((folder := released("0c21592")) / "server.sqlite", days=0)
    with server(str(folder)) as (_process, address):
        with urlopen(f"{address}/events", b'{"name": "Tuesday"}') as made:
            wall = json.load(made)["watch"]
        with urlopen(f"{wall}/state") as answer:
            assert json.load(answer)["name"] == "Tuesday"
        state, record = visit(link_to(address, "clocked", 2))
        assert (state["control"], state["left"]) == ("300+3", [302.5, 304.8])
        assert record.end.comments == ("[%clk 0:05:05]",)
        for game, seat, move, moves in (
            ("unbegun", 0, "f6", "f6"),
            ("running", 1, "b1/e4", "c3 a1 c4/e5 b1/e4"),
            ("rematch", 0, "c3/e5", "d4 b2 d3/a1 c3/e5"),
        ):
            assert main_moves(visit(link_to(address, game, seat), move)[1]) == moves.split()
