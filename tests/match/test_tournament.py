import json
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from types import SimpleNamespace

import pytest

from game.cli.output import progress_bar
from game.match.game_runner import Fixture, label
from game.match.round_robin import Crosstable, schedule
from game.match.runner import Match
from game.records import read_file
from tests.support import BLOCUS, ENGINE, ROOT, blocus, fake_engine


def table_of(games, entrants, pairs):
    """`games` yields the first entrant, the second, the pair's number and the result."""
    table = Crosstable(entrants, pairs, pairs)
    for first, second, number, result in games:
        tags = {"FirstEntrant": label(first), "SecondEntrant": label(second)}
        table.add(SimpleNamespace(tags=tags | {"Round": f"{number + 1}.1"}, result=result))
    return table


def test_labels_go_on_past_z():
    assert [label(n) for n in (0, 25, 26, 27, 52)] == ["A", "Z", "AA", "AB", "BA"]


def test_everyone_meets_before_anyone_meets_again():
    fixtures = list(schedule(3, 3, 2))
    assert len(set(fixtures)) == 9
    assert fixtures[:3] == [Fixture((0, 1), 0), Fixture((0, 1), 1), Fixture((0, 2), 0)]
    assert {fixture.number for fixture in fixtures[6:]} == {2}


def test_three_games_in_four_are_191_points_and_half_a_pair_does_not_count():
    games = [(0, 1, n, "1-0") for n in range(201)] + [(1, 0, n, "1/2-1/2") for n in range(200)]
    a, b = table_of(games, 2, 500).standings()
    assert (a.entrant, a.games, a.points, b.points) == (0, 400, 300, 100)
    assert (a.elo, b.elo) == pytest.approx((95.2, -95.2), abs=0.2)


def test_the_intervals_hold_the_true_ratings_about_19_times_in_20():
    truth, chance, inside = [-200, -50, 50, 200], random.Random(0), []

    def games():
        for (one, other), number in schedule(4, 20, 5):
            for a, b in ((one, other), (other, one)):
                won = chance.random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))
                yield a, b, number, "1-0" if won else "0-1"

    for _ in range(100):
        rows = table_of(games(), 4, 20).standings()
        inside += [abs(row.elo - truth[row.entrant]) < row.margin for row in rows]
    assert 0.92 < sum(inside) / len(inside) < 0.99


def test_a_crashing_engine_forfeits_and_the_table_names_everyone(tmp_path, bot, home):
    crasher = fake_engine(tmp_path, "sys.exit(3)")
    options = ("--games=2", "--size=5", "--nodes=2000", "--option=c:level=8", "--jobs=2")
    result = blocus("tournament", crasher, bot, ENGINE, *options)
    rows = [line.split() for line in result.stdout.splitlines()]
    assert result.returncode == 0
    assert [row[1] for row in rows[2:5]] == ["Blocus", "Greedy", "Fake"]
    assert rows[4][-4:] == ["0/4", "0/2", "0/2", "·"]
    assert rows[5][:4] == ["Forfeits:", "4", "by", "Fake"]
    assert "100%" in result.stderr
    assert not list(home.glob("tournaments/*"))


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_tournament_goes_on_with_no_game_lost_or_repeated(tmp_path, bot, home, how):
    named = tmp_path / "games.pgn" if how == signal.SIGKILL else None
    command = ["tournament", bot, bot, bot, "--games=20", "--size=5", "--json"]
    command += [f"--output={named}"] if named else []

    def saved():
        files = [named] if named else home.glob("tournaments/*.pgn")
        return [
            r for file in files if file.exists() and file.stat().st_size for r in read_file(file)
        ]

    with subprocess.Popen([*BLOCUS, *command], cwd=ROOT, stdout=subprocess.DEVNULL) as first:
        while not saved():
            assert first.poll() is None
            time.sleep(0.02)
        first.send_signal(how)
    before = len(saved())
    result = blocus(*command)
    assert f"{before} of 60 games are already in" in result.stderr
    report = json.loads(result.stdout)
    assert sorted(row["name"] for row in report["standings"]) == [f"Greedy ({x})" for x in "ABC"]
    assert (report["games"], sum(row["points"] for row in report["standings"])) == (60, 60)
    if named:
        played = Counter((r.players, r.tags["Round"]) for r in saved())
        assert (len(played), played.total()) == (60, 60)
        assert blocus(*command).stdout == result.stdout
        assert json.loads(blocus(*command, "--seed=1", "--games=2").stdout)["games"] == 6
        assert len(saved()) == 66


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "expected 2 to 200 engines"),
        ([ENGINE, "--option=C:level=1"], 2, "'C' is not one of A, B"),
        ([ENGINE, ENGINE, "--movetime=5,6"], 2, "cannot read"),
        ([ENGINE, ENGINE, "--option=C:level=99"], 2, "refuses an option"),
    ],
)
def test_a_bad_tournament_is_refused_before_any_game(arguments, status, message, home):
    result = blocus("tournament", ENGINE, *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert not list(home.glob("tournaments/*"))


def test_an_edited_bot_is_not_given_its_old_results(tmp_path, bot):
    def forfeits(go):
        options = ("--games=2", "--size=4", "--json", f"--output={tmp_path / 'games.pgn'}")
        result = blocus("tournament", fake_engine(tmp_path, go), bot, *options)
        return json.loads(result.stdout)["forfeits"]

    assert forfeits("sys.exit(3)") == {"Fake crashed: it exited with status 3": 2}
    assert forfeits("sys.exit(4)") == {"Fake crashed: it exited with status 4": 2}


def test_a_second_run_at_the_same_time_is_refused(tmp_path, bot):
    file = tmp_path / "games" / "all.pgn"
    file.parent.mkdir()
    command = ["tournament", bot, bot, "--games=100000", f"--output={file}", "--size=3"]
    with subprocess.Popen([*BLOCUS, *command], cwd=ROOT, stdout=subprocess.DEVNULL) as first:
        try:
            while not (file.exists() and file.stat().st_size):
                assert first.poll() is None
                time.sleep(0.02)
            second = blocus(*command)
        finally:
            first.terminate()
    assert (second.returncode, second.stdout) == (1, "")
    assert "this tournament is already running" in second.stderr
    assert list(file.parent.iterdir()) == [file]


def test_no_two_engines_are_shown_under_one_name():
    match = Match([], [])
    match.names = ["X", "X", "X (A)", "Y"]
    assert match.distinct_names == ["X (A)", "X (B)", "X (A) (C)", "Y"]


def test_a_name_is_not_read_as_markup(tmp_path, bot, monkeypatch, capsys):
    name, source = "[/b] :smile:", tmp_path / "fake.py"
    fake = fake_engine(tmp_path, "sys.exit(3)")
    source.write_text(source.read_text().replace("Fake", name))
    assert name in blocus("tournament", fake, bot, "--games=2").stdout.splitlines()[3]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with progress_bar() as show:
        show("[/b] bot", 0.5)
    assert "[/b] bot" in capsys.readouterr().err
