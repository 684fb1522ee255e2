"""Our two linked scenarios."""

import pytest

from tests.advanced.position import Position
from undercroft.core.engine.game import PERSON, Outcome, Setup
from undercroft.formats import built_in
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.ruleset import RULESET

pytestmark = pytest.mark.rule("AHQ-X-7")

SEATS = {"hero-1": PERSON, "master": "standard"}


def test_the_party_and_the_shut_sluice_go_on_to_the_second_dungeon():
    gallery, drift = (
        built_in.find(f"ebb:{id_}").scenario for id_ in ("dry-gallery", "knocking-off")
    )
    assert "knocking-off" in gallery.next
    first = Position(gallery, Setup(SEATS))
    first.known.flags["sluice-shut"], first["H"].gold = 1, 77
    first.known.outcome = Outcome("heroes", "goals")
    campaign = RULESET.for_scenario(gallery).campaign
    party, flags = campaign.carry(first.state), campaign.flags(first.state)
    potions = []
    for remembered in ({}, flags):
        second = Position(drift, Setup(SEATS, party=party, flags=remembered), "6,6")
        assert second.known.phase == "town" and second["H"].gold == 77 - 30
        second.end()
        potions.append(second["H"].gear["healing-potion"])
    assert potions[1] == potions[0] + 2 and "Ada has bottled it" in second.told(ev.Told)[0].text
