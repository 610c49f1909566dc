"""The build's tools and results, kept in a folder that every checkout shares."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs
from filelock import FileLock

ROOT = Path(__file__).resolve().parents[2]
CACHE = platformdirs.user_cache_path("blocus-web", appauthor=False)


class BuildError(Exception):
    """A tool is missing or has failed."""


def digest(parts: Iterable[str | bytes | Path]) -> str:
    """Return a short hash of some texts, bytes and files."""
    total = hashlib.sha256()
    for part in parts:
        data = part.name.encode() + part.read_bytes() if isinstance(part, Path) else part
        total.update(hashlib.sha256(data.encode() if isinstance(data, str) else data).digest())
    return total.hexdigest()[:12]


def cached(name: str, inputs: Iterable[str | bytes | Path], fill: Callable[[Path], object]) -> Path:
    """Return a folder that `fill` has written, calling it only if the inputs are new."""
    folder = CACHE / f"{name}-{digest(inputs)}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / f"{folder.name}.lock"):
        if not folder.exists():
            print(f"Preparing {name}", file=sys.stderr)
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                (partial := Path(scratch, name)).mkdir()
                fill(partial)
                partial.rename(folder)
    return folder


def run(*command: str | Path, **environment: str) -> str:
    """Run a program in the checkout and return its output. Raises `BuildError`."""
    try:
        done = subprocess.run(
            command,
            cwd=ROOT,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            check=False,
        )
    except FileNotFoundError as error:
        raise BuildError(f"{command[0]} is missing.") from error
    if done.returncode:
        raise BuildError(f"{done.stdout}{done.stderr}Failed: {' '.join(map(str, command))}")
    return done.stdout


def installed(name: str, *arguments: str) -> Path:
    """Return a folder into which pip has installed some wheels."""
    pip = (sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile")
    options = ("--only-binary=:all:", *arguments)
    return cached(name, options, lambda folder: run(*pip, "--target", folder, *options))


def files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    """Read every file under a folder, except Python's caches, by its relative path."""
    paths = (path for path in sorted(folder.rglob("*")) if "__pycache__" not in path.parts)
    return {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file()
    }
