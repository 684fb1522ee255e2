from typing import get_args

import pytest
from msgspec.structs import replace

from tests.warcry.files.examples import MANUAL, WARBAND, complaints, opened, spoilt
from undercroft.core.content.forces import Picks
from undercroft.games.warcry.catalogue import ABILITIES
from undercroft.games.warcry.warband import checker, library, reader, recruiting, schema, writer
from undercroft.games.warcry.warband.vocabulary import check as check_ability

DAMAGE = '{ verb = "damage", amount = "half-value" }'


@pytest.mark.parametrize("name", library.built_in())
def test_a_built_in_warband_is_legal_and_survives_the_writer_and_the_builder(name):
    warband = library.built_in()[name]
    assert checker.check(warband) == []
    assert reader.read(writer.write(warband)) == warband
    assert recruiting.assemble(recruiting.picks(warband), [], warband) == warband


def test_the_common_abilities_keep_to_the_vocabulary():
    common = [each for group in ABILITIES.values() for each in group.values()]
    assert [problem for each in common for problem in check_ability(each.name, each)] == []


def test_the_manual_has_every_word_of_the_vocabulary():
    verbs = schema.Effect.__annotations__["verb"]
    words = [w for kind in (verbs, schema.Need, schema.Stat, schema.Trait) for w in get_args(kind)]
    words += [*schema.Effect.__struct_fields__, *schema.Profile.__struct_fields__, *schema.ARTS]
    assert [word for word in words if f"`{word}" not in MANUAL] == []


def test_the_manuals_warband_reads_in_any_letter_case():
    clean, shouted = opened(WARBAND), opened(WARBAND.upper().replace("TRUE", "true"))
    assert clean.problems == shouted.problems == []
    flare = shouted.force.abilities["flare"]
    assert (flare.runemarks, flare.effects) == (("torch",), clean.force.abilities["flare"].effects)


def test_odd_text_survives_the_writer():
    warband = opened(WARBAND).force
    odd = replace(warband, name='"A"\n<b>', abilities={'é."=': warband.abilities["flare"]})
    assert reader.read(writer.write(odd)) == odd


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("count = 5", "count = 12", "WC-WAR-4: It costs 1040 points, and the limit is 1000."),
        ("count = 5", "count = 1", "3 to 15 fighters, not 2"),
        ("leader = true", "", "must be its leader"),
        ("leader = true", "leader = true\ncount = 2", "must be its leader"),
        ("count = 5", 'count = 5\nfaction = "Rats"', "WC-WAR-5: Linkboy is of another faction"),
        ("count = 5", "count = 5\nbase = 120", "the limit is 60"),
        ("move = 4", "move = nan", "fighters #1, move: expected a whole number"),
        ("move = 4", "move = 400", "the most is 20"),
        ("toughness = 4", "tuffness = 4", "did you mean 'toughness'?"),
        ('"Linkboy"', '"wick warden"', "a different fighter is also"),
        ('"Linkboy"', '" "', "fighters #2, name: it is empty"),
        ('faction = "Lamplighters"', "", "faction: a warband needs one"),
        ('"half-value"', '"half"', "effects #1, amount: unknown value 'half'"),
        ('"half-value"', "inf", "expected a whole number"),
        ('"half-value"', "-2", "no negative number"),
        ('"damage"', '"damige"', "did you mean 'damage'?"),
        (DAMAGE, '{ verb = "modify", amount = 1 }', "modify needs its stat"),
        (DAMAGE, '{ verb = "heal", amount = 1, dice = 2 }', "dice means nothing to heal"),
        (DAMAGE, '{ verb = "raise", amount = 1 }', 'raise needs target = "fallen"'),
        (DAMAGE, '{ verb = "bonus", action = "move" }', "add on_user = true"),
        (DAMAGE, '{ verb = "bonus", action = "ability", on_user = true }', "a bonus action is"),
        ('target = "enemy"', 'target = "door"', "the first effect must be breach"),
        ("range = 6", 'needs = ["engaged", "unengaged"]', "can never be used"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_with_its_place(old, new, message):
    assert message in complaints(spoilt(WARBAND, old, new))


def test_a_mistyped_runemark_is_a_warning():
    assert "did you mean 'fly'?" in complaints(
        spoilt(WARBAND, '"hero"', '"hero", "flying"'), "warning"
    )
    assert "did you mean 'torch'?" in complaints(
        WARBAND.replace('["torch"]\nt', '"toch"\nt'), "warning"
    )


def test_a_weapon_that_can_hit_nobody_is_a_warning():
    useless = spoilt(WARBAND, "range = 2,", "range = 2, min_range = 2,")
    assert "weapons #1: with that min_range" in complaints(useless, "warning")


def test_an_ally_keeps_its_own_abilities_through_any_number_of_edits():
    counts = {"quarrel-guild/master-of-accounts": 1, "ashen-watch/kiln-marshal": 2}
    wanted = Picks("Mixed", "Quarrel Guild", counts, "quarrel-guild/master-of-accounts")
    mixed = recruiting.assemble(wanted, [], None)
    assert checker.check(mixed) == []
    assert mixed.abilities["ashen-watch-lock-shields"].runemarks == ("bulwark", "ashen-watch")
    assert mixed.abilities["volley"].runemarks == ("hero",)
    assert recruiting.assemble(recruiting.picks(mixed), [mixed], mixed) == mixed


def test_a_fighter_dropped_in_the_builder_is_not_lost():
    own = opened(WARBAND).force
    alone = Picks("Alone", "Lamplighters", {"lamplighters/wick-warden": 1})
    fighters = recruiting.assemble(alone, [own], own).fighters
    assert [(each.name, each.count) for each in fighters] == [("Wick Warden", 1), ("Linkboy", 0)]
