"""Opens the audio device without letting the system's libraries write to the terminal."""

import importlib
import os
import sys
from pathlib import Path


def open_audio_device() -> None:
    """Call this before arcade is imported, because importing `pyglet.media` opens the device.

    With no sound card, ALSA and OpenAL print their errors straight to file descriptor 2.
    """
    if sys.platform != "linux" or not sys.stderr:
        return
    stderr = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as null:
            os.dup2(null.fileno(), 2)
        importlib.import_module("pyglet.media")
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
