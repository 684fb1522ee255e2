"""A built-in quest with The Long Ebb's ten monsters in the places of its own."""

from itertools import cycle, islice

from msgspec.structs import replace

from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario import large

KINDS = (
    "conger", "wreck-gull", "shard-slinger", "kettle-crab", "shimmer", "salt-deacon", "saltling",
    "midden", "mudsleeper",
)  # fmt: skip


def menagerie(name="drowned-bell", first=0):
    """Its last named monster is the Thirst."""
    quest = RULESET.with_packs(RULESET.scenarios.built_in()[name], [], ["ebb"])
    boss = next((each for each in reversed(quest.monsters) if each.name), None)
    plain = dict.fromkeys(("move", "attack", "defend", "body", "mind"))
    monsters = [
        replace(each, kind="ebb:thirst" if each is boss else f"ebb:{kind}", species="", **plain)
        for each, kind in zip(quest.monsters, islice(cycle(KINDS), first, None), strict=False)
    ]
    quest = replace(quest, monsters=tuple(monsters))
    for number, tail in large.tails(quest, quest).items():
        monsters[number] = replace(monsters[number], large=bool(tail))
    return replace(quest, monsters=tuple(monsters))
