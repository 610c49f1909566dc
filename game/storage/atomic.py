"""Atomic file writes, and the lock that running copies of the program share."""

import contextlib
import errno
import itertools
import os
from collections.abc import Iterator
from pathlib import Path

from game.i18n import _

LOCK_SECONDS = 5
MOVE_SECONDS = 1
OWNER_ONLY = 0o600

_BAD_LOCK = (errno.EISDIR, errno.EACCES, errno.EPERM, errno.ELOOP)


@contextlib.contextmanager
def locked(folder: Path, name: str = ".lock", seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Hold a lock file in a folder, against other running copies. Raises `OSError`.

    The error is a `TimeoutError` if another copy holds it. A killed holder releases it.
    """
    import filelock  # noqa: PLC0415 - a start that writes nothing is faster without it

    folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path := folder / name, thread_local=False)
    try:
        lock.acquire(seconds, poll_interval=0.005)
    except filelock.Timeout as error:
        why = _("another running copy is using the folder; close it")
        raise TimeoutError(errno.EBUSY, why) from error
    except OSError as error:
        if error.errno in _BAD_LOCK and os.path.lexists(path) and os.access(folder, os.W_OK):
            why = _("delete the unusable lock {file}").format(file=path)
            raise OSError(errno.ENOLCK, why) from error
        raise
    try:
        yield
    finally:
        lock.release()


def remove_partial_files(folder: Path) -> None:
    """Remove the temporary files that a killed process left. The caller holds the lock."""
    with contextlib.suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 - there may be 50,000 of them
            if name.startswith(".") and name.endswith(".tmp"):
                (folder / name).unlink()


def append_whole(path: Path, text: str) -> None:
    """Append a text after a blank line. If that fails, restore the file's length."""
    with path.open("a+b", buffering=0) as file:
        size = path.stat().st_size
        if size and text:
            file.seek(max(0, size - 2))
            text = {b"\n\n": ""}.get(end := file.read(2), "\n" * (2 - end.endswith(b"\n"))) + text
        data = text.encode(errors="backslashreplace")
        try:
            while data:
                data = data[file.write(data) :]
        except BaseException:
            with contextlib.suppress(OSError):  # A device cannot be cut short.
                file.truncate(size)
            raise


def damaged_copy_path(path: Path) -> Path:
    """Return an unused name under which to keep a damaged file."""
    names = (Path(f"{path}.damaged-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def move_file(source: Path, target: Path) -> None:
    """Rename a file, over any other of that name. Raises `OSError`.

    Windows refuses while either is open, as in an indexer or a virus scanner, so this retries.
    """
    import tenacity  # noqa: PLC0415 - a start that writes nothing is faster without it

    tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(PermissionError),
        stop=tenacity.stop_after_delay(MOVE_SECONDS),
        wait=tenacity.wait_fixed(0.01),
        reraise=True,
    )(source.replace, target)


def replace_file(path: Path, text: str | bytes, mode: int = 0o666) -> None:
    """Replace a file so that, even after a power cut, it is whole: the old text or the new."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with contextlib.suppress(OSError):
        mode &= path.stat().st_mode | OWNER_ONLY  # A private file stays private.
    try:
        temporary.touch(mode)
        with temporary.open("wb") as file:
            file.write(text.encode(errors="backslashreplace") if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        move_file(temporary, path)
    except OSError:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    with contextlib.suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
