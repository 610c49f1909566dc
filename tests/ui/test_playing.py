import psutil
import pytest
from pyglet.math import Vec2

from game.rules import Ending, Side
from tests.support import RECORDS, STARTS, levels, main_moves, one_record

SMALL = "4/4/4/4 x"


def test_a_whole_game_against_the_computer_then_a_rematch(ui, store):
    ui.follow(*["Board size: previous"] * 3, "Play Pip")
    referee = ui.screen.local.referee
    assert "Your turn: place your pawn" in ui.text
    while ui.wait_for_turn():
        ui.play(min(referee.node.position.legal_moves()))
    ui.settle()
    assert "no move left" in ui.text
    assert main_moves(store.load(store.sequence)) == main_moves(referee.record)
    ui.press("Rematch")
    assert (ui.screen.record.players, ui.screen.local.referee.node.position.size) == (
        ("Pip", "Player"),
        4,
    )


def test_the_menu_sets_up_abalone_and_every_kind_of_move_can_be_made(ui):
    ui.follow("Custom game", "Abalone", "Belgian Daisy", "6", "Two players")
    assert "tournament" in ui.text
    ui.press("Play")
    moves = main_moves(one_record((RECORDS / "abalone.apgn").read_text(encoding="utf-8")))
    for index, move in enumerate(moves):
        ui.play(move)
        if index == 20:
            ui.follow("More", "Turn board")
    assert main_moves(ui.screen.record) == moves
    assert "4 marbles won" in ui.text


def test_the_menu_says_when_the_python_engine_plays(ui, native, monkeypatch):
    assert "Python engine" not in ui.text
    monkeypatch.setenv("BLOCUS_BACKEND", "python")
    ui.router.open_home()
    ui.settle()
    assert "Python engine" in ui.text


def test_dragging_and_taking_a_step_back(ui, begin):
    referee = begin(SMALL, "a1 d4")
    ui.drag(ui.cell("a1"), ui.cell("c3"))
    assert "adjacent" in ui.text
    ui.drag(ui.cell("a1"), ui.cell("b2"))
    assert "Player 1: condemn a cell" in ui.text
    ui.press("Take back")
    assert "Player 1: move your pawn" in ui.text
    ui.play("a2/a1")
    assert main_moves(referee.record) == ["a1", "d4", "a2/a1"]


def test_a_double_click_counts_once(ui, begin):
    referee = begin(SMALL, "a1 d4")
    for name in ("b2", "c3"):
        ui.click(ui.cell(name), pause=False)
        ui.click(ui.cell(name))
    assert main_moves(referee.record) == ["a1", "d4", "b2/c3"]
    assert ui.screen.toast is None


def test_a_double_click_on_a_dialog_does_not_reach_the_board(ui, begin):
    referee = begin(STARTS["blocus-7"])
    ui.press("Resign")
    (point,) = ui.controls("Keep playing")
    ui.click(point, pause=False)
    ui.click(point)
    assert referee.node.ply == 0
    ui.click(point)
    assert referee.node.ply == 1


def test_a_refused_push_says_why(ui, begin):
    referee = begin("s4/6/7/8/9/8/SSSsss1/6/5 0 0 b")
    ui.drag(ui.cell("c1"), ui.cell("c4"))
    assert "Three against three cannot push" in ui.text
    assert referee.node.ply == 0


def test_clicks_while_the_computer_thinks_and_move_now(ui, begin, monkeypatch):
    monkeypatch.setattr("game.session.seats.SECONDS_PER_MOVE", 600)
    referee = begin(STARTS["blocus-9"], "e5", levels=(None, 8))
    ui.click(ui.cell("a1"), pause=False)
    assert "Wait for the computer" in ui.text
    ui.until(lambda: ui.screen.local.thinking)
    ui.press("More")
    assert not ui.controls("Move now"), "it would weaken a rated opponent"
    ui.press("Close")
    ui.screen.local.tracker.note_help()
    ui.run(0.1)
    ui.follow("More", "Move now")
    ui.until(lambda: referee.node.ply == 2)
    assert not ui.screen.may_move, "its move is still being shown"
    ui.click(ui.cell("a1"), pause=False)
    ui.screen.toast.duration = 60
    assert ui.wait_for_turn()
    assert "Wait for the computer" not in ui.text


def test_a_reply_that_comes_after_an_undo_is_dropped(ui, begin):
    referee = begin(STARTS["blocus-9"], "e5 e6", levels=(None, 8))
    ui.play("d4/a1")
    ui.until(lambda: ui.clients[0].latest.depth)
    ui.screen.local.undo()
    ui.clients[0].wait()  # The engine has answered the withdrawn question.
    ui.run(3)
    assert main_moves(referee.record) == ["e5", "e6"]
    ui.play("f4/f6")
    ui.key(ord("m"))
    ui.wait_for_turn()
    assert referee.node.ply == 4


def test_the_game_survives_its_engine(ui, begin):
    referee = begin(STARTS["blocus-7"], "d4", levels=(None, 2))
    ui.wait_for_turn()
    psutil.Process(ui.clients[0].process.pid).kill()
    ui.play(min(referee.node.position.legal_moves()))
    ui.wait_for_turn()
    assert referee.node.ply == 4


def test_leaving_asks_first_and_continue_comes_back(ui, begin):
    referee = begin(SMALL, "a1 d4", levels=(None, 5))
    ui.key(0xFF1B)
    ui.send("on_close")
    ui.press("Keep playing")
    assert not ui.window.closed
    ui.follow("More", "Home")
    assert not ui.controls("Undo"), "the dialog is modal"
    ui.press("Leave")
    ui.press("Continue against Computer, turn 2")
    assert (ui.screen.local.referee.node.position, levels(ui)) == (referee.node.position, (None, 5))


def test_resigning_then_going_home_and_quitting(ui, begin):
    referee = begin(SMALL, "a1 d4")
    ui.press("Resign")
    ui.press("Resign")
    ui.wait_for_turn()
    ui.settle()
    assert referee.outcome == (Side.SECOND, Ending.RESIGNATION)
    assert {"Player 2 wins", "Player 1 resigned"} <= set(ui.text.splitlines())
    assert not ui.controls("Quit"), "it would close the program on one stray click"
    ui.follow("Home", "Quit")
    assert ui.window.closed


def test_a_controller_s_question_is_a_dialog(ui, begin):
    referee = begin(STARTS["abalone-standard"])
    ui.follow("More", "Offer draw", "Accept")
    assert referee.outcome == (None, Ending.AGREEMENT)


@pytest.mark.parametrize("size", [(800, 600), (1920, 700), (3840, 2160)])
def test_any_size_keeps_the_controls_on_screen_and_the_clicks_true(ui, begin, size):
    ui.resize(*size)
    referee = begin(SMALL, "a1 d4")
    ui.play("b2/c3")
    assert referee.node.move == "b2/c3"
    page = ui.window.ui_canvas.bounds
    assert all(page.holds(Vec2(c.box.right, c.box.bottom)) for c in ui.screen.controls.all)
    assert "…" not in ui.text


def test_a_full_atlas_is_emptied_rather_than_grown(ui, begin):
    begin(SMALL, "a1 d4")
    before = ui.picture().tobytes()
    for number in range(300):
        ui.screen.say(f"{number} {'wide ' * 20}")
        ui.screen.toast.age = 1
        ui.screen.on_draw()
    ui.screen.toast = None
    assert ui.picture().tobytes() == before
    assert ui.window.ui_canvas.renderer.atlas.texture.width == 2048


def test_an_idle_window_does_not_draw(ui, begin, monkeypatch):
    begin(SMALL, "a1 d4")
    ui.play("b2/c3")
    ui.run(2)
    ui.picture()
    drawn = []
    monkeypatch.setattr(ui.window, "flip", lambda: drawn.append(True))
    ui.run(1)
    ui.window.draw(0)
    assert not drawn
    ui.hover(ui.cell("c4"))
    ui.window.draw(0)
    assert drawn


@pytest.mark.parametrize(("name", "move"), [("blocus-5", "b2/c3"), ("abalone-belgian", "a1b2")])
def test_redrawing_regions_gives_the_same_picture_as_redrawing_all(ui, begin, tmp_path, name, move):
    begin(STARTS[name], "a1 d4" if "blocus" in name else "")
    ui.window.draw(0)
    ui.play(move)
    for _ in range(12):
        ui.run(0.03)
        ui.window.draw(0)
    ui.screenshot(tmp_path / "regions.png")
    ui.window.ui_canvas.show(0.5)
    ui.screenshot(tmp_path / "all.png")
    assert (tmp_path / "regions.png").read_bytes() == (tmp_path / "all.png").read_bytes()


@pytest.mark.parametrize("start", ["blocus-4", "abalone-belgian", None])
def test_a_monkey_breaks_nothing(ui, begin, start):
    from tools.window.monkey import Monkey, unreadable_games  # noqa: PLC0415 - it needs a display

    others = set(psutil.Process().children())
    if start:
        begin(STARTS[start], levels=(None, 1))
    monkey = Monkey(ui, seed=len(start or ""))
    for _ in range(300):
        monkey.act()
    monkey.friend.leave()
    assert list(ui.services.profile.games.paths()) or not start
    assert unreadable_games(ui) == []
    ui.window.close()
    assert set(psutil.Process().children()) <= others
