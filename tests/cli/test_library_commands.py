import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.records import read_text
from tests.support import DATA, STARTS, club_game, table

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
    of_zoe = "explore", BELGIAN, "A1-B2", "i5h5", "--player", "zoe"
    assert rows(*of_zoe, "--side", "second") == [["a2b3", "1", "0", "0", "0", "1"]]
    assert rows(*of_zoe) == rows(*of_zoe, "--side", "first") == []
    assert "it needs --player" in run("library", "explore", BELGIAN, "--side", "first").stderr


def test_find_between_two_players_and_from_a_date_in_words(archive):
    run("library", "add", archive)
    assert [row[2] for row in rows("find", "--player", "zoe", "--player", "max")] == ["Max"]
    assert rows("find", "--player", "aglae", "--player", "max") == []
    assert rows("explore", BELGIAN, "--player", "aglae", "--player", "max") == []
    assert [row[2] for row in rows("find", "--since", "1er septembre 2016")] == ["Aglaé"]


@pytest.mark.parametrize("row", table(DATA / "dialects" / "expected.tsv"), ids=lambda row: row[0])
def test_files_from_other_programs(row):
    name, plies, results, holds, says = row
    checked, converted = (
        run(command, DATA / "dialects" / name) for command in ("check", "convert")
    )
    lines = [line.split("\t") for line in checked.stdout.splitlines()]
    assert ([line[1] for line in lines], [line[2] for line in lines]) == (
        plies.split(),
        results.split(),
    )
    assert holds in checked.stdout + converted.stdout
    assert (says in checked.stderr, bool(checked.stderr)) == (True, bool(says))
    assert checked.exit_code == (0 if lines else 1)


def test_strict_apgn_says_once_what_it_cannot_hold(tmp_path):
    game = club_game("a1b2", Date="01/02/2016", Title="Finale").replace("a1b2", "a1b2!")
    (path := tmp_path / "games.pgn").write_text(game * 2)
    said = run("convert", path, "--strict").stderr
    assert [said.count(loss) for loss in ("tag Date", "tag Title", "marks", "\n")] == [1, 1, 1, 3]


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
        (("find", "--since", "01/02/2016"), "write 2016-02-01 or 2016-01-02"),
        (("find", "--event", "A", "--event", "B"), "only once"),
        (("find", *["--player", "A"] * 3), "only two players"),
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
