"""The other end of UGI: an engine in a child process."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import game
from game.rules import Move, Position

OWN_ENGINE = (sys.executable, "-P", "-m", "game", "engine")
STARTUP_SECONDS = 20.0


class EngineError(Exception):
    """An engine that cannot start, has died or does not answer."""


def position_command(start: Position, moves: Sequence[Move]) -> str:
    """Return the line that sets up a game."""
    return " ".join(["position fen", start.fen(), *(["moves", *moves] if moves else [])])


class EngineProcess:
    """A running engine. It ends with this process, since its input then closes."""

    def __init__(self, command: Sequence[str] = OWN_ENGINE) -> None:
        environment = dict(os.environ)
        if command is OWN_ENGINE:  # The child must find this very package, wherever it starts.
            paths = [str(Path(game.__file__).parent.parent), os.environ.get("PYTHONPATH", "")]
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                env=environment,
                start_new_session=True,  # Ctrl-C is for the parent to handle.
            )
        except OSError as error:
            raise EngineError(f"cannot start {command[0]}: {error.strerror}") from error
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def pid(self) -> int:
        """The child's process id."""
        return self._process.pid

    def give_way(self) -> None:
        """Lower the engine's priority, so that it never takes a frame from the window."""
        with contextlib.suppress(OSError, AttributeError):  # Windows has no such call.
            os.setpriority(os.PRIO_PROCESS, self.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)

    def send(self, *lines: str) -> None:
        """Write commands. If the engine has died, the next read says so."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.write("".join(f"{line}\n" for line in lines))
            self._process.stdin.flush()

    def set_options(self, options: Mapping[str, object]) -> None:
        """Send a `setoption` for each option."""
        self.send(*(f"setoption name {name} value {value}" for name, value in options.items()))

    def read(self, timeout: float = 0) -> str | None:
        """Return the next line, or None if none comes in time."""
        try:
            line = self._lines.get(timeout=max(0, timeout))
        except queue.Empty:
            return None
        if line is None:
            self._lines.put(None)
            raise EngineError("the engine has exited")
        return line

    def read_through(self, keyword: str, timeout: float) -> Iterator[str]:
        """Yield lines, the last being the first that starts with a keyword."""
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline and (line := self.read(deadline - time.monotonic())):
            yield line
            if line.split()[0] == keyword:
                return
        raise EngineError(f"no {keyword} within {timeout:.3g} s")

    def ask(self, command: str, keyword: str, timeout: float = STARTUP_SECONDS) -> list[str]:
        """Send a command, and return the reply up to the line that starts with a keyword."""
        self.send(command)
        return list(self.read_through(keyword, timeout))

    def close(self) -> None:
        """End the engine at once. It has nothing to save."""
        assert self._process.stdin
        with contextlib.suppress(OSError, AttributeError):  # Windows has no process groups.
            if self._process.returncode is None:
                os.killpg(self.pid, signal.SIGKILL)  # The command may be a wrapper script.
        self._process.kill()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._process.wait()

    def _listen(self) -> None:
        """Queue the engine's lines, then None when it exits."""
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                if line.strip():
                    self._lines.put(line.strip())
        self._lines.put(None)


def info_field(line: str, name: str) -> int | None:
    """Return the number that follows a name in an `info` line."""
    fields = line.split()
    with contextlib.suppress(ValueError, IndexError):
        return int(fields[fields.index(name) + 1]) if fields[0] == "info" else None
    return None
