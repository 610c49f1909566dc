"""A small versioned JSON file of the player's, which is never overwritten unless understood."""

import contextlib
import itertools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from game.i18n import _
from game.storage.atomic import OWNER_ONLY, locked, replace_file
from game.words import os_error, printable

T = TypeVar("T")
Fields = dict[str, Any]


class _LaterFormatError(Exception):
    """A file that a later release wrote."""


class JsonStore(Generic[T]):
    """A dataclass whose fields all have defaults, and its file. A bad field costs only itself."""

    def __init__(self, path: Path, version: int, kind: type[T]) -> None:
        self.notice: str | None = None
        """What is wrong with the file, for the interface to show and clear."""
        self.value = kind()
        self._path = path
        self._version = version
        self._kind = kind
        self._unsaved: list[Callable[[T], T]] = []
        bad: list[str] = []
        try:
            self.value, bad = self._read()
            if bad:
                self.notice = _("{file} has a bad {fields}: the rest applies")
        except _LaterFormatError:
            self.notice = _("{file} is from a later version, and is left as it is")
        except (OSError, ValueError):
            self.notice = _("{file} cannot be read: it is kept, and the defaults apply")
        if self.notice:
            self.notice = self.notice.format(file=path.name, fields=printable(", ".join(bad)[:60]))

    def migrated(self, fields: Fields, version: int) -> Fields:
        """Return the fields of an earlier format as the present one has them."""
        return fields

    def reload(self) -> None:
        """Take in what has been saved since, if the file can be read."""
        with contextlib.suppress(OSError, ValueError, _LaterFormatError):
            self.value = self.value if self._unsaved else self._read()[0]

    def update(self, change: Callable[[T], T]) -> None:
        """Change the value and save it, keeping what another running copy has changed since."""
        self.value = change(self.value)
        self._unsaved.append(change)
        self._save(warn=len(self._unsaved) == 1)

    @property
    def saved(self) -> bool:
        """Whether every change is on disk."""
        return not self._unsaved

    def retry(self) -> None:
        """Try again to save the changes that could not be."""
        if self._unsaved:
            self._save(warn=False)

    def _save(self, *, warn: bool) -> None:
        """Write the unsaved changes, or keep them for the next try."""
        try:
            with locked(self._path.parent):
                self._write()
            self._unsaved = []
        except _LaterFormatError:
            return
        except OSError as error:
            if warn:
                text = _("{file} cannot be saved: {why}")
                self.notice = text.format(file=self._path.name, why=os_error(error))

    def _write(self) -> None:
        """Apply the unsaved changes to what the file now holds."""
        try:
            value, bad = self._read()
        except ValueError:
            self._keep_a_copy()
        else:
            for change in self._unsaved:
                value = change(value)
            self.value = value
            if bad:
                self._keep_a_copy()
        fields = {"format": self._version, **msgspec.to_builtins(self.value, order="deterministic")}
        text = json.dumps(fields, indent=2, ensure_ascii=False) + "\n"
        replace_file(self._path, text, OWNER_ONLY)

    def _read(self) -> tuple[T, list[str]]:
        """Return what the file holds, and its bad fields. Worse damage is a `ValueError`."""
        try:
            fields = json.loads(self._path.read_bytes())
            if (version := fields.pop("format")) > self._version:
                raise _LaterFormatError
            fields = self.migrated(fields, version) if version < self._version else fields
            kept = _salvaged(fields, self._fits)
        except (FileNotFoundError, NotADirectoryError):
            return self._kind(), []
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(error) from error
        bad = [name for name in fields if name not in kept or kept[name] is not fields[name]]
        return msgspec.convert(kept, self._kind), bad

    def _fits(self, fields: Fields) -> bool:
        """Say whether some fields are valid."""
        try:
            msgspec.json.encode(msgspec.convert(fields, self._kind))  # Half a surrogate fails here.
        except (msgspec.ValidationError, UnicodeError):
            return False
        return True

    def _keep_a_copy(self) -> None:
        """Copy a damaged file to a name that nothing will write to."""
        names = (f"{self._path.name}.damaged-{number}" for number in itertools.count(1))
        copy = next(path for path in map(self._path.with_name, names) if not path.exists())
        replace_file(copy, self._path.read_bytes(), OWNER_ONLY)


def _salvaged(fields: Fields, fits: Callable[[Fields], bool]) -> Fields:
    """Return the fields that are valid, and of the others the entries or items that are."""
    kept = {}
    for name, value in fields.items():

        def fits_here(part: object, name: str = name) -> bool:
            return fits({name: part})

        if fits_here(value):
            kept[name] = value
        elif isinstance(value, dict) and fits_here({}):
            kept[name] = _salvaged(value, fits_here)
        elif isinstance(value, list) and fits_here([]):
            kept[name] = [item for item in value if fits_here([item])]
    return kept
