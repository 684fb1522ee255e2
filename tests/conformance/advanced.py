"""Advanced HeroQuest, solo and with a game master: as built in, and crowded with incident."""

from msgspec.structs import replace

from tests.advanced.base import ITEMS, MONSTERS, PRIZE, SPELLS
from tests.advanced.designs import drawn
from tests.advanced.position import scenario as from_keys
from tests.conformance.cases import Case, with_random_pack
from tests.english import english
from undercroft.core.engine.game import Setup
from undercroft.formats import built_in
from undercroft.games.advanced.options import PRESETS
from undercroft.games.advanced.ruleset import RULESET

ALL_SEEING = ("master",)
TRANSLATABLE = True
SEATS = {chair.seat: "standard" for chair in RULESET.chairs}
MIXED = SEATS | {"hero-1": "hard", "hero-2": "easy", "hero-3": "hard", "master": "hard"}
OF_THE_EBB = {"hero-2": "ebb:bryn", "hero-4": "ebb:nessa"}
SOLO = ("master",)  # a person in that seat would turn the solo rules off
MASTERED, PUBLISHED = ("master_seat",), english(PRESETS)["Published rulebook"]


def cases():
    scenarios = RULESET.scenarios.built_in()
    vault, barrow = scenarios["gnawed-vault"], scenarios["ninth-barrow"]
    rich, rolled = _rich(vault), {"party": "rolled"}
    assert RULESET.scenarios.check(rich) == []
    for name, scenario, setup, disguise in (
        ("solo", vault, Setup(SEATS), _disguised(vault)),
        ("master", barrow, Setup(MIXED, MASTERED), _disguised(barrow)),
        ("rich-solo", rich, Setup(SEATS, PUBLISHED, rolled), None),
        ("rich-master", rich, Setup(SEATS | {"master": "easy"}, MASTERED), None),
        ("designed", _designed("pool"), Setup(SEATS, MASTERED), _designed("statue")),
        ("ebb", built_in.find("ebb:knocking-off").scenario, Setup(SEATS, (), OF_THE_EBB), None),
        ("random-pack", with_random_pack(RULESET, rich, 1), Setup(SEATS), None),
    ):
        machines = () if "master_seat" in setup.options else SOLO
        yield Case("advanced", name, scenario, setup, 150, disguise, machines)


def _disguised(scenario):
    """All that waits in the quest room, the chests and the town differs."""
    tables = {"quest-room": {"1-12": "statue"}, "chest": {"1-12": "1 gold"}}
    return replace(
        scenario,
        tables=scenario.tables | tables,
        characters=("assassin",),
        changeling="zombie",
        reward=1,
        ending="Another ending.",
    )


def _designed(hazard):
    """A level with each part of a design, triggers that roll and ask, and three goals."""
    options = [{"label": "Yes", "then": [{"do": "give", "goods": "any-potion"}]}, {"label": "No"}]
    dared = [{"do": "if", "if": [{"roll": 6, "above": 1}], "then": [{"do": "damage", "dice": 1}]}]
    pulled = [{"do": "choose", "text": "Well?", "options": options}, {"do": "unseal", "at": [5, 0]}]
    features = [
        {"hazard": "lever", "at": [3, 2]},
        {"kind": "way-out", "at": [3, 0]},
        {"hazard": "maiden", "at": [8, 2]},
        {"hazard": hazard, "at": [7, 4]},
    ]
    design = drawn.level(
        "sealed",
        features,
        sections=[drawn.HALL, drawn.CELL, {"at": [6, 3], "across": 3, "down": 3}],
        doors=[drawn.DOOR | {"kind": "sealed"}, {"kind": "secret", "at": [6, 2], "wall": "south"}],
        monsters=[{"kind": "warrior", "at": [8, 0]}],
        traps=[{"kind": "mantrap", "at": [7, 1]}],
        triggers=[
            drawn.trigger("use", *pulled, at=[[3, 2]]),
            drawn.trigger("step", *dared, at=[[5, 0]], **{"if": [{"test": "int"}]}),
        ],
    )
    goals = [{"kind": "rescue", "captive": "maiden"}, *drawn.REACH_CELL]
    return from_keys(levels=1, designs=[design], goals=[*goals, {"kind": "escape", "turns": 9}])


def _rich(scenario):
    """Doors, hazards, traps and counters come often; the party has every spell and item."""
    wands = [f"2 wand-of-{spell}" for spell in SPELLS]
    supplies = [item.id for item in ITEMS.values() if item.kind in ("supply", "potion")]
    others = [item.id for item in ITEMS.values() if not item.spell and item.id != PRIZE]
    spells = ("lightning-bolt", "choke", "still-air", "flight", "swift-wind", "fireball")
    tables = {
        "passage-length": {"1-12": "one-section"},
        "passage-features": {"2-8": "wanderers", "9-24": "two-doors"},
        "room-type": {"1-8": "hazard", "9-10": "lair", "11-12": "quest"},
        "solo-turn": {"1-4": "trap", "5-11": "nothing", "12": "wanderers"},
        "solo-chest": {"1-12": "trap"},
        "hidden-treasure": {"2-16": "counter", "17-24": "magic"},
        "secret-door": {"1-6": "counter", "7-12": "door"},
        "wanderers": {"1-4": "goblin-archer, zombie", "5-8": "sentry", "9-12": "warpweaver"},
        "chest": {str(n + 1): ", ".join(others[n::12]) for n in range(12)},
    }
    return replace(
        scenario,
        levels=2,
        supplies=", ".join(
            [*wands, *(f"4 {item}" for item in supplies), "crossbow, 6 bolt, spear"]
        ),
        henchmen="sergeant",
        monsters={"warpweaver": replace(MONSTERS["warpweaver"], spells=spells)},
        tables=tables,
    )
