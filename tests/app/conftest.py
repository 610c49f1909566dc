import os
import subprocess
import sys
import threading

import pytest


@pytest.fixture
def alone(monkeypatch):
    """Fail the test if it starts a thread or a child process, or imports a window's library."""
    for owner, name in (
        (threading.Thread, "start"),
        (subprocess.Popen, "__init__"),
        (os, "fork"),
        (os, "posix_spawn"),
    ):
        message = f"a controller called {owner.__name__}.{name}"
        monkeypatch.setattr(owner, name, lambda *_a, _m=message, **_k: pytest.fail(_m), False)
    for module in ("arcade", "pyglet", "PIL", "aiohttp", "typer"):
        monkeypatch.setitem(sys.modules, module, None)
