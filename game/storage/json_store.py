"""Small versioned JSON files. One that cannot be understood is never lost by saving."""

import contextlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from game.i18n import _
from game.storage.atomic import OWNER_ONLY, damaged_copy_path, locked, replace_file
from game.words import os_error, printable

T = TypeVar("T")
Fields = dict[str, Any]


class LaterFormatError(Exception):
    """A file that a later release wrote."""


class JsonStore(Generic[T]):
    """Stores a dataclass whose fields all have defaults. An invalid field reverts to its own."""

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
        except LaterFormatError:
            self.notice = _("{file} is from a later version, and is left as it is")
        except (OSError, ValueError):
            self.notice = _("{file} cannot be read: it is kept, and the defaults apply")
        if self.notice:
            self.notice = self.notice.format(file=path.name, fields=printable(", ".join(bad)[:60]))

    def migrated(self, fields: Fields, version: int) -> Fields:
        """Return the fields of an earlier format as the present one has them."""
        return fields

    def reload(self) -> None:
        """Read the file again, unless it is unreadable or there are unsaved changes."""
        with contextlib.suppress(OSError, ValueError, LaterFormatError):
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

    def exported(self) -> Fields:
        """Return the fields for a backup, with the format."""
        self.reload()
        return self._fields()

    def parsed(self, fields: Fields) -> T:
        """Return the value of some exported fields, or raise as msgspec does if any is invalid."""
        return msgspec.convert(self._up_to_date(dict(fields)), self._kind)

    def _fields(self) -> Fields:
        """Return what the file should hold."""
        return {"format": self._version, **msgspec.to_builtins(self.value, order="deterministic")}

    def _up_to_date(self, fields: Fields) -> Fields:
        """Take the format out of some fields, and migrate them from it."""
        if (version := fields.pop("format")) > self._version:
            raise LaterFormatError
        return self.migrated(fields, version) if version < self._version else fields

    def _save(self, *, warn: bool) -> None:
        """Write the unsaved changes, or keep them for the next try."""
        try:
            with locked(self._path.parent):
                self._write()
            self._unsaved = []
        except LaterFormatError:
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
        text = json.dumps(self._fields(), indent=2, ensure_ascii=False) + "\n"
        replace_file(self._path, text, OWNER_ONLY)

    def _read(self) -> tuple[T, list[str]]:
        """Return what the file holds, and its bad fields. Worse damage is a `ValueError`."""
        try:
            fields = self._up_to_date(json.loads(self._path.read_bytes()))
            kept = _valid_part(fields, self._is_valid)
        except (FileNotFoundError, NotADirectoryError):
            return self._kind(), []
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(error) from error
        bad = [name for name in fields if name not in kept or kept[name] is not fields[name]]
        return msgspec.convert(kept, self._kind), bad

    def _is_valid(self, fields: Fields) -> bool:
        """Say whether some fields are valid."""
        try:
            msgspec.json.encode(msgspec.convert(fields, self._kind))  # Half a surrogate fails here.
        except (msgspec.ValidationError, UnicodeError):
            return False
        return True

    def _keep_a_copy(self) -> None:
        """Copy a damaged file to a name that nothing will write to."""
        replace_file(damaged_copy_path(self._path), self._path.read_bytes(), OWNER_ONLY)


def _valid_part(fields: Fields, is_valid: Callable[[Fields], bool]) -> Fields:
    """Return the valid fields. Of an invalid dict or list, keep the valid entries."""
    kept = {}
    for name, value in fields.items():

        def is_valid_here(part: object, name: str = name) -> bool:
            return is_valid({name: part})

        if is_valid_here(value):
            kept[name] = value
        elif isinstance(value, dict) and is_valid_here({}):
            kept[name] = _valid_part(value, is_valid_here)
        elif isinstance(value, list) and is_valid_here([]):
            kept[name] = [item for item in value if is_valid_here([item])]
    return kept
