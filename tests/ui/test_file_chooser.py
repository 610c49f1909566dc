import pytest
from arcade import key

from game.ui.widgets.file_chooser import FileChooser, FileEntry


@pytest.fixture
def folder(tmp_path):
    (club := tmp_path / "files" / "club").mkdir(parents=True)
    for name in ("été.pgn", "hiver.pgn", ".hidden"):
        (club / name).write_text("")
    return club.parent


@pytest.fixture
def ask(ui, folder):
    def open_chooser(**options):
        chosen = []
        ui.screen.dialog = FileChooser("Choose", chosen.append, folder, **options)
        ui.settle()
        return chosen

    return open_chooser


def test_a_file_is_reached_by_clicks_or_from_the_recent_ones(ui, ask, folder):
    chosen = ask()
    ui.press("club")
    assert ".hidden" not in ui.text
    ui.press("été.pgn")
    assert (chosen, ui.screen.dialog) == ([folder / "club" / "été.pgn"], None)
    again = ask(recent=[FileEntry(chosen[0], "Summer")])
    ui.press("Summer")
    assert again == chosen


def test_a_file_is_reached_by_typing_and_a_wrong_path_is_explained(ui, ask, folder):
    chosen = ask()
    for typed in ("nowhere/x", "CL", "hiv"):
        ui.key(key.A, key.MOD_ACCEL)
        ui.type(typed)
        ui.key(key.ENTER)
        assert ("No such file" in ui.text) == (typed == "nowhere/x")
    assert chosen == [folder / "club" / "hiver.pgn"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("diagram.png", "diagram.png.pgn"), ("a.APGN", "a.APGN"), ("b.txt", "b.txt")],
)
def test_a_record_is_never_saved_under_another_kind_of_name(ui, ask, folder, typed, name):
    (folder / "diagram.png").write_text("a picture")
    chosen = ask(suggestion="game.pgn")
    ui.type(typed)
    ui.key(key.ENTER)
    assert chosen == [folder / name]


def test_saving_adds_the_suffix_and_asks_before_replacing(ui, ask, folder):
    chosen = ask(suggestion="game.pgn")
    ui.type("club/hiver")
    ui.key(key.ENTER)
    assert not chosen
    assert "hiver.pgn exists already" in ui.text
    ui.press("Replace")
    assert chosen == [folder / "club" / "hiver.pgn"]
