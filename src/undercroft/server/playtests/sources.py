"""What a playtest may name in a data folder: quests, warbands, parties and packs. Never a file."""

from typing import Any

from undercroft.core.content.pack import Source
from undercroft.core.engine.table import Seat
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted, slug, unknown
from undercroft.core.ruleset import Ruleset
from undercroft.lab.setups import Carried
from undercroft.server.data import scenario_library
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Missing, Store
from undercroft.server.data.warbands import Warbands


class Stored:
    def __init__(self, store: Store) -> None:
        self._store = store

    def quests(self, ruleset: Ruleset) -> list[scenario_library.Quest]:
        """The player's own first."""
        return sorted(
            scenario_library.playable(self._store, ruleset), key=lambda each: not each.is_imported
        )

    def quest(self, source: str) -> tuple[Ruleset, Any]:
        quest = scenario_library.find(self._store, source)
        quest.ruleset.expect_playable(quest.scenario)
        return quest.ruleset, quest.scenario

    def following(self, source: str, ruleset: Ruleset, name: str) -> str:
        """A built-in quest never leads on to one of the library, nor does a pack's."""
        collection = scenario_library.collection_of(source)
        for quest in sorted(self.quests(ruleset), key=lambda each: each.collection != collection):
            if quest.answers_to(name) and (
                scenario_library.is_own(source) or not quest.is_imported
            ):
                return quest.ref
        raise BadInput(
            "next", f"the quest {quoted(name)} is not in the library, or is not playable"
        )

    def force(self, source: str, ruleset: Ruleset, scenario: Any, seat: Seat) -> str:
        assert ruleset.forces
        force = ruleset.forces.built_in().get(source)
        for kept in Warbands(self._store.folder).readable(ruleset) if not force else ():
            if source == scenario_library.own_ref(kept.id):
                force = kept.force
        if not force:
            raise Missing(f"{seat} warband", "it has been changed or removed; choose again")
        if reasons := ruleset.forces.barred(force, scenario):
            raise BadInput(f"{seat} warband", " ".join(map(str, reasons)))
        return ruleset.forces.write(force)

    def pack(self, source: str, ruleset: Ruleset) -> Source:
        for each in (*self.packs(ruleset), *ruleset.built_in_packs()):
            if each.head.id == source:
                return each
        raise Missing(
            "packs", f"the pack {quoted(source)} has been deleted; restore it, or leave it off"
        )

    def packs(self, ruleset: Ruleset) -> list[Source]:
        return PackLibrary(self._store.folder).sources(ruleset)

    def party(self, source: str, ruleset: Ruleset) -> Carried:
        """By its id or its name; of two with one name, the one that played last."""
        parties = Parties(self._store).of(ruleset)
        for party in parties:
            if slug(source) in (party.id, slug(party.name)):
                return Carried(party.name, party.setup, tuple(party.sources))
        raise Missing("party", unknown("party", source, [slug(party.name) for party in parties]))
