"""Quests full of monsters with powers."""

from itertools import cycle, islice
from random import Random
from typing import get_args

from msgspec.structs import replace

from tests.heroquest.position import door, quest
from undercroft.games.heroquest.ruleset import RULESET
from undercroft.games.heroquest.scenario import large
from undercroft.games.heroquest.vocabulary.nature import InbornTrait

KINDS = (
    "conger", "wreck-gull", "shard-slinger", "kettle-crab", "shimmer", "salt-deacon", "saltling",
    "midden", "mudsleeper",
)  # fmt: skip


def menagerie(name="drowned-bell", first=0):
    """A built-in quest with The Long Ebb's monsters. Its last named one is the Thirst."""
    made = RULESET.with_packs(RULESET.scenarios.built_in()[name], [], ["ebb"])
    boss = next((each for each in reversed(made.monsters) if each.name), None)
    plain = dict.fromkeys(("move", "attack", "defend", "body", "mind"))
    monsters = [
        replace(each, kind="ebb:thirst" if each is boss else f"ebb:{kind}", species="", **plain)
        for each, kind in zip(made.monsters, islice(cycle(KINDS), first, None), strict=False)
    ]
    made = replace(made, monsters=tuple(monsters))
    for number, tail in large.tails(made, made).items():
        monsters[number] = replace(monsters[number], large=bool(tail))
    return replace(made, monsters=tuple(monsters))


_MOMENTS = (
    "attacks", "rolls-attack", "wounds", "attacked", "wounded", "dies", "turn-start", "turn-end",
    "moves", "defends", "chosen",
)  # fmt: skip
_TERRAIN = ("mud", "kelp", "glaze", "gully", "razor-shells", "flood", "gloom", "fret")
_TRAITS = (*get_args(InbornTrait), "dormant", "unharmable", "extra-attack")


def _ability(rng):
    verb = rng.choice([
        {"do": "steal", "gold": 20, "item": "weapon", "flees": rng.random() < 0.5},
        {"do": "hold"},
        {"do": rng.choice(["push", "pull"]), "squares": rng.randint(1, 4)},
        {"do": "breed", "kind": rng.choice(["goblin", "ebb:conger"]), "most": 1},
        {"do": "change-sides", "on": "self"},
        {"do": "change-sides", "to": "master", "on": rng.choice(["self", "target"])},
        {"do": "grant", "trait": rng.choice(_TRAITS), "on": "self", "until": "turn-end"},
    ])  # fmt: skip
    ability = {"when": rng.choice(_MOMENTS), "effects": [verb], "uses": 3}
    if ability["when"] == "chosen":
        ability["target"] = {"side": "foe", "within": rng.choice(["sight", "adjacent", "area"])}
    return ability


def freaks(seed):
    """A room of monsters with powers drawn by lot, among traps and terrain."""
    rng = Random(seed)
    spots = [(10, 7), (12, 7), (14, 7), (15, 9), (10, 9), (12, 9)]
    waits = [{"tally": "round", "above": rng.randint(1, 4)}]
    monsters = [
        {
            "kind": "orc",
            "at": at,
            "body": 3,
            "attack": 1,
            "large": rng.random() < 0.35,
            "attacks": rng.choice([1, 1, 2]),
            "traits": rng.sample(get_args(InbornTrait), rng.randint(0, 2)),
            "becomes": rng.choice(["", "", "ebb:conger", "goblin"]),
            rng.choice(["dormant_until", "unharmed_until"]): waits * (rng.random() < 0.3),
            "abilities": [_ability(rng), _ability(rng)],
        }
        for at in spots
    ]
    kinds = ("pit", "spear", "falling-block")
    return quest(
        version=2,
        packs=["ebb"],
        monsters=monsters,
        goals=[{"kind": "clear"}],
        starts=[{"squares": [(11, 11), (12, 11), (13, 11), (14, 11)]}],
        pieces=[{"kind": "chest", "at": (13, 8)}],
        terrain=[
            {"kind": f"ebb:{rng.choice(_TERRAIN)}", "at": squares}
            for squares in ([(11, 8), (12, 8), (13, 8)], [(14, 9), (14, 10)])
        ],
        doors=[door((15, 10), (16, 10), open=True)],
        traps=[{"kind": kind, "at": (11 + n, 10)} for n, kind in enumerate(kinds)],
    )
