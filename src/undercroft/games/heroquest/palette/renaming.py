"""Keeping whatever refers to a name or an id in step with it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from undercroft.core.files import reading
from undercroft.core.files.document import Document, Path, get
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted, slug
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.kinds import name_key
from undercroft.games.heroquest.palette import boards, naming, places
from undercroft.games.heroquest.scenario.own_fixtures import SECTIONS
from undercroft.games.heroquest.scenario.schema import FurtherBoard
from undercroft.games.heroquest.vocabulary.quest_figures import ANY_SPELL
from undercroft.games.heroquest.vocabulary.quest_trigger import GROUPS, THE_HERO

_Place = tuple[Document, str]  # a table, and a key of it

# By a pack's section: the quest's list that places one, and the verbs that name one.
_PLACED = {
    "terrain": ("terrain", "lay", "lift", "shift"),
    "traps": ("traps", "trap"),
    "doors": ("doors",),
    "furniture": ("pieces", "piece"),
}
_ITEM_KEYS = ("key", "items", "item", "carries", "party_carries", "harmed_by", "immune_to")


@dataclass(frozen=True)
class _Names:
    """One sort of name: where they are given, and where they are used."""

    given: list[_Place]
    used: list[_Place]
    spelt: Callable[[str], str]
    taken: Collection[str] = ()
    shared: bool = False  # giving one that is in use joins that one, and is no renaming


def follow(catalogue: Catalogue, document: Document, path: Path, old: Any) -> None:
    """Raises BadInput if what refers to it would be left with nothing, or with something else."""
    match path:
        case ("board" | "size" as name,) | ("boards", _, "board" | "size" as name):
            boards.follow(catalogue, document, places.board_number(path), name, old)
        case ("size", int(axis)) | ("boards", _, "size", int(axis)):
            size = reading.build({"size": get(document, path[:-1])}, FurtherBoard).size or ()
            was = [old if n == axis else each for n, each in enumerate(size)]
            boards.follow(catalogue, document, places.board_number(path), "size", was)
        case _:
            _follow_name(catalogue, document, path, old)


def _follow_name(catalogue: Catalogue, document: Document, path: Path, old: Any) -> None:
    table, key = get(document, path[:-1]), path[-1]
    new = get(document, path) or ""
    if not isinstance(key, str) or not isinstance(new, str) or new == old:
        return
    if old and isinstance(old, str):
        for names in _sorts(catalogue, document):
            if any(t is table and k == key for t, k in names.given):
                _rename(names, (table, key), old, new)
    match path:
        case ("things", _, "name") | ("breeds", _, "species") if slug(new):
            # Its id follows its name, unless it was given one of its own.
            taken = [each["id"] for each in document[str(path[0])]]
            taken += (
                _banes(catalogue) if path[0] == "things" else naming.of_packs(catalogue, "monsters")
            )
            if (not old or table["id"] == slug(old)) and slug(new) not in taken:
                was, table["id"] = table["id"], slug(new)
                follow(catalogue, document, (*path[:-1], "id"), was)
        case (str(own), _, "name") if own in naming.OWN_KINDS[2:] and slug(new):
            packs = (id_ for section in SECTIONS for id_ in getattr(catalogue, section))
            if table.get("id") == slug(old or "") and slug(new) not in packs:
                table["id"] = slug(new)
                follow(catalogue, document, (*path[:-1], "id"), slug(old))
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


def _banes(catalogue: Catalogue) -> list[str]:
    """All that may stand in `harmed_by`, beside the quest's own things."""
    return [
        *naming.of_packs(catalogue, "items"),
        *catalogue.spells,
        *catalogue.chaos_spells,
        ANY_SPELL,
    ]


def _sorts(catalogue: Catalogue, document: Document) -> Iterator[_Names]:
    every = list(naming.tables(document))

    def anywhere(*keys: str) -> list[_Place]:
        return [(table, key) for table in every for key in keys if key in table]

    def within(holders: Collection[str], *keys: str) -> list[_Place]:
        held = (each for table, key in anywhere(*holders) for each in _words(table[key]))
        return [(each, key) for each in held if isinstance(each, dict) for key in keys]

    def goals(kind: str) -> list[_Place]:
        return [(goal, "target") for goal in document.get("goals", ()) if goal["kind"] == kind]

    def added(verb: str, *keys: str) -> list[_Place]:
        return [(effect, key) for effect in naming.effects(document, verb) for key in keys]

    def monsters(*keys: str) -> list[_Place]:
        return within(("monsters", "wandering"), *keys) + added("monster", *keys)

    named, printed = partial(name_key, catalogue), naming.of_packs(catalogue, "monsters")
    friends, kinds = within(["captives"], "name") + added("ally", "name"), monsters("kind")
    unnamed = [t.get(k) for t, k in kinds if not (t.get("name") or t.get("species"))]
    heroes = (hero.name for hero in catalogue.heroes.values())
    yield _Names(monsters("name"), goals("slay"), named)
    yield _Names(friends, goals("rescue"), named)
    yield _Names(
        monsters("name", "species") + friends + within(["breeds"], "name", "species"),
        anywhere("alive", "near", "on", "figure"),
        named,
        [*GROUPS, *THE_HERO, *heroes, *(printed[kind] for kind in unnamed if kind in printed)],
    )
    items = anywhere(*_ITEM_KEYS) + goals("fetch")
    yield _Names(within(["things"], "id"), items, slug, _banes(catalogue))
    kinds += [(document, "wandering"), *anywhere("target_is")]
    yield _Names(within(["breeds"], "id"), kinds, slug, printed)
    for section, (own, _) in SECTIONS.items():
        key, *verbs = _PLACED[section]
        uses = within([key], "kind") + [use for verb in verbs for use in added(verb, "kind")]
        yield _Names(within([own], "id"), uses, slug, naming.of_packs(catalogue, section))
    flags = added("set", "flag") + added("count", "flag")
    yield _Names(flags, anywhere("flag") + goals("flag"), slug, shared=True)
    yield _Names(within(["notes"], "letter"), anywhere("letter"), str.strip, shared=True)
