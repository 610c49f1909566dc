"""Where the shipped assets and the user's own files are."""

import json
import os
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds the assets inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def read_asset(path: Path, version: int) -> dict[str, Any]:
    """Return the other fields of a shipped JSON file, whose `format` must be a version."""
    fields: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    if fields.pop("format") != version:
        raise ValueError(f"{path} is not in format {version}")
    return fields


def child_environment() -> dict[str, str]:
    """Return the environment in which a child finds this very package, wherever it starts."""
    paths = [str(_PACKAGE.parent), os.environ.get("PYTHONPATH", "")]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}


def data_folder() -> Path:
    """Return the folder for saved games and progress, which may not exist yet."""
    return _user_folder("user_data_path")


def settings_folder() -> Path:
    """Return the folder for settings, which may not exist yet."""
    return _user_folder("user_config_path")


def _user_folder(kind: str) -> Path:
    """Return `BLOCUS_HOME`, or else one of the platform's folders."""
    if home := os.environ.get("BLOCUS_HOME"):
        return Path(home).expanduser()
    import platformdirs  # noqa: PLC0415 - the engine starts faster without it

    return Path(getattr(platformdirs, kind)("blocus", appauthor=False))
