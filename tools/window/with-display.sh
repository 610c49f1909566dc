#!/bin/sh
# Runs a command under Xvfb, installing it and any MORE_PACKAGES when that is ours to do.
# Failing that, the command gets the user's display, or none.
packages="xvfb xauth xclip xdotool libgl1 libgl1-mesa-dri libglx-mesa0 libegl1 libfontconfig1 $MORE_PACKAGES"

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null &&
    [ "$(dpkg-query -W -f '${Status}\n' $packages 2>/dev/null | grep -c 'ok installed')" != "$(echo $packages | wc -w)" ]; then
    echo "Installing $packages" >&2
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >/dev/null
fi

if command -v xvfb-run >/dev/null; then
    exec xvfb-run --auto-servernum --server-args="-screen 0 3840x2160x24" "$@"
fi
if [ -z "$DISPLAY" ] && [ "$(uname)" = Linux ]; then
    echo "No display and no Xvfb, so no window can open. On Debian, install: $packages" >&2
fi
exec "$@"
