"""The rules reference must agree with the referee."""

import re

from tests.advanced.base import (
    CATALOGUE,
    FOLLOWERS,
    ITEMS,
    MONSTERS,
    RACES,
    READY_PARTY,
    SPELLS,
    TABLES,
    TRAPS,
)
from tests.english import english
from undercroft.games.advanced import lists
from undercroft.games.advanced.options import OPTIONS, PRESETS
from undercroft.games.advanced.rules import creation, models
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.vocabulary.verbs import Damage, Ward

TEXT = RULESET.reference.read_text("utf-8").replace("−", "-")  # noqa: RUF001
LINES = dict(re.findall(r"^- \*\*(AHQ-\S+)\*\* (.*)$", TEXT, re.MULTILINE))
ROWS = {
    first.strip("*"): [cell.strip() for cell in cells.split("|")]
    for first, cells in re.findall(r"^\| (\*\*AHQ-\S+) \|(.*)\|$", TEXT, re.MULTILINE)
}
BY_NAME = {item.name: item for item in ITEMS.values()}
SCORES = ("ws", "bs", "s", "t", "sp", "br", "int")
# These few are told in a sentence, not row by row.
IN_WORDS = ("room-door", "vermin", "solo-combat", "solo-chest")


def printed(table):
    """Its rows as the reference gives them."""
    dice, rows = re.search(r"\((2?)D12\)\. (.*?)\.(?: |$)", LINES[table.rule]).groups()
    assert int(dice or 1) == table.dice
    return dict(row.split(": ", 1) for row in rows.split("; "))


def listed(heading):
    """Each item of the table whose heading starts so, with its figures."""
    for row in TEXT[TEXT.index(f"| {heading} |") :].split("\n\n")[0].splitlines()[2:]:
        names, *figures = row.strip("| ").split(" | ")
        yield from ((BY_NAME[name], list(map(int, figures))) for name in names.split(", "))


def test_the_options():
    published = english(PRESETS)["Published rulebook"]
    assert {rule: row[0] for rule, row in ROWS.items() if "-OPT-" in rule} == {
        each.rule: f"`{each.name}`" for each in OPTIONS if each.name in published
    }


def test_the_races_and_the_ready_party():
    for race in RACES.values():
        rolls = {stat: f"D{sides}+{more}" for stat, (sides, more) in race.rolls.items()}
        assert ROWS[race.rule] == [race.name, *(rolls[stat] for stat in SCORES[:5])]
        common = re.findall(r"(D\d\+\d) for", LINES["AHQ-HERO-7"])
        assert common == [rolls["br"], rolls["int"], rolls["w"]]
    for seat, card in READY_PARTY.items():
        hero = creation.ready_hero(CATALOGUE, seat, card)
        name, *figures, gear = ROWS[card.rule]
        assert name == f"{card.name}, {card.race.title()}" + " Wizard" * (card.calling == "wizard")
        assert list(map(int, figures)) == [*(models.value(hero, s) for s in SCORES), hero.wounds]
        assert f"({models.damage_dice(hero)} di" in gear
        assert all(ITEMS[item].name.lower() in gear.lower() for item in card.gear)


def test_the_hand_weapons():
    for item in (item for item in ITEMS.values() if item.sold and item.kind == "weapon"):
        names, *figures, notes = ROWS[item.rule]
        assert item.name in names.split(", ")
        assert figures == [str(item.low), f"S-{item.less}", str(item.price)]
        assert ("Long reach" in notes, "two-handed" in notes) == (
            "long-reach" in item.traits,
            "two-handed" in item.traits,
        )


def test_the_other_wares():
    shown = set()
    for heading, fields in (
        ("Weapon | Range", ("range", "dice", "price")),
        ("Armour", ("t", "bs", "sp", "price")),
        ("Supply", ("price",)),
    ):
        for item, figures in listed(heading):
            assert figures == [
                item.change(f) if f in SCORES else getattr(item, f) for f in fields
            ], item.id
            shown.add(item.id)
    sold = [item for item in ITEMS.values() if item.sold]
    assert shown == {
        item.id for item in sold if item.range or item.kind not in ("weapon", "missile")
    }


def test_the_spells():
    for spell in SPELLS.values():
        name, components, price, effect = ROWS[spell.rule]
        assert (name, int(price or 0)) == (spell.name, spell.price)
        assert components == ", ".join(ITEMS[each].name for each in spell.components)
        numbers = re.findall(r"within (\d+)|(\d+) damage dice", effect)
        expected = [spell.range] * (spell.range > 0 and spell.target != "exit")
        expected += sorted(verb.dice for verb in spell.verbs(Damage))
        assert [int(a or b) for a, b in numbers] == expected


def test_the_monsters_and_henchmen():
    for each in (*MONSTERS.values(), *FOLLOWERS.values()):
        name, *figures, pv, _, notes = ROWS["AHQ-HEN-2" if each.id == "rogue" else each.rule]
        assert name == each.name or each.id == "rogue"
        assert list(map(int, figures)) == [getattr(each, s) for s in (*SCORES, "w", "dice")]
        assert each.id in FOLLOWERS or float(pv.replace("½", ".5")) == each.pv
        assert (notes == "Sentry", notes == "Fearsome") == (
            "sentry" in each.traits,
            "fearsome" in each.traits,
        )
        assert all(SPELLS[spell].name in notes for spell in getattr(each, "spells", ()))


def test_the_traps():
    rows = {row[0]: row[1:] for rule, row in ROWS.items() if "-TT-" in rule}
    assert len(rows) == len(TRAPS)
    columns = [TABLES[name].rows for name in ("room-trap", "chest-trap")]
    for trap in TRAPS.values():
        rolls = [next((key for key in c if c[key] == trap.id), "") for c in columns]
        assert rows[trap.name] == [*rolls, str(trap.spot), str(trap.disarm or "never"), trap.rule]
        effect = LINES[trap.rule]
        assert not trap.dice or f" {trap.dice} damage di" in effect
        assert not trap.worst_dice or trap.id == "spike" or f" {trap.worst_dice} " in effect
        assert not trap.turns or f" {trap.turns} turns" in effect
    assert TRAPS["spike"].worst_dice == TRAPS["poison-dart"].dice  # "like the dart"
    (corrosive,) = TABLES["gas"].abilities["corrosive"].effects
    assert f" {corrosive.dice} damage di" in LINES["AHQ-TRAP-17"]


def test_the_dice_tables():
    for table in TABLES.values():
        if table.id in IN_WORDS or table.rule == "AHQ-SPOT-1":
            continue
        rows = printed(table)
        assert list(rows) == list(table.rows), table.id
        if table.gives == "monsters":
            for key, result in table.rows.items():
                groups = [(int(n), word) for n, word in re.findall(r"(\d+) (\w+?)s?\b", rows[key])]
                assert groups == [
                    (n, MONSTERS[kind].name.split()[-1]) for n, kind in lists.entries(result)
                ]
        if table.id in ("spell", "magic-trap"):
            assert list(rows.values()) == [SPELLS[spell].name for spell in table.rows.values()]


def test_the_treasures():
    for table in TABLES.values():
        for key, result in table.rows.items() if table.gives == "goods" else ():
            words = printed(table)[key].lower()
            for count, name in lists.entries(result):
                assert name != "gold" or f"{count} gc" in words
                if not (item := ITEMS.get(name)):
                    continue
                assert f"{count} " * (count > 1) + item.name.lower() in words
                changes = {stat: int(n) for stat, n in re.findall(r"(\w+) ([+-]\d)", words)}
                assert changes == item.changes
                wards = [w for each in item.abilities.values() for w in each.verbs(Ward)]
                assert all(not ward.needs or f"ward {ward.needs}" in words for ward in wards)
                assert not item.bonus or f"{item.bonus} more damage" in words
                assert item.kind != "bow" or f"range {item.range}, {item.dice} dice" in words
