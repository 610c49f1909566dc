"""A dialog that chooses a file. The system's own would need Tk or zenity."""

# ruff: noqa: PTH110, PTH111, PTH112 - `os.path` answers where `pathlib` would raise.

import os
import string
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs
from pyglet.math import Vec2

from game.i18n import _
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.widgets.buttons import Button, button, button_row
from game.ui.widgets.controls import Callback, Control, Controls
from game.ui.widgets.focus import LIST
from game.ui.widgets.overlays import paint_dialog_box
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.text_field import FIELD_HEIGHT, TextField
from game.words import os_error, printable

_ROW = 34
_PLACES = "places"
_SUFFIXES = {".pgn": (".pgn", ".apgn", ".txt"), ".png": (".png", ".svg")}
"""What a typed name may end in, by the suggestion's suffix."""


class FileEntry(NamedTuple):
    """A row of the list."""

    path: Path
    name: str
    is_folder: bool = False
    where: str = ""


class FileChooser:
    """Lists the recent files or a folder. What is typed narrows the list, or names a path.

    Given a `suggestion` it chooses where to write, and asks before a file is replaced.
    """

    def __init__(
        self,
        title: str,
        choose: Callable[[Path], object],
        folder: Path | None = None,
        recent: Sequence[FileEntry] = (),
        suggestion: str = "",
    ) -> None:
        self._title, self._choose, self._recent = title, choose, recent
        self._suffix = Path(suggestion).suffix
        self._saving = bool(suggestion)
        self._field = TextField(suggestion, self._typed, self._confirm, limit=4096)
        self._scroller = Scroller(_ROW)
        self._close: Callback | None = None
        self._last_click: tuple[float, Vec2 | None] = (0, None)
        self._replacing: Path | None = None
        self._problem = ""
        self._listed: Sequence[FileEntry] = ()
        self._shown: Sequence[FileEntry] = ()
        self.folder = Path.home()
        self._places = _places()
        self._enter(folder if folder and os.path.isdir(folder) else self.folder)
        self._on_recent = False
        if recent:
            self._show_recent()

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the dialog. Choosing closes it first."""
        if not self._close:
            self._field.focus(controls)
        canvas, self._close = controls.canvas, close
        title, rest = paint_dialog_box(canvas, 820, 540).cut_top(28, gap=14)
        foot, rest = rest.cut_bottom(FIELD_HEIGHT, gap=4)
        notice, rest = rest.cut_bottom(24, gap=4)
        places, rest = rest.cut_left(180, gap=14)
        heading, files = rest.cut_top(_ROW, gap=8)
        answers, name = foot.cut_right(250)
        canvas.text(self._title, title, theme.HEADING)
        canvas.text(self._problem, notice, theme.SMALL, theme.DANGER)
        self._paint_places(controls, places)
        self._paint_folder(controls, heading)
        self._paint_files(controls, files)
        self._field.paint(controls, name, _("File name"), _("Type a name or a path"))
        verb = _("Replace") if self._replacing else _("Save") if self._saving else _("Open")
        confirm = (
            partial(self._ignoring_double_click, controls, self._confirm)
            if self._field.text.strip()
            else None
        )
        button_row(controls, answers, [Button(_("Cancel"), close), Button(verb, confirm, True)])

    def _paint_places(self, controls: Controls, box: Box) -> None:
        """Paint the shortcuts to the usual folders."""
        rows: list[tuple[str, str, Callback, bool]] = [
            (name, icon, partial(self._enter, path), path == self.folder and not self._on_recent)
            for path, (name, icon) in self._places.items()
        ]
        if self._recent:
            rows.insert(0, (_("Recent"), "history", self._show_recent, self._on_recent))
        for name, icon, action, chosen in rows[: int(box.height / (_ROW + 2))]:
            row, box = box.cut_top(_ROW, gap=2)
            control = Control(name, row, action, group=_PLACES, preferred=chosen)
            _paint_row(controls, control, icon, theme.CHOSEN if chosen else None)

    def _paint_folder(self, controls: Controls, box: Box) -> None:
        """Paint the folder's path, cut at its start if it is too long."""
        canvas, (up, label) = controls.canvas, box.cut_left(42)
        top = self._on_recent or self.folder.parent == self.folder
        parent = None if top else partial(self._enter, self.folder.parent)
        button(controls, up, Button(_("Parent folder"), parent, icon="folder-up"))
        text = _("Recent files") if self._on_recent else printable(str(self.folder))[-300:]
        while canvas.text_width(text, theme.BODY) > label.width - 4:
            text = f"…{text[5:]}"
        canvas.text(text, label, colour=theme.MUTED)

    def _paint_files(self, controls: Controls, box: Box) -> None:
        """Paint the rows in view."""
        canvas = controls.canvas
        canvas.panel(box, theme.BACKGROUND)
        if not self._shown:
            canvas.text(_("No files"), box, theme.SMALL, theme.MUTED, "centre")
        for index, row in self._scroller.rows(controls, box.inset(6), len(self._shown)):
            entry = self._shown[index]
            click = partial(self._ignoring_double_click, controls, partial(self._on_row, entry))
            control = Control(printable(entry.name), row, click, group=LIST)
            _paint_row(controls, control, "folder" if entry.is_folder else "file-text")
            if entry.where and canvas.text_width(control.name, theme.BODY) < row.width - 220:
                place = row.inset(10, 0).cut_right(150)[0]
                canvas.text(printable(entry.where), place, theme.SMALL, theme.MUTED, "right")

    def _ignoring_double_click(self, controls: Controls, action: Callback) -> None:
        """Run an action, except on the second click of a double click."""
        (when, where), now = self._last_click, time.monotonic()
        self._last_click = now, controls.pointer
        if now - when > theme.DOUBLE_CLICK or where != controls.pointer:
            action()

    def _on_row(self, entry: FileEntry) -> None:
        """Handle a click on a row."""
        if entry.is_folder:
            self._enter(entry.path)
        elif self._saving:
            self._field.text, self._replacing, self._problem = entry.name, None, ""
        else:
            self._finish(entry.path)

    def _show_recent(self) -> None:
        """List the recent files."""
        self._on_recent = True
        self._list(self._recent)

    def _enter(self, folder: Path) -> None:
        """List a folder, or say why not."""
        try:
            with os.scandir(folder) as found:
                visible = (item for item in found if not item.name.startswith("."))
                entries = [FileEntry(folder / e.name, e.name, os.path.isdir(e)) for e in visible]
        except OSError as error:
            self._problem = f"{printable(folder.name)}: {os_error(error)}"
            return
        self.folder, self._on_recent = folder, False
        self._list(sorted(entries, key=lambda entry: (not entry.is_folder, entry.name.casefold())))

    def _list(self, entries: Sequence[FileEntry]) -> None:
        """Replace the listed rows."""
        self._listed = entries
        if not self._saving:
            self._field.text = ""
        self._typed(self._field.text)

    def _typed(self, text: str) -> None:
        """Show only the rows whose names contain the typed text."""
        wanted = "" if self._saving else text.strip().casefold()
        self._shown = [entry for entry in self._listed if wanted in entry.name.casefold()]
        self._scroller.first, self._replacing, self._problem = 0, None, ""

    def _confirm(self) -> None:
        """Act on what is typed: a folder, a file, or enough of a name to leave one row."""
        typed = self._field.text.strip().strip('"')
        if not typed:
            return
        path = Path(os.path.normpath(self.folder / os.path.expanduser(typed)))
        try:
            if not (self._saving or path.exists()) and len(self._shown) == 1:
                path = self._shown[0].path
            if path.is_dir():
                self._field.text = ""
                self._enter(path)
            elif self._saving:
                self._save(path)
            else:
                path.stat()
                self._finish(path)
        except OSError as error:
            self._problem = f"{printable(path.name)[:80]}: {os_error(error)}"

    def _save(self, path: Path) -> None:
        """Choose where to write, under a fitting suffix. Replacing a file must be confirmed."""
        if path.suffix.lower() not in _SUFFIXES.get(self._suffix, (self._suffix,)):
            path = path.with_name(path.name + self._suffix)
        path.parent.stat()
        if path.exists() and path != self._replacing:
            self._replacing, name = path, printable(path.name)
            self._problem = _("{file} exists already. Replace it?").format(file=name)
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        """Close and pass the file on. A pipe or a device is refused, as reading it could hang."""
        if os.path.exists(path) and not path.is_file():
            self._problem = _("{file} is not an ordinary file").format(file=printable(path.name))
        elif self._close:
            self._close()
            self._choose(path)


def _places() -> dict[Path, tuple[str, str]]:
    """Return the usual folders that exist, each with its name and icon."""
    home = Path.home()
    drives = [f"{letter}:\\" for letter in string.ascii_uppercase[2:]]
    places = {
        platformdirs.user_desktop_path(): (_("Desktop"), "tv"),
        platformdirs.user_documents_path(): (_("Documents"), "file-text"),
        platformdirs.user_downloads_path(): (_("Downloads"), "download"),
        **{Path(root): (root, "database") for root in (drives if sys.platform == "win32" else "/")},
    }
    others = {path: row for path, row in places.items() if path != home and os.path.isdir(path)}
    return {home: (_("Home folder"), "house"), **others}


def _paint_row(
    controls: Controls, control: Control, icon: str, face: theme.Colour | None = None
) -> None:
    """Paint an icon and a name that can be clicked."""
    canvas, light = controls.canvas, controls.add(control)
    if face or light:
        canvas.panel(control.box, theme.mix(face or theme.PANEL, theme.WHITE, light), radius=8)
    place, label = control.box.inset(10, 0).cut_left(18)
    canvas.icon(icon, place.centre, 18, theme.ACCENT if icon == "folder" else theme.MUTED)
    canvas.text(control.name, label)
