"""What models, conditions and things are called in a sentence."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from undercroft.core.files.text import amount
from undercroft.core.screen.english import counted, listed, upper_first
from undercroft.games.advanced import catalogue
from undercroft.games.advanced.catalogue import ITEMS, PRIZE, TRAPS, Condition
from undercroft.games.advanced.dungeon.tiles import Feature, FeatureKind
from undercroft.games.advanced.events import Reasons
from undercroft.games.advanced.state import Who

Tone = Literal["plain", "quiet", "foe", "good"]

_LASTING = "until the next exploration turn"
# A label, what it means, and its rule.
CONDITIONS: dict[Condition, tuple[str, str, str]] = {
    "lost-hand": (
        "Lost a hand",
        "Half Weapon Skill. No bows, two-handed weapons or spells of two components.",
        "AHQ-TRAP-15",
    ),
    "lost-leg": (
        "Lost a leg",
        "Half Speed, and 8 squares when exploring. No shields or two-handed weapons.",
        "AHQ-TRAP-16",
    ),
    "paralysed": ("Paralysed", "Cannot move.", "AHQ-TRAP-17"),
    "sickened": (
        "Sickened",
        "Half Weapon Skill, Bow Skill and Speed, and 2 less Strength, for this expedition.",
        "AHQ-TRAP-17",
    ),
    "maddened": ("Maddened", "Moved by the game master.", "AHQ-TRAP-17"),
    "mindstolen": (
        "Mindstolen",
        "The game master moves and attacks with this Hero, unless friends restrain them.",
        "AHQ-TRAP-12",
    ),
    "asleep": ("Asleep", "Counts as knocked out until waking.", "AHQ-HAZ-16"),
    "choking": ("Choking", "Moves 1 square a turn, and dies after 3 turns.", "AHQ-MAG-15"),
    "afraid": ("Afraid", "Cannot move, attack or cast in this phase.", "AHQ-COM-11"),
    "healing": ("Healing", "Regains all Wounds at the start of the next turn.", "AHQ-EQ-9"),
    "strength": ("Strengthened", "2 more Strength for 3 turns.", "AHQ-TRE-13"),
    "rash": ("Itching", "2 less Weapon Skill in the next combat.", "AHQ-HAZ-8"),
    "fury": ("Furious", "1 more damage die in the next combat.", "AHQ-HAZ-9"),
    "haste": ("Quickened", "Double Speed in the next combat.", "AHQ-HAZ-9"),
    "dragon-armour": ("Dragon Armour", f"1 more Toughness {_LASTING}.", "AHQ-MAG-3"),
    "flaming-hand": (
        "Flaming Hand",
        f"Each hand-to-hand hit causes D12 Wounds, {_LASTING}.",
        "AHQ-MAG-8",
    ),
    "courage": ("Courage", f"Bravery 12 {_LASTING}.", "AHQ-MAG-14"),
    "fearsome": ("Fearsome", "A Hero in its death zone must test Bravery to act.", "AHQ-MAG-17"),
    "swift": ("Swift", "Moves 18 squares, or in combat at double Speed, for a turn.", "AHQ-MAG-10"),
    "stilled": ("Stilled", "Neither moves nor attacks this turn.", "AHQ-MAG-12"),
    "empowered": ("Empowered", "The next spell needs no components.", "AHQ-HAZ-12"),
    "inspired": (
        "Inspired",
        "1 more Toughness and damage die while the one on the throne lives.",
        "AHQ-HAZ-15",
    ),
    "unloaded": ("Unloaded", "The crossbow takes a turn to reload.", "AHQ-EQ-6"),
}
FEATURES: dict[FeatureKind, str] = {
    "stairs-out": "stairs out", "stairs-down": "stairs down", "chest": "chest", "pit": "pit",
    "trap": "trap", "portcullis": "portcullis", "fireball": "fireball", "gas": "gas",
    "chasm": "chasm", "statue": "statue", "rats": "rats", "bats": "bats", "mould": "mould",
    "mushrooms": "mushrooms", "pool": "pool", "magic-circle": "magic circle", "throne": "throne",
    "grate": "grate", "trapdoor": "trapdoor", "rope": "rope", "maiden": "captive maiden",
    "man-at-arms": "captive man-at-arms", "rogue": "rogue",
}  # fmt: skip
COUNTERS: dict[catalogue.Counter, str] = {
    "trap": "Trap", "wandering": "Wandering Monsters", "ambush": "Ambush",
    "character": "Character", "escape": "Escape", "fate": "Fate",
}  # fmt: skip
_TRAPS = {"pit": "pit", "blocks": "falling-block trap", "mantrap": "mantrap", "alarm": "alarm"}
# Those whose names are not counted as they stand.
_NOUNS = {
    "rope": "coil of rope",
    "spikes": "bag of iron spikes",
    "greek-fire": "flask of Greek Fire",
    "rat-poison": "dose of rat poison",
    "red-dragon-dust": "pinch of red dragon dust",
    "fire-dust": "pinch of fire dust",
}


def the(who: Who, capital: bool = False) -> str:
    name = who.name if _is_named(who) else f"the {who.name}"
    return upper_first(name) if capital else name


def _is_named(who: Who) -> bool:
    """As every Hero is, and an author's "Grask the Red" or "The Pale King"."""
    return who.role == "hero" or " the " in f" {who.name.lower()}"


def company(models: Sequence[Who]) -> str:
    """Two Wickmoth Raiders and a Wickmoth Guard."""
    rank_and_file = Counter(who.name for who in models if not _is_named(who))
    named = [who.name for who in models if _is_named(who)]
    return listed(named + [counted(count, name) for name, count in rank_and_file.items()])


def noun(item_id: str) -> str:
    """Without an article: "long bow"."""
    name = ITEMS[item_id].name if item_id in ITEMS else item_id.replace("-", " ")
    return _NOUNS.get(item_id) or name[:1].lower() + name[1:]


def item(item_id: str, count: int = 1) -> str:
    """A sword, six arrows. For a wand or a dawnstone, `count` is its charges."""
    kind, name = ITEMS[item_id].kind if item_id in ITEMS else "", noun(item_id)
    if item_id == PRIZE:
        return name
    if kind in ("wand", "charm") and count > 1:
        return f"{counted(1, name)} ({amount(count, 'charge')})"
    if item_id == "dragon-tooth" and count > 1:
        return counted(count, name).replace("tooths", "teeth")
    return counted(count, f"suit of {name}" if kind == "armour" else name)


def bundle(item_id: str) -> str:
    """As many as one price buys."""
    return item(item_id, ITEMS[item_id].bundle if item_id in ITEMS else 1)


def goods(gold: int, gear: Mapping[str, int] | Iterable[tuple[str, int]]) -> str:
    """25 gold and a dagger. Empty if there is nothing."""
    things = [item(item_id, count) for item_id, count in dict(gear).items()]
    return listed([f"{gold:,} gold"] * (gold > 0) + things)


def item_art(item_id: str) -> str:
    return f"item-{ITEMS[item_id].art or ITEMS[item_id].kind}"


def trap(trap_id: str) -> str:
    return _TRAPS.get(trap_id) or f"{TRAPS[trap_id].name.lower()} trap"


def feature(found: Feature) -> str:
    """Without an article."""
    return trap(found.trap) if found.kind == "trap" else FEATURES[found.kind]


def squares(count: int) -> str:
    return amount(count, "square")


def wounds(count: int) -> str:
    return amount(count, "Wound")


def reckoning(reasons: Reasons) -> str:
    """How a roll's target was reached: "7 + 6 (target's Weapon Skill) - 8 (own Weapon Skill)"."""
    terms = [(name, value) for name, value in reasons if value]
    if len(terms) == 1:
        return f"{terms[0][0]} {terms[0][1]}"
    parts = (
        f"{'+' if value > 0 else '−'} {abs(value)}{f' ({name})' * (name != 'base')}"  # noqa: RUF001
        for name, value in terms
    )
    return " ".join(parts).removeprefix("+ ")
