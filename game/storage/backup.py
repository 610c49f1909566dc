"""One file with all of a player's own work, which is merged into another folder's."""

import datetime
import json
from pathlib import Path
from typing import Any

import msgspec

from game.i18n import _, ngettext
from game.records.identity import digest
from game.storage.atomic import OWNER_ONLY, locked, replace_file
from game.storage.json_store import Fields, JsonStore, LaterFormatError
from game.storage.profile import Profile
from game.storage.record_folder import RecordFolder
from game.words import os_error

FORMAT = 1
LARGEST = 32_000_000
"""In bytes: about 20,000 games."""


class BackupError(Exception):
    """A backup that cannot be made or used. Its text says why."""


class _Content(msgspec.Struct):
    """The player's files. Records are in Base64, under their files' names."""

    games: dict[str, bytes]
    studies: dict[str, bytes]
    stores: dict[str, Fields]


def file_name() -> str:
    """Suggest a name for today's backup."""
    return f"blocus-{datetime.date.today()}.json"


def too_large() -> str:
    """Say that a file is past the limit."""
    return _("A backup can be {number} MB at most").format(number=LARGEST // 1_000_000)


def export(profile: Profile) -> bytes:
    """Return a backup. Raises `BackupError` or `OSError`."""
    folder = profile.games.folder
    stores = {name: store.exported() for name, store in _stores(profile).items()}
    with locked(folder):
        games, studies = (RecordFolder(folder / name).files for name in ("games", "studies"))
    content = msgspec.to_builtins(_Content(games, studies, stores))
    fields = {"backup": FORMAT, "checksum": _checksum(content), "content": content}
    if len(data := msgspec.json.encode(fields)) > LARGEST:
        raise BackupError(too_large())
    return data


def restore(profile: Profile, data: bytes) -> str:
    """Merge a backup in, and say what it added. Nothing is removed, so twice is the same as once.

    Raises `BackupError` before anything is changed, or `OSError` if a file cannot be written.
    """
    stores = _stores(profile)
    content, values = _checked(data, stores)
    before = {name: store.exported() for name, store in stores.items()}
    with locked(folder := profile.games.folder):
        games, studies = RecordFolder(folder / "games"), RecordFolder(folder / "studies")
        files = games.merge(content.games)
        studies.merge(content.studies)
    profile.progress.merge(values["progress"])
    profile.rated.merge(values["rated"], files, profile.progress.has)
    profile.puzzles.merge(values["puzzles"])
    profile.practice.merge(values["practice"])
    profile.settings.merge(values["settings"])
    if not all(store.saved for store in stores.values()):
        raise BackupError(_("Part of the backup could not be saved: restore it again"))
    if changed := games.written + studies.written:
        return ngettext(
            "Restored, with {count} new game or study",
            "Restored, with {count} new games and studies",
            changed,
        )
    same = before == {name: store.exported() for name, store in stores.items()}
    return _("Everything in this backup was already here") if same else _("Restored")


def write(profile: Profile, path: Path) -> str:
    """Write a backup to a file, and say so. Raises `BackupError`."""
    try:
        replace_file(path, export(profile), OWNER_ONLY)
    except OSError as error:
        text = _("{file} cannot be saved: {why}")
        raise BackupError(text.format(file=path, why=os_error(error))) from error
    return _("Backed up to {file}").format(file=path)


def read(profile: Profile, path: Path) -> str:
    """Restore the backup in a file, and say what it added. Raises `BackupError`."""
    try:
        with path.open("rb") as file:
            return restore(profile, file.read(LARGEST + 1))
    except OSError as error:
        text = _("{place}: {reason}")
        raise BackupError(text.format(place=path, reason=os_error(error))) from error


def _stores(profile: Profile) -> dict[str, JsonStore[Any]]:
    """Return the JSON files that a backup holds."""
    names = "progress", "rated", "puzzles", "practice", "settings"
    return {name: getattr(profile, name) for name in names}


def _checksum(content: object) -> str:
    """Return a digest that does not depend on how the JSON is laid out."""
    return digest(json.dumps(content, sort_keys=True))


def _checked(data: bytes, stores: dict[str, JsonStore[Any]]) -> tuple[_Content, dict[str, Any]]:
    """Return a backup's content and each store's value, or raise `BackupError`."""
    if len(data) > LARGEST:
        raise BackupError(too_large())
    try:
        fields = json.loads(data)
        if fields["backup"] > FORMAT:
            raise LaterFormatError
        if fields["checksum"] != _checksum(fields["content"]):
            raise ValueError
        msgspec.json.encode(fields)  # Half a surrogate fails here.
        content = msgspec.convert(fields["content"], _Content)
        return content, {name: store.parsed(content.stores[name]) for name, store in stores.items()}
    except LaterFormatError:
        raise BackupError(_("This backup is from a later version of Blocus")) from None
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise BackupError(_("This file is damaged, or is not a backup of Blocus")) from error
