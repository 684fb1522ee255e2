import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_the_charts_follow_the_form(desktop):
    page = desktop.page
    page.goto("/")
    page.get_by_role("link", name="Odds").click()
    page.get_by_label("Attack dice").fill("1")
    page.get_by_label("Defence dice").fill("0")
    expect(page.get_by_role("status")).to_contain_text("0.50 Body Points")
    expect(page.get_by_role("row", name="2 attacks")).to_contain_text("25%")
    page.get_by_role("link", name="Warcry").click()
    expect(page.get_by_role("status")).to_contain_text("2.50 damage points")
    refused = page.request.get("/odds/warcry?attacks=<b>")
    assert (refused.status, "whole number" in refused.text()) == (400, True)
    assert "<b>" not in refused.text()


@pytest.mark.parametrize("typed", ["99", "-1", "1.5", ""])
def test_a_wrong_number_takes_the_old_answer_away(desktop, typed):
    page = desktop.page
    desktop.expected.append("status of 400")
    page.goto("/odds/heroquest")
    page.get_by_label("Attack dice").fill(typed)
    expect(page.get_by_role("alert")).to_contain_text("Attack dice: it must be")
    expect(page.get_by_role("table")).to_have_count(0)
    page.get_by_label("Attack dice").fill("2")
    expect(page.get_by_role("table")).to_have_count(2)
