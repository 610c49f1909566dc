"""What this machine's graphics and sound are, for `blocus doctor`."""

from game.ui.platform.audio_device import open_audio_device


def graphics() -> str:
    """Name the OpenGL that a window gets. Raises whatever keeps one from opening."""
    open_audio_device()
    from game.ui.platform.desktop import DesktopWindow  # noqa: PLC0415 - importing it needs a display

    window = DesktopWindow("Blocus", (64, 64), visible=False)
    try:
        info = window.context.get_info()
        return "{}.{}, {}".format(*info.get_version(), info.get_renderer())
    finally:
        window.close()


def sound() -> str | None:
    """Name the audio driver, if there is one that makes a sound."""
    open_audio_device()
    from game.ui.platform.sound import audio_driver  # noqa: PLC0415 - importing it loads the drivers

    return audio_driver()
