"""Keeping whatever refers to a name or an id in step with it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from undercroft.core.files.document import Document, Path, get
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted, slug
from undercroft.games.heroquest.catalogue import CHAOS_SPELLS, HERO_SPELLS, HEROES, ITEMS, MONSTERS
from undercroft.games.heroquest.kinds import name_key
from undercroft.games.heroquest.palette import naming

_Place = tuple[Document, str]  # a table, and a key of it

_MONSTERS, _FRIENDS = ("monsters", "monster", "wandering"), ("captives", "ally")
_ITEM_KEYS = ("key", "items", "give", "take", "carries", "party_carries", "harmed_by")
_ITEMS = (*ITEMS, *HERO_SPELLS, *CHAOS_SPELLS, "spells")  # all may stand in `harmed_by`


@dataclass(frozen=True)
class _Names:
    """One sort of name: where they are given, and where they are used."""

    given: list[_Place]
    used: list[_Place]
    taken: Collection[str] = ()
    spelt: Callable[[str], str] = name_key
    shared: bool = False  # giving one that is in use joins that one, and is no renaming


def follow(document: Document, path: Path, old: Any) -> None:
    """Raises BadInput if what refers to it would be left with nothing, or with something else."""
    table, key = get(document, path[:-1]), path[-1]
    new = get(document, path) or ""
    if not isinstance(key, str) or not isinstance(new, str) or new == old:
        return
    if old and isinstance(old, str):
        for names in _sorts(document):
            if any(t is table and k == key for t, k in names.given):
                _rename(names, (table, key), old, new)
    match path:
        case ("things", _, "name") | ("breeds", _, "species") if slug(new):
            # Its id follows its name, unless it was given one of its own.
            taken = [each["id"] for each in document[str(path[0])]]
            taken += _ITEMS if path[0] == "things" else MONSTERS
            if (not old or table["id"] == slug(old)) and slug(new) not in taken:
                was, table["id"] = table["id"], slug(new)
                follow(document, (*path[:-1], "id"), was)
        case ("goals", _, "kind"):
            for stale in ("target", "at", "area", "board"):
                table.pop(stale, None)


def _rename(names: _Names, place: _Place, old: str, new: str) -> None:
    spelt = names.spelt

    def is_old(word: object) -> bool:
        return isinstance(word, str) and spelt(word) == spelt(old)

    others = [t.get(k, "") for t, k in names.given if t is not place[0] or k != place[1]]
    taken = {spelt(word) for word in (*others, *names.taken) if word}
    uses = [(t, k) for t, k in names.used if any(map(is_old, _words(t.get(k))))]
    if not uses or spelt(old) in taken or (names.shared and spelt(new) in taken):
        return
    if not spelt(new):
        raise BadInput("", f"The quest refers to {quoted(old)}, so type another in its place.")
    if spelt(new) in taken:
        raise BadInput("", f"The quest refers to this one, and {quoted(new)} is taken.")
    for table, key in uses:
        words = [new if is_old(word) else word for word in _words(table[key])]
        table[key] = words if isinstance(table[key], list) else words[0]


def _words(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _sorts(document: Document) -> Iterator[_Names]:
    every = list(naming.tables(document))

    def anywhere(*keys: str) -> list[_Place]:
        return [(table, key) for table in every for key in keys if key in table]

    def within(holders: Collection[str], *keys: str) -> list[_Place]:
        held = (each for table, key in anywhere(*holders) for each in _words(table[key]))
        return [(each, key) for each in held if isinstance(each, dict) for key in keys]

    def goals(kind: str) -> list[_Place]:
        return [(goal, "target") for goal in document.get("goals", ()) if goal["kind"] == kind]

    yield _Names(within(_MONSTERS, "name"), goals("slay"))
    yield _Names(within(_FRIENDS, "name"), goals("rescue"))
    kinds, monsters = naming.kinds(document), within(_MONSTERS, "kind")
    unnamed = [t[k] for t, k in monsters if not (t.get("name") or t.get("species"))]
    yield _Names(
        within((*_MONSTERS, *_FRIENDS, "breeds"), "name", "species"),
        anywhere("alive", "near", "who") + within(["triggers"], "name"),
        ["party", "room", *HEROES, *(kinds[kind] for kind in unnamed if kind in MONSTERS)],
    )
    yield _Names(within(["things"], "id"), anywhere(*_ITEM_KEYS) + goals("fetch"), _ITEMS, slug)
    yield _Names(within(["breeds"], "id"), [*monsters, (document, "wandering")], MONSTERS, slug)
    steps = within(("then", "yes", "no", "else"), "set", "count")
    yield _Names(steps, anywhere("flag") + goals("flag"), spelt=slug, shared=True)
    yield _Names(within(["notes"], "letter"), anywhere("letter"), spelt=str.strip, shared=True)
