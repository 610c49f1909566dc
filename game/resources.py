"""Where the shipped assets and the user's own files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds the assets inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def data_folder() -> Path:
    """Return the folder for saved games, which may not exist yet."""
    if home := os.environ.get("BLOCUS_HOME"):
        return Path(home).expanduser()
    import platformdirs  # noqa: PLC0415 - the engine starts faster without it

    return platformdirs.user_data_path("blocus", appauthor=False)
