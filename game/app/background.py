"""Decides when the window reviews games in the background.

The work is all in a child process (`background_worker.py`), so no frame waits for it.
"""

import contextlib
import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from game.resources import child_environment
from game.storage.profile import Profile

CALM_SECONDS = 2
"""How long the player must have been away from games before a review starts."""
_WATCH_SECONDS = 1


class Subject(NamedTuple):
    """The games of an open report."""

    player: str
    """The text that finds the player, which is empty for the local one."""
    game: str


class BackgroundReviews:
    """Runs the worker while there may be games to review, and the player is not busy."""

    def __init__(self, profile: Profile) -> None:
        self.enabled = True
        self._profile = profile
        self._worker: subprocess.Popen[bytes] | None = None
        self._stopped: list[subprocess.Popen[bytes]] = []
        self._subject: Subject | None = None
        self._last_request: object = None
        """What the last worker was started for, unless it was interrupted."""
        self._next_check: float | None = None

    @property
    def working(self) -> bool:
        """Whether reviews are running, or about to start."""
        return self.enabled and (self._worker is not None or self._last_request is None)

    def tick(self, now: float, *, busy: bool, subject: Subject | None = None) -> None:
        """Start or stop the worker. `busy` says that a game or an analysis needs the machine."""
        self._stopped = [worker for worker in self._stopped if worker.poll() is None]
        if self._worker and self._worker.poll() is not None:
            self._stop()
        if busy or not self.enabled or self._next_check is None:
            self._interrupt()
            self._next_check = now + CALM_SECONDS
        elif subject != self._subject:
            self._interrupt()
            self._subject, self._next_check = subject, now + _WATCH_SECONDS
        elif now >= self._next_check and not self._worker:
            self._next_check = now + _WATCH_SECONDS
            times = _folder_times(self._profile.games.folder)
            if (
                request := (subject, self._profile.settings.value.names[0], times)
            ) != self._last_request:
                self._last_request = request
                if times:
                    self._start()

    def close(self) -> None:
        """End the worker, and wait until it has gone."""
        self._interrupt()
        while self._stopped:
            self._stopped.pop().wait()

    def _start(self) -> None:
        """Start the worker. If that fails, games are still reviewed when they are opened."""
        with contextlib.suppress(OSError):
            self._worker = subprocess.Popen(
                (sys.executable, "-P", "-m", f"{__name__}_worker", json.dumps(self._subject)),
                stdin=subprocess.PIPE,
                env=child_environment(),
                start_new_session=True,  # Ctrl-C is for the parent to handle.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
                | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )

    def _interrupt(self) -> None:
        """Stop any worker, and note that its work is unfinished."""
        if self._worker:
            self._stop()
            self._last_request = None

    def _stop(self) -> None:
        """Kill the worker, without waiting for it. Every file that it writes is replaced whole."""
        worker, self._worker = self._worker, None
        assert worker
        assert worker.stdin
        worker.kill()
        worker.stdin.close()
        self._stopped.append(worker)


def _folder_times(folder: Path) -> list[int]:
    """Return the modification times of the folders of games, which change when one is added."""
    times = []
    for name in ("games", "imported"):
        with contextlib.suppress(OSError):
            times.append((folder / name).stat().st_mtime_ns)
    return times
