"""What a note hands out, as gold, printed items and the quest's own things."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from undercroft.core.files.text import slug
from undercroft.formats.notes import language
from undercroft.formats.notes.happenings import Power
from undercroft.formats.notes.meanings import Unplayable, Ware
from undercroft.formats.printed import BASE
from undercroft.games.heroquest.scenario.schema import Thing
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.lasting import Modify
from undercroft.games.heroquest.vocabulary.skills import MindHeal

HEALING = "potion-of-healing"
MOST = 20  # items in one place
MOST_GOLD = 1_000_000
_MOST_DICE = 8
_NO_MAGES = "not-for-mages"
_INERT = ("key", "keepsake", "gem", "scroll", "equipment")  # the note need not say what these do


@dataclass(frozen=True)
class Told(Ware):
    """With what the note goes on to say of it."""

    powers: tuple[tuple[str, int], ...] = ()


def sort_of(ware: Ware) -> str:
    if not (item := BASE.items.get(ware.item)):
        return ware.sort
    worn = "armour" if item.defend else "trinket"
    return "potion" if item.potion else "weapon" if item.attack else worn


def is_plain(ware: Ware) -> bool:
    """It is the same whenever it is found."""
    return (
        not ware.dice and ware.sort != "equipment" and (ware.sort != "scroll" or bool(ware.spell))
    )


def is_whole(ware: Ware) -> bool:
    """We know all that it does."""
    return ware.kind != "thing" or ware.sort in _INERT or isinstance(ware, Told)


def empowered(ware: Ware, power: Power) -> Ware | None:
    """None if it is not the sort of thing that could be meant."""
    sort, key = sort_of(ware), power.key
    if ware.kind == "gold" or power.sort not in ("", sort, ware.sort):
        return None
    if key.startswith("worth"):
        worth = power.amount * (ware.count if key == "worth-each" else 1)
        return Ware("gold", worth) if ware.kind == "thing" and sort != "key" else None
    if key == "dice" and sort == "weapon":
        key = "attack"
    fits = {
        "potion": ("heals", "mind-heals", "more-attack", "defend"),
        "weapon": ("attack", "diagonal", "body", "mind", _NO_MAGES),
        "armour": ("defend", "body", "mind", _NO_MAGES),
        "trinket": ("defend", "more-attack", "body", "mind"),
    }
    is_sound = power.amount <= (MOST if "heals" in key else _MOST_DICE)
    if key not in fits.get(sort, ()) or not is_sound:
        return None
    given: dict[str, Any] = vars(ware) | {
        "powers": (*getattr(ware, "powers", ()), (key, power.amount))
    }
    return Told(**given)


@dataclass
class Goods:
    gold: int = 0
    items: list[str] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)  # those of the items that are not printed
    keys: list[str] = field(default_factory=list)  # the ids of those that are keys

    def add(self, more: "Goods") -> None:
        self.gold += more.gold
        self.items += more.items
        self.things += more.things
        self.keys += more.keys


def printed(name: str) -> str:
    """The id of the printed item of that name, in any language; else blank."""
    named = (language.lexings(name, each)[-1] for each in language.LANGUAGES)
    return next(
        (it[0].senses["ITEM"] for it in named if len(it) == 1 and "ITEM" in it[0].senses), ""
    )


def gather(wares: Iterable[Ware]) -> Goods | None:
    try:
        return gathered(wares)
    except Unplayable:
        return None


def gathered(wares: Iterable[Ware]) -> Goods:
    """Raises Unplayable if there is too much, or any of it hangs on chance."""
    goods = Goods()
    for ware in wares:
        if not is_plain(ware) or (ware.kind != "gold" and not 0 < ware.count <= MOST):
            raise Unplayable
        if ware.kind == "gold":
            goods.gold += ware.count
        elif thing := _thing(ware):
            keys = [thing.id] if ware.sort == "key" else []
            goods.add(Goods(items=[thing.id] * ware.count, things=[thing], keys=keys))
        else:
            goods.items += [ware.item] * ware.count
    if len(goods.items) > MOST or goods.gold > MOST_GOLD:
        raise Unplayable
    return goods


def deck(ware: Ware) -> list[Ware]:
    """What a random scroll, or a random piece of equipment, is drawn from."""
    if ware.sort == "equipment":
        return [
            Ware("item", item=it.id) for it in BASE.items.values() if it.price and not it.cards_2021
        ]
    return [Ware("thing", sort="scroll", spell=spell) for spell in BASE.spells]


def _thing(ware: Ware) -> Thing | None:
    if ware.sort == "scroll":
        name = f"Scroll of {BASE.spells[ware.spell].name}"
        return Thing(id=slug(name), name=name, casts=ware.spell)
    powers = dict(getattr(ware, "powers", ()))
    if ware.kind == "item" and (not powers or _is_as_printed(ware.item, powers)):
        return None
    name = _titled(ware) if ware.name else BASE.items[ware.item].name
    id_ = "-".join([slug(name) or "thing", *map(str, powers.values())])
    id_ += "-found" * (id_ in BASE.items)
    return Thing(id=id_, name=name, **_keys(replace(ware, sort=sort_of(ware)), powers))


def _is_as_printed(id_: str, powers: dict[str, int]) -> bool:
    item = BASE.items[id_]
    potions = {HEALING: "heals", "potion-of-strength": "more-attack", "potion-of-defense": "defend"}
    if id_ in potions:
        return powers == {potions[id_]: 0 if id_ == HEALING else 2}
    return all(getattr(item, key, None) == amount for key, amount in powers.items())


def _titled(ware: Ware) -> str:
    name = ware.name.removesuffix("s") if ware.count > 1 else ware.name
    words = name.lower().split() if name.isupper() else name.split()
    return " ".join(
        it if n and len(it) < 4 and it != "key" else it[0].upper() + it[1:]
        for n, it in enumerate(words)
    )


def _keys(ware: Ware, powers: dict[str, int]) -> dict[str, Any]:
    # An artifact of which we know only the name is not the shop's item with the same noun.
    keys: dict[str, Any] = {"like": ware.item if powers or ware.sort == "potion" else ""}
    if ware.sort == "potion" and powers:
        drunk: list[Any] = [MindHeal(amount=powers["mind-heals"])] if "mind-heals" in powers else []
        for key, stat, until in (
            ("more-attack", "attack", "attacks"),
            ("defend", "defend", "defends"),
        ):
            lasting: Any = {"stat": stat, "by": powers.get(key), "until": until}
            drunk += [Modify(**lasting)] if key in powers else []
        keys = {"like": HEALING if "heals" in powers else ""}
        if amount := powers.get("heals"):
            keys |= {"heals": amount, "text": f"Restores up to {amount} Body Points."}
        if drunk and "heals" in powers:
            raise Unplayable
        return {"potion": True, "abilities": (Ability(effects=tuple(drunk)),)} if drunk else keys
    if ware.sort == "weapon" and powers and not ware.item and "attack" not in powers:
        raise Unplayable
    if powers.pop(_NO_MAGES, 0):  # as the commonest printed thing of its sort is
        if not powers and not ware.item:
            raise Unplayable
        keys["like"] = ware.item or ("shortsword" if ware.sort == "weapon" else "chain-mail")
    if more := powers.pop("more-attack", 0):
        keys["abilities"] = (Ability(when="always", effects=(Modify(stat="attack", by=more),)),)
    if ware.sort == "armour" and not ware.item and powers.get("defend", 0) > 1:
        keys["slot"] = "body"
    return keys | {key: True if key == "diagonal" else amount for key, amount in powers.items()}
