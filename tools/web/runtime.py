"""The site's `python` folder, which `assets/page/edition/python.js` loads.

A `.pack` file is compressed with gzip. Under the name `.gz`, some servers would have the browser
decompress it and others would not.
"""

import gzip
import io
import json
import tarfile
import zipfile
from collections.abc import Mapping
from modulefinder import ModuleFinder
from pathlib import Path

from tools.web.cache import ROOT, cached, files_in, installed
from tools.web.extension import extension_files
from tools.web.pyodide import PYODIDE, SCRIPT, WHEEL_OPTIONS, compiled, pyodide_folder

DEPENDENCIES = (
    "charset-normalizer==3.5.3",
    "filelock==4.7.0",
    "fsrs==6.3.4",
    "msgspec==0.23.0",
    "tenacity==9.2.1",
    "typing-extensions==4.16.0",
)
UNUSED_STANDARD = tuple(
    """
    _pydatetime _pyio _pyrepl/ argparse asyncio/windows bdb cProfile cmd compileall configparser
    ctypes/ dbm/ difflib doctest email/ fileinput ftplib html/ http/ imaplib importlib/metadata/
    mailbox mimetypes modulefinder multiprocessing/ optparse pdb pickletools plistlib poplib profile
    pstats pyclbr pydoc smtplib socketserver sqlite3/ symtable tabnanny tarfile tomllib/ trace.
    tracemalloc unittest/ urllib/request urllib/robotparser wave wsgiref/ xml/ xmlrpc/ zipapp
    """.split()  # noqa: SIM905
)
"""How the paths start of the larger standard modules that the game does without."""
UNUSED = (
    *("bin/", "charset_normalizer/cli/", "filelock/_soft/_read_write/", "filelock/_sqlite/"),
    *("game/assets/fonts/", "game/assets/page/", "game/assets/sounds/"),
)
UNUSED_SUFFIXES = (".po", ".pyi", ".typed")
ENTRY_POINTS = ("game.web.app", "game.web.engine_host", "game.engine.bench")
"""The site has these modules of ours, and those that they import."""
NEVER_CALLED = ("game.storage.library", "game.engine.native_history")
"""They import these only within functions that the browser edition does not call."""
ON_DEMAND = "game/assets/books/"
"""These files are fetched when they are first read."""


def dependency_folder() -> Path:
    """Return the folder into which the dependencies are installed."""
    return installed("dependencies", *WHEEL_OPTIONS, *DEPENDENCIES)


def runtime_files() -> dict[str, bytes]:
    """Return the folder's files, by name."""
    files = files_in(cached("runtime", [PYODIDE, SCRIPT, Path(__file__)], _pack_pyodide))
    packages = _packages()
    late = {name: packages.pop(name) for name in list(packages) if name.startswith(ON_DEMAND)}
    files["packages.pack"] = _compress(_tar(packages))
    contents = {
        "sizes": {name: len(data) for name, data in files.items() if name.endswith(".pack")},
        "onDemand": {name: len(data) for name, data in late.items()},
        "lock": {"info": json.loads(files.pop("pyodide-lock.json"))["info"], "packages": {}},
    }
    files["contents.js"] = f"export default {json.dumps(contents)};\n".encode()
    return files | late


def _packages() -> dict[str, bytes]:
    """Return what goes in `site-packages`."""
    ours = {
        **_sources(),
        **files_in(ROOT / "assets", "game/assets/"),
        **extension_files(),
    }
    return compiled(_used(files_in(dependency_folder())), optimize=2) | compiled(_used(ours))


def _sources() -> dict[str, bytes]:
    """Return our modules, by their paths."""
    finder = ModuleFinder([str(ROOT)], excludes=list(NEVER_CALLED))
    for name in ENTRY_POINTS:
        finder.import_hook(name)
    found = (vars(module)["__file__"] or "" for module in finder.modules.values())
    paths = (Path(name) for name in found if name.endswith(".py"))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def _used(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Leave out the files that the browser edition never reads."""
    return {
        name: data
        for name, data in files.items()
        if not (name.startswith(UNUSED) or name.endswith(UNUSED_SUFFIXES) or ".dist-info/" in name)
    }


def _pack_pyodide(folder: Path) -> None:
    """Write Pyodide's files, with its standard library as bytecode, which starts far sooner."""
    source = pyodide_folder()
    with zipfile.ZipFile(source / "python_stdlib.zip") as archive:
        names = (name for name in archive.namelist() if not name.endswith("/"))
        standard = {n: archive.read(n) for n in names if not n.startswith(UNUSED_STANDARD)}
    with zipfile.ZipFile(library := io.BytesIO(), "w") as archive:
        for name, data in sorted(compiled(standard, optimize=2).items()):
            archive.writestr(zipfile.ZipInfo(name), data)
    files = {
        "interpreter.pack": _compress((source / "pyodide.asm.wasm").read_bytes()),
        "glue.pack": _compress((source / "pyodide.asm.mjs").read_bytes()),
        "library.pack": _compress(library.getvalue()),
        # Not every server knows that `.mjs` is JavaScript.
        "pyodide.js": (source / "pyodide.mjs").read_bytes(),
        "pyodide-lock.json": (source / "pyodide-lock.json").read_bytes(),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _tar(files: Mapping[str, bytes]) -> bytes:
    """Return an archive of plain files, whose names take under 100 bytes."""
    with tarfile.open(fileobj=(output := io.BytesIO()), mode="w", format=tarfile.GNU_FORMAT) as tar:
        for name, data in sorted(files.items()):
            assert len(name.encode()) < tarfile.LENGTH_NAME, name
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return output.getvalue()


def _compress(data: bytes) -> bytes:
    """Compress with no timestamp, so that the same sources give the same version."""
    return gzip.compress(data, mtime=0)
