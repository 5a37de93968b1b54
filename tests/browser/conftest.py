"""Chromium, and the built site on a static host under a sub-path, with other hosts blocked."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from petit_build.paths import ROOT
from tests.browser.chromium import launch_options
from tests.browser.hosts import SUB_PATH, RefusingProxy, StaticHost
from tests.browser.kernel_page import build_kernel_site
from tests.browser.scratch_lesson import CELLS, write_cells

TIMEOUT_MS = 90_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site():
    folder = Path(os.environ.get("PETIT_AGENT_SITE", ROOT / "_site"))
    if not folder.is_dir():
        pytest.fail("The site is not built. Run: make site", pytrace=False)
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    host = StaticHost({SUB_PATH: site})
    yield host.url
    host.stop()


@pytest.fixture(scope="session")
def scratch_site(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scratch") / "site"
    write_cells(site, shutil.copytree(site, folder), CELLS)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def scratch_url(scratch_site):
    host = StaticHost({SUB_PATH: scratch_site})
    yield host.url
    host.stop()


@pytest.fixture(scope="session")
def kernel_site(tmp_path_factory):
    return build_kernel_site(tmp_path_factory.mktemp("kernel"))


@pytest.fixture
def site_copy(site, tmp_path):
    """A copy of the site for a test to change, and to give to `new_host`."""
    yield shutil.copytree(site, tmp_path / "site")
    shutil.rmtree(tmp_path / "site")


@pytest.fixture
def new_host():
    """Start a StaticHost for one folder, or for {sub-path: folder}."""
    hosts = []

    def start(folders, **options):
        folders = folders if isinstance(folders, dict) else {SUB_PATH: folders}
        hosts.append(StaticHost(folders, **options))
        return hosts[-1]

    yield start
    for host in hosts:
        host.stop()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(**launch_options()) as launched:
        yield launched


@pytest.fixture
def proxy():
    """A test fails if `proxy.requests` is not empty at its end. Clear it if you expect some."""
    with RefusingProxy() as server:
        yield server
        server.shutdown()
    assert not server.requests, "the browser tried to reach other hosts"


@pytest.fixture
def console_errors():
    """Console errors and uncaught exceptions, from every page of the test."""
    return []


@pytest.fixture
def new_page(browser, proxy, console_errors):
    """Open a page in a new profile. For a second tab, use `page.context.new_page()`."""
    contexts = []

    def note(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(**context_options):
        context = browser.new_context(proxy=proxy.settings, **context_options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", note)
        context.on("weberror", lambda event: console_errors.append(str(event.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
