"""The library's record files: where they are, how they divide into games, and the trash."""

import contextlib
import os
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from game.i18n import _
from game.records import Entry, Record, RecordError
from game.records.decoding import sections
from game.records.reader import read_bytes
from game.storage.atomic import move_file, replace_file

MAX_FILE_BYTES = 32 << 20


class Source(IntEnum):
    """How a game came into the library. Only an imported file holds several."""

    SAVED = 0
    STUDY = 1
    IMPORTED = 2

    @property
    def folder(self) -> str:
        """The name of its folder."""
        return ("games", "studies", "imported")[self]


class FileId(NamedTuple):
    """One of the library's files."""

    source: Source
    name: str


class Stamp(NamedTuple):
    """A file's size and modification time, which show whether it has changed."""

    size: int
    nanoseconds: int


class Segment(NamedTuple):
    """The bytes of one game, and where they start in its file."""

    start: int
    data: bytes

    @property
    def checksum(self) -> int:
        """A hash of the bytes."""
        return digest(self.data)


def digest(data: bytes) -> int:
    """Return a signed 64-bit hash."""
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


def only_game(data: bytes, path: Path) -> Entry:
    """Return the one game that some bytes hold, or the error in them."""
    entries = read_bytes(data, str(path))
    if isinstance(entry := next(entries), Record) and next(entries, None):
        return RecordError(_("a saved file holds one game"), source=str(path))
    return entry


class RecordFiles:
    """The record files in a data folder. Every method may raise `OSError`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._trash = folder / "trash"

    def path(self, file: FileId) -> Path:
        """Return where a file is."""
        return self.folder / file.source.folder / file.name

    def stamps(self, sources: Iterable[Source]) -> Iterator[tuple[FileId, Stamp]]:
        """Yield the files of some folders."""
        for source in sources:
            if not (folder := self.folder / source.folder).is_dir():
                continue
            with os.scandir(folder) as entries:
                for entry in entries:
                    with contextlib.suppress(FileNotFoundError):  # Another process renamed it.
                        if entry.name[0] != "." and entry.is_file():
                            stat = entry.stat()
                            yield (
                                FileId(source, entry.name),
                                Stamp(stat.st_size, stat.st_mtime_ns),
                            )

    def stamp(self, file: FileId) -> Stamp | None:
        """Return a file's stamp, if it exists."""
        try:
            stat = self.path(file).stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return Stamp(stat.st_size, stat.st_mtime_ns)

    def read(self, file: FileId, start: int = 0, length: int = MAX_FILE_BYTES) -> bytes:
        """Return a part of a file."""
        with self.path(file).open("rb") as opened:
            opened.seek(start)
            return opened.read(min(length, os.fstat(opened.fileno()).st_size))

    def segments(self, file: FileId) -> list[Segment]:
        """Cut a file into its games."""
        data, segments, start = self.read(file), [], 0
        several = file.source is Source.IMPORTED and len(data) < MAX_FILE_BYTES
        for section in sections(data) if several else [data]:
            segments.append(Segment(start, section))
            start += len(section)
        return segments

    def create(self, source: Source, data: bytes) -> FileId:
        """Write a new file."""
        file = FileId(source, f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.pgn")
        self.path(file).parent.mkdir(parents=True, exist_ok=True)
        replace_file(self.path(file), data)
        return file

    def rewrite(self, file: FileId, games: Mapping[Segment, bytes]) -> None:
        """Replace some games of a file. Keep its time nearly the same, since it orders games."""
        path = self.path(file)
        data, later = bytearray(path.read_bytes()), path.stat().st_mtime_ns + 1000
        for segment in sorted(games, reverse=True):
            data[segment.start : segment.start + len(segment.data)] = games[segment]
        if data:
            replace_file(path, bytes(data))
            os.utime(path, ns=(later, later))
        else:
            path.unlink()

    def discard(self, file: FileId, segment: Segment, name: str, nanoseconds: int) -> Path:
        """Move a game to the trash, under the name that it would come back with."""
        self._trash.mkdir(exist_ok=True)
        latest = [int(old.name.split("~")[0]) + 1 for old in self.discarded()[-1:]]
        when = max([time.time_ns(), *latest])  # The clock may have been set back.
        trashed = self._trash / f"{when}~{file.source.folder}~{name}"
        if file.source is Source.IMPORTED:
            replace_file(trashed, segment.data)
            os.utime(trashed, ns=(nanoseconds, nanoseconds))
            self.rewrite(file, {segment: b""})
        else:
            move_file(self.path(file), trashed)
        return trashed

    def discarded(self) -> list[Path]:
        """Return what is in the trash, the oldest first."""
        found = (path for source in Source for path in self._trash.glob(f"*~{source.folder}~*"))
        return sorted(path for path in found if path.name.split("~")[0].isdecimal())

    def original_file(self, trashed: Path) -> FileId:
        """Return where a game in the trash belongs."""
        _time, folder, name = trashed.name.split("~", 2)
        return FileId(next(source for source in Source if source.folder == folder), name)

    def restore(self, trashed: Path, source: Source) -> FileId:
        """Move a game out of the trash, beside any file that has taken its name."""
        file = FileId(source, self.original_file(trashed).name)
        if self.path(file).exists():
            file = file._replace(name=f"{secrets.token_hex(4)}-{file.name}")
        self.path(file).parent.mkdir(exist_ok=True)
        move_file(trashed, self.path(file))
        return file
