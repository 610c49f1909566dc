"""A folder with one record a file, into which another copy of that folder can be merged."""

import os
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from game.records import Record, write_record
from game.records.commands import drawings, prose
from game.records.identity import digest, game_id
from game.records.reader import read_bytes
from game.records.tree import UNFINISHED
from game.session.clock import CLOCKS_TAG
from game.storage.atomic import replace_file
from game.storage.study_file import NAME_TAG

_OUR_NAME = re.compile(r"[0-9a-f]{8}[0-9a-z-]{0,60}\.pgn")


class RecordFolder:
    """The saved games, or the studies. The caller holds the lock. Methods raise `OSError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        paths = (file for file in path.glob("[!.]*") if file.is_file())
        oldest_first = sorted(paths, key=lambda file: file.stat().st_mtime_ns)
        self.files = {file.name: file.read_bytes() for file in oldest_first}
        """Each file's content, by its name."""
        self.written = 0
        """How many files `merge` has added or brought up to date."""

    def merge(self, others: Mapping[str, bytes]) -> dict[str, str]:
        """Take in some files, and return the name under which each is now to be found.

        A record replaces a copy of the same game only if it holds all of that copy. Where each
        has something that the other lacks, both are kept.
        """
        names = {data: name for name, data in self.files.items()}
        copies: dict[str, dict[str, set[object]]] = defaultdict(dict)
        if not names.keys() >= set(others.values()):
            for name, data in self.files.items():
                if record := _only_record(data):
                    copies[game_id(record)][name] = _parts(record)
        return {n: names.get(data) or self._take(n, data, copies) for n, data in others.items()}

    def _take(self, name: str, data: bytes, copies: dict[str, dict[str, set[object]]]) -> str:
        """Write a file unless one here has all that it holds, and return that file's name."""
        record = _only_record(data)
        parts, same_game = (_parts(record), copies[game_id(record)]) if record else (set(), {})
        if fuller := next((other for other, held in same_game.items() if held >= parts), None):
            return fuller
        if outdated := next((other for other, held in same_game.items() if held < parts), None):
            name = outdated
        elif name in self.files or not _OUR_NAME.fullmatch(name):
            # A study is found by the start of its name.
            start = name.removesuffix(".pgn")[:16] if _OUR_NAME.fullmatch(name) else ""
            name = f"{start}{digest(data.hex())}.pgn"
        path, earlier = self._path / name, self.files.get(name)
        if record and record.tags.get(NAME_TAG, path.stem) != path.stem:
            record.tags[NAME_TAG] = path.stem
            data = write_record(record).encode(errors="replace")
        self._path.mkdir(exist_ok=True)
        replace_file(path, data)
        if same_game and not earlier:  # The newest study of a game is the one that opens.
            older = min((self._path / other).stat().st_mtime for other in same_game) - 1
            os.utime(path, (older, older))
        self.files[name], same_game[name] = data, parts
        self.written += 1
        return name


def _only_record(data: bytes) -> Record | None:
    """Return the game of a file, unless it is damaged or holds several."""
    entry, *others = read_bytes(data)
    return entry if isinstance(entry, Record) and not others else None


def _parts(record: Record) -> set[object]:
    """Return what a record holds: moves, notes, any result, and the names of its tags."""
    parts = set[object]({*record.tags, record.result} - {CLOCKS_TAG, UNFINISHED})
    for node in record.root.walk():
        place = node.ply, node.position, node.move
        notes = filter(None, (prose(node), *node.annotations, *drawings(node)))
        parts |= {place, *((place, note) for note in notes)}
    return parts
