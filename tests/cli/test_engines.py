"""Other engines in the terminal, and what ends a command early."""

import os
import subprocess
import sys

import pytest

from game.storage.settings import ListedEngine, SettingsFile
from tests.support import BLOCUS, RECORDS, blocus, fake_engine, main_moves

PLAY = ("play", "--terminal", "--size=4")


def test_two_engines_play_to_the_end_without_input(bot, store):
    result = blocus(*PLAY, "--players=0", "--engine", bot, "--level=5", stdin="quit\n")
    record = store.load(store.sequence)
    assert (result.returncode, record.players) == (0, ("Greedy", "Computer"))
    assert result.stdout.count(" plays ") == record.end.ply
    assert record.end.position.outcome()


@pytest.mark.parametrize(
    ("go", "words"), [("sys.exit(3)", "crashed"), ("say('bestmove a1')", "illegal move 'a1'")]
)
def test_a_faulty_engine_is_named_and_the_game_resumes(tmp_path, bot, store, go, words):
    command = fake_engine(tmp_path, go)
    result = blocus(*PLAY, "--engine", command, stdin="a1\n")
    assert (result.returncode, words in result.stderr, command in result.stderr) == (1, True, True)
    unsaid = blocus("play", "--terminal", "--continue", stdin=f"{bot}\n")
    assert (unsaid.returncode, "needs Fake" in unsaid.stderr) == (1, True)
    assert "Greedy (o) plays" in blocus("play", "--terminal", "--continue", "--engine", bot).stdout
    SettingsFile().change(engines=(ListedEngine("Greedy", bot),))
    assert blocus("play", "--terminal", "--continue", stdin="resign\n").returncode == 0
    assert main_moves(record := store.load(store.sequence))[0] == "a1"
    assert (record.end.ply, record.players[1]) == (2, "Greedy")


def test_an_engine_that_will_not_start_is_named_before_any_move():
    result = blocus(*PLAY, "--engine", "./missing --fast")
    assert result.returncode == 1
    assert "`./missing --fast` will not start" in result.stderr


@pytest.mark.parametrize(
    ("options", "sent"),
    [
        ((), "go movetime 1000"),
        (("--movetime=7",), "go movetime 7"),
        (("--clock=1+2",), "p2inc 2000"),
    ],
)
def test_an_engine_is_told_its_time(tmp_path, options, sent):
    command = fake_engine(tmp_path, "sys.exit(line)")
    assert sent in blocus(*PLAY, "--side=second", "--engine", command, *options).stderr


@pytest.mark.parametrize(
    "options",
    ["--players=2 --engine=a", "--engine=a --engine=b", "--engine='", "--goal=3", "--clock=0+3"],
)
def test_bad_usage(options):
    assert blocus(*PLAY, *options.split()).returncode == 2


def test_a_goal_is_the_layout_with_both_scores_raised(store):
    blocus("play", "--terminal", "--goal=2", "--players=2", stdin="c3d3\nresign\n")
    assert store.load(store.sequence).root.position.fen().split()[1:3] == ["4", "4"]


def test_another_engine_can_review(bot):
    assert (
        '"accuracy"' in blocus("review", RECORDS / "blocus.pgn", "--json", "--engine", bot).stdout
    )


def test_a_flag_falls_while_the_terminal_waits_for_a_line():
    command = [*BLOCUS, *PLAY, "--players=2", "--clock=0.02"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        game.stdin.write("a1\nd4\n")
        game.stdin.flush()
        assert game.stdout.read().endswith("Player 1 ran out of time.\n")


def test_the_terminal_says_when_the_python_engine_plays():
    assert "Python engine plays" in blocus(*PLAY, BLOCUS_BACKEND="python").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize("arguments", [("--version",), ("check", RECORDS / "blocus.pgn"), PLAY])
def test_a_full_disk_on_standard_output_is_named(arguments):
    with open("/dev/full", "w", encoding="utf-8") as full:  # noqa: PTH123
        result = subprocess.run(
            [*BLOCUS, *arguments], input=b"", stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert result.returncode == 1
    assert result.stderr == b"blocus: The output cannot be written: No space left on device\n"


def test_ctrl_c_during_the_imports_is_quiet(tmp_path):
    (tmp_path / "typer.py").write_text("raise KeyboardInterrupt")
    paths = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    result = blocus("--version", PYTHONPATH=paths)
    assert (result.returncode, result.stderr) == (130, "")
