#!/bin/sh
# Runs the engine's tests on a build with bounds checks and the address and undefined-behaviour
# sanitizers, made in a copy of the tree. Needs GCC on Linux.
set -e
python=$PWD/.venv/bin/python
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R assets engine_ext game tests tools LICENSE README.md pyproject.toml setup.py "$copy"
cd "$copy"
rm -f engine_ext/*.so
BLOCUS_SANITIZE=1 "$python" setup.py --quiet build_ext --inplace >/dev/null
# CI=true fails the tests that a missing extension would skip. Python itself leaks by design.
CI=true ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD=$(gcc -print-file-name=libasan.so) \
    "$python" -m pytest --capture=sys tests/engine
