"""Each dice table, row by row. What the results do is tested with their chapters."""

from fractions import Fraction

import pytest

from tests.advanced.base import ITEMS, SPELLS, TABLES
from tests.advanced.position import QUIET, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import odds, tables
from undercroft.games.advanced.vocabulary.terms import SCORES
from undercroft.games.advanced.vocabulary.verbs import Ward

rule = pytest.mark.rule


def row(ids, name, results):
    return pytest.param(name, results, marks=ids, id=name)


def spread(results, first):
    """From each row's last roll and its result, to a result for each roll."""
    found = {}
    for last, result in results:
        found |= dict.fromkeys(range(first + len(found), int(last) + 1), result)
    return found


# fmt: off
WORDS = [
    row(rule("AHQ-HERO-3"), "race", "6 human 9 dwarf 12 elf"),
    row(rule("AHQ-GEN-3"), "room-door",
        " ".join(f"{n} room {n + 1} passage" for n in range(1, 12, 2))),
    row(rule("AHQ-GEN-4"), "passage-length", "2 one-section 8 two-sections 12 three-sections"),
    row(rule("AHQ-GEN-5"), "passage-features",
        "4 wanderers 15 nothing 19 one-door 21 two-doors 24 wanderers"),
    row(rule("AHQ-GEN-6"), "passage-end", "3 t-junction 8 dead-end 11 right-turn 14 t-junction "
        "17 left-turn 19 stairs-down 22 stairs-out 24 t-junction"),
    row(rule("AHQ-GEN-7"), "room-type", "6 normal 8 hazard 10 lair 12 quest"),
    row(rule("AHQ-GEN-8"), "room-doors", "4 nothing 8 one-door 12 two-doors"),
    row(rule("AHQ-TRE-2"), "secret-door", "1 counter 6 nothing 12 door"),
    row(rule("AHQ-TRE-3"), "hidden-treasure", "6 counter 16 nothing 23 gold 24 magic"),
    row(rule("AHQ-TRE-6"), "any-magic", "2 dawnstone 4 any-amulet 6 wand 8 any-ring 10 any-shield "
        "11 any-weapon 13 any-scroll 16 any-potion 17 any-missiles 19 any-bow 21 any-sword "
        "24 any-armour"),
    row(rule("AHQ-SPOT-1"), "room-trap",
        "1 pit 2 crossfire 3 portcullis 4 blocks 5 gas 6 mantrap 7 magic 8 fireball 12 alarm"),
    row(rule("AHQ-SPOT-1"), "chest-trap", "1 crossfire 2 poison-dart 3 gas 4 mantrap 5 spike "
        "6 shock 7 magic 8 fireball 9 mindstealer 10 guillotine 12 alarm"),
    row(rule("AHQ-TRAP-17"), "gas",
        "6 paralysing 8 nausea 10 madness 11 corrosive 12 deadly-poison"),
    row(rule("AHQ-TRAP-18"), "magic-trap",
        "2 inferno-of-doom 4 lightning-bolt 8 choke 10 flames-of-death 12 fireball"),
    row(rule("AHQ-HAZ-1"), "hazard", "1 wanderers 2 stranger 3 chasm 4 statue 5 vermin 6 mould "
        "7 mushrooms 8 grate 9 pool 10 magic-circle 11 trapdoor 12 throne"),
    row(rule("AHQ-HAZ-1"), "vermin", "6 rats 12 bats"),
    row(rule("AHQ-HAZ-2"), "stranger", "3 maiden 6 witch 9 man-at-arms 12 rogue"),
    row(rule("AHQ-HAZ-3"), "rogue", "4 steals 8 leaves 12 stays"),
    row(rule("AHQ-HAZ-5"), "statue", "2 curse 6 attacks 11 changes 12 nothing"),
    row(rule("AHQ-HAZ-8"), "mould", "1 deadly-poison 6 wound 10 rash 12 nothing"),
    row(rule("AHQ-HAZ-9"), "mushrooms",
        "2 deadly-poison 4 sleep 6 nothing 8 fury 10 haste 12 healing"),
    row(rule("AHQ-HAZ-11"), "pool", "1 deadly-poison 4 sleep 8 luck 12 healing"),
    row(rule("AHQ-HAZ-12"), "magic-circle",
        "1 doom 2 summons 6 nothing 9 power 11 mending 12 luck"),
    row(rule("AHQ-HAZ-13"), "trapdoor", "1 trap 3 room 6 crypt 9 nothing 12 stairs-down"),
    row(rule("AHQ-HAZ-14"), "crypt", "2 mould 6 nothing 11 ring 12 undead"),
    row(rule("AHQ-SOLO-9"), "solo-search", "6 trap 12 wanderers"),
    row(rule("AHQ-SOLO-9"), "solo-chest", "4 trap 12 nothing"),
    row(rule("AHQ-TOWN-3"), "town-event", "4 theft 7 illness 10 tax 15 nothing 18 dear-prices "
        "19 risk-pay 22 fire-watch 24 windfall"),
]

# The magic treasure roll, its dice, what is looked at, and each row's last roll and values.
MAGIC = [
    pytest.param(3, 1, "kind ward t", {6: "amulet 9 0", 12: "amulet 0 1"}, marks=rule("AHQ-TRE-7")),
    pytest.param(7, 1, "kind t ward ward_by_wits", {
        3: "ring 1 0 False", 5: "ring 2 0 False", 6: "ring 3 0 False", 9: "ring 0 11 False",
        11: "ring 0 9 False", 12: "ring 0 0 True"}, marks=rule("AHQ-TRE-8")),
    pytest.param(9, 1, "kind t bs sp", {
        6: "shield 1 -1 0", 8: "shield 2 -2 -1", 9: "shield 2 -2 0", 11: "helm 1 0 0",
        12: "helm 2 -1 0"}, marks=rule("AHQ-TRE-9")),
    pytest.param(11, 1, "art bonus", {
        3: "dagger 1", 5: "spear 1", 8: "axe 1", 9: "axe 2", 10: "halberd 1",
        11: "two-handed-sword 1", 12: "two-handed-axe 1"}, marks=rule("AHQ-TRE-10")),
    pytest.param(14, 1, "gives", {6: "strength", 12: "healing"}, marks=rule("AHQ-TRE-12")),
    pytest.param(17, 1, "count missile bonus never_misses critical", {
        4: "4 arrow 1 False 12", 5: "2 bolt 1 False 12", 7: "2 arrow 0 True 12",
        8: "1 bolt 0 True 12", 11: "4 arrow 0 False 10", 12: "2 bolt 0 False 10"},
        marks=rule("AHQ-TRE-14")),
    pytest.param(18, 1, "missile range dice", {
        4: "arrow 28 4", 7: "arrow 40 4", 9: "arrow 48 5", 11: "bolt 48 5", 12: "arrow 48 6"},
        marks=rule("AHQ-TRE-15")),
    pytest.param(20, 1, "ws s wizardly", {
        3: "1 0 False", 6: "0 1 False", 8: "1 1 False", 9: "2 1 False", 10: "1 2 False",
        11: "2 2 False", 12: "2 2 True"}, marks=rule("AHQ-TRE-16")),
    pytest.param(22, 2, "t bs sp metal", {
        6: "1 -1 0 False", 10: "2 -1 -1 False", 13: "3 -1 -2 True", 15: "2 -1 -1 True",
        17: "1 0 0 True", 19: "4 -2 -2 True", 20: "3 0 0 True", 21: "5 0 0 True",
        22: "5 -2 -2 True", 24: "4 0 -1 True"}, marks=rule("AHQ-TRE-17")),
]
SPELL_NUMBERS = {3: 13, 4: 11, 5: 10, 6: 12, 8: 18, 10: 15, 11: 5, 12: 6, 13: 4, 14: 3, 15: 17,
                 17: 16, 19: 14, 21: 9, 22: 8, 24: 7}
# fmt: on


def two(total):
    return f"{total // 2} {total - total // 2}"


def printed(item, field):
    """A column of the printed table, whether the item has it as a key, a trait or an ability."""
    verbs = [verb for ability in item.abilities.values() for verb in ability.effects]
    wards = [verb for verb in verbs if isinstance(verb, Ward)]
    match field:
        case "ward":
            return sum(ward.needs for ward in wards)
        case "ward_by_wits":
            return any(ward.test == "int" for ward in wards)
        case "gives":
            return verbs[0].id
        case "art":
            return item.art.removeprefix("item-")
        case "never_misses" | "wizardly" | "metal":
            return field.replace("_", "-") in item.traits
    return item.change(field) if field in SCORES else getattr(item, field)


def chest(dice):
    """The gold and goods that an empty-handed Hero gets from one."""
    game = position("HC")
    game["H"].gear, game["H"].wielding = {}, ""
    game.do(do.OpenChest("H", "chest"), f"5 {dice} {QUIET}")
    return game["H"].gold, game["H"].gear


@pytest.mark.parametrize(("name", "results"), WORDS)
def test_a_table_has_the_printed_rows(name, results):
    table, words = TABLES[name], results.split()
    rolls = range(table.dice, 12 * table.dice + 1)
    expected = spread(zip(words[::2], words[1::2], strict=True), table.dice)
    assert {roll: tables.look_up(table.rows, roll) for roll in rolls} == expected


@pytest.mark.parametrize(("sort", "dice", "fields", "rows"), MAGIC)
def test_magic_treasure_has_the_printed_values(sort, dice, fields, rows):
    for roll, expected in spread(rows.items(), dice).items():
        ((item, count),) = chest(f"12 {two(sort)} {two(roll) if dice == 2 else roll}")[1].items()
        values = [count if f == "count" else printed(ITEMS[item], f) for f in fields.split()]
        assert " ".join(map(str, values)) == expected, roll


@rule("AHQ-TRE-4")
def test_what_chests_hold():
    assert [chest(dice) for dice in (*range(2, 11), "11 7")] == [
        (20, {"arrow": 6}),
        (30, {"rope": 1}),
        (0, {"greek-fire": 2}),
        (50, {}),
        (100, {}),
        (150, {}),
        (50, {"screech-bug": 1}),
        (50, {"rat-poison": 1}),
        (200, {}),
        (50, {"healing-potion": 1}),
    ]


@rule("AHQ-TRE-18", "AHQ-TRE-6")
def test_a_wand_has_one_spell_and_a_die_of_charges():
    for roll, number in spread(SPELL_NUMBERS.items(), 2).items():
        ((wand, charges),) = chest(f"12 2 3 {two(roll)} 7")[1].items()
        assert (SPELLS[ITEMS[wand].spell].rule, charges) == (f"AHQ-MAG-{number}", 7)


@rule("AHQ-TRE-11")
def test_a_scroll_has_one_to_four_spells():
    for roll, count in spread({6: 1, 9: 2, 11: 3, 12: 4}.items(), 1).items():
        assert chest(f"12 6 6 {roll} 7x{2 * count}")[1] == {"scroll-of-dragon-armour": count}


@rule("AHQ-EX-7", "AHQ-EX-9")
def test_the_worked_chances():
    ends = odds.results(TABLES["passage-end"])
    assert odds.results(TABLES["passage-features"])["wanderers"] == Fraction(1, 12)
    assert (ends["dead-end"], ends["stairs-down"]) == (Fraction(25, 144), Fraction(13, 144))
    assert odds.results(TABLES["hidden-treasure"]) == {
        "counter": Fraction(5, 48),
        "nothing": Fraction(31, 48),
        "gold": Fraction(35, 144),
        "magic": Fraction(1, 144),
    }
