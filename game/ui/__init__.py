"""The window. Each frame a screen paints itself afresh from its state, onto a `Canvas`."""

import sys

import pyglet

# Otherwise importing arcade opens a hidden window before `desktop` has patched pyglet.
pyglet.options.shadow_window = False
# Looking for these decoders' libraries slows the start, and the game reads only WAV files.
for _decoder in ("pyglet.image.codecs.gdkpixbuf2", "pyglet.media.codecs.ffmpeg_lib"):
    sys.modules[_decoder] = None  # type: ignore[assignment]
