#!/bin/sh
# Installs the game under Wine with one `pip install`, as on a Windows machine with no compiler,
# then runs the engine's tests, terminal games and the window. Arguments go to pytest instead.
# Needs Debian's wine and wine64, and micromamba for a Windows Python 3.11 (3.12 aborts in Wine 8).
set -e
for tool in wine micromamba; do
    command -v $tool >/dev/null || { echo "make wine needs $tool" >&2; exit 1; }
done
work=${BLOCUS_WORK:-$PWD/.cross}/windows
export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml="
export PYGLET_WIN32_DISABLE_XINPUT=1 PYTHONUTF8=1 # Wine 8 has no XInput.
unset PYTHONPATH
[ -d "$work/python" ] ||
    CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$work/python" \
        --platform win-64 --channel conda-forge python=3.11
export WINEPATH="$work/python;$work/python/Library/bin"

# Wine needs pipes for all three standard streams, and a pipe would hide the exit status.
python() {
    { : | wine "$work/python/python.exe" "$@" 2>&1 && status=0 || status=$?; echo $status >"$work/status"; } | cat
    return "$(cat "$work/status")"
}

rm -rf "$work/source" "$work/run"
mkdir -p "$work/source" "$work/run"
git ls-files --cached --others --exclude-standard | tar -c -T - | tar -x -C "$work/source"
cp -R tests tools docs pyproject.toml "$work/run"
cd "$work/run"
python -m ensurepip >/dev/null
python -m pip uninstall --quiet --yes blocus
# A later typer needs pydantic_core, which does not load in Wine 8.
python -m pip install --quiet ../source 'typer<0.18' hypothesis numpy psutil pytest pytest-xdist
[ $# -gt 0 ] || set -- tests/engine tests/cli/test_engines.py tests/ui/test_engines.py
BLOCUS_BACKEND=native python -m game doctor
python -m pytest "$@"
