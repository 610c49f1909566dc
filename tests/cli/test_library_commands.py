import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.records import read_text
from tests.support import STARTS, club_game

BELGIAN = STARTS["abalone-belgian"].fen()
ARCHIVE = (
    club_game("a1b2 i5h5", "Aglaé", "B\t\x1b[2J", "1-0", Date="2016.09.19", Event="Open")
    + '[Size "5"]\n1. z9\n\n'
    + club_game("i9h8 a5b5 i8h7", "Max", "Zoé").replace("a5b5", "a5b5! (1... i6h6)")
)


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)


def rows(*arguments):
    done = run("library", *arguments)
    assert done.exit_code == 0, done.stderr
    return [line.split("\t") for line in done.stdout.splitlines()]


@pytest.fixture
def archive(tmp_path):
    (path := tmp_path / "archive.pgn").write_text(ARCHIVE, encoding="utf-8")
    return path


def test_add_find_and_explore(archive):
    added = run("library", "add", archive, "missing.pgn")
    assert (added.exit_code, added.stdout) == (1, "2 games added, 2 cannot be read\n")
    assert "archive.pgn, line 12: move 1 z9" in added.stderr
    assert "2 were already there" in run("library", "add", archive).stdout
    assert [row[1:] for row in rows("find")] == [
        ["2016.09.19", "Aglaé", "B\\u0009\\u001b[2J", "1-0", "2"],
        ["????.??.??", "Max", "Zoé", "*", "3"],
    ]
    filters = "--player AGLAE --event pen --since 2016.09 --until 2016-09-19 --result 1-0"
    assert rows("find", *filters.split(), "--position", BELGIAN) == rows("find")[:1]
    assert [record.end.ply for record in read_text(run("library", "find", "--pgn").stdout)] == [
        2,
        3,
    ]
    assert rows("explore", BELGIAN) == [["a1b2", "2", "1", "0", "0", "1"]]
    assert rows("explore", BELGIAN, "A1-B2", "i5h5", "--player", "zoe") == [
        ["a2b3", "1", "0", "0", "0", "1"]
    ]


def test_rename_delete_restore_and_rebuild(archive):
    run("library", "add", archive)
    first, second = rows("find")
    rows("rename", second[0], "Finale")
    rows("delete", first[0])
    rows("rebuild")
    assert rows("find") == rows("find", "--event", "finale") == [second]
    rows("restore")
    assert rows("find") == [first, second]
    assert "no game abc" in run("library", "delete", "abc").stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("find", "--since", "01/02/2016"), "expected a date"),
        (("find", "--until", "2016-13"), "expected a date"),
        (("find", "--result", "won"), "expected 1-0"),
        (("find", "--position", "3/3 x"), "size must be"),
        (("explore", BELGIAN, "e5e6"), "no marble there"),
    ],
)
def test_bad_usage(arguments, reason):
    done = run("library", *arguments)
    assert (done.exit_code, reason in " ".join(done.stderr.replace("│", "").split())) == (2, True)


def test_one_game_of_a_file_as_strict_apgn(archive):
    done = run("convert", archive, "--number", 3, "--strict")
    assert (done.exit_code, done.stdout.split("\n\n")[1]) == (0, "1. i9h8 a5b5 2. i8h7 *\n")
    assert "game 3: 1 move of its variations is left out" in done.stderr
    for command in ("convert", "review", "replay"):
        done = run(command, archive, "--number", 4)
        assert (done.exit_code, "there is no game 4" in done.stderr) == (1, True)
