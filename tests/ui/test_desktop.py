"""What desktops do that pyglet gets wrong."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support import script

ON_A_DENSE_SCREEN = """
import ctypes, sys
from pyglet.libs.x11 import xlib

display = xlib.XOpenDisplay(None)
text = f"Xcursor.size:\\t24\\nXft.dpi:\\t{sys.argv[1]}\\n".encode()
data = ctypes.cast(text, ctypes.POINTER(ctypes.c_ubyte))
RESOURCE_MANAGER, STRING, root = 23, 31, xlib.XDefaultRootWindow(display)
xlib.XChangeProperty(display, root, RESOURCE_MANAGER, STRING, 8, 0, data, len(text))
xlib.XSync(display, False)

from game.ui.platform.base_window import BaseWindow

window = BaseWindow()
print(*window.get_framebuffer_size())
window.set_size(1200, 930)
for wanted in (True, False):
    window.dispatch_events()
    window.apply_fullscreen(wanted)
print(*window.get_framebuffer_size())
window.close()
print(*BaseWindow(window.resized_to).get_framebuffer_size())
"""


@pytest.mark.parametrize(("dpi", "size"), [("96.5", "1280 800"), ("144", "1824 972")])
def test_the_window_fits_a_dense_screen_and_comes_back_from_full_screen(tmp_path, dpi, size):
    server = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24"]
    command = [*server, *script(tmp_path, "dense", ON_A_DENSE_SCREEN), dpi]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.stdout.splitlines() == [size, "1200 930", "1200 930"], done.stderr


@pytest.mark.parametrize("files", [True, False])
def test_a_drag_that_offers_three_types_or_fewer(ui, files):
    from pyglet.libs.x11 import xlib  # noqa: PLC0415 - importing it needs X11

    window, event = ui.window, xlib.XEvent()
    uris = window._xdnd_atoms["text/uri-list"]
    event.xclient.type, event.xclient.message_type = 33, window._xdnd_atoms["XdndEnter"]
    event.xclient.data.l[:] = window._window, 5 << 24, 31, uris * files, 0
    event.xclient.display = window._x_display
    window.dispatch_platform_event(event)
    assert window._xdnd_format == (uris if files else None)


@pytest.mark.parametrize(
    ("platform", "wheel", "name", "length"),
    [("linux", 2, "Ctrl+C", 6), ("darwin", -2, "Cmd+C", 2), ("win32", 2, "Ctrl+C", 3)],
)
def test_the_wheel_key_names_and_the_clipboard(monkeypatch, platform, wheel, name, length):
    from game.ui.platform import clipboard, desktop  # noqa: PLC0415 - it needs a display

    copied = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert desktop.rows_down(-2) == wheel
        assert desktop.key_name("Ctrl+C") == name
        clipboard.copy(SimpleNamespace(set_clipboard_text=copied.append), "é🙂")
    assert copied == ["é🙂"]
    assert len(copied[0]) == length


def test_quitting_on_macos_saves_first(monkeypatch):
    import pyglet  # noqa: PLC0415

    from game.ui.platform import desktop  # noqa: PLC0415 - importing it needs a display

    loop, saved = type("CocoaLoop", (), {})(), []
    with monkeypatch.context() as patch:
        patch.setattr(pyglet.app, "platform_event_loop", loop)
        patch.setattr(sys, "platform", "darwin")
        desktop.before_quitting(lambda: saved.append(True))
    assert not saved
    loop.has_exit = True  # All that pyglet does when Cocoa is about to end the process.
    assert saved


def test_a_still_window_idles_and_wakes_without_losing_time(ui, monkeypatch):
    from game.ui.platform import base_window  # noqa: PLC0415 - importing it needs a display

    window, rates = ui.window, []
    ui.run(5)
    ui.picture()
    now = window._updated_at = window._changed_at
    monkeypatch.setattr(base_window, "time", SimpleNamespace(perf_counter=lambda: now))
    monkeypatch.setattr(window, "set_update_rate", rates.append)
    started = ui.services.time
    for _ in range(10):
        now += 0.05
        window._dispatch_frame(0)
        window.dispatch_events()
    assert rates == [1 / 12]
    ui.leave()
    assert rates == [1 / 12, 1 / 60]
    assert ui.services.time - started == pytest.approx(0.5)
