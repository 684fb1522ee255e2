"""Having things, and how much can be carried (AHQ-HERO-9)."""

from undercroft.core.engine.table import Table
from undercroft.games.advanced import charges
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.derived import half
from undercroft.games.advanced.entries import ItemKind
from undercroft.games.advanced.rules import models
from undercroft.games.advanced.state import Gear, Known, Model, Pile
from undercroft.space.grid import Square
from undercroft.space.window import distance

PURSE = 250
AT_HAND = 12  # squares within which the party shares what it finds and what it needs
_LIMITS: dict[tuple[ItemKind, ...], int] = {
    ("weapon", "bow"): 3,
    ("armour",): 1,
    ("shield",): 1,
    ("helm",): 1,
    ("ring",): 1,
    ("amulet",): 1,
}
_LIMIT_OF = {kind: (kinds, limit) for kinds, limit in _LIMITS.items() for kind in kinds}
_PLENTY = 999


def add(gear: Gear, item: str, count: int = 1) -> None:
    """A negative count takes away."""
    gear[item] = gear.get(item, 0) + count
    if gear[item] <= 0:
        del gear[item]


def rivals(model: Model, item: str) -> list[str]:
    """What he carries that counts against the same limit."""
    kinds, _ = _LIMIT_OF.get(model.catalogue.items[item].kind, ((), 0))
    return [each.id for each in model.derived.carried if each.kind in kinds]


def room_for(model: Model, item: str) -> int:
    if model.has("helpless"):
        return 0
    items = model.catalogue.items
    if not (limited := _LIMIT_OF.get(items[item].kind)):
        return _PLENTY - model.gear.get(item, 0)
    kinds, room = limited
    for name, count in model.gear.items():
        if items[name].kind in kinds:
            room -= count
    return room


def room_for_gold(known: Known, model: Model) -> int:
    if model.has("helpless"):
        return 0
    return 10**9 if known.phase == "town" else max(0, PURSE - model.gold)


def lot(known: Known, gear: Gear, item: str) -> int:
    """How many change hands at once."""
    return gear[item] if known.catalogue.items[item].kind in ("wand", "charm", "missile") else 1


def receive(known: Known, model: Model, item: str, count: int = 1) -> None:
    """In the dungeon, armour that he comes by has still to be put on."""
    add(model.gear, item, count)
    if known.catalogue.items[item].kind == "armour":
        model.armoured = known.phase == "town"
    models.rearm(model)


def part_with(model: Model, item: str, count: int = 1) -> None:
    add(model.gear, item, -count)
    models.rearm(model)


def spend(model: Model, item: str) -> None:
    """One of its charges; or the whole of it, if it is not one that has any (AHQ-X-5)."""
    if rest := charges.after_use(model.catalogue.items[item]):
        add(model.gear, rest)
        model.wielding = rest if model.wielding == item else model.wielding
    part_with(model, item)


def take_all(model: Model, item: str) -> int:
    """Gives how many he had."""
    count = model.gear.get(item, 0)
    if count:
        part_with(model, item, count)
    return count


def companions(known: Known, model: Model) -> list[Model]:
    """He, then those near enough to hand things to."""
    near = [m for m in known.able if m is not model and distance(m.at, model.at) <= AT_HAND]
    return [model, *(other for other in near if not other.is_thrall)]


def at_hand(known: Known, model: Model, item: str) -> int:
    return sum(other.gear.get(item, 0) for other in companions(known, model))


def use_up(known: Known, table: Table, model: Model, item: str, count: int, rule: str) -> None:
    for _ in range(count):
        part_with(next(other for other in companions(known, model) if item in other.gear), item)
    table.tell(rule, ev.Did(model.who, "spends", item, count))


def pocket(known: Known, table: Table, model: Model, pile: Pile, useful: bool = False) -> None:
    """As much of a pile as he can carry; with `useful`, only things that he can use."""
    gold = min(pile.gold, room_for_gold(known, model))
    goods = []
    for item in list(pile.gear):
        count = min(pile.gear[item], room_for(model, item))
        if count > 0 and (not useful or models.can_use(model, known.catalogue.items[item])):
            add(pile.gear, item, -count)
            receive(known, model, item, count)
            goods.append((item, count))
    pile.gold -= gold
    model.gold += gold
    if gold or goods:
        table.tell("AHQ-HERO-9", ev.Gained(model.who, gold, tuple(goods)))


def share_out(known: Known, table: Table, finder: Model, gold: int, goods: Gear) -> None:
    """Things go to the first who can use them, else carry them; the rest stays on the floor."""
    pile = Pile(at=finder.at, gold=gold, gear=dict(goods))
    takers = [model for model in companions(known, finder) if model.is_conscious]
    takers.sort(key=lambda model: model.role != "hero")
    for useful in (True, False):
        for model in takers:
            if model.role == "hero" or not useful:
                pocket(known, table, model, pile, useful)
    if pile.gold or pile.gear:
        drop(known, pile.at, pile.gold, pile.gear)
        table.tell("AHQ-HERO-9", ev.Did(finder.who, "leaves-behind"))


def drop(known: Known, at: Square, gold: int, goods: Gear, owner: str = "") -> None:
    if gold or goods:
        known.piles.append(Pile(id=known.number(), at=at, gold=gold, gear=goods, owner=owner))


def has_prize(known: Known) -> bool:
    """Whether one of the party carries the quest treasure."""
    return any(known.catalogue.prize in model.gear for model in known.party)


def lose(known: Known, goods: Gear) -> None:
    """Quest treasure that would be lost returns to its chest (AHQ-GEN-16)."""
    if known.catalogue.prize in goods:
        chest = next(feature for feature in known.dungeon.features.values() if feature.prize)
        drop(known, chest.at, 0, {known.catalogue.prize: 1})


def steal_half(known: Known, table: Table, thief: Model, rule: str) -> None:
    """Of what the party is carrying."""
    stolen = 0
    for model in known.party:
        stolen, model.gold = stolen + half(model.gold), model.gold // 2
    table.tell(rule, ev.Did(thief.who, "steals", amount=stolen))
