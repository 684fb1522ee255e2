"""The edits that a form makes to an entry."""

from collections.abc import Iterator
from itertools import combinations, count, islice

from msgspec import inspect as types

from undercroft.core.content import pictures
from undercroft.core.content.ability import ALWAYS, Ability
from undercroft.core.files.document import Document, Path, drop, get, put
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import unknown
from undercroft.server.editor import edits
from undercroft.server.editor.edits import Add, Rekey, Remove, Set, Shift
from undercroft.server.editor.typed import gone, item_of, pairs_of, table_of
from undercroft.server.workshop import defaults, portraits
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.outline import COVER, EntryOutline, verbs_in

Filling = Set | Add | Shift | Rekey | Remove

_TRIES = 6  # of an ability's moments, against the whole pack's check
_KEPT = ("do", "name", "text", "if", "effects", "id")  # whatever else is changed


def filled(draft: Draft, edit: Filling) -> tuple[Draft, Path]:
    """With what was made."""
    section, key, *_ = f"{edit.path}.".split(".")
    outline = EntryOutline(draft, section, key)
    path = outline.path(edit.path)
    if not path[len(COVER) :] or path[-1] in ("like", "replaces"):
        raise gone()
    tried: list[tuple[Draft, Path]] = []
    try:
        for made in islice(_ways(outline, path, edit), _TRIES):
            tried.append((kept(outline), made))
            if len(tried[-1][0].faults_of(section, key)) <= len(draft.faults_of(section, key)):
                return tried[-1]
    except BadInput as error:
        title = outline.label(path).text if outline.field(path) else ""
        raise BadInput(title, error.problem.message) from None
    return tried[0]


def kept(outline: EntryOutline) -> Draft:
    draft, (section, key) = outline.draft, outline.top
    work, table = draft.copied(), outline.closed()
    if outline.top != COVER:
        work.entries[section][key] = table
    elif table.get("name", "").strip():
        work.head = table
    else:
        raise BadInput("", "A pack needs a name.")
    return draft.with_files(work, outline.inherited_pictures if "like" not in table else {})


def _ways(outline: EntryOutline, path: Path, edit: Filling) -> Iterator[Path]:
    """Makes the edit, and if it is asked for more, makes it another way."""
    if isinstance(edit, Set) and path[-1] == "do":
        yield from _put_verb(outline, path[:-1], edit.value)
        return
    kind, given = outline.kind(path), get(outline.document, path)
    item, pairs = table_of(item_of(kind) or types.AnyType()), pairs_of(kind)
    held = pairs and table_of(pairs.value_type)
    if isinstance(edit, Add) and held and issubclass(held.cls, Ability):
        keys = (f"{edit.value}-{n}".removesuffix("-1") for n in count(1))
        key = next(each for each in keys if each not in (given or ()))
        put(outline.document, path, {**(given or {}), key: _first_keys(outline, held, edit.value)})
        yield from ((*path, key) for _ in _put_verb(outline, (*path, key, "effects"), edit.value))
    elif isinstance(edit, Add) and item and item.tag_field:
        yield from _put_verb(outline, path, edit.value)
    elif isinstance(edit, Add) and item and edit.value in outline.verbs(item):
        put(outline.document, path, [*(given or ()), outline.defaults.condition(item, edit.value)])
        yield (*path, len(given or ()))
    elif (
        isinstance(edit, Add)
        and edit.value in (given or ())
        and not (pairs or outline.names_entries(path))
    ):
        yield ()  # a hero may have two daggers, but not one trait twice
    else:
        yield _fill(outline, path, edit)


def _first_keys(outline: EntryOutline, ability: types.StructType, tag: str) -> Document:
    bench = outline.draft.bench
    is_on = _can_stand(ability, tag) and bench.is_passive(outline.cls, outline.values)
    return {"when": ALWAYS} if is_on else dict(bench.first_ability)


def _can_stand(ability: types.StructType, tag: str) -> bool:
    return any(each.tag == tag and each.cls.can_stand for each in verbs_in(ability))  # type: ignore[attr-defined]


def _fill(outline: EntryOutline, path: Path, edit: Filling) -> Path:
    if isinstance(edit, Remove):
        drop(outline.document, path)
        return ()
    if isinstance(edit, Set) and path[2:] == ("art",) and edit.value:
        _expect_art(outline.draft, edit.value)
    ability = outline.ability_at(path[:-1])
    was_sound = bool(ability) and _is_sound(outline, ability)
    made = edits.fill_in(outline, path, edit)
    if was_sound and isinstance(edit, Set) and outline.field(path):
        _mend(outline, ability, path)
    return made


def _expect_art(draft: Draft, art: str) -> None:
    if pictures.is_file(art) and pictures.key(art) not in draft.files:
        raise gone()
    if not pictures.is_file(art) and not portraits.is_ours(draft.ruleset, art):
        raise BadInput("", unknown("picture of ours", art, ()))


def _is_sound(outline: EntryOutline, ability: Path) -> bool:
    built = outline.built(ability)
    return built is not None and not next(built.check(), "")


def _mend(outline: EntryOutline, ability: Path, changed: Path) -> None:
    """Keys beside the one that was changed give way to it, as an amount does to dice."""
    if outline.built(ability) is None or _is_sound(outline, ability):
        return
    table, shape = get(outline.document, changed[:-1]), outline.table(ability)
    assert shape
    before, others = dict(table), [key for key in table if key not in (*_KEPT, changed[-1])]
    is_timing = changed[:-1] == ability and changed[-1] in defaults.TIMING
    if changed[:-1] == ability:
        others = [key for key in others if is_timing and key in defaults.TIED_TO_TIMING]
    times = [t for each in defaults.timings(shape) for t in each if changed[-1] not in t]
    for time in [{}, *times] if is_timing else [{}]:
        for dropped in (each for n in range(4) for each in combinations(others, n)):
            table.clear()
            table.update({k: v for k, v in before.items() if k not in dropped} | time)
            if _is_sound(outline, ability):
                return
    table.clear()
    table.update(before)


def _put_verb(outline: EntryOutline, path: Path, tag: str) -> Iterator[Path]:
    """At the end of a list, or in another's place. An ability's only verb sets its target."""
    is_new = isinstance(path[-1], str)
    listed, at = (
        (path, outline.ability_at(path[:-1])) if is_new else (path[:-1], outline.ability_at(path))
    )
    shape, ability = outline.table(at), get(outline.document, at)
    if not shape or tag not in outline.verbs_of(shape):
        raise gone()
    verb = next(each for each in verbs_in(shape) if each.tag == tag)
    effects = list(get(outline.document, listed) or ())
    place = len(effects) if is_new else int(path[-1])
    is_only = listed == (*at, "effects") and len(effects) == (0 if is_new else 1)
    keys = _aimed(outline, at, effects, tag) if is_only else outline.plain(at)
    keys = {key: value for key, value in keys.items() if key != "effects"}
    ways = list(islice(outline.defaults.sound(shape, keys, verb, is_only), _TRIES))
    # One that cannot go with the others is put there all the same, and its fault says why.
    elsewhere = (
        e for _, e in outline.defaults.sound(shape, outline.draft.bench.first_ability, verb, True)
    )
    for own, effect in ways or [(keys, next(elsewhere))]:
        if is_only:
            ability.clear()
            ability.update(own)
        put(outline.document, listed, [*effects[:place], effect, *effects[place + 1 :]])
        yield (*listed, place)


def _aimed(outline: EntryOutline, at: Path, effects: list[Document], tag: str) -> Document:
    """A target that the author has not touched follows the verb."""
    keys, aims = outline.plain(at), outline.draft.bench.aims
    old = aims.get(effects[0]["do"], {}) if effects else {}
    if keys.get("when") == ALWAYS and (shape := outline.table(at)) and not _can_stand(shape, tag):
        del keys["when"]
    if keys.get("when", "chosen") != "chosen" or keys.get("target") != old.get("target"):
        return keys
    return {key: value for key, value in keys.items() if key != "target"} | aims.get(tag, {})
