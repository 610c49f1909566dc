"""A box to type in, of one line or of many."""

import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import arcade
from pyglet.math import Vec2
from pyglet.window import key

from game.i18n import _
from game.ui.art import theme
from game.ui.platform import clipboard
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.controls import Callback, Control, Controls
from game.ui.widgets.scroller import BAR_WIDTH, Scroller
from game.ui.widgets.text_buffer import TextBuffer
from game.ui.widgets.text_flow import Span, fitting, line_spans

FIELD_HEIGHT = 42
TITLED_HEIGHT = FIELD_HEIGHT + 25
_FONT = theme.BODY
_LEADING = 22
_SIDEWAYS = (key.MOTION_LEFT, key.MOTION_RIGHT)
_ERASERS = {key.MOTION_BACKSPACE: key.MOTION_LEFT, key.MOTION_DELETE: key.MOTION_RIGHT}
_LINES = {
    key.MOTION_UP: -1,
    key.MOTION_DOWN: 1,
    key.MOTION_PREVIOUS_PAGE: -5,
    key.MOTION_NEXT_PAGE: 5,
}


class TextField:
    """A text field, which a view keeps between frames. A click or Tab gives it the keyboard."""

    def __init__(
        self,
        text: str = "",
        changed: Callable[[str], object] | None = None,
        entered: Callback | None = None,
        *,
        limit: int = 200,
        multiline: bool = False,
    ) -> None:
        self.buffer = TextBuffer(text, limit, multiline=multiline)
        self.scroller = Scroller(_LEADING)
        self._changed, self._entered = changed, entered
        self._spans: list[Span] = [(0, len(text))]
        self._laid_out: object = None
        self._canvas: Canvas | None = None
        self._inside = Box(0, 0, 0, 0)
        self._last_press = (0.0, -1)
        self._high_surrogate = ""

    @property
    def text(self) -> str:
        """The field's text. Setting it does not call `changed`."""
        return self.buffer.text

    @text.setter
    def text(self, text: str) -> None:
        if text != self.text:
            self.buffer = TextBuffer(text, self.buffer.limit, multiline=self.buffer.multiline)

    def focus(self, controls: Controls) -> None:
        """Take the keyboard's focus. A single-line field selects its text."""
        controls.typing = self
        if not self.buffer.multiline:
            self.buffer.select_all()

    def paint(
        self, controls: Controls, box: Box, name: str, hint: str = "", icon: str = ""
    ) -> None:
        """Paint the field, and while it is empty its hint."""
        canvas, active = controls.canvas, controls.typing is self and controls.enabled
        drag = partial(self._on_drag, controls)
        light = controls.add(Control(name, box, partial(self._click, controls), drag, field=self))
        canvas.panel(box, theme.mix(theme.HOLE, theme.PANEL, 0.55 + 2 * light), radius=10)
        edge = theme.DANGER if self.buffer.overflowed else theme.ACCENT
        canvas.outline(box, edge if active else theme.BUTTON, 10, weight=2 if active else 1)
        inside = box.inset(13, 9 if self.buffer.multiline else (box.height - _LEADING) / 2 - 0.1)
        if icon:
            place, inside = inside.cut_left(18, gap=9)
            canvas.icon(icon, place.centre, 18, theme.MUTED)
        self._canvas, self._inside = canvas, inside
        if not self.text:
            canvas.text(hint, inside._replace(height=_LEADING), _FONT, theme.DISABLED)
        lines = self._lines(active=active)
        area = inside._replace(width=inside.width + BAR_WIDTH - 4)
        for index, row in self.scroller.rows(controls, area, len(lines)):
            self._paint_line(canvas, row, index, active=active)
        if active and self.buffer.overflowed:
            warning = _("At most {count} characters").format(count=self.buffer.limit)
            above = Box(box.left, box.top - 20, box.width, 18)
            canvas.text(warning, above, theme.CAPTION, theme.DANGER, "right")

    def paint_titled(self, controls: Controls, box: Box, title: str, hint: str = "") -> None:
        """Paint the field under its title."""
        heading, rest = box.cut_top(22, gap=3)
        controls.canvas.text(title, heading, theme.SMALL, theme.MUTED)
        self.paint(controls, rest, title, hint)

    def typed(self, text: str) -> None:
        """Insert typed characters. Windows sends an emoji in two halves."""
        text, self._high_surrogate = self._high_surrogate + text, ""
        if "\ud800" <= text[-1:] < "\udc00":
            self._high_surrogate = text
        elif text not in ("\r", "\n", "\t"):
            with self._editing():
                self.buffer.insert(
                    text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
                )

    def moved(self, motion: int, *, select: bool) -> None:
        """Handle one of pyglet's text motions, which repeat while their key is held."""
        buffer = self.buffer
        with self._editing():
            if motion in _ERASERS:
                buffer.erase(_ERASERS[motion])
            elif motion in _SIDEWAYS and buffer.selected and not select:
                buffer.place(buffer.span[motion == key.MOTION_RIGHT])
            elif motion not in (key.MOTION_COPY, key.MOTION_PASTE) and (
                buffer.multiline or motion not in _LINES
            ):
                buffer.place(self._after(motion), select=select)

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        """Handle a key, and say whether the field used it."""
        command = bool(modifiers & key.MOD_ACCEL) and not modifiers & key.MOD_ALT  # Not AltGr.
        if symbol in (key.ENTER, key.NUM_ENTER):
            if self.buffer.multiline and not command:
                with self._editing():
                    self.buffer.insert("\n")
            elif self._entered:
                self._entered()
            else:
                return False
        elif command and (action := self._commands(bool(modifiers & key.MOD_SHIFT)).get(symbol)):
            with self._editing():
                action()
        elif symbol in (key.UP, key.DOWN, key.PAGEUP, key.PAGEDOWN):
            return self.buffer.multiline
        elif command and key.A <= symbol <= key.Z:
            return False
        return True

    def _commands(self, shifted: bool) -> dict[int, Callback]:
        """Return what the keys do with Ctrl."""
        buffer, window = self.buffer, arcade.get_window()

        def copy(*, cut: bool = False) -> None:
            if buffer.selected:
                clipboard.copy(window, buffer.selected)
            if cut:
                buffer.insert("")

        def paste() -> None:
            if text := clipboard.paste(window):
                buffer.insert(text)

        return {
            key.A: buffer.select_all,
            key.C: copy,
            key.X: partial(copy, cut=True),
            key.V: paste,
            key.Y: buffer.redo,
            key.Z: buffer.redo if shifted else buffer.undo,
            key.BACKSPACE: partial(buffer.erase, key.MOTION_PREVIOUS_WORD),
            key.DELETE: partial(buffer.erase, key.MOTION_NEXT_WORD),
        }

    @contextmanager
    def _editing(self) -> Iterator[None]:
        """After the block, scroll to the caret and call `changed` if the text has."""
        before = self.text
        yield
        self.scroller.reveal(self._caret_line())
        if self._changed and self.text != before:
            self._changed(self.text)

    def _lines(self, *, active: bool = True) -> list[Span]:
        """Return the lines' spans. A single-line field gives the visible part, with the caret."""
        canvas, text, width = self._canvas, self.text, self._inside.width - 6
        if canvas and self.buffer.multiline:
            if self._laid_out != (wanted := (text, width, canvas.scale)):
                self._laid_out, self._spans = wanted, list(line_spans(canvas, text, width, _FONT))
        elif canvas:
            caret = self.buffer.caret if active else 0
            earliest, latest = (
                end - fitting(canvas, text[:end][::-1], width - 4, _FONT)
                for end in (caret, len(text))
            )
            start = max(earliest, min(self._spans[0][0], caret, latest))
            self._spans = [(start, start + fitting(canvas, text[start:], width, _FONT))]
        return self._spans

    def _caret_line(self) -> int:
        """Return the index of the line that holds the caret."""
        return max(0, bisect_right(self._lines(), self.buffer.caret, key=lambda span: span[0]) - 1)

    def _offset(self, line: int, index: int) -> float:
        """Return how far along a line a place in the text is."""
        start, end = self._spans[line]
        before = self.text[start : min(max(index, start), end)]
        return self._canvas.text_width(before, _FONT) if self._canvas else 0

    def _index(self, line: int, offset: float) -> int:
        """Return the place in the text that is nearest to an offset along a line."""
        lines = self._lines()
        if not 0 <= line < len(lines):
            return 0 if line < 0 else len(self.text)
        start, end = lines[line]
        end -= line + 1 < len(lines) and lines[line + 1][0] == end  # That place is the next line's.
        places = filter(self.buffer.between_letters, range(start, end + 1))
        return min(places, key=lambda index: abs(self._offset(line, index) - offset), default=start)

    def _after(self, motion: int) -> int:
        """Return where a motion leads."""
        line = self._caret_line()
        if motion in _LINES:
            return self._index(line + _LINES[motion], self._offset(line, self.buffer.caret))
        if motion in (key.MOTION_BEGINNING_OF_LINE, key.MOTION_END_OF_LINE):
            forwards = motion == key.MOTION_END_OF_LINE
            if self.buffer.multiline:
                return self._index(line, forwards * 2 * self._inside.width)
            return forwards * len(self.text)
        return self.buffer.after(motion)

    def _click(self, controls: Controls) -> None:
        """Take the keyboard's focus, unless the press already did."""
        if controls.typing is not self:
            self.focus(controls)

    def _on_drag(self, controls: Controls, point: Vec2) -> None:
        """Place the caret on a press. A drag selects text, and a double click a word."""
        line = self.scroller.first + int((point.y - self._inside.top) // _LEADING)
        pressed = controls.typing is not self
        if pressed or not self.buffer.multiline:
            line = min(max(line, 0), len(self._spans) - 1)
        index, now = self._index(line, point.x - self._inside.left), time.monotonic()
        when, where = self._last_press
        controls.typing = self
        with self._editing():
            self.buffer.place(index, select=not pressed)
            if pressed and index == where and now - when < theme.DOUBLE_CLICK:
                self.buffer.select_word()
        self._last_press = (now, index) if pressed else self._last_press

    def _paint_line(self, canvas: Canvas, row: Box, line: int, *, active: bool) -> None:
        """Paint a line, with its share of the selection and perhaps the caret."""
        if active and self.buffer.selected:
            left, right = (self._offset(line, index) for index in self.buffer.span)
            canvas.rectangle(row._replace(left=row.left + left + 1, width=right - left), theme.TRAY)
        if words := self.text[slice(*self._spans[line])].rstrip():
            canvas.text(words, row._replace(width=row.width + 12), _FONT)
        if active and line == self._caret_line():
            left = row.left + self._offset(line, self.buffer.caret)
            canvas.rectangle(Box(left, row.top + 1, 2, row.height - 2), theme.ACCENT)
