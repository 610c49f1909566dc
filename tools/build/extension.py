"""Compiles the extension in place for `make build`, and touches a stamp file if that worked.

The extension is optional, so setuptools reports success even for broken C. This tells a
machine that cannot compile, which is fine, from code that does not compile, which is not.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

SOURCES = Path("engine_ext")


def missing_tool() -> str | None:
    """Name what this machine lacks to compile an extension."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    if not shutil.which(compiler[0]) or _run(*compiler, "--version").returncode:
        return "a C compiler (build-essential on Debian)"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's headers (python3-dev on Debian)"
    return None


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    """Run a command, collecting all that it prints."""
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )


def main(stamp: Path) -> None:
    """Build, or exit with what went wrong."""
    if tool := missing_tool():
        print(f"Without {tool}, the slower Python engine will play.", file=sys.stderr)
        return
    for stale in SOURCES.glob("*.so"):
        stale.unlink()
    # Translating afresh keeps Cython's hints in view until they are dealt with.
    shutil.rmtree("build", ignore_errors=True)
    build = _run(sys.executable, "setup.py", "--quiet", "build_ext", "--inplace")
    modules = ", ".join(f"engine_ext.{source.stem}" for source in SOURCES.glob("*.pyx"))
    loading = _run(sys.executable, "-c", f"import {modules}")
    # A performance hint means that a hot function takes the GIL on every call.
    if build.returncode or loading.returncode or "performance hint" in build.stdout:
        sys.exit(f"{build.stdout}{loading.stdout}The extension did not build cleanly.")
    stamp.touch()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
