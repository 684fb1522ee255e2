"""What items, characteristics and traps do, for a player with no rulebook."""

from collections.abc import Iterator
from functools import lru_cache

from undercroft.games.advanced.catalogue import ITEMS, SPELLS, STAT_NAMES, Item, Stat
from undercroft.games.advanced.rules import models
from undercroft.games.advanced.scene.chances import dice
from undercroft.games.advanced.state import Gear, Model

# Its short name, what it does, and its rule.
STATS: dict[Stat, tuple[str, str, str]] = {
    "ws": ("WS", "A blow needs 7, plus the target's, minus the attacker's, on a D12.", "AHQ-HTH-2"),
    "bs": ("BS", "A shot needs 12 minus this on a D12, and more at long range.", "AHQ-RNG-2"),
    "s": ("S", "Gives a weapon its damage dice, and lifts a portcullis.", "AHQ-EQ-3"),
    "t": ("T", "Each damage die must roll this or more to cause a Wound.", "AHQ-HTH-6"),
    "sp": ("Sp", "Squares moved in combat. Leaps and climbs need this or less.", "AHQ-COM-1"),
    "br": ("Br", "Roll this or less to act beside a fearsome monster.", "AHQ-COM-11"),
    "int": ("Int", "Roll this or less for the hardest spells.", "AHQ-MAG-13"),
    "w": ("W", "At 0 a Hero is knocked out, and below that dead.", "AHQ-KO-1"),
    "fate": ("Fate", "A point cancels this turn's Wounds, or makes a roll succeed.", "AHQ-KO-3"),
}

TRAPS = {
    "crossfire": "1 to 3 bolts of 3 damage dice each",
    "portcullis": "a portcullis falls",
    "poison-dart": "1 damage die, and any Wound knocks the victim out",
    "blocks": "3 damage dice, or 12 on a failed Speed test",
    "gas": "poison gas for 2 squares all round",
    "mantrap": "4 damage dice, and any Wound costs a limb",
    "spike": "3 damage dice, perhaps poisoned",
    "shock": "5 damage dice, or 10 in metal armour",
    "magic": "a harmful spell on all who are near",
    "fireball": "a fireball of 5 damage dice, which roams for 3 turns",
    "mindstealer": "the victim turns on the party for 6 turns",
    "guillotine": "2 damage dice, and any Wound costs a hand",
    "alarm": "monsters come",
}

_USES = {
    "rope": "For going down a grate, and to hold whoever leaps a chasm.",
    "spikes": "With 20 ft of rope, they make a safe crossing of a chasm.",
    "greek-fire": "One flask burns mould; two clear rats or bats.",
    "rat-poison": "Clears a room of rats.",
    "screech-bug": "Clears a room of bats.",
    "healing-potion": "Restores all Wounds as the next turn starts, or stops deadly poison.",
    "strength-potion": "2 more Strength for 3 turns.",
    "dawnstone": "Extra Fate Points, which are never restored.",
    "quest-treasure": "Carry it out of the dungeon to win.",
}
_CHANGED: tuple[Stat, ...] = ("ws", "bs", "s", "t", "sp")


def times(label: str, count: int) -> str:
    return f"{label} \N{MULTIPLICATION SIGN}{count}" if count > 1 else label


def goods(gold: int, gear: Gear) -> str:
    things = [times(ITEMS[name].name, count) for name, count in gear.items()]
    return ", ".join([f"{gold:,} gold"] * bool(gold) + things)


def item_text(item: Item, holder: Model | None = None) -> str:
    return _item_text(item, holder.stats["s"] + item.s if holder else 6)


@lru_cache(maxsize=1024)
def _item_text(item: Item, strength: int) -> str:
    return " ".join(_facts(item, strength))


def _facts(item: Item, strength: int) -> Iterator[str]:
    if item.id in _USES:
        yield _USES[item.id]
    if item.kind == "weapon":
        yield f"{dice(models.weapon_dice(item, strength))} at Strength {strength}."
    if item.range:
        verb = "Shoots" if item.kind == "bow" else "Can be thrown"
        yield f"{verb} {item.range} squares, for {dice(item.dice + item.bonus)}."
    if item.kind == "missile":
        yield f"For a {'crossbow' if item.missile == 'bolt' else 'bow'}."
    if item.kind == "component":
        spells = [spell.name for spell in SPELLS.values() if item.id in spell.components]
        yield f"Used up by {', '.join(spells)}."
    changes = [f"{STAT_NAMES[s]} {getattr(item, s):+}" for s in _CHANGED if getattr(item, s)]
    remarks = (
        (changes, ", ".join(changes) + "."),
        (item.spell, SPELLS[item.spell].text if item.spell else ""),
        (item.long_reach, "Reaches diagonals."),
        (item.two_handed, "Two-handed: no shield, but twice the criticals and fumbles."),
        (item.needs_strength, f"Needs Strength {item.needs_strength}."),
        (item.reloads, "Takes a turn to reload."),
        (item.never_misses, "Never misses."),
        (item.kind == "missile" and item.bonus, f"Adds {dice(item.bonus)}."),
        (item.critical < 12, f"Critical on {item.critical}+."),
        (item.ward, f"Stops a harmful spell on {item.ward}+."),
        (item.ward_by_wits, "Stops a harmful spell on an Intelligence test."),
        (item.kind == "valuable", f"Worth {item.price} gold in town."),
    )
    yield from (text for applies, text in remarks if applies)
