"""Taking an entry out of a pack and out of those that name it, and putting it back."""

import re
from typing import Any

import msgspec
from msgspec import inspect as types

from undercroft.core.content.pack import BASE
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug
from undercroft.core.screen.message import listed
from undercroft.server.editor.typed import gone
from undercroft.server.workshop import tables
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.entries import free_key, named_by
from undercroft.server.workshop.outline import EntryOutline
from undercroft.server.workshop.work import Removed

_MOST_REMOVED = 100


def users(draft: Draft, section: str, key: str) -> list[tuple[str, str]]:
    """The pack's other entries that name it."""
    own = (key, f"{draft.work.id}:{key}")
    return [
        (within, other)
        for within, entries in draft.work.entries.items()
        for other, table in entries.items()
        if (within, other) != (section, key)
        and key in slug(msgspec.json.encode(table).decode())  # which is quicker to see
        and any(s == section and slug(id_) in own for s, id_ in named_by(draft, within, table))
    ]


def outside_users(draft: Draft, key: str) -> list[str]:
    """The quests and the other packs that name it."""
    named = re.compile(rf"(?<![\w]){re.escape(f'{draft.work.id}:{key}')}(?![\w-])", re.IGNORECASE)
    quests = {each.text: each.name for each in draft.library.values()}
    quests |= {
        text: draft.quest_name(path)
        for path in draft.work.quests
        if (text := draft.quest_text(path))
    }
    found = [f"the quest “{name}”" for text, name in quests.items() if named.search(text)]
    for source in draft.others:
        if any(named.search(text) for _, text in source.texts):
            found.append(f"the pack “{source.head.name}”")
    return found


def without(draft: Draft, section: str, key: str) -> Draft:
    """Other entries lose what named it. It stays if one of them, or a quest, cannot do without."""
    if (table := draft.work.table(section, key)) is None:
        raise gone()
    work, needing = draft.copied(), outside_users(draft, key)
    old = str(table.get("replaces", "")).removeprefix(f"{BASE}:")

    def unnamed(value: Any, kind: types.Type) -> Any:
        named = (id_ for id_, sections in tables.named_in(value, kind) if section in sections)
        return (
            (old or None)
            if any(
                id_.endswith(key) and draft.full_id(id_, [section]) == draft.full_id(key, [section])
                for id_ in named
            )
            else value
        )

    for within, other in users(draft, section, key):
        outline = EntryOutline(draft, within, other)
        mended = tables.changed(outline.values, outline.shape, unnamed)
        if mended is None or (within == section and mended.get("like", "").endswith(key)):
            needing.append(draft.name_of(within, other))
        else:
            outline.document[within][other] = mended
            work.entries[within][other] = outline.closed()
    if needing:
        name = draft.name_of(section, key)
        raise BadInput("", f"{name} cannot be deleted while it is used by {listed(needing[:8])}.")
    del work.entries[section][key]
    work.removed = [*work.removed, Removed(section, key, table)][-_MOST_REMOVED:]
    return draft.of(work)


def restored(draft: Draft, section: str, key: str) -> tuple[Draft, str]:
    work = draft.copied()
    found = [each for each in work.removed if (each.section, each.key) == (section, key)]
    if not found:
        raise gone()
    work.removed.remove(found[-1])
    if work.table(section, key) is not None:
        key = free_key(draft, work, section, key)
    work.entries.setdefault(section, {})[key] = found[-1].table
    return draft.of(work), key
