"""A study's own file. The game that it was made from is never written to."""

import contextlib
import errno
import hashlib
import os
import re
import secrets
from pathlib import Path

from game.records import Record, read_file, write_record
from game.records.errors import MAX_GAME_LENGTH
from game.records.tags import FORMAT
from game.storage.atomic import locked, replace_file, sweep

NAME_TAG = "Study"
"""The name of the file, by which a record that was read from it finds it again."""
_NAME_BYTES = 8


class StudyFile:
    """Named after the text that the study began as, so that opening that text again finds it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "studies"
        self.path = self._path(secrets.token_hex(_NAME_BYTES))
        self._written: bytes | None = None
        """What the file held when it was last read or written here."""

    @property
    def exists(self) -> bool:
        """Whether there is anything on disk yet."""
        return self._written is not None

    def find(self, record: Record) -> Record | None:
        """Take over the study that a record is, or that was made from it, and return it."""
        text, name = write_record(record), record.tags.get(NAME_TAG, "")
        if re.fullmatch("[0-9a-f]{1,64}", name):
            stored = self._read(self._path(name))
            if stored and write_record(stored) == text:
                return self._adopt(self._path(name), stored)
        digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=_NAME_BYTES)
        self.path = self._path(digest.hexdigest())
        stored = self._read(self.path)
        return stored and self._adopt(self.path, stored)

    def save(self, record: Record) -> None:
        """Write the study, under a new name if its file has been changed by another hand.

        Raises `OSError`.
        """
        with locked(self._folder.parent):
            self._folder.mkdir(exist_ok=True)
            if not self.exists:
                sweep(self._folder)
            if self._content() not in (None, self._written):
                self.path = self._path(secrets.token_hex(_NAME_BYTES))
            tags = record.tags | {NAME_TAG: self.path.stem, "Format": str(FORMAT)}
            text = write_record(Record(record.root, record.players, record.declared, tags))
            if len(text) > MAX_GAME_LENGTH:  # It could not be read again.
                raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
            replace_file(self.path, text)
            self._written = self._content()

    def remove(self) -> None:
        """Take back what `save` wrote. Raises `OSError`."""
        with locked(self._folder.parent):
            if self.exists and self._content() == self._written:
                self.path.unlink()
            self._written = None

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.pgn"

    def _content(self) -> bytes | None:
        """Return what the file holds, if it is there."""
        with contextlib.suppress(FileNotFoundError):
            return self.path.read_bytes()
        return None

    def _adopt(self, path: Path, stored: Record) -> Record:
        """Go on writing a file."""
        self.path = path
        with contextlib.suppress(OSError):
            self._written = self._content()
        return stored

    @staticmethod
    def _read(path: Path) -> Record | None:
        """Return the game of a file. A damaged one, or one of many games, is left alone."""
        entry, *others = read_file(path)
        return entry if isinstance(entry, Record) and not others else None
