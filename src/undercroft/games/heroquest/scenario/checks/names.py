"""Every kind, item, spell, name and option must be one that we know."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content import branching, conditions, references
from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.core.files.text import nearest, quoted, slip_for, unknown
from undercroft.games.heroquest import shop_entries
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.options import OPTIONS
from undercroft.games.heroquest.scenario import layout, library, script, spawning
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, warning
from undercroft.games.heroquest.scenario.content import monsters_spells, packs_of
from undercroft.games.heroquest.scenario.own_fixtures import SECTIONS
from undercroft.games.heroquest.scenario.schema import (
    Ally,
    Breed,
    Captive,
    Goal,
    Patch,
    Piece,
    Quest,
    Stats,
    Trap,
)
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.nature import NEVER
from undercroft.games.heroquest.vocabulary.quest_figures import ANY_SPELL
from undercroft.games.heroquest.vocabulary.quest_profile import SetProfile
from undercroft.games.heroquest.vocabulary.quest_trigger import THE_HERO
from undercroft.games.heroquest.vocabulary.verbs import Escape

_SUGGESTIONS = 100  # finding the nearest word is slow
_FLAG_SUGGESTIONS = 30  # and there may be thousands of flags
# What sort of word an id is: by its place, or else by the sections that its type names.
_BY_PLACE = {"needs": "artifact", "breeds, kind": "printed monster", "things, like": "printed item"}
_BY_SECTIONS = {
    ("furniture",): "piece",
    ("terrain",): "terrain",
    ("doors",): "kind of door",
    ("heroes",): "hero",
    ("statuses",): "status",
    ("chaos_spells", "spells"): "spell",
    ("spells",): "hero's spell",
    ("items", "spells", "chaos_spells"): "item or spell",
    ("monsters", "heroes"): "monster or hero",
}
_OF_A_KIND: tuple[tuple[type[Stats | Piece | Trap | Patch], str], ...] = (
    (Stats, "monster"), (Piece, "piece"), (Trap, "trap"), (Patch, "terrain"),
)  # fmt: skip
_NUMBER = re.compile(r" #\d+")
# The keys that hold a figure's name.
_FIGURES = {"figure": "figure", "alive": "figure", "near": "figure", "on": "figure or group"}

_OWN = ("breeds", "things", *(key for key, _ in SECTIONS.values()))

Parts = list[tuple[str, Struct]]


def check(quest: Quest) -> Iterator[Problem]:
    parts = list(script.parts("", quest))
    if not quest.name.strip():
        yield error("name", "the quest needs a name")
    if quest.next and (meant := slip_for(quest.next, library.built_in())):
        yield warning("next", f"No built-in quest has this id; did you mean {quoted(meant)}?")
    yield from branching.problems(quest)
    for cause in shop_entries.faults(quest.shop) if quest.shop else ():
        yield error("shop, wares", cause)
    yield from _own_ids(quest)
    for where, part in parts:
        if isinstance(part, Captive) and not part.name.strip():
            yield error(inside(where, "name"), "a captive needs a name")
    for count, (where, what, word, known) in enumerate(_strange(quest, parts)):
        plain = f"unknown {what} {quoted(word)}"
        where = "wandering, kind" if where == "wandering" else re.sub(r" #\d+$", "", where)
        yield error(where, unknown(what, word, known) if count < _SUGGESTIONS else plain)
    yield from _escapes(spawning.spelt_out(quest))
    yield from _flags(quest, parts)


def respelt(quest: Quest) -> Quest:
    """With each unknown word as it was probably meant, where one is near."""
    strange = list(islice(_strange(quest, list(script.parts("", quest))), _SUGGESTIONS))
    meant = {where: nearest(word, known) or word for where, _, word, known in strange}
    words = {(what, word): meant[where] for where, what, word, _ in strange}

    def mended(part: Struct) -> Struct:
        given = ((key, what, getattr(part, key, "")) for key, what in _FIGURES.items())
        changes = {key: words[what, word] for key, what, word in given if (what, word) in words}
        return replace(part, **changes)

    with_ids = references.renamed(quest, lambda id_, _, where: meant.get(where, id_))
    options = tuple(words.get(("option", each), each) for each in quest.options)
    made = replace(script.rewritten(with_ids, mended), options=options)
    for old, new in zip(layout.triggers(quest), layout.triggers(made), strict=True):
        new.with_origin(old.origin)
    return made


def _own_ids(quest: Quest) -> Iterator[Problem]:
    seen = set(packs_of(quest).items)
    for where, thing in numbered("things", quest.things):
        if not thing.id or not thing.name.strip():
            yield error(where, "a thing needs an id and a name")
        elif thing.id in seen:
            yield error(f"{where}, id", f"another item already has the id {quoted(thing.id)}")
        seen.add(thing.id)
    seen = {"", *packs_of(quest).monsters}
    for where, breed in numbered("breeds", quest.breeds):
        if breed.id in seen:
            yield error(f"{where}, id", "a breed needs an id that no other kind of monster has")
        seen.add(breed.id)
    for section, (key, _) in SECTIONS.items():
        seen = {"", *(packs := getattr(packs_of(quest), section))}
        for where, own in numbered(key, getattr(quest, key)):
            if own.id in seen:
                yield error(f"{where}, id", "it needs an id that no other of its kind has")
            elif own.like in seen - {"", *packs}:
                yield error(f"{where}, like", "it can only be like one of a pack's")
            seen.add(own.id)


def _strange(quest: Quest, parts: Parts) -> Iterator[tuple[str, str, str, Collection[str]]]:
    """Each unknown word's place and sort, the word, and those that are known."""
    known = _ids(quest) | _names(quest, parts)
    uses = [(where, "option", word) for where, word in numbered("options", quest.options)]

    def note(id_: str, sections: tuple[str, ...], where: str) -> str:
        what = _BY_PLACE.get(_NUMBER.sub("", where)) or _BY_SECTIONS.get(sections)
        uses.append((where, what or sections[0].removesuffix("s"), id_))
        return id_

    references.renamed(quest, note)
    uses += [("wandering", "monster", "")] * (not quest.wandering)
    for where, part in parts:
        if what := next((w for t, w in _OF_A_KIND if isinstance(part, t) and not part.kind), ""):
            uses.append((inside(where, "kind"), what, ""))
        elif not where.startswith(_OWN) or isinstance(part, Condition):
            given = ((key, what, getattr(part, key, "")) for key, what in _FIGURES.items())
            uses += ((inside(where, k), what, w) for k, what, w in given if w and w not in THE_HERO)
    for where, what, word in uses:
        if word.strip().casefold() not in known[what]:
            yield where, what, word, known[what]


def _ids(quest: Quest) -> dict[str, Collection[str]]:
    catalogue, packs = quest.catalogue, packs_of(quest)
    items = dict.fromkeys([*(thing.id for thing in quest.things), *catalogue.items])
    monsters = dict.fromkeys([*(breed.id for breed in quest.breeds), *catalogue.monsters])
    spells = [each.id for each in monsters_spells(catalogue)]
    return {
        "option": [option.name for option in OPTIONS],
        "board": packs.boards,
        "artifact": [item.id for item in packs.items.values() if item.artifact],
        "monster": monsters,
        "printed monster": packs.monsters,
        "monster or hero": [*monsters, *catalogue.heroes],
        "spell": spells,
        "hero's spell": catalogue.spells,
        "item": items,
        "printed item": packs.items,
        "item or spell": dict.fromkeys([ANY_SPELL, *items, *catalogue.spells, *spells]),
        "piece": catalogue.furniture,
        "terrain": catalogue.terrain,
        "trap": catalogue.traps,
        "kind of door": catalogue.doors,
        "hero": catalogue.heroes,
        "hireling": catalogue.hirelings,
        "shop": catalogue.shops,
        "status": catalogue.statuses,
    }


def _names(quest: Quest, parts: Parts) -> dict[str, Collection[str]]:
    catalogue = quest.catalogue
    names = [part.name for _, part in parts if isinstance(part, Stats | Ally | SetProfile)]
    names += [part.species for _, part in parts if isinstance(part, Stats)]
    names += [breed.id.replace("-", " ") for breed in quest.breeds]
    names += [each.name for each in (*catalogue.heroes.values(), *catalogue.monsters.values())]
    names += [each.piece for each in catalogue.monsters.values()]
    names += [each.name for each in catalogue.hirelings.values()]
    figures = dict.fromkeys(name.strip().casefold() for name in names if name)
    return {"figure": figures, "figure or group": dict.fromkeys(["party", "room", *figures])}


def _escapes(quest: Quest) -> Iterator[Problem]:
    for where, stats in script.parts("", quest):
        if not isinstance(stats, Stats) or isinstance(stats, Breed):
            continue
        casts = may_escape(quest.catalogue, stats)
        if casts and stats.escape is None:
            yield error(where, "the Escape spell needs a square to go to: add escape = [x, y]")
        elif stats.escape and not casts:
            yield warning(f"{where}, escape", "An escape square is given without the spell.")


def may_escape(catalogue: Catalogue, stats: Stats) -> bool:
    kind = catalogue.monsters.get(stats.kind) or MonsterKind()
    spells = (catalogue.chaos_spells.get(s) or catalogue.spells.get(s) for s in stats.spells)
    return any(each and each.verb(Escape) for each in (*spells, *kind.abilities.values()))


def _flags(quest: Quest, parts: Parts) -> Iterator[Problem]:
    """A misspelt one would stay 0 in silence."""
    setters = [(where, it.flag) for where, it in parts if isinstance(it, SetFlag | CountFlag)]
    by_cards = script.of_abilities(quest.catalogue)
    written = {"", *quest.remembers, *(flag for _, flag in setters)}
    written |= {each.flag for each in by_cards if isinstance(each, SetFlag | CountFlag)}
    tests = [
        (where, part.flag)
        for where, part in parts
        if isinstance(part, conditions.Condition) and not where.startswith("shop")
    ]
    written |= {each.flag for each in NEVER}
    for count, (where, flag) in enumerate(each for each in tests if each[1] not in written):
        near = nearest(flag, sorted(written - {""})) if count < _FLAG_SUGGESTIONS else ""
        hint = f" (did you mean {quoted(near)}?)" if near else ""
        yield warning(inside(where, "flag") + hint, "A flag is tested that no trigger sets.")
    tested = {*quest.remembers, *(flag for _, flag in tests)}
    tested |= {it.target for _, it in parts if isinstance(it, Goal) and it.kind == "flag"}
    for where, goal in parts:
        if isinstance(goal, Goal) and goal.kind == "flag" and goal.target in quest.remembers:
            yield warning(where, "A goal's flag is remembered, so a party may come with it set.")
    idle = ((inside(where, "flag"), flag) for where, flag in setters if flag and flag not in tested)
    for where, flag in islice(idle, _FLAG_SUGGESTIONS):
        if meant := slip_for(flag, sorted(tested & written)):
            hint = f" (did you mean {quoted(meant)}?)"
            yield warning(where + hint, "A flag is set that nothing tests.")
