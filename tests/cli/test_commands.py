import os
import signal
import subprocess
import sys

import pytest

from tests.support import BLOCUS, RECORDS, blocus, main_moves, one_record


def test_check_prints_the_good_games_and_reports_the_bad():
    result = blocus("check", RECORDS / "illegal-move.apgn", RECORDS / "blocus.pgn", "missing.pgn")
    assert (result.returncode, result.stdout) == (
        1,
        "blocus\t20\t0-1\t1****/**x**/****1/*1*1o/****1 x\n",
    )
    assert [line.split(": ")[-1] for line in result.stderr.splitlines()] == [
        "Marbles move by one cell",
        "No such file or directory",
    ]


def test_check_takes_the_missing_size():
    result = blocus("check", RECORDS / "blocus-no-size.txt", "--size", 5)
    assert (result.returncode, result.stdout) == (0, "blocus\t4\t*\t1*o2/x4/2*2/5/5 x\n")


@pytest.mark.parametrize(
    ("to", "sample"),
    [("nacre", "abalone-nacre.apgn"), ("playstrategy", "abalone-playstrategy.pgn")],
)
def test_convert(to, sample):
    output = blocus("convert", RECORDS / "abalone-windows-1252.apgn", "--to", to, LC_ALL="C").stdout
    assert (
        output.split("\n\n")[1].split()
        == (RECORDS / sample).read_text(encoding="utf-8").split("\n\n")[1].split()
    )
    assert "Soirée" in output


@pytest.mark.parametrize(
    "arguments",
    [
        "play --size 10",
        "play --level 0",
        "play --game abalone --size 5",
        "convert x --to morse",
        "check",
        "dance",
    ],
)
def test_bad_usage_exits_with_2(arguments):
    assert blocus(*arguments.split()).returncode == 2


@pytest.mark.parametrize(
    "arguments",
    [
        ("replay",),
        ("play", "--continue"),
        ("solve", "3/3 x"),
        ("replay", RECORDS / "illegal-move.apgn"),
    ],
)
def test_bad_content_exits_with_1_and_one_line(arguments):
    result = blocus(*arguments)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)


def test_solve():
    assert blocus("solve", "**1/1ox/*2 o").stdout == "win b1/b2\n"
    assert blocus("solve", "5/5/2x2/5/5", "o").stdout == "loss\n"


def test_solve_stops_cleanly_on_ctrl_c():
    with subprocess.Popen(
        [*BLOCUS, "solve", "9/9/9/9/9/9/9/9/9 x"], stderr=subprocess.PIPE, text=True
    ) as solver:
        solver.stderr.readline()
        solver.send_signal(signal.SIGINT)
        assert solver.stderr.read().endswith("blocus: interrupted\n")
    assert solver.returncode == 130


def test_no_command_but_the_windows_imports_arcade():
    code = "import sys, game.cli.app; sys.exit('arcade' in sys.modules or 'pyglet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_whole_game_in_the_terminal(store):
    record = one_record((RECORDS / "blocus.pgn").read_text(encoding="utf-8"))
    lines = ["help", "z9", "\x1b[2J", "b2", "undo", "moves", *main_moves(record)]
    result = blocus("play", "--terminal", "--size=5", "--players=2", stdin="\n".join(lines))
    assert result.stdout.endswith("Player 2 wins (0-1). Player 1 has no move left.\n")
    assert "z9: That cell is not on the board" in result.stderr
    assert "\x1b" not in result.stderr
    assert main_moves(store.load(store.sequence)) == main_moves(record)


@pytest.mark.parametrize("backend", ["", "python"])
def test_the_computer_replies_in_the_terminal_and_the_game_continues(store, backend):
    first = blocus(
        "play",
        "--terminal",
        "--layout=belgian",
        "--level=1",
        stdin="A1 B2\n",
        BLOCUS_BACKEND=backend,
    )
    assert "Computer (w) plays" in first.stdout
    store.save(damaged := store.games / "damaged.pgn", store.last_unfinished()[1])
    damaged.write_text("[Size")
    second = blocus("play", "--terminal", "--continue", stdin="resign\n")
    assert "damaged.pgn, line 1" in second.stderr
    assert "Computer wins" in second.stdout
    assert (store.load(store.sequence).end.ply, len([*store.paths()])) == (2, 2)


@pytest.mark.parametrize(
    ("size", "moves", "said"),
    [
        (7, "", "Not rated: it ended before each side had moved"),
        (7, "d4\n", "Your rating: 100 (-100)"),
        (7, "d4\nundo\n", "Your rating: 100 (-100)"),
        (5, "", None),
    ],
)
def test_a_rated_game_in_the_terminal_says_what_it_did_to_the_rating(size, moves, said):
    result = blocus("play", "--terminal", "--rating=200", "--size", size, stdin=f"{moves}resign\n")
    *_, above, last = result.stdout.splitlines()
    assert above.endswith(said) if said else "rating" not in result.stdout
    assert last == "Computer wins (0-1). You resigned."


def test_a_draw_by_agreement_in_the_terminal():
    result = blocus(
        "play", "--terminal", "--game=abalone", "--players=2", stdin="draw\nn\ndraw\ny\n"
    )
    assert "declined" in result.stdout
    assert result.stdout.endswith("Draw (1/2-1/2). By agreement.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display():
    result = blocus(DISPLAY="")
    assert (result.returncode, result.stderr) == (
        1,
        "blocus: There is no display: try `blocus play --terminal`\n",
    )
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"quit\n")
    result = subprocess.run(
        BLOCUS,
        stdin=terminal,
        capture_output=True,
        text=True,
        env={**os.environ, "DISPLAY": ""},
        check=True,
    )
    os.close(keyboard)
    os.close(terminal)
    assert result.stderr == "blocus: There is no display: playing in the terminal\n"
    assert "Blocus · 7×7" in result.stdout
