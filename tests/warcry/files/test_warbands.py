import pytest
from msgspec.structs import replace

from tests.warcry.files.examples import MANUAL, WARBAND, complaints, opened, spoilt
from undercroft.core.content.entry import Entry
from undercroft.core.content.forces import Picks
from undercroft.games.warcry.ruleset import RULESET
from undercroft.games.warcry.warband import reader, schema, writer

FORCES = RULESET.forces
DAMAGE = '{ do = "damage", amount = "half-value" }'


@pytest.mark.parametrize("name", FORCES.built_in())
def test_a_built_in_warband_is_legal_and_survives_the_writer_and_the_builder(name):
    warband = FORCES.built_in()[name]
    assert FORCES.check(warband) == []
    assert reader.read(writer.write(warband)) == warband
    assert FORCES.assemble(FORCES.picks(warband), [], warband) == warband


def test_the_manual_has_every_key_of_a_fighter():
    keys = {*schema.Member.__struct_fields__} - {*Entry.__struct_fields__}
    assert [word for word in (*keys, "art", *schema.ARTS) if f"`{word}" not in MANUAL] == []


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
        ('"half-value"', "-2", "effects #1, amount: -2 is too small"),
        ('"damage"', '"damige"', "did you mean 'damage'?"),
        (DAMAGE, '{ do = "modify", by = 1 }', "effects #1, stat: this key is missing"),
        (DAMAGE, '{ do = "heal", amount = 1, dice = 2 }', "unknown key 'dice'"),
        (DAMAGE, '{ do = "raise", amount = 1 }', 'effects #1: raise needs target.side = "fallen"'),
        (DAMAGE, '{ do = "bonus", action = "move" }', 'add on = "self"'),
        (DAMAGE, '{ do = "status", id = "flaoting" }', "#1, id: unknown id 'flaoting'; did you"),
        ('side = "foe"', 'side = "door"', "the first effect must be breach"),
        ("cost =", "if = [{ by_wall = true }, { by_wall = true, not = true }]\ncost =", "never be"),
        ("cost =", 'like = "rush"\ncost =', "flare, like: this key is only for a pack"),
        ("cost =", "if = { engaged = false }\ncost =", "a condition is about just one of"),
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
    mixed = FORCES.assemble(wanted, [], None)
    assert FORCES.check(mixed) == []
    assert mixed.abilities["ashen-watch-lock-shields"].runemarks == ("bulwark", "ashen-watch")
    assert mixed.abilities["volley"].runemarks == ("hero",)
    assert FORCES.assemble(FORCES.picks(mixed), [mixed], mixed) == mixed


def test_a_fighter_dropped_in_the_builder_is_not_lost():
    own = opened(WARBAND).force
    alone = Picks("Alone", "Lamplighters", {"lamplighters/wick-warden": 1})
    fighters = FORCES.assemble(alone, [own], own).fighters
    assert [(each.name, each.count) for each in fighters] == [("Wick Warden", 1), ("Linkboy", 0)]
