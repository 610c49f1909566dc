"""Gathers the licences of all that the site ships."""

import sysconfig
from importlib.metadata import distributions
from pathlib import Path

from tools.web.cache import ROOT, BuildError
from tools.web.pyodide import PYODIDE
from tools.web.runtime import dependency_folder

RELEASE = PYODIDE.partition("@")[2]
PYODIDE_NOTICE = f"""\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
It is shipped unchanged, but compressed. Its source is at
https://github.com/pyodide/pyodide/tree/{RELEASE}

It is compiled with Emscripten, whose licence and that of its C library are at
https://github.com/emscripten-core/emscripten/blob/main/LICENSE

It contains Python, whose standard library is shipped as bytecode, less some modules.
The licences of the libraries that Python contains are at https://docs.python.org/3/license.html
"""


def licences() -> bytes:
    """Return one text, with a mark that tells a browser that it is UTF-8."""
    texts = {
        "Blocus": _read(ROOT / "LICENSE"),
        "The font Inter": _read(ROOT / "assets/fonts/OFL.txt"),
        "The icons of Lucide": _read(ROOT / "assets/fonts/Lucide-LICENSE.txt"),
        f"Pyodide {RELEASE}": PYODIDE_NOTICE,
        "Python": _read(Path(sysconfig.get_path("stdlib"), "LICENSE.txt")),
    }
    for package in sorted(distributions(path=[str(dependency_folder())]), key=lambda p: p.name):
        if not (text := package.read_text("licenses/LICENSE")):
            raise BuildError(f"The licence of {package.name} is missing.")
        texts[f"{package.name} {package.version}"] = text
    sections = (f"{name}\n{'=' * 79}\n\n{text}" for name, text in texts.items())
    return "\n\n".join(sections).encode("utf-8-sig")


def _read(path: Path) -> str:
    """Return a file's text."""
    return path.read_text(encoding="utf-8")
