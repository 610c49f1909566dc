"""Builds the Cython extension. Without a compiler the Python twin plays; Windows brings its own."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

SANITIZE = bool(os.environ.get("BLOCUS_SANITIZE"))
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# The sanitized build also takes the portable code paths, which an x86-64 machine never runs.
SANITIZED_BUILD = ["-O1", "-g", "-DBLOCUS_PORTABLE", *SANITIZERS]
SOURCES = Path("engine_ext")
WINDOWS = sys.platform == "win32"


class BuildWithZig(build_ext):
    """Compiles with the Clang in the `ziglang` package, since MSVC has no 128-bit integers."""

    def build_extension(self, ext: Extension) -> None:
        output = Path(self.get_ext_fullpath(ext.name))
        scratch = Path(self.build_temp, output.name)  # The linker leaves other files beside it.
        for folder in (scratch.parent, output.parent):
            folder.mkdir(parents=True, exist_ok=True)
        machine = "aarch64" if sysconfig.get_platform() == "win-arm64" else "x86_64"
        compiler = [sys.executable, "-m", "ziglang", "cc", "-target", f"{machine}-windows-gnu"]
        includes = [f"-I{folder}" for folder in (*ext.include_dirs, *self.include_dirs)]
        python = Path(sys.base_prefix, "libs", "python{}{}.lib".format(*sys.version_info))
        flags = ["-shared", "-s", "-DMS_WIN64", "-DNDEBUG", *ext.extra_compile_args, *includes]
        self.spawn([*compiler, *flags, *map(str, ext.sources), str(python), "-o", str(scratch)])
        self.copy_file(str(scratch), str(output))


extensions = cythonize(  # type: ignore[no-untyped-call]
    [
        Extension(
            f"engine_ext.{source.stem}",
            [str(source)],
            include_dirs=[str(SOURCES)],
            depends=[str(header) for header in SOURCES.glob("*.h")],
            extra_compile_args=SANITIZED_BUILD if SANITIZE else ["-O3", "-g0", "-fno-wrapv"],
            extra_link_args=SANITIZERS if SANITIZE else [],
        )
        for source in sorted(SOURCES.glob("*.pyx"))
    ],
    build_dir="build/cython",
    compiler_directives={
        "language_level": 3,
        "boundscheck": SANITIZE,
        "initializedcheck": SANITIZE,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
    },
)
for extension in extensions:
    extension.optional = not WINDOWS  # cythonize() drops this flag, so it is set afterwards.

setup(
    packages=[
        *find_packages(include=["game*", "engine_ext"]),
        "game.assets",
        *(f"game.assets.{folder.name}" for folder in Path("assets").iterdir() if folder.is_dir()),
    ],
    package_dir={"game.assets": "assets"},
    ext_modules=extensions,
    cmdclass={"build_ext": BuildWithZig} if WINDOWS else {},
    options={"build_ext": {"parallel": str(os.cpu_count() or 1)}},
)
