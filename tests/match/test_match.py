import json
import math
import re
import subprocess
import sys
from itertools import islice

import pytest

from game.match import openings
from game.match.statistics import Sprt, elo, interval
from game.records import Hints, Record, RecordError, read_file
from game.records.commands import command
from tests.support import BLOCUS, ENGINE, STARTS, blocus, fake_engine, main_moves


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
    wins = sum(record.players[record.outcome().winner].endswith("(A)") for record in records)
    a, b = records[0].players
    assert (a[:6], a[-3:], b[-3:]) == ("Blocus", "(A)", "(B)")
    assert f"Score of {a} against {b}: +{wins} -{6 - wins} =0" in result.stdout
    assert f"Time a move of {b}: mean" in result.stdout


@pytest.mark.parametrize(
    ("fault", "limit", "reason"),
    [
        ("sys.exit(3)", "--movetime=5", "exited"),
        ("time.sleep(60)", "--movetime=5 --timeout=1", "no bestmove"),
        ("print('bestmove z9', flush=True)", "--movetime=5", "illegal move 'z9'"),
        ("time.sleep(0.5); print('bestmove a1', flush=True)", "--clock=9000,1", "time"),
    ],
)
def test_a_faulty_engine_loses_and_the_match_goes_on(tmp_path, fault, limit, reason):
    faulty = fake_engine(tmp_path, fault)
    result = blocus("match", ENGINE, faulty, "--games=2", *limit.split(), "--option-a=level=1")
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


@pytest.mark.parametrize(("option", "named"), [("levle=1", "levle"), ("level=99", "from 1 to 8")])
def test_a_bad_option_stops_the_match_before_its_first_game(option, named):
    result = blocus("match", ENGINE, ENGINE, "--option-b", option)
    assert (result.returncode, result.stdout, named in result.stderr) == (2, "", True)


@pytest.mark.parametrize("start", ["blocus-3", "blocus-4", "blocus-7", "abalone-belgian"])
def test_openings_differ_even_when_mirrored_and_follow_the_seed(start):
    def drawn(seed):
        return [node.position for node in islice(openings.drawn(STARTS[start], seed), 120)]

    assert len({position.key() for position in drawn(0)}) == 120
    assert drawn(0) == drawn(0) != drawn(1)


def test_too_few_openings_are_said_and_count_once(tmp_path):
    (file := tmp_path / "two.txt").write_text("2o/3/x2 x\nx2/3/2o x\n3/1xo/3 x\n")
    result = blocus(
        "match", ENGINE, ENGINE, "--openings", file, "--games=12", "--nodes=50", "--json"
    )
    report = json.loads(result.stdout)
    assert "too few different openings: 2 for 6 pairs" in result.stderr
    assert (report["games"], report["openings"], report["score"]) == (12, 2, 0.5)
    assert report["interval"] == list(interval([0.5, 0.5]))


@pytest.mark.parametrize(
    "content",
    [
        b"2o/3/x2 x\n3/1xo/3 x",
        "My openings\r\n\r\n2o/3/x2 x\r\n# 1/2/3\r\n  3/1xo/3 x \r\n".encode("utf-16"),
        b'[Size "3"]\n1. a1 c3 *\n\n[FEN "3/1xo/3 x"]\n*\n',
    ],
)
def test_a_file_of_openings_holds_positions_or_records(tmp_path, content):
    (file := tmp_path / "openings").write_bytes(content)
    found = [node.position.fen() for node in openings.listed(file, Hints())]
    assert found == ["2o/3/x2 x", "3/1xo/3 x"]


@pytest.mark.parametrize(
    ("content", "why"),
    [("3/3/3 x\n3/3/4 x", ":2"), ("3/**1/x*o x", "finished"), ("", "no game")],
)
def test_a_bad_opening_is_named(tmp_path, content, why):
    (file := tmp_path / "openings").write_text(content)
    with pytest.raises(RecordError, match=why):
        openings.listed(file, Hints())


def test_records_and_the_log_say_all_that_happened(tmp_path):
    games, log = tmp_path / "games.pgn", tmp_path / "log"
    options = ("--size=6", "--games=2", "--nodes=200,100", "--option-a=hash=8")
    blocus("match", ENGINE, ENGINE, *options, "--output", games, "--log", log)
    first, second = read_file(games)
    assert first.tags["FirstEngine"].startswith("Blocus")
    assert (first.tags["FirstOptions"], second.tags["FirstLimits"]) == ("hash=8", "nodes=100")
    move = list(first.root.main_line())[3]
    assert re.fullmatch(
        r"-?\d+\.\d\d,\d+ 0:00:[\d.]+", f"{command(move, 'eval')} {command(move, 'emt')}"
    )
    lines = log.read_text().splitlines()
    assert all(re.match(r"\d{4}-\S+T[\d:.]+ [AB]1 [<>] ", line) for line in lines)
    assert sum("< bestmove" in line for line in lines) == first.end.ply + second.end.ply - 4


@pytest.mark.parametrize(
    ("text", "option", "value", "fits"),
    [
        ('[Variant "belgian"] 1. a1b2', "layout", "belgian", True),
        ('[Variant "belgian"] 1. a1b2', "layout", "standard", False),
        ('[Variant "belgian"] 1. a1b2', "goal", "3", False),
        ("sssss/ssssss/2sss2/8/9/3S4/2S1S2/SSSSSS/SSSSS 0 0 w", "goal", "3", False),
        ("sssss/ssssss/2sss2/8/9/3S4/2S1S2/SSSSSS/SSSSS 3 3 w", "goal", "3", True),
        ("sssss/ssssss/2sss2/8/9/3S4/2S1S2/SSSSSS/SSSSS 3 3 w", "layout", "belgian", True),
        ("2o/3/x2 x", "size", "3", True),
        ("2o/3/x2 x", "size", "5", False),
    ],
)
def test_an_opening_fits_an_option_or_not(tmp_path, text, option, value, fits):
    (file := tmp_path / "openings").write_text(text)
    (opening,) = openings.listed(file, Hints())
    assert openings.fits(opening, option, value) == fits


@pytest.mark.parametrize(
    ("options", "encoding", "why"),
    [
        ("--openings FILE --goal 1", "utf-8", "does not fit --goal 1"),
        ("--openings FILE --output FILE", "utf-8", "a file of their own"),
        ("--output FILE --log FILE", "utf-8", "a file of their own"),
        ("--output FILE", "utf-16", "not in UTF-8"),
    ],
)
def test_a_file_that_would_spoil_the_match_is_refused_and_kept(tmp_path, options, encoding, why):
    content = '[Variant "belgian"]\n1. a1b2 i5h5 *\n'.encode(encoding)
    (file := tmp_path / "games.pgn").write_bytes(content)
    given = [file if word == "FILE" else word for word in options.split()]
    result = blocus("match", ENGINE, ENGINE, "--games=2", "--nodes=1", *given)
    assert why in result.stderr
    assert (bool(result.returncode), result.stdout, file.read_bytes()) == (True, "", content)


@pytest.mark.skipif(sys.platform == "win32", reason="there, a terminated process runs no code")
def test_a_terminated_match_keeps_and_reports_its_games(tmp_path):
    options = ["--games=400", "--nodes=50", "--json", "--output", file := tmp_path / "games.pgn"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*BLOCUS, "match", ENGINE, ENGINE, *options], **pipes) as match:
        match.stderr.readline()  # The progress, after the first pair.
        match.terminate()
        report = json.loads(match.communicate(timeout=60)[0])
    assert match.returncode == 130
    assert 2 <= len([*read_file(file)]) <= report["games"] < 400
