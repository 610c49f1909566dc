import pytest
from arcade import key
from pyglet.math import Vec2

from game.ui.platform import clipboard
from game.ui.render.box import Box
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.text_buffer import TextBuffer
from game.ui.widgets.text_field import TextField

LINE, PAGE = Box(100, 100, 300, 42), Box(100, 200, 300, 110)


@pytest.fixture
def form(ui, monkeypatch):
    """Two fields, and a button whose shortcut opens the second."""
    line, page, screen = TextField(limit=80), TextField(multiline=True, limit=9999), ui.screen

    def paint(_canvas):
        line.paint(screen.controls, LINE, "line")
        page.paint(screen.controls, PAGE, "page")
        write = Button("Write", lambda: page.focus(screen.controls), shortcut="w")
        button(screen.controls, Box(100, 400, 300, 42), write)

    monkeypatch.setattr(screen, "paint", paint)
    return line, page


def test_a_line_is_edited_with_a_caret_a_selection_and_the_clipboard(ui, form):
    line, page = form
    ui.press("line")
    ui.type("Zoé wins")
    ui.send("on_text_motion_select", key.MOTION_PREVIOUS_WORD)
    ui.key(key.X, key.MOD_ACCEL)
    ui.send("on_text_motion", key.MOTION_BEGINNING_OF_LINE)
    ui.key(key.V, key.MOD_ACCEL)
    assert (line.text, page.text) == ("winsZoé ", "")
    ui.key(key.Z, key.MOD_ACCEL)
    ui.key(key.Z, key.MOD_ACCEL)
    assert line.text == "Zoé wins"
    ui.drag(Vec2(LINE.left + 3, LINE.centre.y), Vec2(LINE.left + 39, LINE.centre.y))
    assert line.buffer.selected == "Zoé"
    clipboard.copy(ui.window, "x\r\ny\x1b" + "z" * 500 + "!")
    ui.key(key.V, key.MOD_ACCEL)
    assert line.text == "x y" + "z" * 72 + " wins"
    assert "At most 80 characters" in ui.text


def test_many_lines_wrap_and_follow_the_caret(ui, form):
    line, page = form
    ui.type("w")
    ui.type("first")
    ui.key(key.ENTER)
    ui.send("on_text", "\r")
    ui.send("on_text", "word " * 60 + "last")
    assert page.text.startswith("first\nword")
    assert "last" in ui.text
    assert "first" not in ui.text
    ui.send("on_text_motion", key.MOTION_BEGINNING_OF_FILE)
    ui.send("on_text_motion", key.MOTION_DOWN)
    ui.send("on_text_motion", key.MOTION_BACKSPACE)
    assert "firstword" in ui.text
    ui.key(key.TAB, key.MOD_SHIFT)
    ui.type("w")
    assert line.text == "w"


@pytest.mark.parametrize("letter", ["é", "x\u0301", "👩\u200d🔬", "👍🏽"])
def test_backspace_takes_a_whole_letter(letter):
    buffer = TextBuffer(f"a{letter}", 10, multiline=False)
    buffer.erase(key.MOTION_LEFT)
    assert buffer.text == "a"
