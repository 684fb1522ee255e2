"""A seat goes by the Hero who is chosen for it."""

from undercroft.core.engine.game import Setup
from undercroft.games.advanced.catalogue import SEATS
from undercroft.lab import verdict
from undercroft.lab.plan import Stage
from undercroft.server.data import scenario_library
from undercroft.server.data.store import Store


def test_set_up_and_a_playtests_header_name_the_chosen_hero(house):
    form = {"quest": "advanced/ebb:dry-gallery", f"field.{SEATS[0]}": "ebb:bryn"}
    page = house.site.get("/setup", params=form).text
    assert 'aria-label="Bryn Tallow"' in page
    assert 'aria-label="Aldric Thorne"' not in page

    quest = scenario_library.find(Store(house.data), form["quest"])
    setup = Setup(dict.fromkeys(SEATS, "standard"), answers={SEATS[0]: "ebb:bryn"})
    header = "; ".join(verdict.settings(quest.ruleset, Stage(quest.scenario, setup)))
    assert "Bryn Tallow" in header
    assert "Aldric" not in header
