import pytest

from tests.support import RECORDS, main_moves, one_record

V, CTRL = 0x76, 2


def drop(ui, path):
    ui.send("on_file_drop", 0, 0, [str(path)])
    ui.settle()


@pytest.fixture
def replay(ui):
    drop(ui, RECORDS / "blocus-commented.pgn")
    return ui.screen


def test_play_from_here(ui, replay, store):
    ui.press("a4/b5")
    ui.press("Play from here")
    ui.press("Play")
    assert ui.screen.record.players == ("Computer", "Player")
    assert [main_moves(store.load(path)) for path in store.paths()] == [["a5", "d5", "a4/b5"]]


def test_copying_out_and_pasting_in(ui, replay):
    ui.press("a4/b5")
    ui.press("More")
    ui.press("Copy game")
    assert one_record(ui.window.get_clipboard_text()).players == ("Équipe A", "Équipe B")
    ui.press("More")
    ui.press("Copy position")
    ui.key(V, CTRL)
    ui.settle()
    assert ui.screen.record.root.position == replay.node.position
    assert ui.screen is not replay


def test_a_file_of_many_games_opens_as_a_list(ui):
    drop(ui, RECORDS / "both-games.pgn")
    ui.until(lambda: "2 games" in ui.text)
    ui.press("game 1")
    assert ui.screen.record.game == "abalone"
    ui.press("Back")
    assert "2 games" in ui.text


@pytest.mark.parametrize(
    ("name", "reason"),
    [("illegal-move.apgn", "line 9"), ("missing", "No such file"), (".", "directory")],
)
def test_a_bad_file_is_explained(ui, name, reason):
    drop(ui, RECORDS / name)
    assert reason in ui.screen.dialog.text


def test_a_drop_does_not_leave_a_game_unasked(ui, begin):
    begin("3/3/3 x", "a1")
    drop(ui, RECORDS / "blocus.pgn")
    assert "Leave this game?" in ui.text


def test_the_result_and_the_menu_lead_to_the_replay(ui, begin):
    begin("2o/*2/x*1 o")
    ui.play("c2/b2")
    ui.wait_for_turn()
    ui.settle()
    for names in (["Replay"], ["Back", "Home", "Last game"]):
        for name in names:
            ui.press(name)
        assert (ui.screen.node.ply, main_moves(ui.screen.record)) == (0, ["c2/b2"])


def test_the_menu_reports_a_damaged_game_and_continues_the_one_before(ui, begin, store):
    referee = begin("3/3/3 x", "a1")
    store.save(damaged := store.games / "damaged.pgn", referee.record)
    damaged.write_text("[Size")
    ui.router.open_home()
    ui.settle()
    assert "damaged" in ui.text
    ui.press("Continue Blocus, turn 1")
    assert ui.screen.local.referee.node.position == referee.node.position
