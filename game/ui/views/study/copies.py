"""The ways out for a study: the clipboard, and a file of the player's choice."""

import re
from pathlib import Path

from game.i18n import _
from game.records import write_record
from game.storage.atomic import replace_file
from game.study import commentary
from game.study.assessment import Assessment
from game.ui.art import theme
from game.ui.views.screen import Screen
from game.ui.views.study import captions
from game.ui.views.study.cursor import Cursor
from game.ui.widgets.buttons import Button
from game.ui.widgets.file_chooser import FileChooser
from game.ui.widgets.overlays import Dialog
from game.words import os_error, printable


class Copies:
    """Each holds the whole tree, with the review's marks, reasons and better lines."""

    def __init__(self, screen: Screen, cursor: Cursor, assessment: Assessment) -> None:
        self.exported = -1
        """The study's revision that was last written to a file."""
        self._screen, self._cursor, self._assessment = screen, cursor, assessment

    def copy_game(self) -> None:
        """Put the record on the clipboard."""
        self._screen.services.copy(self._text())
        self._screen.say(_("Game copied"), theme.GOOD)

    def copy_position(self) -> None:
        """Put the position on the clipboard."""
        self._screen.services.copy(self._cursor.node.position.fen())
        self._screen.say(_("Position copied"), theme.GOOD)

    def save_as(self) -> None:
        """Ask where to write the record."""
        name = "-".join(re.findall(r"\w+", captions.title(self._cursor.study.record)))[:60]
        folder = self._screen.services.profile.recent_work.folder
        suggestion = f"{name or 'study'}.pgn"
        self._screen.dialog = FileChooser(_("Save as"), self._write, folder, suggestion=suggestion)

    def _text(self) -> str:
        review = self._assessment.review
        return write_record(commentary.annotated(review) if review.scored else review.record)

    def _write(self, path: Path) -> None:
        """Write the record whole or not at all, through any link to its file."""
        screen, name = self._screen, printable(path.name)
        try:
            replace_file(path.resolve(), self._text())
        except OSError as error:
            text = _("{file} cannot be saved: {why}").format(file=name, why=os_error(error))
            answers = [Button(_("Cancel"), None), Button(_("Save as"), self.save_as, primary=True)]
            screen.dialog = Dialog(_("Not saved"), text, answers)
            return
        self.exported = self._cursor.study.revision
        screen.services.profile.recent_work.add_file(path)
        screen.say(_("Saved as {file}").format(file=name), theme.GOOD)
