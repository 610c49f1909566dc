"""Puts the site together.

Beside `index.html` is a folder named after a hash of everything else, so that no address ever
serves two versions of a script.
"""

import base64
import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from tools.web.cache import ROOT, BuildError, digest, files_in, run
from tools.web.licences import licences
from tools.web.manifest import manifest_files
from tools.web.runtime import runtime_files

WORKER = Path(__file__).with_name("service-worker.js")
_PREBUILT = "import json, game.web.prebuilt as p; print(json.dumps(p.files()))"


def site_files() -> dict[str, bytes]:
    """Return every file of the site, by its path."""
    page = files_in(ROOT / "assets/page")
    inner = {
        **{name: data for name, data in page.items() if not name.endswith(".html")},
        **{f"python/{name}": data for name, data in runtime_files().items()},
    }
    return versioned({**_prebuilt(), **manifest_files(), "licences.txt": licences()}, inner)


def versioned(outer: Mapping[str, bytes], inner: Mapping[str, bytes]) -> dict[str, bytes]:
    """Put `inner` in the version's folder, name that in `index.html`, and add the worker."""
    version = digest([WORKER, *(part for file in {**outer, **inner}.items() for part in file)])
    files = {**outer, **{f"{version}/{name}": data for name, data in inner.items()}}
    files["index.html"] = files["index.html"].replace(b"{version}", version.encode())
    hashes = {
        name: base64.b64encode(hashlib.sha256(data).digest()).decode()
        for name, data in files.items()
    }
    head = f'const VERSION = "{version}";\nconst FILES = {json.dumps(hashes)};\n'
    return files | {WORKER.name: head.encode() + WORKER.read_bytes()}


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    """Write a site in place of an earlier one. Refuses a folder that holds anything else."""
    if folder.exists() and not (folder / WORKER.name).exists() and any(folder.iterdir()):
        raise BuildError(f"{folder} holds other files. Name an empty folder.")
    shutil.rmtree(folder, ignore_errors=True)
    for name in (WORKER.name, *files):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])


def _prebuilt() -> dict[str, bytes]:
    """Return what the page shows before Python starts, as a new player would see it."""
    with tempfile.TemporaryDirectory() as home:
        files = json.loads(run(sys.executable, "-c", _PREBUILT, BLOCUS_HOME=home))
    return {name: text.encode() for name, text in files.items()}
