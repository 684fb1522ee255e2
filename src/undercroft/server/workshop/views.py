"""What the browser is shown of a pack: one of its pages, beside the list of its entries."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from undercroft.core.files.document import Path, dotted
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.editor.edits import Dotted
from undercroft.server.web import markup
from undercroft.server.workshop import cards, deleting, entries, forms, portraits
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.offers import Offers
from undercroft.server.workshop.outline import COVER, EntryOutline
from undercroft.server.workshop.portraits import Portraits

COLOURS = {
    "#c0392b": "Red", "#d9822b": "Orange", "#e0c341": "Yellow", "#3f8f5a": "Green",
    "#2a9d9a": "Teal", "#3b6fc4": "Blue", "#8455b8": "Purple", "#d96fa3": "Pink",
    "#e9e4d8": "White", "#26221f": "Black",
}  # fmt: skip
_MOST_PATHS = 400


class Looking(Struct, frozen=True):
    """Where the author is."""

    section: Dotted = ""  # "SECTION.KEY"; "SECTION", to add to it; or blank for the whole pack
    touched: Annotated[tuple[Dotted, ...], Meta(max_length=_MOST_PATHS)] = ()
    unfolded: Annotated[tuple[Dotted, ...], Meta(max_length=_MOST_PATHS)] = ()


class View(Struct, frozen=True):
    text: str  # for the next edit to start from, and for undo to come back to
    name: str
    title: str  # of the page
    looking: Looking
    made: str
    panel: str
    unfinished: list[str]  # entries, by name


class Tile(NamedTuple):
    id: str
    name: str
    symbol: str
    fault: str = ""


class PackQuest(NamedTuple):
    path: str
    name: str
    ref: str
    fault: str


def view(draft: Draft, looking: Looking, made: Path = ()) -> View:
    section, _, key = looking.section.partition(".")
    if section not in draft.kinds or (key and draft.work.table(section, key) is None):
        section, key, looking = "", "", Looking()
    shown = Portraits(draft)
    shelves = {name: _tiles(draft, name, shown) for name in draft.sections}
    values: dict[str, Any] = {"draft": draft, "shelves": shelves, "section": section, "key": key}
    if section in draft.bench.drawn:
        values["library"] = {id_: each.name for id_, each in draft.library.items()}
    unfolded: list[str] = []
    if section and not key:
        title, template = f"Add {draft.sections[section].noun}", "workshop-add.html"
        values["models"] = _models(draft, section, shown)
    else:
        outline = EntryOutline(draft, *((section, key) if key else COVER))
        form = forms.EntryForm(outline, looking.touched, looking.unfolded)
        values |= {"form": form.whole(), "faults": form.faults}
        values |= _of_entry(outline, shown) if key else _of_pack(draft)
        title = draft.name_of(section, key) if key else draft.work.name
        template = "workshop-entry.html" if key else "workshop-pack.html"
        unfolded = sorted(form.unfolded)[:_MOST_PATHS]
    panel = markup(template, **values, title=title, made=dotted(made), symbols_shown=shown.markup)
    unfinished = [tile.name for tiles in shelves.values() for tile in tiles if tile.fault]
    looking = Looking(looking.section, looking.touched[-100:], tuple(unfolded))
    return View(draft.text, draft.work.name, title, looking, dotted(made), panel, unfinished)


def _tiles(draft: Draft, section: str, shown: Portraits) -> list[Tile]:
    faults = {f.key: f for f in reversed(draft.playable.faults) if f.section == section}
    return [
        Tile(
            f"{section}.{key}",
            draft.name_of(section, key),
            shown.of_own(section, key),
            forms.in_plain_words(faults[key]) if key in faults else "",
        )
        for key in draft.work.entries.get(section, ())
    ]


def _models(draft: Draft, section: str, shown: Portraits) -> dict[str, list[Tile]]:
    """By their pack's name."""
    kept = PackLibrary(draft.store.folder).kept()
    rows = {k.pack.head.id: k.id for k in kept if k.pack and k.ruleset == draft.ruleset.id}
    found: dict[str, list[Tile]] = {}
    for offer in Offers(draft).of_others(section):
        if type(offer.entry) is draft.kinds[section]:  # and not one that the game derives
            symbol = shown.of_other(section, offer, rows.get(offer.pack.head.id, ""))
            tile = Tile(offer.id, offer.entry.name, symbol)
            found.setdefault(offer.pack.head.name, []).append(tile)
    return found


def _of_entry(outline: EntryOutline, shown: Portraits) -> dict[str, Any]:
    draft, (section, key) = outline.draft, outline.top
    others = {each.entry.id: each.entry.name for each in outline.offers.of_others(section)}
    like, old = (str(outline.own.get(each, "")) for each in ("like", "replaces"))
    model = like and outline.offers.find(section, f"base:{like}" if like == key else like)
    users = deleting.users(draft, section, key)
    played = getattr(draft.playable.catalogue, section).get(draft.full_id(key, [section]))
    return {
        "note": played and draft.bench.note(draft.playable.catalogue, played),
        "is_unkept": key in entries.unkept(draft, section),
        "card": cards.card(outline, shown),
        "values": outline.values,
        "arts": portraits.offered(draft.ruleset.id, section),
        "colours": COLOURS,
        "like": model.entry.name if model else "",
        "replaces": old and others.get(draft.full_id(key, [section]), old),
        "users": {f"{s}.{k}": draft.name_of(s, k) for s, k in users},
        "outside_users": deleting.outside_users(draft, key),
        "is_played": bool(played),
    }


def _of_pack(draft: Draft) -> dict[str, Any]:
    linked, ruleset = draft.work.quests.values(), draft.ruleset
    quests = [
        PackQuest(
            path,
            draft.quest_name(path),
            f"{ruleset.id}/{draft.row.pack.id_of(path)}",
            forms.quest_trouble(draft, path),
        )
        for path in draft.work.quests
    ]
    return {
        "quests": quests,
        "loose": {id_: each.name for id_, each in draft.library.items() if id_ not in linked},
        "whole_faults": [forms.in_plain_words(f) for f in draft.playable.faults if not f.key],
        "first_quest": f"{ruleset.id}/{next(iter(ruleset.scenarios.built_in()))}",
    }
