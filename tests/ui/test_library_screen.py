import shutil
import subprocess

import pytest

from game.storage.library import GameQuery, Library
from tests.support import DATA, STARTS, club_game, club_games, one_record, played

GAMES = club_game("a1b2 i5h5", "Aglaé", "Max", Date="2017.01.05", Termination="Déco") + club_game(
    "c2c3 a5b5 a1b1", "Zoé", "\x1b[2J", "1-0", Date="2016.09.19"
)
BAD = '[Size "5"]\n1. z9\n'


@pytest.fixture
def key():
    from arcade import key  # noqa: PLC0415 - importing it needs a display

    return key


@pytest.fixture
def archive(tmp_path):
    (path := tmp_path / "club.pgn").write_text(GAMES + BAD, encoding="utf-8")
    return path


@pytest.fixture
def shelf(ui, home, archive):
    list((library := Library(home)).adding([archive]))
    ui.follow("Study", "Library")
    return library


def names(ui):
    return [line for line in ui.text.splitlines() if " – " in line]


def test_search_filter_and_sort(ui, shelf):
    assert names(ui) == ["Aglaé – Max", "Zoé – \\u001b[2J"]
    assert "No result\nDéco" in ui.text
    ui.press("Reverse the order")
    assert names(ui)[0].startswith("Zoé")
    ui.type("aglae")
    assert names(ui) == ["Aglaé – Max"]
    ui.press("1–0")
    assert "No game matches" in ui.text
    ui.press("Clear the search")
    ui.press("To date")
    ui.type("2016")
    ui.press("game 0")
    assert ui.screen.record.players[0] == "Zoé"
    ui.press("Back")
    assert "1 game\n" in ui.text + "\n"


def test_rename_delete_and_undo_by_keyboard(ui, shelf, key):
    while (
        not (focused := ui.screen.focus.control_in(ui.screen.controls.all))
        or focused.name != "game 0"
    ):
        ui.key(key.TAB)
    ui.key(key.F2)
    ui.screen.compose()
    ui.type("Finale")
    ui.key(key.ENTER)
    assert [listing.title for listing in shelf.find(GameQuery())] == ["Finale", ""]
    ui.key(key.DELETE)
    assert (shelf.count(GameQuery()), "Deleted\nFinale" in ui.text) == (1, True)
    ui.key(key.Z, key.MOD_ACCEL)
    assert (shelf.count(GameQuery()), "Deleted" in ui.text) == (2, False)


def test_a_game_deleted_on_an_earlier_visit_comes_back(ui, shelf):
    assert not ui.controls("Bring back the last deleted game")
    shelf.delete(shelf.find(GameQuery())[0])
    ui.follow("Back", "Study", "Library", "Bring back the last deleted game")
    assert len(names(ui)) == 2


def test_the_explorers_percentages_are_of_the_games_that_it_counts(ui, home, archive):
    results = ("1-0", "*", "*", "0-1")
    archive.write_text("".join(club_game("a1b2", str(n), "B", r) for n, r in enumerate(results)))
    list(Library(home).adding([archive]))
    ui.router.open_replay(one_record(club_game("")))
    ui.settle()
    ui.until(lambda: "a1b2 4 25% 25% ? 50%" in " ".join(ui.text.split()), timeout=10)


def test_a_position_opens_its_games_there(ui, shelf):
    ui.router.open_library(GameQuery(position=played(STARTS["abalone-belgian"], "g8g7").position))
    ui.settle()
    assert len(names(ui)) == 1
    ui.press("game 0")
    assert ui.screen.node.move == "c2c3"


def test_a_saved_game_is_continued_and_a_damaged_one_says_why(ui, begin, store):
    referee = begin("3/3/3 x", "a1")
    (store.games / "damaged.pgn").write_text("[Size")
    ui.router.open_library()
    ui.settle()
    assert "damaged.pgn, line 1" in ui.text
    ui.press("Continue")
    assert ui.screen.local.referee.node.position == referee.node.position


def test_an_import_is_cancelled_finished_and_reported(ui, archive):
    archive.write_text(BAD + club_games(100))
    ui.router.open_library()
    ui.settle()
    ui.window.on_file_drop(0, 0, [str(archive)])
    assert "Importing club.pgn" in ui.text
    ui.click(ui.controls("Cancel")[0], pause=False)
    ui.until(lambda: "Stopped reading club.pgn" in ui.text)
    ui.press("Finish the import")
    ui.until(lambda: not ui.services.profile.library.job)
    assert "100 games" in ui.text
    bar = ui.controls("scroll")[0]
    ui.drag(bar, bar._replace(y=ui.window.ui_canvas.bounds.bottom))
    assert (bool(ui.controls("game 99")), "Round 0." in ui.text) == (True, True)
    ui.press("Report")
    assert "\nclub.pgn, line 2: move 1 z9" in ui.text


def test_a_file_of_several_games_is_listed_and_imported_only_on_request(ui, home, archive):
    ui.router.open_file(archive)
    ui.until(lambda: "1 cannot be read" in ui.text)
    assert (len(names(ui)), Library(home).count(GameQuery())) == (2, 0)
    scratch = ui.screen.preview.folder
    ui.settle()
    ui.press("Add to the library")
    ui.until(lambda: "2 games added" in ui.text)
    ui.window.close()
    assert not scratch.exists()


@pytest.mark.skipif(not shutil.which("xclip"), reason="install the xclip package")
def test_a_paste_of_megabytes_arrives_whole(ui):
    text = GAMES + "; é\n" * 600_000
    command = ["xclip", "-selection", "clipboard", "-quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as owner:
        try:
            owner.stdin.write(text.encode())
            owner.stdin.close()
            ui.until(ui.services.pasted, timeout=20)
            assert ui.services.pasted() == text
        finally:
            owner.terminate()


def test_a_doubt_about_a_game_is_shown(ui):
    ui.router.open_file(DATA / "misread" / "skipped-number.txt")
    ui.settle()
    assert "line 4: move 3 follows move 1" in ui.text
