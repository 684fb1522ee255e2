"""The rules reference must agree with the referee."""

import re

from tests.heroquest.position import BASE
from undercroft.core.screen.message import say
from undercroft.games.heroquest.catalogue import BASE_PACK
from undercroft.games.heroquest.options import OPTIONS, PRESETS
from undercroft.games.heroquest.vocabulary import verbs

TEXT = (BASE_PACK.parent.parent / "rules.md").read_text("utf-8")
ROWS = {
    rule: [cell.strip() for cell in cells.split("|")]
    for rule, cells in re.findall(r"^\| \*\*(HQ-\S+)\*\* \|(.*)\|$", TEXT, re.MULTILINE)
}


def rows(*chapters):
    return {rule: row for rule, row in ROWS.items() if rule.split("-")[1] in chapters}


def test_the_board():
    assert re.findall(r"^[ 1]\d (\S{26})$", TEXT, re.MULTILINE) == BASE.board.rows


def test_the_options():
    published = PRESETS[say("Published rulebook")]
    assert {rule: row[:2] for rule, row in rows("OPT").items()} == {
        each.rule: [f"`{each.name}`", "*Published*" if each.name in published else "*Ruling*"]
        for each in OPTIONS
    }


def test_the_figures():
    assert len(rows("FIG")) == len(BASE.heroes) + len(BASE.monsters)
    for each in (*BASE.heroes.values(), *BASE.monsters.values()):
        weapon = next(map(BASE.items.get, getattr(each, "items", ())), None)
        move, attack = ("2 dice", weapon.attack) if weapon else (each.move, each.attack)
        *cells, notes = ROWS[each.rule]
        assert cells == [each.name, *map(str, (move, attack, each.defend, each.body, each.mind))]
        assert (notes == "Undead") == getattr(each, "undead", False)
        assert not weapon or notes == weapon.name


def test_the_items():
    wares = [item for item in BASE.items.values() if item.price or item.artifact]
    assert set(rows("ARM", "ART")) == {item.rule for item in wares}
    for item in wares:
        name, *price, effect = ROWS[item.rule]
        assert name == item.name + " (2021)" * item.cards_2021
        assert price == ([] if item.artifact else [str(item.price)])
        assert re.findall(r"^(\d) attack di", effect) == [str(item.attack)] * bool(item.attack)
        assert re.findall(r"(\d) more defence", effect) == [str(item.defend)] * bool(item.defend)
        assert ("Not for the Wizard" in effect) == (item.not_for in BASE.heroes["wizard"].tags)
        assert ("Only for the Wizard" in effect) == (item.only_for in BASE.heroes["wizard"].tags)
        assert ("diagonally" in effect) == item.diagonal


def test_the_spells():
    spells = [*BASE.spells.values(), *BASE.chaos_spells.values()]
    assert len(rows("AIR", "FIRE", "WATER", "EARTH", "CHAOS")) == len(spells) == 24
    for spell in spells:
        name, effect = ROWS[spell.rule]
        numbers = [int(n) for n in re.findall(r"(?:loses|up to|saves with) (\d)", effect)]
        assert name == spell.name
        damage = spell.verb(verbs.Damage) or verbs.Damage()
        assert numbers == [n for n in (damage.amount, spell.heals, damage.save) if n]


def test_the_deck():
    copies = {rule: int(row[1]) for rule, row in rows("DECK").items()}
    assert copies == {
        card.rule: sum(each.rule == card.rule for each in BASE.deck) for card in BASE.deck
    }
