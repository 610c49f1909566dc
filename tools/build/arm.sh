#!/bin/sh
# Cross-builds the extension for 64-bit Arm, and runs the engine's tests on it under qemu.
# Arguments go to pytest instead. Needs Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and
# qemu-user, and micromamba for an Arm Python.
set -e
for tool in aarch64-linux-gnu-gcc qemu-aarch64 micromamba; do
    command -v $tool >/dev/null || { echo "make arm needs $tool" >&2; exit 1; }
done
host=$(command -v python)
work=${BLOCUS_WORK:-$PWD/.cross}/arm
version=$("$host" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
unset PYTHONPATH
[ -d "$work/python" ] ||
    CONDA_OVERRIDE_GLIBC=2.36 micromamba create --quiet --yes --prefix "$work/python" \
        --platform linux-aarch64 --channel conda-forge "python=$version"

# Tests start engines with `sys.executable`, so that must be a program which this machine can run.
cat >"$work/python/bin/emulated" <<END
#!/bin/sh
exec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "\$0" "$work/python/bin/python$version" "\$@"
END
chmod +x "$work/python/bin/emulated"
"$host" -m pip install --quiet --upgrade --target "$work/python/lib/python$version/site-packages" \
    --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 --only-binary :all: \
    charset-normalizer msgspec platformdirs rich typer hypothesis numpy psutil pytest pytest-xdist

rm -rf "$work/source"
mkdir -p "$work/source"
git ls-files --cached --others --exclude-standard | tar -c -T - | tar -x -C "$work/source"
cd "$work/source"
CC=aarch64-linux-gnu-gcc LDSHARED="aarch64-linux-gnu-gcc -shared" \
    CPPFLAGS="-I$work/python/include/python$version" SETUPTOOLS_EXT_SUFFIX=.so \
    "$host" setup.py --quiet build_ext --inplace >/dev/null
[ $# -gt 0 ] || set -- tests/engine
# CI=true fails the tests that a missing extension would skip.
CI=true "$work/python/bin/emulated" -m pytest "$@"
