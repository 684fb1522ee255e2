"""The names and ids that a quest defines."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from undercroft.core.files.document import Document
from undercroft.core.files.text import slug
from undercroft.games.heroquest.catalogue import ITEMS, MONSTERS
from undercroft.games.heroquest.scenario import spawning


def tables(value: Any) -> Iterator[Document]:
    """This one, and all within it."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from tables(each)


def on_boards(document: Document, key: str) -> list[Document]:
    return [e for board in (document, *document.get("boards", ())) for e in board.get(key, ())]


def items(document: Document) -> dict[str, str]:
    own = {thing["id"]: thing["name"] or thing["id"] for thing in document.get("things", ())}
    printed = sorted(ITEMS.values(), key=lambda item: item.name)
    return own | {item.id: item.name for item in printed if item.id not in own}


def keys(document: Document) -> set[str]:
    """The items that open doors."""
    return {door["key"] for door in on_boards(document, "doors") if door.get("key")}


def kinds(document: Document) -> dict[str, str]:
    own = {
        b["id"]: spawning.species(b["id"], b.get("species", "")) for b in document.get("breeds", ())
    }
    return {kind.id: kind.name for kind in MONSTERS.values()} | own


def figures(document: Document, *keys: str) -> dict[str, str]:
    """The names in these lists, and those that these verbs bring."""
    found = [each for key in keys for each in on_boards(document, key)]
    found += [t[k] for t in tables(on_boards(document, "triggers")) for k in keys if k in t]
    return {each["name"]: each["name"] for each in found if each.get("name")}


def flags(document: Document) -> dict[str, str]:
    steps = tables(on_boards(document, "triggers"))
    return {step[verb]: step[verb] for step in steps for verb in ("set", "count") if verb in step}


def unused(name: str, taken: Collection[str]) -> str:
    slugs = set(map(slug, taken))
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if slug(each) not in slugs)


def new_thing(document: Document, name: str) -> Document:
    name = unused(name, items(document))
    return {"id": slug(name), "name": name}
