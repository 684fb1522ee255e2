"""Adding an entry to a pack: a new one, a copy, or one in another's place."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec import inspect as types

from undercroft.core.content.ability import Ability
from undercroft.core.content.pack import BASE
from undercroft.core.files.document import Document
from undercroft.core.files.problems import BadInput
from undercroft.core.files.reading import shape_of
from undercroft.core.files.text import letters, slug
from undercroft.server.data.store import tidy_name
from undercroft.server.editor.edits import Add
from undercroft.server.editor.typed import gone, sections_of
from undercroft.server.workshop import filling, tables
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.offers import Offer, Offers
from undercroft.server.workshop.outline import EntryOutline
from undercroft.server.workshop.work import Work

_MOST_GATHERED = 30
_PARTS = ("Leader", "Follower")


def key_for(name: str) -> str:
    """It is never changed, so that nothing which names the entry is upset by a new name."""
    return "-".join(filter(None, map(letters, slug(name).split("-"))))[:40].strip("-")


def free_key(draft: Draft, work: Work, section: str, name: str) -> str:
    """Nor one of the base pack's, which it would hide."""
    base = draft.ruleset.for_packs(()).catalogue
    taken = {
        key for each in draft.kinds for key in (*getattr(base, each), *work.entries.get(each, ()))
    }
    keys = (f"{key_for(name) or slug(section)}-{n}".removesuffix("-1") for n in count(1))
    return next(each for each in keys if each not in taken)


def new(draft: Draft, section: str, name: str) -> tuple[Draft, str]:
    """With its key. It is the plainest that is sound, or else the plainest."""
    key, tried = free_key(draft, draft.work, section, name := tidy_name(name)), []
    for within, words in draft.sections.items():
        if words.kept_in and words.kept_in[0] == section:
            return _gathering(draft, key, name, within)
    for made in _beginnings(draft, section, key, name):
        if not made.faults_of(section, key):
            return made, key
        tried.append(made)
    return tried[0], key


def unkept(draft: Draft, section: str) -> list[str]:
    """The keys of those of its entries that none lists, as a spell group would."""
    if not (kept_in := draft.sections[section].kept_in):
        return []
    lists = draft.work.entries.get(kept_in[0], {}).values()
    kept = {key for table in lists for key in table.get(kept_in[1], ())}
    own = draft.work.entries.get(section, {}).items()
    return [key for key, table in own if key not in kept and "replaces" not in table]


def _gathering(draft: Draft, key: str, name: str, within: str) -> tuple[Draft, str]:
    """A new list holds the pack's own loose entries, or else a first one that is made for it."""
    if not unkept(draft, within):
        draft = new(draft, within, f"{name[:70]} 1")[0]
    work, kept_in = draft.copied(), draft.sections[within].kept_in
    assert kept_in
    work.entries.setdefault(kept_in[0], {})[key] = {
        "name": name,
        kept_in[1]: unkept(draft, within)[:_MOST_GATHERED],
    }
    return draft.of(work), key


def _beginnings(draft: Draft, section: str, key: str, name: str) -> Iterator[Draft]:
    offers, work = Offers(draft), draft.copied()
    model = next(offers.of_others(section), None)
    work.entries.setdefault(section, {})[key] = {"name": name}
    outline = EntryOutline(draft.of(work), section, key)
    shape, usual = outline.table(outline.top), offers.table(model)[0] if model else {}
    assert shape
    for field in (each for each in shape.fields if each.required):
        own = [k for s in sections_of(field.type) for k in work.entries.get(s, ())]
        value = usual.get(field.encode_name)
        value = own[-1] if own and isinstance(value, str) else value
        outline.values[field.encode_name] = (
            outline.defaults.value(shape, field) if value is None else value
        )
    outline.values.update(tables.plain(draft.sections[section].first))
    plainest = filling.kept(outline)
    yield plainest
    path = f"{section}.{key}.{'effects' if issubclass(outline.cls, Ability) else 'abilities'}"
    if outline.field(outline.path(path)):
        yield filling.filled(plainest, Add(path, "modify"))[0]
    if model:
        yield _copied(draft, section, model, key, name, is_bare=True)


def copy(draft: Draft, section: str, id_: str, name: str) -> tuple[Draft, str]:
    offer = _offer(draft, section, id_)
    taken = {draft.name_of(section, each) for each in draft.work.entries.get(section, ())}
    names = (f"{offer.entry.name[:66]} (copy {n})".replace("copy 1)", "copy)") for n in count(1))
    name = tidy_name(name.strip() or next(each for each in names if each not in taken))
    key = free_key(draft, draft.work, section, name)
    if (own := draft.work.table(section, id_)) is None or "replaces" in own:
        return _copied(draft, section, offer, key, name), key
    work = draft.copied()
    work.entries[section][key] = own | {"name": name}
    return draft.of(work), key


def replacing(draft: Draft, section: str, id_: str, name: str) -> tuple[Draft, str]:
    offer, work = _offer(draft, section, id_), draft.copied()
    if work.table(section, id_) is not None:
        return draft, id_
    table, pictures = Offers(draft).table(offer)
    key, pack = free_key(draft, work, section, f"own {offer.entry.name}"), offer.pack.head.id
    old = f"{BASE}:{offer.entry.id}" if pack == BASE else offer.entry.id
    name = tidy_name(name.strip() or offer.entry.name[:80])
    work.entries.setdefault(section, {})[key] = table | {"name": name, "replaces": old}
    return draft.with_files(work, pictures), key


def _offer(draft: Draft, section: str, id_: str) -> Offer:
    if offer := Offers(draft).find(section, id_):
        return offer
    raise gone() if draft.work.table(section, id_) is None else BadInput("", "Finish it first.")


def _copied(
    draft: Draft, section: str, offer: Offer, key: str, name: str, is_bare: bool = False
) -> Draft:
    """With the entries that belong to it, as its fighters do to a faction; or bare, two."""
    offers, work = Offers(draft), draft.copied()
    parts = list(_belongings(draft, offers, section, offer))
    keys, pictures = {(section, offer.id): key}, dict[str, bytes]()
    for within, each in [(section, offer), *(parts[:2] if is_bare else parts)]:
        table, own = offers.table(each)
        # Its words and its rule would go on telling of what it was.
        for unwanted in {"rule", "plural", "text", *each.entry.uninherited}:
            if unwanted not in draft.sections[within].first:
                table.pop(unwanted, None)
        for ability in table.get("abilities", {}).values():
            ability.pop("rule", None)
            ability.pop("text", None)
        table["name"] = (
            name if each is offer else _PARTS[len(keys) > 1] if is_bare else each.entry.name
        )
        new = keys.setdefault((within, each.id), free_key(draft, work, within, table["name"]))
        work.entries.setdefault(within, {})[new] = table
        pictures |= own
    left = {(within, each.id) for within, each in parts} - keys.keys()

    def renamed(value: Any, kind: types.Type) -> Any:
        named = [(s, id_) for id_, sections in tables.named_in(value, kind) for s in sections]
        return (
            None
            if left.intersection(named)
            else next((keys[n] for n in named if n in keys and n[1] == value), value)
        )

    for (within, _), new in keys.items() if parts else ():
        work.entries[within][new] = tables.changed(
            work.entries[within][new], shape_of(draft.kinds[within]), renamed
        )
    return draft.with_files(work, pictures)


def _belongings(
    draft: Draft, offers: Offers, section: str, offer: Offer
) -> Iterator[tuple[str, Offer]]:
    """If it names some that name it back, and cannot do without them: all that name it."""
    needed = {f.encode_name for f in shape_of(type(offer.entry)).fields if f.required}  # type: ignore[attr-defined]
    table = {
        k: v for k, v in offers.table(offer)[0].items() if k in needed and not isinstance(v, str)
    }
    named = named_by(draft, section, table)
    if not named:
        return
    naming = [
        (within, each)
        for within in draft.kinds
        for each in offers.of_others(within)
        if each.pack is offer.pack
        and (section, offer.id) in named_by(draft, within, offers.table(each)[0])
    ]
    if any((within, each.id) in named for within, each in naming):
        yield from naming


def named_by(draft: Draft, section: str, table: Document) -> set[tuple[str, str]]:
    """Each section and id that it may be naming."""
    found: set[tuple[str, str]] = set()

    def note(value: Any, kind: types.Type) -> Any:
        found.update((s, id_) for id_, sections in tables.named_in(value, kind) for s in sections)
        return value

    tables.changed(table, shape_of(draft.kinds[section]), note)
    return found | ({(section, table["like"])} if "like" in table else set())
