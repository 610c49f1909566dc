import os
import time
from contextlib import closing

import pytest
from hypothesis import settings

from game.engine.backends import backend_class
from game.engine.python_backend import PythonBackend
from game.engine.ugi.client import child_engine
from game.i18n import set_language
from game.storage.saved_games import SavedGames
from game.study.analysis_queue import AnalysisQueue
from tests.support import manual_bot

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A time zone in which it is now about noon, so that the date cannot change during the tests.
if hasattr(time, "tzset"):
    os.environ["TZ"] = f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"
    time.tzset()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Window tests share one pointer and one clipboard, so one process runs them all."""
    for item in items:
        if item.path.parent.name == "ui":
            item.add_marker(pytest.mark.xdist_group("display"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing is skipped: a missing compiler or display is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BLOCUS_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("BLOCUS_BACKEND", raising=False)
    monkeypatch.setenv("BLOCUS_HOST", "127.0.0.1")
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    return tmp_path / "home"


@pytest.fixture
def store(home):
    return SavedGames(home)


@pytest.fixture
def native():
    if backend_class() is PythonBackend:
        pytest.skip("the extension is not built")
    return backend_class()()


@pytest.fixture
def python_backend():
    return PythonBackend()


@pytest.fixture(params=["native", "python_backend"])
def backend(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def bot(tmp_path):
    """The command of the manual's bot."""
    return manual_bot(tmp_path, "Greedy")


@pytest.fixture
def queue():
    with closing(AnalysisQueue(child_engine)) as analysis_queue:
        yield analysis_queue
