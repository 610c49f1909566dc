"""The engine as another program meets it."""

import re
from contextlib import closing

import pytest

from game.engine.python_backend import PythonBackend
from game.engine.ugi.options import Options
from game.engine.ugi.parsing import read_go
from game.engine.ugi.process import EngineProcess
from game.engine.ugi.query import info_field
from game.engine.ugi.server import Server
from game.rules import parse_position
from tests.support import STARTS, blocus, played

BELGIAN = STARTS["abalone-belgian"].fen()


@pytest.fixture(params=["native", "python"])
def engine(request, monkeypatch):
    if request.param == "native":
        request.getfixturevalue("native")
    monkeypatch.setenv("BLOCUS_BACKEND", request.param)
    process = EngineProcess()
    yield process
    process.close()


def set_options(engine, options):
    engine.send(*(f"setoption name {name} value {value}" for name, value in options.items()))


def best(engine, command):
    return engine.ask(command, "bestmove")[-1].split()[1]


def test_handshake(engine):
    lines = engine.ask("ugi", "ugiok")
    assert [line.split()[1] for line in lines[:2]] == ["name", "author"]
    options = {line.split()[2] for line in lines if line.startswith("option name")}
    assert options == {
        "game",
        "size",
        "layout",
        "goal",
        "level",
        "rating",
        "style",
        "threads",
        "hash",
        "multipv",
        "seed",
        "selective",
    }


def test_options_come_in_any_order(engine):
    set_options(engine, {"layout": "belgian", "size": 4, "game": "abalone"})
    assert engine.ask("position startpos\ngo perft 2", "perft")[-1] == "perft 2692"
    set_options(engine, {"game": "blocus"})
    assert engine.ask("position startpos\ngo perft 2", "perft")[-1] == "perft 240"


def test_every_kind_of_limit(engine):
    engine.send("position startpos moves d4 d5")
    legal = set(played(STARTS["blocus-7"], "d4 d5").position.legal_moves())
    for limit in (
        "movetime 30",
        "movetime 0",
        "depth 2",
        "nodes 1",
        "p1time 300 p2time 300 p1inc 10 p2inc 10",
        "infinite movetime 50",
        "depth 1 infinite",
        "infinite p1time 300 p2time 300",
    ):
        *infos, answer = engine.ask(f"go {limit}", "bestmove")
        assert answer.removeprefix("bestmove ") in legal
        for info in infos:
            assert re.fullmatch(r"info depth \d+ score cp -?\d+ nodes \d+ time \d+ pv( \S+)+", info)


def test_infinite_answers_isready_and_waits_for_stop(engine):
    engine.send("position fen 2o/*2/x*1 o", "go infinite")
    lines = engine.ask("isready", "readyok") + engine.ask("query p1turn", "response")
    assert not [line for line in lines if line.startswith("bestmove")]
    assert best(engine, "stop") in parse_position("2o/*2/x*1 o").legal_moves()


def test_a_level_ends_an_infinite_search_and_a_seed_repeats_it(engine):
    def moves(seed):
        set_options(engine, {"level": 1, "seed": seed})
        return [
            best(engine, f"uginewgame\nposition startpos moves d4 {cell}\ngo infinite")
            for cell in ("a1", "d5", "g7")
        ]

    assert moves(1) == moves(1) != moves(2)


def test_multipv_and_searchmoves(engine):
    set_options(engine, {"multipv": 3})
    *infos, _ = engine.ask(f"position fen {BELGIAN}\ngo depth 1", "bestmove")
    assert [info_field(info, "multipv") for info in infos] == [1, 2, 3]
    assert best(engine, "position startpos moves d4 d5\ngo depth 2 searchmoves c3/g7") == "c3/g7"


@pytest.mark.parametrize(
    ("fen", "score"),
    [("2o/*2/x*1 o", "mate 1"), ("3/**o/x1* x", "mate 2"), ("x*1/1*1/*1o x", "mate -1")],
)
def test_mate_counts_the_winners_turns(engine, fen, score):
    assert f" score {score} nodes" in engine.ask(f"position fen {fen}\ngo depth 6", "bestmove")[-2]


def test_a_solved_win_without_a_distance_is_a_bound(native):
    with closing(EngineProcess()) as engine:
        (info,) = engine.ask("position fen 5/5/5/5/5 x\ngo infinite", "info")
    assert re.search(r"score mate \d+ lowerbound", info)


def test_queries(engine):
    def answers(position):
        engine.send(f"position {position}")
        return [
            engine.ask(f"query {q}", "response")[-1].split()[1]
            for q in ("p1turn", "gameover", "result")
        ]

    assert answers("startpos moves d4") == ["false", "false", "none"]
    assert answers("fen 2o/**1/x*1 x") == ["true", "true", "p2win"]
    assert best(engine, "go depth 3") == "none"
    shuffle = "c3d3 g5f5 d3c3 f5g5 " * 2
    assert answers(f"fen {STARTS['abalone-standard'].fen()} moves {shuffle}") == [
        "true",
        "true",
        "draw",
    ]
    assert best(engine, "go depth 1") != "none"


def test_a_resent_game_may_grow_shrink_or_branch(engine):
    for moves in ("a1 c3 b2/a1", "a1 c3 b2/a1 c2/c1", "a1 c3", "a1 b3 b2/a1"):
        count = len(list(played("3/3/3 x", moves).position.legal_moves()))
        assert (
            engine.ask(f"position fen 3/3/3 x moves {moves}\ngo perft 1", "perft")[-1]
            == f"perft {count}"
        )


def test_a_bad_line_is_reported_and_changes_nothing(engine):
    engine.send("position fen 3/3/3 x moves a1")
    for line in (
        "frobnicate",
        "position",
        "position fen 3/4/3 x",
        "position fen xx1/3/o2 x",
        "position fen " + "/".join(["91"] * 10) + " x",
        "position fen 3/3/3 x moves a1 b2 c3/a2",
        "setoption name size value 10",
        "setoption name game value chess",
        "setoption name colour value red",
        "setoption name hash",
        "go depth",
        "go depth -1",
        "go nodes 1e9",
        "go nodes " + "9" * 5000,
        "go perft 1000",
        "go sideways",
        "go searchmoves a1",
        "query weather",
    ):
        assert engine.ask(line, "info")[0].startswith("info string error: "), line
        assert engine.ask("go perft 1", "perft")[-1] == "perft 8"


@pytest.mark.parametrize("ending", ["", "quit\n"])
def test_the_end_of_input_quits_even_during_a_search(ending):
    result = blocus("engine", stdin=f"isready\ngo perft 2\ngo infinite\n{ending}")
    assert result.returncode == 0
    assert "perft 2352\n" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("bestmove ")


@pytest.mark.parametrize(("clock", "increment"), [(1000, 10), (5, 1000), (60_000, 0), (-3, 0)])
def test_a_move_never_takes_over_half_the_clock(clock, increment):
    arguments = f"p1time 99999 p2time {clock} p1inc 0 p2inc {increment}".split()
    go = read_go(arguments, STARTS["blocus-7"].play("d4"), Options())
    assert 0 <= go.limits.seconds <= max(0, clock / 2000)


def test_moves_the_position_and_perft_by_move(engine):
    position = played("3/3/3 x", "a1 c3").position
    engine.send("position fen 3/3/3 x moves a1 c3")
    assert engine.ask("query position", "response") == [f"response {position.fen()}"]
    moves = engine.ask("query moves", "response")[0].split()[1:]
    assert moves == sorted(position.legal_moves())
    counts = {move: len(list(position.play(move).legal_moves())) for move in moves}
    lines = engine.ask("go perft 2", "perft")
    assert lines[: len(moves)] == [f"{move} {count}" for move, count in counts.items()]
    assert lines[-1] == f"perft {sum(counts.values())}"


def served(backend, *lines):
    written = []
    Server(backend, written.append).run(lines)
    return "".join(written)


def test_a_search_that_fails_still_gives_a_move():
    class Failing(PythonBackend):
        def search(self, *_arguments):
            raise RuntimeError("broken")

    replies = served(Failing, "position fen 3/3/3 x", "go depth 1")
    assert replies == "info string error: broken\nbestmove a1\n"


def test_memory_is_taken_at_isready_and_a_refusal_is_said_once():
    asked = []

    class Small(PythonBackend):
        def configure(self, *, megabytes, threads):
            asked.append(megabytes)
            if megabytes > 100:
                raise MemoryError("no room")

    assert "error" not in served(Small, "ugi", "setoption name hash value 65536")
    assert asked == []
    lines = (
        "setoption name hash value 65536",
        "isready",
        "setoption name threads value 2",
        "isready",
    )
    assert served(Small, *lines) == "info string error: no room\nreadyok\nreadyok\n"
