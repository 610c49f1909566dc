"""The built site, a server for it and Chromium: `make test-web`."""

import pytest

from tests.web.phone import Phone
from tools.web.serving import served
from tools.web.site import site_files, write_site
from tools.window.browser import PHONE, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def files():
    return site_files()


@pytest.fixture(scope="session")
def address(files, tmp_path_factory):
    root = tmp_path_factory.mktemp("server")
    write_site(files, root / "some folder/blocus")
    with served(root) as top:
        yield f"{top}some%20folder/blocus/"


@pytest.fixture(scope="session")
def shared_phone(browser, address):
    phone = Phone(browser, address, reduced_motion="reduce")
    phone.open()
    return phone


@pytest.fixture
def phone(shared_phone):
    """One phone for many tests, since Python takes seconds to start. Each finds it at home."""
    yield shared_phone
    shared_phone.page.set_viewport_size(PHONE)
    shared_phone.go_home()
    faults, shared_phone.faults[:] = [*shared_phone.faults], []
    assert faults == []
