"""Compiles the Cython engine to WebAssembly modules that Pyodide can import, with Zig's Clang."""

import os
import shutil
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from tools.web.cache import ROOT, BuildError, cached, files_in, installed, run

ZIG = "ziglang==0.16.0"
SOURCES = ROOT / "engine_ext"
CONFIG = Path(__file__).with_name("pyconfig.h")
NOT_NEEDED = ("board", "selfplay")
DIRECTIVES = (
    "boundscheck=False,initializedcheck=False,wraparound=False,cdivision=True,auto_pickle=False"
)
"""The same as in `setup.py`."""


def zig_folder() -> Path:
    """Return the folder that holds the compiler and the C library's headers."""
    return installed("zig", ZIG) / "ziglang"


def extension_files() -> dict[str, bytes]:
    """Return the compiled modules, by their paths."""
    sources = (path for path in SOURCES.iterdir() if path.suffix in (".pyx", ".pxd", ".h"))
    inputs: list[str | Path] = [ZIG, version("Cython"), Path(__file__), CONFIG, *sorted(sources)]
    return files_in(cached("engine", inputs, _compile_all), "engine_ext/")


def _compile_all(folder: Path) -> None:
    """Compile every module into a folder."""
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        raise BuildError("Python's headers are missing (python3-dev on Debian).")
    zig = zig_folder()
    sources = [path for path in sorted(SOURCES.glob("*.pyx")) if path.stem not in NOT_NEEDED]
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        scratch = Path(name)
        shutil.copytree(headers, scratch, dirs_exist_ok=True, copy_function=shutil.copyfile)
        shutil.copy(CONFIG, scratch)
        list(pool.map(lambda source: _compile(source, zig, scratch, folder), sources))


def _compile(source: Path, zig: Path, scratch: Path, folder: Path) -> None:
    """Build one module as Emscripten would a side module. `scratch` holds Python's headers."""
    c_file, compiled = scratch / f"{source.stem}.c", scratch / f"{source.stem}.o"
    run(sys.executable, "-m", "cython", "-3", "-X", DIRECTIVES, source, "-o", c_file)
    # WASI's C library and Emscripten's are both musl, and agree on the little that is used.
    libraries = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
    run(
        *(zig / "zig", "clang", "--target=wasm32-unknown-emscripten", "-nostdinc", "-D__wasi__"),
        *("-O3", "-fPIC", "-fvisibility=hidden", "-msimd128", "-DNDEBUG"),
        *("-DPy_LIMITED_API=0x030B0000", f"-ffile-prefix-map={scratch}=."),
        *(f"-isystem{zig / 'lib' / library}" for library in libraries),
        *(f"-I{scratch}", f"-I{SOURCES}", "-c", c_file, "-o", compiled),
    )
    run(
        *(zig / "zig", "wasm-ld", "-shared", "--experimental-pic", "--compress-relocations"),
        *("--strip-debug", "--unresolved-symbols=import-dynamic", compiled),
        *("-o", folder / f"{source.stem}.so"),
    )
