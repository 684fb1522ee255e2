"""Taking what a quest draws, such as its board, into the pack."""

from undercroft.core.content.pack import Source
from undercroft.core.files.document import Document
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted
from undercroft.server.editor.typed import gone
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.entries import free_key
from undercroft.server.workshop.offers import Offer, Offers


def lifted(draft: Draft, section: str, key: str, quest: str) -> tuple[Draft, str]:
    """Each becomes an entry. With a `key`, that entry is drawn as its namesake, or the first."""
    tables, work = _drawn_in(draft, section, quest), draft.copied()
    if not key:
        for table in reversed(tables):
            key = free_key(draft, work, section, table["name"])
            work.entries.setdefault(section, {})[key] = table
    elif (own := work.table(section, key)) is None:
        raise gone()
    else:
        table = next((each for each in tables if each["name"] == own.get("name")), tables[0])
        keys = draft.bench.drawn[section]
        kept = {k: v for k, v in own.items() if k not in (*keys, "like")}
        work.entries[section][key] = kept | {k: table[k] for k in keys if k in table}
    return draft.of(work), key


def _drawn_in(draft: Draft, section: str, quest: str) -> list[Document]:
    if section not in draft.bench.drawn or not (kept := draft.library.get(quest)):
        raise gone()
    ruleset, playable = draft.ruleset, draft.playable
    scenario = ruleset.scenarios.read(kept.text)
    scenario = ruleset.with_packs(scenario, [playable.source, *draft.others], [draft.work.id])
    if not (entries := draft.bench.drawings(scenario)):
        noun = draft.sections[section].noun
        raise BadInput("", f"{quoted(kept.name)} does not have {noun} of its own drawing.")
    offers = (Offer("", each, Source(()), playable.catalogue) for each in entries)
    return [Offers(draft).table(each)[0] for each in offers]
