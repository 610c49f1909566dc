"""The study's screen, by mouse and by keyboard. Its flow is tested in tests/app."""

import random

import arcade
import pytest
from arcade import key

from game.records import Record, write_record
from game.records.commands import drawings
from game.rules import GAMES
from game.storage.library import Library
from game.study.study import Study
from game.ui.art import theme
from game.ui.widgets.tree_layout import TreeLayout
from tests.app.studying import GAME, LOST
from tests.study.test_study import edit_at_random
from tests.support import RECORDS, main_moves, one_record, random_game

CTRL, SHIFT = key.MOD_ACCEL, key.MOD_SHIFT


@pytest.fixture
def show(ui):
    def open_study(record):
        ui.router.open_replay(one_record(record) if isinstance(record, str) else record)
        ui.settle()
        return ui.screen

    return open_study


def saved(view):
    return " ".join(view.controller.study.file.path.read_text(encoding="utf-8").split())


def more(ui, name):
    ui.press("More")
    ui.press(name)


def tab_to(ui, name):
    """Reach a control by Tab, then along its group, and press Enter on it."""
    if not ui.screen.focus.shown:
        ui.key(key.TAB)
    ui.screen.compose()
    target = next(control for control in ui.screen.controls.all if control.name == name)
    for _key in range(60):
        ui.screen.compose()
        here = ui.screen.focus.control_in(ui.screen.controls.all)
        if here and here.name == name:
            return ui.key(key.ENTER)
        way = here and target.box.centre - here.box.centre
        if not (here and target.group and here.group == target.group):
            ui.key(key.TAB)
        elif abs(way.y) > 4:
            ui.key(key.DOWN if way.y > 0 else key.UP)
        else:
            ui.key(key.RIGHT if way.x > 0 else key.LEFT)
    raise LookupError(name)


def test_a_replay_steps_on_any_key_with_the_engine_off(ui, show):
    view = show((RECORDS / "blocus-commented.pgn").read_text(encoding="utf-8"))
    for symbol in (key.SPACE, key.E, key.DELETE):
        ui.key(symbol)
    assert "Turn 2: Équipe A played a4/b5" in ui.text
    assert view.board.busy
    ui.key(key.LEFT)
    for _repeat in range(2):
        ui.send("on_text_motion", key.MOTION_LEFT)
    assert view.node.ply == 1
    ui.press("a3/d5")
    assert "trop tôt" in ui.text
    ui.press("Autoplay")
    ui.until(lambda: view.node.ply == 6)
    ui.press("End")
    assert "Équipe B wins" in ui.text
    assert not ui.services.study_queue.client.process


def test_annotating_by_mouse_leaves_the_opened_file_alone(ui, tmp_path):
    (file := tmp_path / "club.pgn").write_text(GAME)
    ui.router.open_file(file)
    ui.settle()
    view = ui.screen
    for move in ("e1", "e5"):
        ui.press("c3")
        ui.play(move)
    assert "Variation: 1… e5" in ui.text
    assert "played" not in ui.text
    for name in ("Comment", "!?", "Comment text"):
        ui.press(name)
    ui.type("À voir")
    ui.press("Red pen")
    ui.drag(ui.cell("a1"), ui.cell("b2"))
    ui.press("Red pen")
    for event in ("on_mouse_press", "on_mouse_release"):
        ui.send(event, *ui.pixel(ui.cell("d4")), arcade.MOUSE_BUTTON_RIGHT, 0)
    assert "a1 (1... e1) (1... e5!? {À voir} {[%csl Gd4]} {[%cal Ra1b2]})" in saved(view)
    ui.press("Make main line")
    assert main_moves(view.record) == ["c3", "e5"]
    ui.send("on_mouse_press", *ui.pixel(ui.controls("1… e1")[0]), arcade.MOUSE_BUTTON_RIGHT, 0)
    ui.press("Delete from here")
    assert "e1" not in saved(view).partition("1. c3")[2]
    for name in ("Undo", "Undo", "Redo", "Back"):
        ui.press(name)
    ui.key(key.O, CTRL)
    ui.press("club.pgn")
    assert "À voir" in ui.text
    assert ui.controls("1… e1")
    assert file.read_text() == GAME


def test_annotating_by_keyboard_and_saving_a_copy(ui, show, tmp_path):
    view = show(GAME)
    ui.key(key.RIGHT)
    tab_to(ui, "cell e1")
    ui.key(key.K, CTRL)
    ui.type("Plan")
    tab_to(ui, "Blue pen")
    for cell in ("a1", "b2"):
        tab_to(ui, f"cell {cell}")
    tab_to(ui, "??")
    assert list(map(str, drawings(view.node))) == ["Ba1b2"]
    for symbol, modifiers in ((key.ESCAPE, 0), (key.ESCAPE, 0), (key.UP, SHIFT), (key.D, CTRL)):
        ui.key(symbol, modifiers)
    assert main_moves(view.record) == ["c3", "e1"]
    ui.key(key.Z, CTRL)
    ui.key(key.I, CTRL)
    for text in ("Zoé", "Léo", "Coupe", "2017-2-30"):
        ui.screen.compose()
        ui.type(text)
        ui.key(key.TAB)
    ui.key(key.ENTER)
    assert "A date is a year" in ui.text
    ui.key(key.TAB, SHIFT)
    ui.type("2017-3-4")
    ui.key(key.ENTER)
    ui.key(key.S, CTRL)
    ui.screen.compose()
    ui.type(str(tmp_path / "copy"))
    ui.key(key.ENTER)
    copy = one_record((tmp_path / "copy.pgn").read_text(encoding="utf-8"))
    assert copy.players == ("Zoé", "Léo")
    assert copy.tags == {"Event": "Coupe", "Date": "2017.03.04"}
    assert "(1... e1?? {Plan} {[%cal Ba1b2]})" in write_record(copy)


def test_a_long_game_shows_its_numbers_and_a_long_comment_all_its_words(ui, show):
    start = GAMES["abalone"].parse(GAMES["abalone"].start().fen().removesuffix(" 1") + " 4400")
    record = Record(random_game(start, 0, plies=4).path()[0])
    record.end.comment(" ".join(f"word{number}" for number in range(400)))
    show(record)
    assert "4401" in ui.text.split()
    seen = set()
    for _page in range(12):
        seen |= set(ui.text.split())
        ui.key(key.PAGEDOWN)
    assert {f"word{number}" for number in range(400)} <= seen


def test_a_study_that_cannot_be_saved_says_so_and_asks_before_leaving(ui, show, home):
    view = show(GAME)
    home.mkdir(exist_ok=True)
    (home / "studies").write_text("")
    ui.play("a5")
    ui.press("Back")
    assert "cannot be saved" in view.dialog.text
    ui.press("Cancel")
    (home / "studies").unlink()
    ui.press("Back")
    assert ui.screen is not view
    assert "(1. a5)" in saved(view)


def test_a_review_s_two_moves_differ_in_more_than_colour_and_its_links_lead_on(ui, show):
    view = show(LOST)
    ui.follow("Review", "Review the game")
    ui.until(lambda: ui.controls("Lost at turn 1 →"))
    ui.press("Lost at turn 1 →")
    assert "Blunder: c3/b4 was better" in ui.text
    ui.run(2)
    picture = ui.picture()
    for cell, colour in (("a1", theme.DANGER), ("b4", theme.GOOD)):  # What each move condemns.
        x, y = ui.pixel(ui.cell(cell))
        assert picture.getpixel((x, picture.height - y)) == colour

    def solid(start, end, colour):
        points = (
            ui.pixel(ui.cell(start).lerp(ui.cell(end), share / 100)) for share in range(30, 70)
        )
        return all(picture.getpixel((x, picture.height - y)) == colour for x, y in points)

    assert (solid("b4", "a4", theme.DANGER), solid("b4", "c3", theme.GOOD)) == (False, True)
    marks = [line.box.centre for line in ui.window.ui_canvas.text_lines if line.text == "?"]
    assert sorted(str(view.board.cell_at(point)) for point in marks) == ["a1", "a4"]
    more(ui, "Copy game")
    assert "a4/a1??" in ui.window.get_clipboard_text()
    (graph,) = ui.controls("graph")
    ui.click(graph)
    assert view.node is view.record.root.next
    ui.press("Retry Amber's mistakes")
    assert ui.screen.board.node.position == view.record.root.position
    ui.press("Back")
    assert ui.screen is view


def test_an_engine_line_is_shown_by_pointing_and_kept_by_clicking(ui, show):
    view = show(GAME)
    ui.press("a1")
    ui.run(1)
    ui.press("Engine")
    ui.until(lambda: any(line[1:] for _outlook, line in view.state.analysis.lines[:1]))
    ui.services.study_queue.drop_all()
    ui.run(0.1)
    line, board = view.state.analysis.lines[0][1], view.board_area

    def numbers():
        ui.screen.compose()
        return [w.text for w in ui.window.ui_canvas.text_lines if board.holds(w.box.centre)].count(
            "2"
        )

    ui.leave()
    before = numbers()
    ui.hover(ui.controls("line 1")[0])
    assert numbers() == before + 1
    ui.press("line 1")
    assert view.node.move == line[0]


def test_the_editor_keeps_its_draft_and_its_analysis_is_copied(ui):
    def edit():
        ui.router.open_editor(GAMES["blocus"].start(), ui.router.open_home)
        ui.settle()

    edit()
    ui.press("4")
    ui.press("Blue")
    ui.click(ui.cell("a4"))
    ui.press("Back")
    del ui.services.profile.recent_work
    edit()
    assert "Not playable yet" in ui.text
    assert not ui.controls("Analyse")
    ui.click(ui.cell("a2"))
    ui.press("Condemned")
    ui.drag(ui.cell("b4"), ui.cell("b3"))
    for name in ("Clear", "Undo", "Analyse"):
        ui.press(name)
    ui.until(lambda: "wins in 1" in ui.text)
    ui.play("b2/d1")
    more(ui, "Copy game")
    copied = one_record(ui.window.get_clipboard_text())
    assert (copied.root.position.fen(), main_moves(copied)) == ("o*2/1*2/x3/4 x", ["b2/d1"])


def test_the_abalone_editor(ui):
    for visit in range(2):
        ui.router.open_editor(GAMES["abalone"].start(), ui.router.open_home)
        ui.settle()
        if not visit:
            ui.press("Clear")
            ui.press("5")
            ui.drag(ui.cell("e2"), ui.cell("e3"))
            ui.press("White")
            for cell in ("e1", "a1", "a2", "a2"):
                ui.click(ui.cell(cell))
        assert ui.screen.draft.position.fen() == "5/6/7/8/sSS6/8/7/6/s4 5 0 b 0 1"


def test_the_tree_that_is_shown_follows_every_edit(ui, home):
    study, chance = Study(one_record(GAME), home), random.Random(3)
    kept = TreeLayout(ui.window.ui_canvas, study, 300)
    for _edit in range(120):
        if study.can_undo and chance.random() < 0.2:
            study.undo()
        else:
            edit_at_random(study, chance)
        fresh = TreeLayout(ui.window.ui_canvas, study, 300)
        for layout in (kept, fresh):
            layout.update({}, "")
        assert kept.rows == fresh.rows
    shown = [span.node for row in kept.rows for span in row.spans if span.node]
    assert sorted(shown, key=id) == sorted(list(study.record.root.walk())[1:], key=id)


def test_the_explorer_draws_its_rows_and_leads_to_other_screens_and_back(ui, show, tmp_path):
    others = GAME.replace("Ana", "Zoé").replace("1-0", "0-1"), '[Size "5"]\n\n1. b2 *'
    (file := tmp_path / "club.pgn").write_text("\n".join((GAME, *others)), encoding="utf-8")
    list(Library().adding([file]))
    view = show('[Size "5"]\n\n*')
    assert "c3 2 50% 50% b2 1 No result" in " ".join(ui.text.split())
    ui.press("A player")
    ui.type("zoe")
    assert not ui.controls("explore b2")
    ui.press("explore c3")
    ui.play("e5")
    ui.press("Games")
    ui.press("Zoé – Bo")
    assert (ui.screen.record.result, ui.screen.node.move) == ("0-1", "a1")
    ui.press("Back")
    assert main_moves(ui.screen.record) == ["c3", "e5"]
    ui.press("Search in the library")
    assert "Zoé" in ui.text
    assert "Ana" not in ui.text
    ui.press("Back")
    ui.press("Mine")
    assert ui.screen is view
    assert "No game in the library" in ui.text


def test_the_board_is_saved_as_a_picture_with_its_arrows(ui, show, tmp_path):
    view = show('[Size "3"] {[%cal Ra1b2] [%csl Gc3]} *')
    for name in ("board", "board.svg"):
        more(ui, "Save as picture")
        ui.type(str(tmp_path / name))
        ui.key(key.ENTER)
    assert "Saved as board.svg" in ui.text
    assert (tmp_path / "board.png").read_bytes()[:4] == b"\x89PNG"
    assert (tmp_path / "board.svg").read_text() == view.node.position.svg(["Ra1b2"], ["c3"])
