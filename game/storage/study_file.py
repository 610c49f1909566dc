"""A study's own file. The game that it was made from is never written to."""

import contextlib
import errno
import os
import re
import secrets
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from game.records import Record, read_file, write_record
from game.records.commands import prose
from game.records.errors import MAX_GAME_LENGTH
from game.records.identity import ID_TAG, digest, game_id
from game.records.tags import FORMAT
from game.records.tokens import quote
from game.storage.atomic import locked, move_file, remove_partial_files, replace_file

NAME_TAG = "Study"
"""The tag that holds the file's name, by which a record read from that file finds it again."""
ORIGIN_TAG = "StudyOf"
"""A digest of the game's main line and result, which shows whether it has been played on since."""
_NAME_BYTES = 8


class StudyFile:
    """The file's name begins with the game's id, so that a renamed game still finds it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "studies"
        self._key = secrets.token_hex(_NAME_BYTES)
        self.path = self._path(self._key)
        self.damaged: Path | None = None
        """The game's latest study, if `find` could not read it."""
        self.game_went_on = False
        """Whether the game has other moves, or another result, than when its study was saved."""
        self._origin = ""
        self._written: bytes | None = None
        """What the file held when it was last read or written here."""

    @property
    def exists(self) -> bool:
        """Whether there is anything on disk yet."""
        return self._written is not None

    def find(self, record: Record) -> Record | None:
        """Return the stored study of a record, and save to its file from now on.

        The record may be that study itself. A copy of the game with other notes has its own study.
        """
        name = record.tags.get(NAME_TAG, "")
        if re.fullmatch("[0-9a-f]{1,64}", name):
            stored = self._read(self._path(name))
            if stored and write_record(stored) == write_record(record):
                self._key, self._origin = name[: 2 * _NAME_BYTES], stored.tags.get(ORIGIN_TAG, "")
                return self._adopt(self._path(name), stored)
        notes = sorted(_notes(record))
        self._key = digest(game_id(record), *notes) if notes else game_id(record)
        self._origin = digest(record.result, *(node.move for node in record.root.main_line()))
        self.path = self._path(self._key)
        for path in self._studies_of(record):
            if stored := self._read(path):
                continued = ID_TAG in record.tags and ID_TAG not in stored.tags
                origin = stored.tags.get(ORIGIN_TAG, "" if continued else self._origin)
                self.game_went_on = origin != self._origin
                return self._adopt(path, stored)
            self.damaged = self.damaged or path
        return None

    def save(self, record: Record) -> None:
        """Write the study, under a new name if another program has changed its file.

        Raises `OSError`.
        """
        with locked(self._folder.parent):
            self._folder.mkdir(exist_ok=True)
            if not self.exists:
                remove_partial_files(self._folder)
            if self._content() not in (None, self._written):
                self.path = self._path(self._key + secrets.token_hex(_NAME_BYTES // 2))
            elif self.exists and not self.path.stem.startswith(self._key):  # An earlier release's.
                move_file(self.path, renamed := self._path(self._key + self.path.stem[:8]))
                self.path = renamed
            tags = record.tags | {NAME_TAG: self.path.stem, "Format": str(FORMAT)}
            tags |= {ORIGIN_TAG: self._origin} if self._origin else {}
            text = write_record(replace(record, tags=tags))
            if len(text) > MAX_GAME_LENGTH:  # It could not be read again.
                raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
            replace_file(self.path, text)
            self._written = self._content()

    def remove(self) -> None:
        """Delete the file, unless another program has changed it. Raises `OSError`."""
        with locked(self._folder.parent):
            if self.exists and self._content() == self._written:
                self.path.unlink()
            self._written = None

    def _studies_of(self, record: Record) -> Iterator[Path]:
        """Yield the files that hold a game's studies, the last written first.

        Earlier releases named a study after the whole text of its game. If that text has changed,
        the study is known by its players, its date and its moves.
        """
        with contextlib.suppress(OSError):
            named = self._folder.glob(f"{self._key}*.pgn")
            yield from sorted(named, key=lambda path: -path.stat().st_mtime_ns)
            if (path := self._path(digest(write_record(record)))).exists():
                yield path
            details = (*record.players, record.tags.get("Date", ""))
            markers = [quote(text).encode(errors="replace") for text in details if text]
            for path in sorted(self._folder.glob("*.pgn")) if record.root.next else ():
                data = path.read_bytes()
                if ORIGIN_TAG.encode() not in data and all(marker in data for marker in markers):
                    stored = self._read(path)
                    same = stored and game_id(stored) == game_id(record)
                    if stored and same and _notes(record) <= _notes(stored):
                        yield path

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.pgn"

    def _content(self) -> bytes | None:
        """Return what the file holds, if it is there."""
        with contextlib.suppress(FileNotFoundError):
            return self.path.read_bytes()
        return None

    def _adopt(self, path: Path, stored: Record) -> Record:
        """Save to an existing file from now on."""
        self.path = path
        with contextlib.suppress(OSError):
            self._written = self._content()
        return stored

    @staticmethod
    def _read(path: Path) -> Record | None:
        """Return the game of a file. Return None if it is damaged, or holds several."""
        entry, *others = read_file(path)
        return entry if isinstance(entry, Record) and not others else None


def _notes(record: Record) -> set[str]:
    """Return a text for each of a record's side moves, and each move with a comment or a mark."""
    main = set(record.root.main_line())
    return {
        " ".join((str(node.ply), node.move, *node.annotations, prose(node)))
        for node in record.root.walk()
        if node not in main or node.annotations or prose(node)
    }
