"""What a roll on a dice table came to, in words."""

from collections.abc import Mapping

from undercroft.core.screen.english import counted, listed
from undercroft.core.screen.scene import Line
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import MONSTERS, SPELLS
from undercroft.games.advanced.scene import names
from undercroft.games.advanced.state import Who
from undercroft.games.advanced.tables import TABLES, entries

_POISON, _SLEEP = "It is deadly poison.", "It brings on a deep sleep."
_WANDERERS = "Something is coming."
# Results that are told as a story. The rest are routine: a table's name, and a few words.
_TOLD: dict[str, dict[str, str]] = {
    "passage-features": {"wanderers": "Something moves in the passage."},
    "secret-door": {
        "counter": "{} finds no door, and makes too much noise.",
        "nothing": "{} finds no secret door.",
    },
    "hidden-treasure": {
        "counter": "{} finds nothing, and makes too much noise.",
        "nothing": "{} finds no treasure.",
    },
    "gas": {
        "paralysing": "The gas numbs the limbs.",
        "nausea": "The gas turns the stomach.",
        "madness": "The gas brings madness.",
        "corrosive": "The gas burns like acid.",
        "deadly-poison": "The gas is deadly poison.",
    },
    "hazard": {
        "chasm": "A chasm splits the room. There is a chest on the far side.",
        "statue": "A statue stands here, with a great ruby for an eye.",
        "mould": "Thick mould covers the room.",
        "mushrooms": "Strange mushrooms grow here.",
        "grate": "A grate in the floor covers a room below.",
        "pool": "A still pool lies in the middle of the room.",
        "magic-circle": "A magic circle glows on the floor.",
        "trapdoor": "There is a trapdoor in the floor.",
        "throne": "A monster holds court from a throne.",
    },
    "vermin": {"rats": "The floor is alive with rats.", "bats": "The air is thick with bats."},
    "stranger": {
        "maiden": "A maiden is held captive here. There is a reward for leading her out.",
        "witch": "A witch! Kill her or shut her in, or she will vanish with half the gold.",
        "man-at-arms": "A man-at-arms is held captive here.",
        "rogue": "A rogue is here, and offers to join the party.",
    },
    "rogue": {
        "steals": "The rogue has had his eye on the gold.",
        "leaves": "The rogue has had enough of adventure.",
        "stays": "The rogue proves true, and stays on as a sergeant.",
    },
    "statue": {
        "curse": "The ruby comes away, and a curse comes with it.",
        "attacks": "The ruby comes away, and the statue steps down to fight.",
        "changes": "The ruby comes away, and the stone turns to flesh.",
        "nothing": "The ruby comes away, and nothing stirs.",
    },
    "mould": {
        "deadly-poison": "{} breathes in deadly spores.",
        "wound": "{} is burnt by the spores.",
        "rash": "{} is dusted with itching spores.",
        "nothing": "{} is unharmed by the mould.",
    },
    "mushrooms": {
        "deadly-poison": _POISON,
        "sleep": _SLEEP,
        "nothing": "It tastes of earth, and does nothing.",
        "fury": "It sets the blood boiling.",
        "haste": "It sets the heart racing.",
        "healing": "It heals every wound.",
    },
    "pool": {
        "deadly-poison": _POISON,
        "sleep": _SLEEP,
        "luck": "The water brings luck.",
        "healing": "The water heals every wound.",
    },
    "magic-circle": {
        "doom": "The circle is cursed.",
        "summons": "The circle summons monsters.",
        "nothing": "The circle flickers, and goes out.",
        "power": "The circle hums with power that a Wizard can use.",
        "mending": "The circle mends a wound.",
        "luck": "The circle brings luck.",
    },
    "trapdoor": {
        "trap": "The trapdoor is trapped.",
        "room": "There is a room below. It takes a rope to go down.",
        "crypt": "There is a crypt below.",
        "nothing": "There is only bare earth below.",
        "stairs-down": "There are stairs below.",
    },
    "crypt": {
        "mould": "It is full of mould.",
        "nothing": "It is empty.",
        "ring": "A gold ring glints among the bones.",
        "undead": "What lies in it is not at rest.",
    },
    "solo-turn": {"trap": "Something clicks underfoot.", "wanderers": _WANDERERS},
    "solo-combat": {"wanderers": "The noise of the fight brings more monsters."},
    "tactics": {"wanderers": "The monsters call for help."},
    "ranged-tactics": {"wanderers": "The monsters call for help."},
    "solo-search": {"trap": "The search disturbs a trap.", "wanderers": _WANDERERS},
    "solo-chest": {"trap": "The chest is trapped."},
    "town-event": {
        "theft": "Thieves break in: each Hero loses half their gold.",
        "illness": "There is fever in the town.",
        "tax": "The tax collector takes a tenth.",
        "nothing": "The town is quiet.",
        "dear-prices": "Goods are scarce, and prices are high.",
        "risk-pay": "The henchmen demand their pay twice over.",
        "fire-watch": "The fire watch seizes all Greek Fire.",
        "windfall": "A stroke of luck: there is gold for each Hero.",
    },
}
_ILL = (
    "wanderers", "trap", "counter", "deadly-poison", "sleep", "witch", "steals", "curse", "attacks",
    "changes", "wound", "rash", "doom", "summons", "undead", "theft", "illness", "tax",
)  # fmt: skip
_GOOD = ("healing", "luck", "fury", "haste", "power", "mending", "ring", "stays", "windfall")
_NOTHING = {
    "solo-turn": "No traps or wanderers.",
    "solo-combat": "No more monsters come.",
    "solo-chest": "The chest is not trapped.",
    "room-doors": "Further doors: none.",
    "passage-features": "Passage features: none.",
}
_WORDS = {
    "t-junction": "T-junction",
    "wanderers": "wandering monsters",
    "move-then-attack": "move, then attack",
    "attack-then-move": "attack, then move",
    "quest": "quest room",
    "vermin": "rats or bats",
    "door": "found",
    "magic": "magic treasure",
}


def faces(*dice: int) -> tuple[str, ...]:
    return tuple(f"d12-{face}" for face in dice)


def line(event: ev.TableRolled) -> Line:
    table, result, dice = TABLES[event.table], event.result, (faces(*event.dice),)
    if story := _TOLD.get(table.id, {}).get(result):
        text = story.format(names.the(event.who, True) if event.who else "The party")
        is_ill = result in _ILL or table.id == "gas"
        return Line(text, "foe" if is_ill else "good" if result in _GOOD else "plain", dice)
    if result == "nothing" and table.id in _NOTHING:
        return Line(_NOTHING[table.id], "quiet", dice)
    said = _routine(table.id, result, dict(event.own)) or "nothing"
    return Line(f"{table.name}: {said}.", "quiet", dice)


def _routine(table: str, result: str, own: Mapping[str, str]) -> str:
    if TABLES[table].gives == "monsters":
        kinds = [kind for count, kind in entries(result) for _ in range(count)]
        return names.company([Who(k, own.get(k) or _monster(k), "monster") for k in kinds])
    if TABLES[table].gives == "goods":
        return listed([_goods(count, word) for count, word in entries(result)])
    if table in ("room-trap", "chest-trap"):
        return names.trap(result)
    if table in ("spell", "magic-trap"):
        return SPELLS[result].name
    return _WORDS.get(result) or result.replace("-", " ")


def _monster(kind: str) -> str:
    return MONSTERS[kind].name if kind in MONSTERS else kind.replace("-", " ")


def _goods(count: int, word: str) -> str:
    if word == "gold":
        return f"{count:,} gold"
    if word in TABLES:
        kind = "scroll" if word == "any-scroll" else TABLES[word].name.lower()
        return kind if word in ("any-missiles", "any-armour", "any-magic") else counted(count, kind)
    return names.item(word, count)
