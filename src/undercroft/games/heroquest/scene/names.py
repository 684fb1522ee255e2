"""What figures, conditions and things are called in a sentence."""

from collections import Counter
from collections.abc import Iterable, Sequence

from undercroft.core.files.text import amount
from undercroft.core.screen.english import counted, listed, upper_first
from undercroft.games.heroquest.board import GRID
from undercroft.games.heroquest.catalogue import HERO_SPELLS, ITEMS, Condition, Item
from undercroft.games.heroquest.scenario.schema import TrapKind
from undercroft.games.heroquest.state import Figure, Hero, Known, Trap, Who
from undercroft.space.grid import Square

STUCK = {"locked": "It was locked", "shut": "It would not open"}
# A label, what it means, and its rule.
CONDITIONS: dict[Condition, tuple[str, str, str]] = {
    "swift": ("Swift", "Rolls twice the dice for the next move.", "HQ-AIR-2"),
    "mist": ("Veiled in mist", "The next move may pass through monsters.", "HQ-WATER-2"),
    "ghostly": (
        "Ghostly",
        "The next move may cross walls. To end it in rock is death.",
        "HQ-EARTH-2",
    ),
    "courage": (
        "Courage",
        "2 more dice for the next attack, while a monster is in sight.",
        "HQ-FIRE-2",
    ),
    "strength": ("Strength", "2 more dice for the next attack.", "HQ-DECK-4"),
    "brew": ("Heroic Brew", "Two attacks instead of one, once.", "HQ-DECK-3"),
    "guarded": ("Guarded", "2 more dice for the next defence.", "HQ-DECK-5"),
    "rock-skin": ("Rock Skin", "1 more defence die until wounded.", "HQ-EARTH-3"),
    "asleep": (
        "Asleep",
        "Cannot move, act or defend. Wakes on a 6, with a die for each Mind Point.",
        "HQ-CAST-4",
    ),
    "clouded": (
        "Clouded",
        "Cannot move, act or defend. Ends on a 6, with a die for each Mind Point.",
        "HQ-CHAOS-2",
    ),
    "commanded": (
        "Commanded",
        "Played by the Dark Master. Ends on a 6, with a die for each Mind Point.",
        "HQ-CHAOS-3",
    ),
    "afraid": (
        "Afraid",
        "Attacks with 1 die. Ends on a 6, with a die for each Mind Point.",
        "HQ-CHAOS-5",
    ),
    "delayed": ("Delayed", "Misses the next turn.", "HQ-AIR-3"),
}
TRAPS: dict[TrapKind, str] = {
    "pit": "pit trap",
    "falling-block": "falling block trap",
    "spear": "spear trap",
    "furniture": "furniture trap",
}

_PRINTED = {item.name: item for item in ITEMS.values()}
_UNCOUNTED = ("chain-mail", "plate-mail", "bracers", "holy-water")
_OWNED = ("borins-armor", "orcs-bane", "fortunes-longsword")  # the name is its own article


def the(who: Who, capital: bool = False) -> str:
    name = who.name if who.named else f"the {who.name}"
    return upper_first(name) if capital else name


def company(figures: Sequence[Who]) -> str:
    """Grask, two Orcs and a Goblin."""
    rank_and_file = Counter(who.name for who in figures if not who.named)
    named = [who.name for who in figures if who.named]
    return listed(named + [counted(count, name) for name, count in rank_and_file.items()])


def item(name: str, count: int = 1) -> str:
    """With the article that it takes. A quest's own item is left as its author wrote it."""
    printed = _PRINTED.get(name)
    if printed and not printed.artifact and printed.id not in _UNCOUNTED:
        return counted(count, name)
    if count > 1:
        return f"{name} ({count})"
    return the_item(name) if printed and printed.artifact else name


def the_item(name: str) -> str:
    printed = _PRINTED.get(name)
    return f"the {name}" if printed and printed.id not in _OWNED else name


def goods(gold: int, items: Iterable[str]) -> str:
    """25 gold and a Dagger. Empty if there is nothing."""
    things = [item(name, count) for name, count in Counter(items).items()]
    return listed([f"{gold:,} gold"] * (gold > 0) + things)


def squares(count: int) -> str:
    return amount(count, "square")


def trap(found: Trap) -> str:
    return "open pit" if found.sprung else TRAPS[found.kind]


def offset(origin: Square, square: Square) -> str:
    """North; or 2 south, 1 east."""
    (ax, ay), (bx, by) = GRID.xy(origin), GRID.xy(square)
    parts = [(ay - by, "north"), (by - ay, "south"), (bx - ax, "east"), (ax - bx, "west")]
    parts = [(count, way) for count, way in parts if count > 0]
    if all(count == 1 for count, _ in parts):
        return "-".join(way for _, way in parts) or "here"
    return ", ".join(f"{count} {way}" for count, way in parts)


def portrait(figure: Figure) -> str:
    return "ally" if isinstance(figure, Hero) and figure.ally_attack else figure.kind


def item_art(thing: Item) -> str:
    return f"item-{thing.id if thing.id in ITEMS else 'keepsake'}"


def means(known: Known, name: str) -> str:
    """A weapon, item or spell, by its id. A quest's own thing is named if a hero holds it."""
    held = {item.id: item for hero in known.heroes for item in hero.items}
    card = held.get(name) or ITEMS.get(name) or HERO_SPELLS.get(name)
    return card.name if card else name.replace("-", " ").capitalize() or "Bare hands"


def way_out(known: Known) -> str:
    is_stairs = any(p.kind == "stairs" and p.footprint & known.exit for p in known.pieces)
    return "the stairs" if is_stairs else "the way out"
