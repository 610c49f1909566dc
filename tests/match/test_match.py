import math
import shlex

import pytest

from game.match.statistics import Sprt, elo, interval
from game.records import Record, read_file
from tests.support import BLOCUS, blocus, main_moves, script

ENGINE = shlex.join([*BLOCUS, "engine"])
FAULTY = """
import sys, time
for line in sys.stdin:
    word = line.split()[0]
    if word in ("ugi", "isready"):
        print("ugiok" if word == "ugi" else "readyok", flush=True)
    if word == "go":
        {}
"""


def test_elo():
    assert (elo(0.5), round(elo(0.75)), elo(1), elo(0)) == (0, 191, math.inf, -math.inf)


def test_the_interval_narrows_with_the_games_and_never_vanishes():
    assert interval([0, 0.5, 0.5, 1] * 100) == pytest.approx((0.465, 0.535), abs=0.001)
    assert 0.8 < interval([1.0] * 20)[0] < 0.95


def test_sprt():
    sprt = Sprt(0, 20)
    assert sprt.conclusion([1, 0.5, 0]) is None
    assert sprt.conclusion([1, 0.5] * 50) == "H1"
    assert sprt.conclusion([0, 0.5] * 50) == "H0"


def test_openings_are_paired_and_games_recorded(tmp_path):
    file = tmp_path / "games.pgn"
    options = ("--size", 5, "--games", 6, "--jobs", 2, "--nodes", "500,1", "--output", file)
    result = blocus("match", ENGINE, ENGINE, *options)
    records = list(read_file(file))
    assert all(isinstance(record, Record) and record.end.position.outcome() for record in records)
    for first, second in zip(records[::2], records[1::2], strict=True):
        assert main_moves(first)[:2] == main_moves(second)[:2]
        assert first.players == second.players[::-1]
    wins = sum(record.players[record.outcome().winner].startswith("A") for record in records)
    assert f"Score of A: +{wins} -{6 - wins} =0" in result.stdout


@pytest.mark.parametrize(
    ("fault", "limit", "reason"),
    [
        ("sys.exit(3)", "--movetime=5", "exited"),
        ("time.sleep(60)", "--movetime=5", "no bestmove"),
        ("print('bestmove z9', flush=True)", "--movetime=5", "illegal move 'z9'"),
        ("time.sleep(0.05); print('bestmove a1', flush=True)", "--clock=9000,1", "time"),
    ],
)
def test_a_faulty_engine_loses_and_the_match_goes_on(tmp_path, fault, limit, reason):
    faulty = shlex.join(script(tmp_path, "faulty", FAULTY.format(fault)))
    result = blocus(
        "match", ENGINE, faulty, "--games=2", "--timeout=1", limit, "--option-a=level=1"
    )
    assert result.returncode == 0
    assert "+2 -0 =0" in result.stdout
    assert reason in result.stdout.splitlines()[-1]


def test_sprt_ends_a_match_early():
    options = ("--games=2000", "--nodes=300,1", "--size=5", "--sprt", 0, 200)
    assert "H1 accepted" in blocus("match", ENGINE, ENGINE, *options).stdout


@pytest.mark.parametrize(
    "option", ["--movetime=fast", "--clock=1,2,3", "--option-a=level", "--layout=belgian --size=5"]
)
def test_bad_usage(option):
    assert blocus("match", ENGINE, ENGINE, *option.split()).returncode == 2
