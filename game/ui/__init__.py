"""The window. Each frame a screen paints itself afresh from its state, onto a `Canvas`."""

import sys

import pyglet

# Else importing arcade opens a hidden window, before `desktop` can mend what that trips over.
pyglet.options.shadow_window = False
# Looking for these decoders' libraries slows the start, and the game reads only WAV files.
for _decoder in ("pyglet.image.codecs.gdkpixbuf2", "pyglet.media.codecs.ffmpeg_lib"):
    sys.modules[_decoder] = None  # type: ignore[assignment]
