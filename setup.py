"""Builds the Cython extension. It is optional, as there is a Python back end.

On Windows the build brings its own compiler.
"""

import os
import sys
from importlib.resources import files
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

SANITIZE = bool(os.environ.get("BLOCUS_SANITIZE"))
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
SANITIZED_BUILD = ["-O1", "-g", *SANITIZERS]
SOURCES = Path("engine_ext")
WINDOWS = sys.platform == "win32"


class BuildWithZig(build_ext):
    """Compiles with the Clang in the `ziglang` package, since MSVC has no 128-bit integers.

    It calls Clang and LLD themselves, and links to the C library that Windows has. `zig cc` would
    first build MinGW's start-up code, which is not needed, in a cache that Wine cannot lock.
    """

    def build_extension(self, ext: Extension) -> None:
        zig = Path(str(files("ziglang")))
        output = Path(self.get_ext_fullpath(ext.name))
        compiled = Path(self.build_temp, f"{ext.name}.o")
        for folder in (compiled.parent, output.parent):
            folder.mkdir(parents=True, exist_ok=True)
        headers = (zig / "lib/include", zig / "lib/libc/include/any-windows-any")
        clang = [
            *("clang", "--target=x86_64-windows-gnu", "-nostdinc", *ext.extra_compile_args),
            *("-D_UCRT", "-D__MSVCRT_VERSION__=0xE00", "-DMS_WIN64", "-DNDEBUG"),
            *(f"-isystem{folder}" for folder in headers),
            *(f"-I{folder}" for folder in (*ext.include_dirs, *self.include_dirs)),
            *("-c", *ext.sources, "-o", compiled),
        ]
        system = Path(os.environ["SYSTEMROOT"], "System32")
        lld = [
            *("lld-link", "-lldmingw", "-dll", "-noentry", "-auto-import:no", f"-out:{output}"),
            *("-alternatename:___chkstk_ms=__chkstk", compiled),
            Path(sys.base_prefix, "libs", "python{}{}.lib".format(*sys.version_info)),
            *(system / f"{name}.dll" for name in ("ucrtbase", "kernel32", "ntdll")),
        ]
        for arguments in (clang, lld):
            self.spawn([str(zig / "zig.exe"), *map(str, arguments)])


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
    package_data={"": ["py.typed"]},
    ext_modules=extensions,
    cmdclass={"build_ext": BuildWithZig} if WINDOWS else {},
    options={"build_ext": {"parallel": str(os.cpu_count() or 1)}},
)
