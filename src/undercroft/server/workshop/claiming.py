"""From a quest's card to the monster that is to take its stand-in's place."""

from undercroft import games
from undercroft.core.screen.message import say
from undercroft.formats import stand_ins
from undercroft.formats.stand_ins import SECTION
from undercroft.server.data import scenario_library
from undercroft.server.data.store import Missing, Store
from undercroft.server.workshop import drafts, entries, saving

_PACK = "Monsters for imported quests"


def address(store: Store, quest: str, wanted: str) -> str:
    """Of its page in the workshop. It is made the first time that it is asked for."""
    stored = scenario_library.as_stored(store, quest)
    if not (breed := stand_ins.wanted(stored).get(wanted)):
        raise Missing("monster", say("The quest has no such stand-in."))
    row = saving.begin(store, games.ruleset(stand_ins.GAME), _PACK, "stand-ins")
    draft = drafts.stored(store, row)
    for key, table in draft.work.entries.get(SECTION, {}).items():
        if wanted in map(stand_ins.key_of, table.get("icons", ())):
            return f"/workshop/{row}#{SECTION}.{key}"
    work = draft.copied()
    key = entries.free_key(draft, work, SECTION, breed.species)
    work.entries.setdefault(SECTION, {})[key] = stand_ins.entry(breed)
    saving.save(draft.of(work), draft.revision)
    return f"/workshop/{row}#{SECTION}.{key}"
