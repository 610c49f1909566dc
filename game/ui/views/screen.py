"""What every screen has: fades, controls, a dialog, a toast, and painting only when needed."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import arcade
from arcade import key
from pyglet.math import Vec2

from game.app.background import Subject
from game.app.interface import Confirmation, Notice, Tool
from game.engine.ugi.errors import EngineError
from game.i18n import _
from game.ui.art import theme
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.platform.desktop import rows_down
from game.ui.render.canvas import Canvas
from game.ui.render.motion import progress
from game.ui.views.keys import handle_key
from game.ui.widgets.buttons import Button
from game.ui.widgets.controls import Controls
from game.ui.widgets.focus import Focus, paint_focus
from game.ui.widgets.overlays import Dialog, Modal, Toast

_TONES = {"error": theme.DANGER, "warning": theme.WARNING, "info": theme.MUTED, "good": theme.GOOD}
_LONGEST_STEP = 0.1  # After a stall, animations resume rather than jump.


class Screen(arcade.View, ABC):
    """A view that paints itself from its state."""

    fades_in = True

    def __init__(self, services: Services, navigator: Navigator) -> None:
        super().__init__()
        self.services = services
        self.navigator = navigator
        self.controls = Controls(services.canvas)
        self._dialog: Modal | None = None
        self._focuses = [Focus(), Focus()]
        self.toast: Toast | None = None
        self.age = 0.0
        self._leaving: tuple[float, Callable[[], None]] | None = None
        self._pressed = False
        self._last_click = (-math.inf, Vec2())
        self._key_spent = False
        """Whether the last key opened a field, which must not then be sent its letter."""

    @property
    def dialog(self) -> Modal | None:
        """What covers the screen, and takes all input."""
        return self._dialog

    @dialog.setter
    def dialog(self, dialog: Modal | None) -> None:
        shown = self.focus.shown
        self._dialog, self._focuses[1] = dialog, Focus()
        self.focus.shown = shown
        self.services.repaint()
        self.dialog_changed()

    def dialog_changed(self) -> None:
        """Handle a dialog's opening or closing."""

    @property
    def focus(self) -> Focus:
        """The keyboard's place. A dialog has its own, so that the screen's is there afterwards."""
        return self._focuses[self._dialog is not None]

    @property
    def review_subject(self) -> Subject | None:
        """Whose games to review in the background while it shows, besides the player's own."""
        return None

    @abstractmethod
    def paint(self, canvas: Canvas) -> None:
        """Paint everything but the dialog and the toast."""

    def tick(self, seconds: float) -> bool:
        """Let time pass, and say whether the screen needs painting."""
        return False

    def pressed(self, point: Vec2) -> None:
        """Handle a press that is on no control."""

    def dragged(self, point: Vec2) -> None:
        """Handle a drag that began on no control."""

    def released(self, point: Vec2) -> None:
        """Handle the release of a press that began on no control."""

    def scrolled(self, rows: float) -> None:
        """Take a turn of the wheel, down the page. By default it scrolls the list in view."""
        self.controls.scroll(rows)

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        """Take a key before the focus does, and say whether it was used."""
        return False

    def escape(self) -> None:
        """Go back, by default to the home screen."""
        self.navigator.open_home()

    def paste(self) -> None:
        """Take the clipboard, by default as a game or a position."""
        self.navigator.paste()

    def dropped(self, paths: Sequence[Path]) -> bool:
        """Take files that are dropped on the window, and say whether they were used."""
        return False

    def suspend(self) -> None:
        """Save what is not yet saved, as the screen or the window is about to go."""

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        """Leave for a reason that came from outside the screen, asking first if that matters."""
        leave()

    def toast_centre(self) -> Vec2:
        """Return where messages go."""
        bounds = self.controls.canvas.bounds
        return Vec2(bounds.centre.x, bounds.bottom - 28)

    def say(
        self, text: str, colour: theme.Colour = theme.DANGER, seconds: float = theme.TOAST
    ) -> None:
        """Show a passing message."""
        self.toast = Toast(text, colour, seconds)

    def notify(self, notice: Notice) -> None:
        """Show a controller's notice."""
        self.say(
            notice.text, _TONES[notice.tone], theme.NOTICE if notice.important else theme.TOAST
        )

    def confirm(self, asked: Confirmation | None, action: Callable[[], None]) -> None:
        """Do something, after a controller's question if it has one."""
        if asked:
            answers = [Button(asked.yes, action), Button(asked.no, None, primary=True)]
            self.dialog = Dialog(asked.title, asked.text, answers)
        else:
            action()

    def use(self, tool: Tool, send: Callable[[Any], None]) -> None:
        """Send a tool's command, after its question if it has one."""
        self.confirm(tool.confirm, partial(send, tool.command))

    def enter(self, after: "Screen | None") -> None:
        """Get ready to be shown, for the first time or on the way back."""
        if after:
            self.controls.pointer, self.focus.shown = after.controls.pointer, after.focus.shown
        self.age, self._leaving = 0.0, None
        self._pressed, self._last_click = False, (-math.inf, Vec2())

    def fade_out(self, then: Callable[[], None]) -> None:
        """Fade to the background, taking no input meanwhile."""
        self._leaving = self._leaving or (self.age, then)

    @property
    def settled(self) -> bool:
        """Whether it takes input. A double click cannot reach from one screen into the next."""
        return self.age >= theme.FADE_IN and not self._leaving

    def repeats_last_click(self, point: Vec2) -> bool:
        """Say whether a press is the second of a double click, whatever took the first."""
        when, where = self._last_click
        return self.age - when < theme.DOUBLE_CLICK and point.distance(where) < theme.DRAG_THRESHOLD

    def compose(self) -> None:
        """List the frame's pictures and controls."""
        canvas, controls = self.controls.canvas, self.controls
        canvas.begin()
        controls.all, controls.enabled = [], self.dialog is None
        self.paint(canvas)
        if self.toast:
            self.toast.paint(canvas, self.toast_centre())
        if self.dialog:
            controls.enabled = True
            self.dialog.paint(controls, self._close_dialog)
        field = next((c for c in controls.all if c.field and c.field is controls.typing), None)
        if field:
            self.focus.put(field)
        else:
            controls.typing = None
        if not field and (focused := self.focus.control_in(controls.all)):
            paint_focus(canvas, focused)
            # The focus previews as the pointer does, one frame later.
            self.services.repaint(controls.pointer != focused.box.centre)
            controls.pointer = focused.box.centre

    def on_draw(self) -> None:
        opacity = progress(self.age, theme.FADE_IN) if self.fades_in else 1
        if self._leaving:
            opacity *= 1 - progress(self.age - self._leaving[0], theme.FADE_OUT)
        self.compose()
        self.services.repaint(self.controls.canvas.show(opacity if self.services.speed else 1))

    def on_update(self, delta_time: float) -> None:
        seconds, changed = min(delta_time, _LONGEST_STEP), not self.settled
        self.age += seconds
        self.services.time += delta_time
        if self.settled and not self.toast and (notice := self.services.profile.take_notice()):
            self.say(notice, seconds=theme.NOTICE)
        if self.toast:
            changed |= self.toast.moving
            self.toast.age += seconds
            if self.toast.age >= self.toast.duration:
                self.toast = None
        if self._leaving:
            if self.age - self._leaving[0] >= theme.FADE_OUT:
                self._leaving[1]()
        else:
            changed |= self._take_advice() | self.tick(seconds)
        self.services.repaint(changed)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.controls.move(self._touch(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._touch(x, y)
        self.controls.pointer = None

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT and self._ready():
            point = self._touch(x, y)
            self._pressed = not self.controls.press(point) and not self.dialog
            if self._pressed:
                self.pressed(point)

    def on_mouse_drag(
        self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int
    ) -> None:
        self.controls.move(point := self._touch(x, y))
        if self._pressed:
            self.dragged(point)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT and self._ready():
            point = self._touch(x, y)
            pressed, self._pressed = self._pressed, False
            self.controls.release(point)
            self._last_click = self.age, point
            if pressed:
                self.released(point)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._touch(x, y)
        (self.controls.scroll if self.dialog else self.scrolled)(rows_down(scroll_y))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self.services.repaint()
        if self._ready():
            typing = self.controls.typing
            handle_key(self, symbol, modifiers)
            printable = key.SPACE <= symbol <= key.Z and not modifiers & key.MOD_ACCEL
            self._key_spent = printable and self.controls.typing is not typing
        return True  # Left to pyglet, Escape would close the window.

    def on_text(self, text: str) -> None:
        """Give characters to the field that has the keyboard."""
        spent, self._key_spent = self._key_spent, False
        if self.controls.typing and not spent:
            self.services.repaint()
            self.controls.typing.typed(text)

    def on_text_motion(self, motion: int, *, select: bool = False) -> None:
        """Give the focused field the keys that move and erase."""
        if self.controls.typing:
            self.services.repaint()
            self.controls.typing.moved(motion, select=select)

    def on_text_motion_select(self, motion: int) -> None:
        """Give the focused field a motion that extends its selection."""
        self.on_text_motion(motion, select=True)

    def _take_advice(self) -> bool:
        """Let a queue's jobs go on, and say whether any has."""
        try:
            return any([queue.poll() for queue in self.services.analysis_queues])  # noqa: C419 - poll each
        except EngineError as error:
            self.say(_("The engine cannot analyse: {why}").format(why=error), seconds=theme.NOTICE)
            return True

    def _ready(self) -> bool:
        """Say whether a click counts, bringing the controls up to date if it does."""
        if self.settled and self.services.needs_redraw:
            self.compose()
        return self.settled

    def _touch(self, x: float, y: float) -> Vec2:
        """Note that the pointer did something, and return where."""
        self.focus.shown = False
        self.services.repaint()
        return self.controls.canvas.point(x, y)

    def _close_dialog(self) -> None:
        """Dismiss the dialog."""
        self.dialog = None
