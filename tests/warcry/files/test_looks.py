from msgspec.structs import replace

from tests.warcry.position import BASE
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.warband import looks, muster
from undercroft.games.warcry.warband.schema import Member


def profile(name, weapon="Dagger", *runemarks, **more):
    weapons = (Weapon(name=weapon, range=1, attacks=3, strength=3, damage=(1, 3)),)
    stats = {"points": 50, "move": 4, "toughness": 3, "wounds": 8}
    return Member(name=name, weapons=weapons, runemarks=runemarks, **stats, **more)


def test_fighters_of_different_names_get_different_portraits_of_their_alliance():
    shade, wisp = profile("Shade", "Dagger", "fly"), profile("Wisp", "Dagger", "fly")
    band = [shade, shade, wisp, profile("Headsman", "Axe"), profile("Bat", art="swarm")]
    assert looks.portraits(band, "Death") == [
        "death-blade",
        "death-blade",
        "death-brute",  # the axe is kept for the one who has an axe
        "death-axe",
        "swarm",
    ]
    assert looks.portraits([replace(shade, alliance="chaos")], "death") == ["chaos-blade"]


def test_fifteen_kinds_use_every_role_before_any_is_shared():
    drawn = looks.portraits([profile(f"Kind {n}") for n in range(15)], "order")
    assert len(set(drawn[:10])) == 10 and set(drawn) <= set(looks.PORTRAITS)


def test_no_two_kinds_of_a_built_in_warband_look_alike():
    for warband in BASE.warbands.values():
        fielded = muster.fielded(warband)
        drawn = looks.portraits(fielded, warband.alliance)
        assert len(set(drawn)) == len({each.name for each in fielded})


def test_a_name_keeps_only_as_much_of_its_weapons_as_tells_it_apart():
    names = {
        "Chief with Axe and Flail": "Chief",
        "Raider with Long Spear": "Raider (Spear)",
        "Raider": "Raider",
        "Thug with Hooked Axe": "Thug with Hooked Axe",
        "Thug with Burning Axe": "Thug with Burning Axe",
    }
    assert looks.names([profile(name) for name in names]) == [(each, 0) for each in names.values()]
    assert looks.names([profile("Imp with a Toasting Fork")] * 2) == [("Imp", 1), ("Imp", 2)]
