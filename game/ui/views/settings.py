"""The screen of settings. Each takes effect, and is saved, as it is chosen."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from game.app.interface import Notice
from game.coach.commentary import percent
from game.i18n import LANGUAGES, SYSTEM, _
from game.storage import backup
from game.storage.profile import Profile
from game.storage.settings import LONGEST_NAME
from game.ui.art import theme
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.keys import shortcuts
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import CHOICE_HEIGHT, Button, button_row, choices
from game.ui.widgets.file_chooser import FileChooser
from game.ui.widgets.text_field import TextField


class SettingsView(Screen):
    """Rows of choices, and a field for each player's name."""

    def __init__(self, services: Services, navigator: Navigator) -> None:
        super().__init__(services, navigator)
        self._names = [
            TextField(name, partial(self._rename, index), limit=LONGEST_NAME)
            for index, name in enumerate(services.settings.names)
        ]

    def paint(self, canvas: Canvas) -> None:
        title, page = Box.around(canvas.bounds.centre, 640, 590).cut_top(40, gap=22)
        canvas.text(_("Settings"), title, theme.TITLE)
        rows = [page._replace(top=page.top + 90 * i, height=CHOICE_HEIGHT) for i in range(5)]
        volumes = {0: _("Silent")} | {volume: percent(volume / 100) for volume in (25, 50, 75, 100)}
        speeds = {"off": _("Off"), "slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")}
        switch = {False: _("No"), True: _("Yes")}
        left, middle, right = rows[3].columns(3, gap=20)
        self._paint_setting(
            rows[0], "language", _("Language"), {SYSTEM: _("The system's"), **LANGUAGES}
        )
        self._paint_setting(rows[1], "volume", _("Volume"), volumes)
        self._paint_setting(rows[2], "animations", _("Animations"), speeds)
        self._paint_setting(left, "fullscreen", _("Full screen"), switch)
        self._paint_setting(middle, "coordinates", _("Coordinates"), switch)
        self._paint_setting(right, "remarks", _("Opponents' remarks"), switch)
        titles = _("Your name"), _("Second player's name")
        for field, box, name in zip(self._names, rows[4].columns(2, gap=20), titles, strict=True):
            field.paint_titled(self.controls, box, name, _("Click to type one"))
        buttons = [
            Button(
                _("Engines"), partial(self.navigator.open_engines, self.navigator.open_settings)
            ),
            Button(_("Keyboard shortcuts"), self._show_shortcuts),
            Button(_("Back up"), self._back_up),
            Button(_("Restore"), self._restore),
            Button(_("Done"), self.navigator.open_home, primary=True),
        ]
        button_row(self.controls, page.cut_bottom(48)[0], buttons)

    def _rename(self, index: int, name: str) -> None:
        """Remember a player's name."""
        names = [*self.services.settings.names]
        names[index] = name.strip()
        self.services.change_settings(names=tuple(names))

    def _paint_setting(self, box: Box, name: str, title: str, options: Mapping[Any, str]) -> None:
        """Paint the choices for one setting."""

        def choose(value: object) -> None:
            self.services.change_settings(**{name: value})
            if name == "volume":
                self.services.sound(Sound.STEP)

        choices(self.controls, box, title, options, getattr(self.services.settings, name), choose)

    def _back_up(self) -> None:
        """Ask where to write a backup."""
        choose, folder = partial(self._use_backup, backup.write), Path.home()
        self.dialog = FileChooser(_("Back up"), choose, folder, suggestion=backup.file_name())

    def _restore(self) -> None:
        """Ask which backup to merge in."""
        self.dialog = FileChooser(_("Restore"), partial(self._use_backup, backup.read), Path.home())

    def _use_backup(self, action: Callable[[Profile, Path], str], path: Path) -> None:
        """Write or restore a backup, and say how it went."""
        try:
            notice = Notice(action(self.services.profile, path), "good", important=True)
        except backup.BackupError as error:
            notice = Notice(str(error), important=True)
        self.services.change_settings()
        for field, name in zip(self._names, self.services.settings.names, strict=True):
            field.text = name
        self.notify(notice)

    def _show_shortcuts(self) -> None:
        """List the keys."""
        self.dialog = shortcuts()
