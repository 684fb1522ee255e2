"""Every kind, item, spell, name and option must be one that we know."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.core.files.text import nearest, quoted, slip_for, unknown
from undercroft.games.heroquest.catalogue import (
    CHAOS_SPELLS,
    HERO_SPELLS,
    HEROES,
    ITEMS,
    MONSTERS,
    PIECES,
)
from undercroft.games.heroquest.options import OPTIONS
from undercroft.games.heroquest.scenario import library, schema, script, spawning
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, warning
from undercroft.games.heroquest.scenario.schema import Ally, Breed, Captive, Quest, Stats, Step

_SUGGESTIONS = 100  # finding the nearest word is slow
_FLAG_SUGGESTIONS = 30  # and there may be thousands of flags
# The keys of each table that hold words, and what sort of word.
_WORDS: dict[type, dict[str, str]] = {
    Quest: {"options": "option", "needs": "artifact"},
    Stats: {"kind": "monster", "spells": "spell", "items": "item", "harmed_by": "item or spell"},
    Breed: {"kind": "printed monster"},
    schema.Piece: {"kind": "piece"},
    schema.Door: {"key": "item"},
    schema.Treasure: {"items": "item"},
    schema.Thing: {"like": "printed item"},
    schema.Trigger: {"name": "figure"},
    schema.Condition: {
        **dict.fromkeys(("carries", "party_carries"), "item"),
        **dict.fromkeys(("alive", "near"), "figure"),
        "hero": "hero",
    },
    Step: {"give": "item", "take": "item", "who": "figure or group"},
}

Parts = list[tuple[str, Struct]]
Use = tuple[str, str, str]  # the place, what sort of word it is, and the word


def check(quest: Quest) -> Iterator[Problem]:
    parts = list(script.parts("", quest))
    if not quest.name.strip():
        yield error("name", "the quest needs a name")
    if quest.next and (meant := slip_for(quest.next, library.built_in())):
        yield warning("next", f"No built-in quest has this id; did you mean {quoted(meant)}?")
    yield from _own_ids(quest)
    for where, part in parts:
        if isinstance(part, Captive) and not part.name.strip():
            yield error(inside(where, "name"), "a captive needs a name")
    known = _vocabulary(quest, parts)
    for count, (where, what, word) in enumerate(_strange(quest, parts, known)):
        plain = f"unknown {what} {quoted(word)}"
        yield error(where, unknown(what, word, known[what]) if count < _SUGGESTIONS else plain)
    yield from _escapes(spawning.bred(quest))
    yield from _flags(parts)


def respelt(quest: Quest) -> Quest:
    """With each unknown word as it was probably meant, where one is near."""
    parts = list(script.parts("", quest))
    known = _vocabulary(quest, parts)
    strange = islice(_strange(quest, parts, known), _SUGGESTIONS)
    meant = {(what, word): nearest(word, known[what]) or word for _, what, word in strange}

    def mend(value: object, what: str) -> object:
        if isinstance(value, tuple):
            return tuple(mend(each, what) for each in value)
        return meant.get((what, value), value) if isinstance(value, str) else value

    def mended(part: Struct) -> Struct:
        sorts = _sorts(part) | ({"wandering": "monster"} if isinstance(part, Quest) else {})
        return replace(part, **{key: mend(getattr(part, key), sorts[key]) for key in sorts})

    return script.rewritten(quest, mended)


def _own_ids(quest: Quest) -> Iterator[Problem]:
    seen = set(ITEMS)
    for where, thing in numbered("things", quest.things):
        if not thing.id or not thing.name.strip():
            yield error(where, "a thing needs an id and a name")
        elif thing.id in seen:
            yield error(f"{where}, id", f"another item already has the id {quoted(thing.id)}")
        seen.add(thing.id)
    seen = {"", *MONSTERS}
    for where, breed in numbered("breeds", quest.breeds):
        if breed.id in seen:
            yield error(f"{where}, id", "a breed needs an id that no other kind of monster has")
        seen.add(breed.id)


def _vocabulary(quest: Quest, parts: Parts) -> Mapping[str, Collection[str]]:
    items = dict.fromkeys([*(thing.id for thing in quest.things), *ITEMS])
    names = [part.name for _, part in parts if isinstance(part, Stats | Ally)]
    names += [part.species for _, part in parts if isinstance(part, Stats)]
    names += [breed.id.replace("-", " ") for breed in quest.breeds]
    names += [each.name for each in (*HEROES.values(), *MONSTERS.values())]
    names += [each.piece for each in MONSTERS.values()]
    figures = dict.fromkeys(name.strip().casefold() for name in names if name)
    return {
        "option": [option.name for option in OPTIONS],
        "artifact": [item.id for item in ITEMS.values() if item.artifact],
        "monster": dict.fromkeys([*(breed.id for breed in quest.breeds), *MONSTERS]),
        "printed monster": MONSTERS,
        "spell": CHAOS_SPELLS,
        "item": items,
        "printed item": ITEMS,
        "item or spell": dict.fromkeys(["spells", *items, *HERO_SPELLS, *CHAOS_SPELLS]),
        "piece": PIECES,
        "hero": HEROES,
        "figure": figures,
        "figure or group": dict.fromkeys(["party", "room", *figures]),
    }


def _sorts(part: Struct) -> dict[str, str]:
    return {
        k: v for kind, keys in _WORDS.items() if isinstance(part, kind) for k, v in keys.items()
    }


def _strange(quest: Quest, parts: Parts, known: Mapping[str, Collection[str]]) -> Iterator[Use]:
    return (use for use in _uses(quest, parts) if use[2].strip().casefold() not in known[use[1]])


def _uses(quest: Quest, parts: Parts) -> Iterator[Use]:
    if isinstance(quest.wandering, str):
        yield "wandering, kind", "monster", quest.wandering
    for where, part in parts:
        for key, what in _sorts(part).items():
            value = getattr(part, key)
            words = value if isinstance(value, tuple) else [value] * (bool(value) or key == "kind")
            yield from ((inside(where, key), what, word) for word in words)


def _escapes(quest: Quest) -> Iterator[Problem]:
    for where, stats in script.parts("", quest):
        if not isinstance(stats, Stats) or isinstance(stats, Breed):
            continue
        casts = any(CHAOS_SPELLS[spell].escapes for spell in stats.spells if spell in CHAOS_SPELLS)
        if casts and stats.escape is None:
            yield error(where, "the Escape spell needs a square to go to: add escape = [x, y]")
        elif stats.escape and not casts:
            yield warning(f"{where}, escape", "An escape square is given without the spell.")


def _flags(parts: Parts) -> Iterator[Problem]:
    """A misspelt one would stay 0 in silence."""
    steps = [part for _, part in parts if isinstance(part, Step)]
    written = {"", *(step.set for step in steps), *(step.count for step in steps)}
    tests = [(where, part.flag) for where, part in parts if isinstance(part, schema.Condition)]
    for count, (where, flag) in enumerate(each for each in tests if each[1] not in written):
        near = nearest(flag, sorted(written - {""})) if count < _FLAG_SUGGESTIONS else ""
        hint = f" (did you mean {quoted(near)}?)" if near else ""
        yield warning(inside(where, "flag") + hint, "A flag is tested that no trigger sets.")
    tested = {flag for _, flag in tests}
    tested |= {it.target for _, it in parts if isinstance(it, schema.Goal) and it.kind == "flag"}
    idle = (
        (inside(where, key), flag)
        for where, part in parts
        if isinstance(part, Step)
        for key, flag in (("set", part.set), ("count", part.count))
        if flag and flag not in tested
    )
    for where, flag in islice(idle, _FLAG_SUGGESTIONS):
        if meant := slip_for(flag, sorted(tested & written)):
            hint = f" (did you mean {quoted(meant)}?)"
            yield warning(where + hint, "A flag is set that nothing tests.")
