"""Version 1 held items whole. Its saves are among the server's fixtures."""

import json

from tests.heroquest.position import BASE
from undercroft.games.heroquest import campaign
from undercroft.games.heroquest.entries import ItemRef

SWORD = {"id": "broadsword", "name": "Broadsword", "attack": 3}


def carried(*items):
    text = json.dumps({"version": 1, "heroes": {"elf": {"gold": 5, "items": items}}})
    return campaign.read(BASE, text).hero(BASE, "elf")


def test_a_printed_item_is_known_by_its_id_alone():
    assert carried(SWORD).held == (ItemRef("broadsword"),)


def test_a_thing_of_an_earlier_quest_keeps_its_numbers_and_its_powers():
    fang = SWORD | {"name": "Fang", "attack": 4}
    flask = {"id": "flask", "name": "Flask", "potion": True, "heals": 3}
    hero = carried(fang, flask)
    assert (hero.loadout.hand_weapon.name, hero.loadout.hand_weapon.attack) == ("Fang", 4)
    assert [(item.name, item.heals) for item, _ in hero.loadout.potions] == [("Flask", 3)]
