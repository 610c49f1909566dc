"""Chooses between the native back end and its Python twin."""

import os

from game.engine.search import Backend
from game.engine.twin import TwinBackend


class BackendError(RuntimeError):
    """`BLOCUS_BACKEND` asks for something that is not there."""


def backend_class() -> type[Backend]:
    """Return the native back end if it is built, unless `BLOCUS_BACKEND` says otherwise."""
    wanted = os.environ.get("BLOCUS_BACKEND", "").lower()
    if wanted not in ("", "native", "python"):
        raise BackendError(f"BLOCUS_BACKEND must be native or python, not {wanted!r}")
    if wanted == "python":
        return TwinBackend
    try:
        from game.engine.native import NativeBackend  # noqa: PLC0415 - it may not be built
    except ImportError as error:
        if wanted == "native":
            raise BackendError(
                f"BLOCUS_BACKEND=native, but the extension is missing ({error}): run `make build`"
            ) from error
        return TwinBackend
    return NativeBackend
