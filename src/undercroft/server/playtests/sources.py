"""The quests, warbands and parties that a playtest may name in a data folder. Never a file."""

from typing import Any

from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.table import Seat
from undercroft.core.text import quoted, slug, unknown
from undercroft.lab.setups import Carried
from undercroft.server.data import shelf
from undercroft.server.data.barracks import Barracks
from undercroft.server.data.parties import Parties, Party
from undercroft.server.data.store import Missing, Store


class Stored:
    def __init__(self, store: Store) -> None:
        self._store = store

    def quests(self, ruleset: Ruleset) -> list[shelf.Quest]:
        """The player's own first."""
        found = [*shelf.imported(self._store), *shelf.built_in()]
        return [each for each in found if isinstance(each, shelf.Quest) and each.ruleset is ruleset]

    def parties(self, ruleset: Ruleset) -> list[Party]:
        found = Parties(self._store).all().values()
        return [each for each in found if isinstance(each, Party) and each.ruleset == ruleset.id]

    def quest(self, source: str) -> tuple[Ruleset, Any]:
        quest = shelf.find(self._store, source)
        for problem in quest.ruleset.scenarios.check(quest.scenario):
            if problem.level == "error":
                raise BadInput(problem.where, problem.message)
        return quest.ruleset, quest.scenario

    def following(self, source: str, ruleset: Ruleset, name: str) -> str:
        is_own = source.startswith(f"{shelf.LIBRARY}/")
        for quest in self.quests(ruleset):
            if slug(name) in (quest.id, slug(quest.cover.name)) and is_own >= quest.is_imported:
                return quest.ref
        raise BadInput("next", f"the quest {quoted(name)} is not in the library")

    def force(self, source: str, ruleset: Ruleset, scenario: Any, seat: Seat) -> str:
        assert ruleset.forces
        force = ruleset.forces.built_in().get(source)
        for kept in Barracks(self._store.folder).readable(ruleset) if not force else ():
            if source == f"{shelf.LIBRARY}/{kept.id}":
                force = kept.force
        if not force:
            raise Missing(f"{seat} warband", "it has been changed or removed; choose again")
        if reasons := ruleset.forces.barred(force, scenario):
            raise BadInput(f"{seat} warband", " ".join(reasons))
        return ruleset.forces.write(force)

    def party(self, source: str, ruleset: Ruleset) -> Carried:
        """By its id or its name; of two with one name, the one that played last."""
        parties = self.parties(ruleset)
        for party in parties:
            if slug(source) in (party.id, slug(party.name)):
                return Carried(party.name, party.setup)
        raise Missing("party", unknown("party", source, [slug(party.name) for party in parties]))
