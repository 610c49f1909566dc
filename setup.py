"""Builds the Cython extension. It is optional: without a compiler the Python twin plays."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

SANITIZE = bool(os.environ.get("BLOCUS_SANITIZE"))
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# The sanitized build also takes the portable code paths, which an x86-64 machine never runs.
SANITIZED_BUILD = ["-O1", "-g", "-DBLOCUS_PORTABLE", *SANITIZERS]
SOURCES = Path("engine_ext")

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
    extension.optional = True  # cythonize() drops this flag, so it is set afterwards.

setup(
    packages=[
        *find_packages(include=["game*", "engine_ext"]),
        "game.assets",
        *(f"game.assets.{folder.name}" for folder in Path("assets").iterdir() if folder.is_dir()),
    ],
    package_dir={"game.assets": "assets"},
    ext_modules=extensions,
    options={"build_ext": {"parallel": str(os.cpu_count() or 1)}},
)
