"""The names and ids that a quest defines."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from msgspec.structs import replace

from undercroft.core.files import reading
from undercroft.core.files.document import Document
from undercroft.core.files.text import slug
from undercroft.core.screen.message import Text, say
from undercroft.games.heroquest import strength
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.scenario.content import species
from undercroft.games.heroquest.scenario.own_fixtures import SECTIONS
from undercroft.games.heroquest.scenario.schema import Quest

# The lists of a quest's own entries.
OWN_KINDS = ("things", "breeds", *(key for key, _ in SECTIONS.values()))


def tables(value: Any) -> Iterator[Document]:
    """This one, and all within it."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from tables(each)


def effects(value: Any, *verbs: str) -> list[Document]:
    return [table for table in tables(value) if table.get("do") in verbs]


def of_packs(catalogue: Catalogue, section: str) -> dict[str, str]:
    """The names of a section's entries by id, without the quest's own."""
    own, entries = catalogue.own.get(section, ()), getattr(catalogue, section).items()
    return {id_: entry.name for id_, entry in entries if id_ not in own}


def with_role(catalogue: Catalogue, role: str) -> str:
    """The first kind of furniture that has it."""
    return next((id_ for id_, kind in catalogue.furniture.items() if kind.role == role), "")


def ranks(catalogue: Catalogue) -> list[MonsterKind]:
    """The monsters of the last pack that has any that walk and fight, the weakest first."""
    kinds = [kind for kind in strength.by_strength(catalogue) if kind.move and kind.attack]
    ids = [each.head.id for each in catalogue.packs[:0:-1]]
    own = ([kind for kind in kinds if kind.id.startswith(f"{id_}:")] for id_ in ids)
    return next(filter(None, own), kinds or list(catalogue.monsters.values()))


def on_boards(document: Document, key: str) -> list[Document]:
    return [e for board in (document, *document.get("boards", ())) for e in board.get(key, ())]


def items(catalogue: Catalogue, document: Document) -> dict[str, str]:
    own = {thing["id"]: thing["name"] or thing["id"] for thing in document.get("things", ())}
    others = sorted(of_packs(catalogue, "items").items(), key=lambda item: item[1])
    return own | {id_: name for id_, name in others if id_ not in own}


def keys(document: Document) -> set[str]:
    """The items that open doors."""
    return {door["key"] for door in on_boards(document, "doors") if door.get("key")}


def kinds(catalogue: Catalogue, document: Document) -> dict[str, str]:
    own = {b["id"]: species(b["id"], b.get("species", "")) for b in document.get("breeds", ())}
    return of_packs(catalogue, "monsters") | own


def figures(document: Document, *keys: str) -> dict[str, str]:
    """The names in these lists, and those that these verbs bring."""
    found = [each for key in keys for each in on_boards(document, key)]
    found += effects(document, *keys)
    return {each["name"]: each["name"] for each in found if each.get("name")}


def flags(document: Document) -> dict[str, str]:
    return {it["flag"]: it["flag"] for it in effects(document, "set", "count") if it["flag"]}


def unused(name: str, taken: Collection[str]) -> str:
    slugs = set(map(slug, taken))
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if slug(each) not in slugs)


def new_thing(catalogue: Catalogue, document: Document, name: str) -> Document:
    name = unused(name, items(catalogue, document))
    return {"id": slug(name), "name": name}


def quest(catalogue: Catalogue, document: Document) -> Quest:
    """As it stands, with the catalogue's packs."""
    return replace(reading.build(document, Quest), sources=catalogue.packs)


def capital(words: Text) -> str:
    return str(say("{Words}", words=words))
