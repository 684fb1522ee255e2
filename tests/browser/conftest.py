import pytest
from playwright.sync_api import sync_playwright

from tests import chromium
from tests.browser.screen import Screen
from tests.server.house import House

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    """An emulated graphics card would take several times as long as drawing without one."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium.find(), args=["--disable-gpu"])


@pytest.fixture
def house(tmp_path):
    house = House(tmp_path)
    yield house
    house.stop()


def _screen(browser, house, device):
    """Any script error, breach of the content policy or request to elsewhere fails the test."""
    faults = []

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(house.address):
            faults.append(request.url)

    with browser.new_context(base_url=house.address, **device) as context:
        context.add_init_script("localStorage['undercroft.speed'] ??= 'instant'")
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", on_console)
        page.on("request", on_request)
        yield Screen(page, house)
    assert not faults


@pytest.fixture
def desktop(browser, house):
    yield from _screen(browser, house, DESKTOP)


@pytest.fixture
def phone(browser, house):
    yield from _screen(browser, house, PHONE)
