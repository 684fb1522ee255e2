import pytest

from tests.lab.plans import QUEST
from undercroft.server.playtests import jobs

pytestmark = pytest.mark.browser


def test_from_a_quests_card_to_a_comparison_and_its_worst_game(phone, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WORKERS", 1)
    page = phone.page
    page.set_default_timeout(120_000)
    quest = phone.house.site.post("/library", content=QUEST).json()["quest"]
    page.goto(f"/?imported={quest}")
    page.get_by_role("link", name="Playtest The Cellar").click()
    page.get_by_role("radio", name="Compare two").check()
    page.locator("[name=games]").fill("3")
    page.locator("[name='b.heroes']").select_option(label="Wizard")
    page.get_by_role("button", name="Run the playtest").click()

    page.get_by_role("heading", name="B: Wizard").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
    page.get_by_role("button", name="replay of the worst game").last.click()
    page.wait_for_url("**/replay")
    page.locator("[data-id=wizard]").first.wait_for()
    assert not page.locator("[data-id=barbarian]").count()
