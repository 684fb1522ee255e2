from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.screen import Screen
from tests.pseudo import on_request
from tests.server.house import House

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
SMALL = {"viewport": {"width": 1024, "height": 600}}
LAN_NAME = "table.test"  # not localhost, so the browser withholds what needs a secure context
_HURRY = "if (location.host) localStorage['undercroft.speed'] ??= 'instant'"
# No test reads pixels, and filling them is a quarter of the cost. A clear page is still laid out,
# and takes presses. Leave this out to take a screenshot.
_UNPAINTED = """new MutationObserver((_, watcher) => {
    document.documentElement.style.opacity = 0;
    watcher.disconnect();
}).observe(document, { childList: true })"""

expect.set_options(timeout=30_000)  # on a busy machine a page can take longer than the usual 5 s


_ARGS = [
    "--disable-gpu",  # an emulated one would take several times as long as drawing without
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
    "--in-process-gpu",
]
_running = ExitStack()


@cache
def _launched():
    playwright = _running.enter_context(sync_playwright())
    _running.callback(_launched.cache_clear)
    return playwright.chromium.launch(executable_path=chromium.find(), args=_ARGS)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """One browser serves a run of these tests. No other test may meet Playwright's event loop."""
    try:
        return (yield)
    finally:
        if nextitem is None or nextitem.path.parent != Path(__file__).parent:
            _running.close()


@pytest.fixture
def browser():
    return _launched()


@pytest.fixture
def house(tmp_path):
    house = House(tmp_path, language=on_request)
    yield house
    house.stop()


@contextmanager
def _screen(browser, house, device, address):
    """A script error, a request to elsewhere, or an error or warning in the console fails the
    test, unless the screen `expects` it."""
    faults, first_app = [], house.app

    def on_console(message):
        if message.type in ("error", "warning"):
            faults.append(f"{message.text} {message.location['url']}")

    def on_request(request):
        if not request.url.startswith(address):
            faults.append(request.url)

    with browser.new_context(base_url=address, **device, reduced_motion="reduce") as context:
        context.add_init_script(_HURRY)
        context.add_init_script(_UNPAINTED)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", on_console)
        page = context.new_page()
        page.on("request", on_request)
        yield (screen := Screen(page, house))
    if house.app is not first_app:  # the test stopped the server, and the page kept trying
        screen.expects("WebSocket connection to")
    assert not [each for each in faults if not any(words in each for words in screen.expected)]


@pytest.fixture
def desktop(browser, house):
    with _screen(browser, house, DESKTOP, house.address) as screen:
        yield screen


@pytest.fixture
def laptop(browser, house):
    with _screen(browser, house, SMALL, house.address) as screen:
        yield screen


@pytest.fixture
def phone(browser, house):
    with _screen(browser, house, PHONE, house.address) as screen:
        yield screen


@pytest.fixture
def club(browser, tmp_path):
    """The host's screen at a sharing server, and a way to open a link on another device."""
    house = House(tmp_path, host=LAN_NAME, language=on_request)
    with ExitStack() as screens:
        screens.callback(house.stop)

        def visit(link, on_phone=False):
            address = house.address.replace("127.0.0.1", LAN_NAME)
            device = PHONE if on_phone else SMALL
            screen = screens.enter_context(_screen(browser, house, device, address))
            screen.page.goto(link)
            return screen

        host = screens.enter_context(_screen(browser, house, SMALL, house.address))
        host.page.request.get(house.host_link, max_redirects=0)
        yield host, visit
