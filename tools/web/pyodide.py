"""Pyodide, which is Python for the browser: fetching it, and compiling bytecode with it."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from deno import find_deno_bin

from tools.web.cache import CACHE, cached, digest, run

PYODIDE = "pyodide@314.0.8"
WHEEL_OPTIONS = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
"""What makes pip choose wheels for that release."""
SCRIPT = Path(__file__).with_name("bytecode.js")


def pyodide_folder() -> Path:
    """Return the folder that holds the npm package."""
    return cached("pyodide", [PYODIDE], lambda folder: _deno("fetch", f"npm:{PYODIDE}", folder))


def compiled(files: Mapping[str, bytes], optimize: int = 0) -> dict[str, bytes]:
    """Return the same files, with each source replaced by its bytecode."""
    store = cached("bytecode", [PYODIDE, SCRIPT], lambda _folder: None)
    kept = {
        name: store / digest([name, data, str(optimize)])
        for name, data in files.items()
        if name.endswith(".py")
    }
    if missing := [name for name, path in kept.items() if not path.exists()]:
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            for name in missing:
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(files[name])
            _deno(str(optimize), f"npm:{PYODIDE}", scratch)
            for name in missing:
                Path(scratch, f"{name}c").replace(kept[name])
    others = {name: data for name, data in files.items() if name not in kept}
    return others | {f"{name}c": path.read_bytes() for name, path in kept.items()}


def _deno(*arguments: str | Path) -> None:
    """Run the script. Deno fetches npm packages itself, from the registry that npm would use."""
    command = (find_deno_bin(), "run", "--allow-all", "--no-config", "--quiet", SCRIPT)
    run(*command, *arguments, DENO_DIR=str(CACHE / "deno"), DENO_NO_UPDATE_CHECK="1")
