"""Measures the real window at 1280×800: start-up, idling, frame times, a review and memory.

`--cpu` counts processor time in place of the clock's, for a machine that is busy with more.
"""

import os
import subprocess
import sys
import tempfile
import time


def _measure(launched: float, *, cpu: bool) -> None:
    """Open the window as `blocus` does, and take every measurement."""
    import game.cli.running  # noqa: F401 - part of the start-up
    from game.cli.launch import new_window

    window = new_window()
    window.router.open_home()
    assert window.router.shown
    window.router.shown.age = 1  # The fade is not waited for, but every picture is.
    while window.needs_redraw:
        window.draw(0)
        window.dispatch_events()
    window.ctx.finish()
    seconds = time.process_time() if cpu else time.time() - launched
    print(f"Home up after {seconds:.2f} s, on {window.ctx.info.RENDERER}")

    from tools.measure.frames import TimedDriver, measure

    measure(TimedDriver(window, time.process_time if cpu else time.perf_counter))
    window.close()


def main() -> None:
    """Measure in a fresh process, so that Python's own start counts too."""
    if launched := os.environ.get("BLOCUS_LAUNCHED"):
        _measure(float(launched), cpu="--cpu" in sys.argv)
    elif sys.platform == "linux" and not os.environ.get("DISPLAY"):
        print("The window is not measured: there is no display.")
    else:
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", "tools.measure.window", *sys.argv[1:]]
            more = {"BLOCUS_HOME": home, "BLOCUS_LAUNCHED": str(time.time())}
            sys.exit(subprocess.call(command, env=os.environ | more))


if __name__ == "__main__":
    main()
