"""Warbands and battles of version 1."""

from pathlib import Path

import msgspec
import pytest

from tests.warcry.files.examples import WARBAND, complaints, opened, spoilt
from undercroft.core.engine.game import Setup
from undercroft.core.files.text import digest
from undercroft.games.warcry.ruleset import RULESET
from undercroft.server.data.warbands import Warbands

HERE, FORCES = Path(__file__).parent, RULESET.forces
OLD = (HERE / "lamplighters-1.toml").read_text("utf-8")
DAMAGE = '{ verb = "damage", amount = "half-value" }'


def test_it_is_the_same_warband_as_its_twin_of_today():
    assert opened(OLD) == opened(WARBAND)
    choir = (HERE.parents[1] / "fixtures/warcry-warband.toml").read_text("utf-8")
    assert FORCES.read(choir) == FORCES.built_in()["drowned-choir"]


def test_it_reads_in_any_letter_case_and_with_keys_at_their_defaults():
    clean = opened(OLD).force.abilities["flare"]
    assert opened(OLD.upper()).force.abilities["flare"].effects == clean.effects
    idle = spoilt(OLD, DAMAGE, DAMAGE.replace(" }", ', lasts = "activation", weapons = "all" }'))
    assert opened(idle).force.abilities["flare"] == clean


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"half-value"', '"half"', "effects #1, amount: unknown value 'half'"),
        ('"half-value"', "-2", "effects #1, amount: -2 is too small"),
        (
            '"damage"',
            '"damige"',
            "effects #1, verb: unknown value 'damige'; did you mean 'damage'?",
        ),
        ("lasts", "last", "effects #2: unknown key 'last'; did you mean 'lasts'?"),
        ('"round"', '"action"', 'effects #2: what it may not do cannot have lasts = "action"'),
        (DAMAGE, '{ verb = "modify", amount = 1 }', "effects #1: modify needs its stat"),
        (DAMAGE, '{ verb = "modify", stat = "hit", amount = 13 }', "#1, amount: 13 is too large"),
        (DAMAGE, '{ verb = "heal", amount = 1, dice = 2 }', "dice means nothing to heal"),
        (DAMAGE, '{ verb = "raise", amount = 1 }', 'raise needs target = "fallen"'),
        (DAMAGE, '{ verb = "push", on_user = true }', 'target = "enemy", and no on_user = true'),
        (DAMAGE, '{ verb = "bonus", action = "move" }', "add on_user = true"),
        (DAMAGE, '{ verb = "bonus", action = "attack", amount = 1 }', "move takes an amount"),
        (DAMAGE, '{ verb = "bonus", action = "ability" }', "#1, action: unknown value 'ability'"),
        ('target = "enemy"', 'target = "door"', "the first effect must be breach"),
        ("range = 6", 'needs = ["engaged", "unengaged"]', "can never be used"),
        ("range = 6", 'against = "missile"', "flare: only a reaction takes against"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_fault_is_named_as_its_author_wrote_it(old, new, message):
    assert message in complaints(spoilt(OLD, old, new))


def test_every_faulty_ability_is_listed():
    faulty = spoilt(OLD, DAMAGE, '{ verb = "push", on_user = true }')
    faulty += '[abilities.idle]\nname = "Idle"\ncost = "quad"\neffects = []'
    assert len(complaints(faulty).splitlines()) == 2


def test_a_stored_warband_keeps_its_id_and_its_battles_find_it(tmp_path):
    library = Warbands(tmp_path)
    kept = library.admit(digest(OLD), "warcry", "The Lamplighters", OLD)
    assert library.add(RULESET, FORCES.read(OLD)) == kept
    library.rename(kept, "Wicks")
    assert [(each.id, each.text[:11]) for each in library.kept()] == [(kept, "version = 2")]
    assert library.versions()[digest(OLD)] == kept


RED, BLUE = ["red-1", "Wick Warden", "red"], ["blue-2", "Keener 1", "blue"]
BLOW = {"dice": [5], "hits_on": 4, "cover": False, "hits": 1, "criticals": 0, "damage": 1}


def gained(who, source, lasts, **rest):
    condition = {"source": source, "lasts": lasts, **rest}
    return {"type": "ConditionGained", "who": who, "condition": condition}


@pytest.mark.parametrize(
    ("old", "said"),
    [
        (
            {
                "type": "Attacked",
                "who": BLUE,
                "target": RED,
                "weapon": "Wail",
                "missile": True,
                **BLOW,
            },
            "Blue's Keener 1 shoots at Red's Wick Warden.",
        ),
        ({"type": "Reacted", "who": RED, "name": "Counter"}, "Red's Wick Warden reacts: Counter."),
        (
            {
                "type": "AbilityUsed",
                "who": RED,
                "name": "Rampage",
                "size": 4,
                "value": 2,
                "text": "?",
            },
            "Red's Wick Warden uses Rampage.",
        ),
        (
            gained(BLUE, "Flare", "round", forbids="reaction"),
            "Blue's Keener 1 cannot react this round.",
        ),
        (
            gained(BLUE, "Float Through Wall", "activation", trait="float"),
            "Blue's Keener 1 can float through walls this activation.",
        ),
        (
            gained(RED, "Onslaught", "activation", stat="attacks", amount=1, weapons="melee"),
            "Red's Wick Warden has +1 Attacks with melee weapons this activation.",
        ),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "",
)
def test_an_old_event_finds_its_cards_by_their_names(old, said):
    setup = Setup({}, ("before_2025",), {"blue": "drowned-choir"}, forces={"red": OLD})
    bound = RULESET.for_scenario(RULESET.scenarios.built_in()["nine-crypts"], setup)
    event = msgspec.convert(RULESET.version1.event({**old}, bound.catalogue), RULESET.types.event)
    assert str(bound.screen.words(event).text) == said
