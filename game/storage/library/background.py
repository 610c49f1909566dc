"""The window's library, which runs long jobs in a child process so that no frame is late."""

import contextlib
import json
import queue
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from game.i18n import _, language
from game.records import Hints
from game.records.reader import NO_HINTS
from game.resources import child_environment
from game.storage.library.index import LibraryError
from game.storage.library.library import Library
from game.storage.library.record_files import Source
from game.storage.library.report import Report

_QUICK_FILES = 1000
_QUICK_BYTES = 2 << 10
_WATCH_SECONDS = 1


class LibraryJob:
    """An import, or a refresh of the index if no files are given. It ends with this process."""

    def __init__(self, folder: Path, paths: Sequence[Path], hints: Hints, *, repeats: bool) -> None:
        self.paths, self.hints = tuple(paths), hints
        self.report = Report()
        self.error = ""
        """Why it failed, if it did."""
        self.cancelled = self.done = False
        self._request = [str(folder), language(), list(map(str, paths)), hints, repeats]
        self._process: subprocess.Popen[str] | None = None
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    @property
    def share(self) -> float:
        """How much is done, from 0 to 1."""
        return self.report.share

    def cancel(self) -> None:
        """Stop. The games that are in the library stay there."""
        self.cancelled = True
        if self._process:
            self._process.terminate()
            self._process.wait()
        else:
            self.done = True

    def advance(self) -> bool:
        """Start the process if need be, and read its progress. Say whether there was any."""
        if not self._process and not self.done:
            self._start()
        heard = not self._lines.empty()
        while not self._lines.empty():
            if (line := self._lines.get()) is None:
                self.done = True
                if self._process and self._process.returncode and not self.cancelled:
                    self.error = self.error or _("The work on the library was interrupted")
            elif isinstance(said := json.loads(line), str):
                self.error = said
            else:
                self.report.include(Report(**said))
        return heard

    def _start(self) -> None:
        """Start the child."""
        try:
            self._process = subprocess.Popen(
                (sys.executable, "-P", "-m", __package__),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="ascii",
                env=child_environment(),
                start_new_session=True,  # Ctrl-C is for the parent to handle.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self.error, self.done = str(error), True
        else:
            threading.Thread(target=self._read_output, args=(self._process,), daemon=True).start()

    def _read_output(self, process: "subprocess.Popen[str]") -> None:
        """Send the request to the child process, and queue the lines that it prints."""
        assert process.stdin
        assert process.stdout
        with contextlib.suppress(OSError), process:  # It may be cancelled before it reads.
            with process.stdin:
                json.dump(self._request, process.stdin)
            for line in process.stdout:
                if line.endswith("\n"):
                    self._lines.put(line)
        process.wait()
        self._lines.put(None)


class BackgroundLibrary(Library):
    """A library that never blocks for long. Searches find more games as its jobs advance."""

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__(folder)
        self.imports: list[LibraryJob] = []
        """The imports whose outcome has yet to be shown. Whoever shows one removes it."""
        self._jobs: deque[LibraryJob] = deque()
        self._seen, self._looked = 0, 0.0

    @property
    def job(self) -> LibraryJob | None:
        """The job that is running."""
        return self._jobs[0] if self._jobs else None

    def refresh(self) -> None:
        self._index.fresh = False
        if not self.job and self._is_quick():
            super().refresh()
        elif len(self._jobs) < 2:
            self._index.fresh = False
            self._jobs.append(LibraryJob(self.folder, (), NO_HINTS, repeats=False))
            self._jobs[0].advance()

    def add(
        self, paths: Sequence[Path], hints: Hints = NO_HINTS, *, repeats: bool = False
    ) -> LibraryJob:
        """Import some files, after any job that is running."""
        self._jobs.append(job := LibraryJob(self.folder, paths, hints, repeats=repeats))
        self.imports.append(job)
        self._jobs[0].advance()
        return job

    def poll(self) -> bool:
        """Advance the jobs. Say whether they or another process may have changed the library."""
        changed = False
        while job := self.job:
            changed |= job.advance()
            if not job.done:
                return changed
            self._jobs.popleft()
            if job.error and not job.paths:
                raise LibraryError(job.error)
            changed = True
        if changed or time.monotonic() > self._looked + _WATCH_SECONDS:
            self._looked = time.monotonic()
            seen, self._seen = self._seen, self.revision()
            changed |= seen != self._seen
        return changed

    def close(self) -> None:
        """Stop every job."""
        while self._jobs:
            self._jobs.pop().cancel()

    def _is_quick(self) -> bool:
        """Say whether a refresh would take less than a few frames."""
        with contextlib.suppress(OSError):
            if next(islice(self._files.stamps(Source), _QUICK_FILES, None), None):
                return False
        return sum(self._stale().values()) <= _QUICK_BYTES
