"""The game's entry in a Linux desktop's menu of applications."""

import re
import sys
from pathlib import Path

import platformdirs

from game.ui.art import pieces

_ICON_SIDE = 256
_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Blocus
Comment=Play and study Blocus and Abalone
Comment[fr]=Jouer au Blocus et à l’Abalone, et les étudier
Exec="{python}" -P -m game
Icon={icon}
Categories=Game;BoardGame;
StartupWMClass=Blocus
"""


def _paths() -> tuple[Path, Path]:
    """Return where the entry and its icon go."""
    share, size = platformdirs.user_data_path(), f"{_ICON_SIDE}x{_ICON_SIDE}"
    return share / "applications/blocus.desktop", share / f"icons/hicolor/{size}/apps/blocus.png"


def add() -> tuple[Path, Path]:
    """Write the entry and its icon, and return their paths. Raises `OSError`."""
    entry, icon = _paths()
    for path in (entry, icon):
        path.parent.mkdir(parents=True, exist_ok=True)
    pieces.icon(_ICON_SIDE, _ICON_SIDE).save(icon)
    # The format unescapes a value first, and then the quoted argument within it.
    python = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    entry.write_text(_ENTRY.format(python=python, icon=icon), encoding="utf-8")
    return entry, icon


def remove() -> tuple[Path, Path]:
    """Remove both, and return their paths. Raises `OSError`."""
    for path in (paths := _paths()):
        path.unlink(missing_ok=True)
    return paths
