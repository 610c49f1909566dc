"""The built site, a server for it and Chromium: `make test-web`."""

import pytest

from tools.web.serving import served
from tools.web.site import site_files, write_site
from tools.window.browser import chromium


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
