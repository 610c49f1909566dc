#!/bin/sh
# Runs a command under Xvfb with Chromium, Firefox, WebKit and their drivers on the path.
set -e
if ! command -v geckodriver >/dev/null && [ ! -x .cross/geckodriver/bin/geckodriver ]; then
    # Debian 12 has no package for it.
    command -v micromamba >/dev/null || { echo "Install geckodriver, or micromamba to fetch it" >&2; exit 1; }
    micromamba create --quiet --yes --prefix "$PWD/.cross/geckodriver" --channel conda-forge geckodriver
fi
export PATH="$PATH:$PWD/.cross/geckodriver/bin" SE_OFFLINE=true
export MORE_PACKAGES="chromium chromium-driver firefox-esr webkit2gtk-driver"
exec sh tools/window/with-display.sh "$@"
