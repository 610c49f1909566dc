#!/bin/sh
# Builds the wheel from the source archive, installs it away from the checkout, and tries it there.
set -e
check=$PWD/tools/build/installed.py
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python -m build --outdir "$work" . >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
python -m venv --without-pip "$work/venv"
python -m pip --python "$work/venv/bin/python" install --quiet --no-compile "$work"/*.whl
cd "$work"
env -u PYTHONPATH venv/bin/python "$check"
