"""A small versioned JSON file of the player's, which is never overwritten unless understood."""

import contextlib
import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.i18n import _
from game.storage.atomic import replace_file
from game.words import os_error

T = TypeVar("T")
Fields = dict[str, Any]


class _LaterFormatError(Exception):
    """A file that a later release wrote."""


class Document(Generic[T]):
    """A value and its file. `parse` gives the defaults for no fields, and raises for bad ones."""

    def __init__(
        self, path: Path, version: int, parse: Callable[[Fields], T], spell: Callable[[T], Fields]
    ) -> None:
        self.notice: str | None = None
        """What is wrong with the file, for the interface to show and clear."""
        self._path = path
        self._version = version
        self._parse = parse
        self._spell = spell
        self._unsaved = False
        self.value = parse({})
        try:
            self.value = self._read()
        except _LaterFormatError:
            self.notice = _("{file} is from a later version, and is left as it is")
        except (OSError, ValueError):
            self.notice = _("{file} cannot be read: it is kept, and the defaults apply")
        self.notice = self.notice and self.notice.format(file=path.name)

    def reload(self) -> None:
        """Take in what has been saved since, if the file can be read."""
        with contextlib.suppress(OSError, ValueError, _LaterFormatError):
            self.value = self.value if self._unsaved else self._read()

    def update(self, change: Callable[[T], T]) -> None:
        """Change the value and save it, keeping what another running copy has changed since."""
        before, self.value = self.value, change(self.value)
        try:
            try:
                stored = self._read()
            except ValueError:
                self._set_aside()
            else:
                if stored != before and not self._unsaved:
                    self.value = change(stored)
            self._path.parent.mkdir(parents=True, exist_ok=True)
            fields = {"format": self._version, **self._spell(self.value)}
            replace_file(self._path, json.dumps(fields, indent=2, ensure_ascii=False) + "\n")
            self._unsaved = False
        except _LaterFormatError:
            return
        except OSError as error:
            if not self._unsaved:
                text = _("{file} cannot be saved: {why}")
                self.notice = text.format(file=self._path.name, why=os_error(error))
            self._unsaved = True

    def _read(self) -> T:
        """Return what the file holds. Any damage is a `ValueError`."""
        try:
            fields = json.loads(self._path.read_bytes())
            if fields["format"] > self._version:
                raise _LaterFormatError
            return self._parse(fields)
        except (FileNotFoundError, NotADirectoryError):
            return self._parse({})
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(error) from error

    def _set_aside(self) -> None:
        """Give a damaged file a name that nothing will write to."""
        names = (f"{self._path.name}.damaged-{number}" for number in itertools.count(1))
        self._path.rename(next(p for p in map(self._path.with_name, names) if not p.exists()))
