"""Chooses between the native back end and the pure-Python one."""

import os

from game.engine.python_backend import PythonBackend
from game.engine.search import Backend


class BackendError(RuntimeError):
    """`BLOCUS_BACKEND` names a back end that is unknown or not built."""


def backend_class() -> type[Backend]:
    """Return the native back end if it is built, unless `BLOCUS_BACKEND` says otherwise."""
    wanted = os.environ.get("BLOCUS_BACKEND", "").lower()
    if wanted not in ("", "native", "python"):
        raise BackendError(f"BLOCUS_BACKEND must be native or python, not {wanted!r}")
    if wanted == "python":
        return PythonBackend
    try:
        from game.engine.native import NativeBackend  # noqa: PLC0415 - it may not be built
    except ImportError as error:
        if wanted == "native":
            raise BackendError(
                f"BLOCUS_BACKEND=native, but the extension is missing ({error}): run `make build`"
            ) from error
        return PythonBackend
    return NativeBackend
