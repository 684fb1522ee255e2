"""Items, which version 1 held whole in states and parties, and by name in events."""

from typing import Any

import msgspec
from msgspec.structs import replace

from undercroft.core.content.laying import with_ability_ids
from undercroft.core.files.text import slug
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import Item, ItemRef

_KEPT = (
    "id", "name", "rule", "text", "artifact", "key", "attack", "diagonal", "throwable", "ranged",
    "bars_shield", "defend", "slot", "body", "mind", "potion",
)  # fmt: skip


def held(old: dict[str, Any], catalogue: Catalogue) -> Any:
    """A thing of an earlier quest keeps its definition."""
    item, is_goal = catalogue.items.get(old["id"]), old.get("goal", False)
    if item and item.name == old["name"] and (item.origin == "pack" or _is_alike(item, old)):
        return msgspec.to_builtins(ItemRef(item.id, is_goal))
    return msgspec.to_builtins(replace(_heirloom(old, catalogue), goal=is_goal).ref)


def _is_alike(item: Item, old: dict[str, Any]) -> bool:
    return all((getattr(item, key) or None) == (old.get(key) or None) for key in _KEPT)


def _heirloom(old: dict[str, Any], catalogue: Catalogue) -> Item:
    """Its rule is that of the printed item that it was like, which has its powers."""
    printed = (each for each in catalogue.shared.items.values() if each.rule == old.get("rule"))
    like = msgspec.to_builtins(next(printed, Item()))
    powers = {
        key: like[key]
        for key in ("abilities", "tags", "only_for", "not_for", "consumed", "art")
        if key in like
    }
    if old.get("heals"):
        others = [{"do": "status", "id": old["gives"]}] if old.get("gives") else []
        drink = {"effects": [{"do": "heal", "amount": old["heals"]}, *others]}
        powers["abilities"] = {"power": drink}
    given = {key: old[key] for key in _KEPT if key in old}
    item: Item = with_ability_ids(msgspec.convert(powers | given | {"origin": "party"}, Item))
    return item


def named(name: str, catalogue: Catalogue) -> Any:
    """The log needs no more of a thing than its name."""
    found = (each for each in catalogue.items.values() if each.name == name)
    return msgspec.to_builtins(next(found, Item(id=slug(name), name=name, origin="party")).ref)


def party(old: Any, catalogue: Catalogue) -> Any:
    for kit in old.get("heroes", {}).values():
        kit["items"] = [held(each, catalogue.shared) for each in kit["items"]]
    return old
