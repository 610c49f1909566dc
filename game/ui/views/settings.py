"""The screen of settings. Each takes effect, and is saved, as it is chosen."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from arcade import key
from pyglet.math import Vec2

from game.i18n import LANGUAGES, SYSTEM, _
from game.storage.settings import LONGEST_NAME
from game.study.commentary import percent
from game.ui import clipboard, theme
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.keys import ENTER, TABS, shortcuts
from game.ui.speaker import Sound
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import CHOICE_HEIGHT, Button, button_row, choices
from game.ui.widgets.controls import Control

if TYPE_CHECKING:
    from game.ui.window import Window


class SettingsView(Screen):
    """Rows of choices, and a field for each player's name."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._editing: int | None = None

    def paint(self, canvas: Canvas) -> None:
        title, page = Box.around(canvas.bounds.centre, 640, 590).cut_top(40, gap=22)
        canvas.text(_("Settings"), title, theme.TITLE)
        rows = [page._replace(top=page.top + 90 * i, height=CHOICE_HEIGHT) for i in range(5)]
        volumes = {0: _("Silent")} | {volume: percent(volume / 100) for volume in (25, 50, 75, 100)}
        speeds = {"off": _("Off"), "slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")}
        switch = {False: _("No"), True: _("Yes")}
        left, right = rows[3].columns(2, gap=20)
        self._paint_setting(
            rows[0], "language", _("Language"), {SYSTEM: _("The system's"), **LANGUAGES}
        )
        self._paint_setting(rows[1], "volume", _("Volume"), volumes)
        self._paint_setting(rows[2], "animations", _("Animations"), speeds)
        self._paint_setting(left, "fullscreen", _("Full screen"), switch)
        self._paint_setting(right, "coordinates", _("Coordinates"), switch)
        for index, box in enumerate(rows[4].columns(2, gap=20)):
            self._paint_name(canvas, box, index)
        buttons = [
            Button(_("Keyboard shortcuts"), self._show_shortcuts),
            Button(_("Done"), self.window.open_menu, primary=True),
        ]
        button_row(self.controls, page.cut_bottom(48)[0], buttons)

    def pressed(self, point: Vec2) -> None:
        self._editing = None

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        if self._editing is None:
            return False
        if symbol in (*ENTER, *TABS, key.ESCAPE):
            self._editing = None
        return symbol not in TABS

    def paste(self) -> None:
        if self._editing is None:
            super().paste()
        else:
            self.on_text(" ".join(clipboard.paste(self.window).split()))

    def on_text(self, text: str) -> None:
        """Add what is typed to the name that is being edited."""
        if self._editing is not None and text.isprintable():
            self._rename((self.window.settings.names[self._editing] + text).lstrip())

    def on_text_motion(self, motion: int) -> None:
        """Take Backspace, which repeats while it is held."""
        if self._editing is not None and motion == key.MOTION_BACKSPACE:
            self._rename(self.window.settings.names[self._editing][:-1])

    def _rename(self, name: str) -> None:
        """SavedGames the name that is being edited."""
        names = [*self.window.settings.names]
        names[self._editing or 0] = name[:LONGEST_NAME]
        self.window.change_settings(names=tuple(names))

    def _paint_setting(self, box: Box, name: str, title: str, options: Mapping[Any, str]) -> None:
        """Paint the choices for one setting."""

        def choose(value: object) -> None:
            self._editing = None
            self.window.change_settings(**{name: value})
            if name == "volume":
                self.window.sound(Sound.STEP)

        choices(self.controls, box, title, options, getattr(self.window.settings, name), choose)

    def _paint_name(self, canvas: Canvas, box: Box, index: int) -> None:
        """Paint a field, with a caret while it is being edited."""
        title = (_("Your name"), _("Second player's name"))[index]
        name, editing = self.window.settings.names[index], self._editing == index
        heading, field = box.cut_top(22, gap=3)
        canvas.text(title, heading, theme.SMALL, theme.MUTED)
        light = self.controls.add(Control(title, field, partial(setattr, self, "_editing", index)))
        canvas.panel(field, theme.mix(theme.PANEL, theme.WHITE, light / 3), radius=10)
        inside = field.inset(14, 11)
        if name or not editing:
            canvas.text(
                name or _("Click to type one"), inside, colour=theme.TEXT if name else theme.MUTED
            )
        if editing:
            canvas.outline(field, theme.ACCENT, radius=10)
            caret = min(inside.right, inside.left + canvas.text_width(name, theme.BODY) + 2)
            canvas.block(inside._replace(left=caret, width=2), theme.ACCENT)

    def _show_shortcuts(self) -> None:
        """List the keys."""
        self._editing, self.dialog = None, shortcuts()
