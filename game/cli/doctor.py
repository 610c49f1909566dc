"""`blocus doctor`, which checks the installation, and `blocus launcher`."""

import os
import platform
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from game import __version__
from game.cli.launch import why_no_window
from game.cli.output import fail
from game.engine.backends import BackendError, backend_class
from game.i18n import _
from game.resources import data_folder, settings_folder
from game.words import os_error, printable


class _Finding(NamedTuple):
    """One line of the report, and what to do if something is missing."""

    subject: str
    state: str
    advice: str = ""


def doctor() -> None:
    """Print what a bug report needs, and what to do about anything missing."""
    for finding in _findings():
        print(f"{finding.subject + ':':<12} {printable(finding.state)}", flush=True)
        if finding.advice:
            print(f"{'':<12} → {printable(finding.advice)}")


def _findings() -> Iterator[_Finding]:
    """Yield the report's lines. The checks that may crash come last."""
    yield _Finding("Blocus", __version__)
    yield _Finding("Python", f"{platform.python_version()}, {sys.executable}")
    yield _Finding(_("System"), platform.platform())
    yield _Finding(_("Libraries"), _libraries())
    yield _engine()
    yield _folder(_("Games"), data_folder())
    yield _folder(_("Settings"), settings_folder())
    if (log := data_folder() / "errors.log").exists():
        yield _Finding(_("Errors"), str(log), _("Attach it to a bug report"))
    yield from _devices()


def _libraries() -> str:
    """List the installed version of each dependency."""
    from importlib import metadata  # noqa: PLC0415 - every other command starts faster without it

    installed = {d.name.lower().replace("_", "-"): d.version for d in metadata.distributions()}
    needs = metadata.requires("blocus") if "blocus" in installed else None
    names = [re.split(r"[^\w-]", need)[0].lower() for need in needs or () if "extra" not in need]
    return ", ".join(f"{name} {installed.get(name, _('missing'))}" for name in names)


def _engine() -> _Finding:
    """Name the back end and its vector path."""
    try:
        backend = backend_class()
    except BackendError as error:
        return _Finding(_("Engine"), _("missing"), str(error))
    if backend.name == "native":
        return _Finding(_("Engine"), f"native, {backend.vectors}")
    advice = {
        "linux": _("Install a C compiler and Python's headers, then install the game again"),
        "darwin": _("Run `xcode-select --install`, then install the game again"),
    }.get(sys.platform, _("Install the game again with `pip install`"))
    if os.environ.get("BLOCUS_BACKEND"):
        advice = _("Unset BLOCUS_BACKEND")
    return _Finding(_("Engine"), _("python, which is slower and weaker"), advice)


def _folder(subject: str, folder: Path) -> _Finding:
    """Say whether a folder can be written, or made."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK):
        return _Finding(subject, str(folder))
    return _Finding(subject, str(folder), _("It cannot be written: set BLOCUS_HOME to another"))


def _devices() -> Iterator[_Finding]:
    """Try OpenGL and the sound."""
    from game.ui.platform import diagnosis  # noqa: PLC0415 - only the window's commands import it

    try:
        yield _Finding("OpenGL", diagnosis.graphics())
    except Exception as error:  # pyglet has a different one for each platform and library.
        advice = _("{problem}: try `blocus play --terminal`").format(problem=why_no_window(error))
        yield _Finding("OpenGL", _("missing"), advice)
    if driver := diagnosis.sound():
        yield _Finding(_("Sound"), driver)
    else:
        advice = _("Check the output device; on Debian, install libpulse0 or libopenal1")
        yield _Finding(_("Sound"), _("missing"), advice if sys.platform == "linux" else "")


def launcher(
    remove: Annotated[bool, typer.Option("--remove", help="Take it out again.")] = False,
) -> None:
    """Add the game, with its icon, to a Linux desktop's menu of applications."""
    if sys.platform != "linux":
        fail(_("A launcher can be added on Linux only"))
    from game.ui.platform import launcher as entry  # noqa: PLC0415 - it draws the icon

    try:
        print(*(entry.remove() if remove else entry.add()), sep="\n")
    except OSError as error:
        fail(f"{error.filename}: {os_error(error)}")
