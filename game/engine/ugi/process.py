"""An engine in a child process, as lines in and lines out."""

import contextlib
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable

from game.engine.ugi.errors import EngineError, Failure
from game.i18n import _
from game.resources import child_environment
from game.words import os_error

Log = Callable[[str, str], None]
"""Called with `>` and each line sent, and with `<` and each line read."""

QUIT_SECONDS = 1
"""How long an engine has to exit after `quit`, before it is killed."""

_OWN_ENGINE = (sys.executable, "-P", "-m", "game", "engine")
_LONGEST_LINE = 1 << 16
_MOST_UNREAD = 4096
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class EngineProcess:
    """A running engine, by default ours. It ends with this process, since its input then closes."""

    def __init__(
        self, command: str | None = None, log: Log | None = None, *, background: bool = False
    ) -> None:
        """Start it. With `background` it has a low priority, so that the window stays smooth."""
        self.command = "blocus engine" if command is None else command
        self._log = log
        try:
            self._process = subprocess.Popen(
                _OWN_ENGINE if command is None else split_command(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Without a console, as under `pyw`, it would inherit a stream that fails.
                stderr=None if sys.stderr else subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                env=child_environment() if command is None else None,
                start_new_session=True,  # Ctrl-C is for the parent to handle.
                creationflags=_NO_CONSOLE | _LOW_PRIORITY * background,
            )
        except (OSError, ValueError) as error:
            why = os_error(error) if isinstance(error, OSError) else str(error)
            raise EngineError(Failure.START, self.command, why) from error
        if background and sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._closed = threading.Event()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def pid(self) -> int:
        """The child's process id."""
        return self._process.pid

    def send(self, *lines: str) -> None:
        """Write commands. If the engine has died, the next read says so."""
        assert self._process.stdin
        if self._log:
            for line in lines:
                self._log(">", line)
        with contextlib.suppress(OSError):
            self._process.stdin.write("".join(f"{line}\n" for line in lines))
            self._process.stdin.flush()

    def read(self, timeout: float = 0) -> str | None:
        """Return the next line, or None if none comes in time."""
        try:
            line = self._lines.get(timeout=max(0, timeout))
        except queue.Empty:
            return None
        if line is None:
            self._lines.put(None)
            status = self._process.poll()
            why = _("it exited with status {status}") if status else _("it exited")
            raise EngineError(Failure.CRASH, self.command, why.format(status=status))
        if self._log:
            self._log("<", line)
        return line

    def ask(self, command: str, keyword: str, timeout: float = 20) -> list[str]:
        """Send a raw command, and return the reply up to the line that starts with a keyword."""
        self.send(command)
        lines, deadline = [], time.monotonic() + timeout
        while time.monotonic() < deadline and (line := self.read(deadline - time.monotonic())):
            lines.append(line)
            if line.split()[0] == keyword:
                return lines
        raise self.silence(keyword, timeout)

    def silence(self, keyword: str, seconds: float) -> EngineError:
        """Return the error for a reply that has not come."""
        why = _("no {reply} within {seconds:.3g} s").format(reply=keyword, seconds=seconds)
        return EngineError(Failure.HANG, self.command, why)

    def quit(self) -> threading.Thread:
        """Send `quit`, and return the thread that waits for the engine and kills it if it stays."""
        self.send("quit")
        # It is no daemon, so the program outlives the engine.
        waiter = threading.Thread(target=self.close, args=[QUIT_SECONDS], daemon=False)
        waiter.start()
        return waiter

    def close(self, grace: float = 0) -> None:
        """Close the engine's input, give it some seconds to exit, and kill what is left of it."""
        assert self._process.stdin
        self._closed.set()
        running = self._process.returncode is None
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        with contextlib.suppress(OSError, AttributeError):  # Windows has no process groups.
            if running:
                os.killpg(self.pid, signal.SIGKILL)  # The command may be a wrapper script.
        self._process.kill()
        self._process.wait()

    def _listen(self) -> None:
        """Queue the engine's lines, then None when it exits. Reading waits if the queue is full."""
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(_LONGEST_LINE):
                if line.strip() and not self._closed.is_set():
                    self._lines.put(line.strip())
                while self._lines.qsize() > _MOST_UNREAD and not self._closed.wait(0.01):
                    pass
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0.2)  # For its status.
        self._lines.put(None)


def split_command(text: str) -> list[str]:
    """Split a command as a shell would, or raise `ValueError`. No shell ever runs it."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # A backslash is part of a path there.
    program, *arguments = list(words) or [""]
    if not program:
        raise ValueError(_("the command is empty"))
    return [os.path.expanduser(program), *arguments]  # noqa: PTH111 - Path would drop a leading ./
