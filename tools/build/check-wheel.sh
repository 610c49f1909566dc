#!/bin/sh
# Builds the wheel from the source archive, installs it away from the checkout, and tries it there.
# It works on a copy, with an environment of its own, so that it can run beside `make build`.
set -e
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/source"
cp -R assets engine_ext game LICENSE MANIFEST.in README.md pyproject.toml setup.py "$work/source"
cp tools/build/installed.py "$work"
"$(sh tools/build/find-python.sh "$@")" -m venv "$work/venv"
cd "$work"
unset PYTHONPATH
venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile build
venv/bin/python -m build --outdir . source >log 2>&1 || { cat log; exit 1; }
venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile ./*.whl
venv/bin/python installed.py
