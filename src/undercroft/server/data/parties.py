"""The parties, in a file of their own in the data folder."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

from msgspec.structs import replace

from undercroft.core.files.problems import BadInput
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import say
from undercroft.server.data.parties_file import SCHEMA, PartiesFile
from undercroft.server.data.party import Outing, Party, returned
from undercroft.server.data.rows import Missing, Rows
from undercroft.server.data.save import Label
from undercroft.server.data.store import Store

_MISSING = say("There is no such party; if it was deleted, see the bin.")


def _tried(party: Party | BadInput) -> Party | BadInput:
    """Its heroes are in their game's own format, which may be damaged or too new by itself."""
    try:
        if isinstance(party, Party):
            _ = party.members
    except BadInput as error:
        return error
    return party


class Parties:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.rows = Rows(store.folder / "parties.sqlite", SCHEMA, "parties", _MISSING)

    def all(self) -> dict[str, Party | BadInput]:
        """The last changed first."""
        with self._parties_file(write=False) as parties_file:
            rows = parties_file.parties().items()
        return {name: _tried(p) for name, p in rows if isinstance(p, BadInput) or p.deeds}

    def of(self, ruleset: Ruleset) -> list[Party]:
        """Those that can be read."""
        found = self.all().values()
        return [each for each in found if isinstance(each, Party) and each.ruleset == ruleset.id]

    def outings(self) -> dict[str, Outing]:
        """By game, those in the bin too."""
        with self._parties_file(write=False) as parties_file:
            return parties_file.outings()

    def outing(self, game: str) -> Outing | None:
        with self._parties_file(write=False) as parties_file:
            return parties_file.outing(game)

    def stored(self, party: str) -> Party | None:
        """As it is now, even if it is in the bin or not listed."""
        with self._parties_file(write=False) as parties_file:
            return parties_file.party(party)

    def find(self, party: str) -> Party:
        found = self.all().get(party) or self.rows.missing()
        if isinstance(found, BadInput):
            raise found
        return found

    def states(self, party: str) -> list[Party]:
        """As it was after each quest, the longest career first."""
        with self._parties_file(write=False) as parties_file:
            return [each for each in parties_file.states(party) if _tried(each) is each]

    def go_back(self, party: str, state: str) -> None:
        """Its later states are kept, so this too can be taken back."""
        with self._parties_file() as parties_file:
            now = parties_file.party(party)
            then = next((each for each in parties_file.states(party) if each.state == state), None)
            if not (now and then):
                raise Missing("party", say("That state of the party is no longer kept."))
            parties_file.put(replace(then, name=now.name))

    def rename(self, party: str, name: str) -> None:
        with self._parties_file() as parties_file:
            if not (found := parties_file.party(party)):
                raise self.rows.missing()
            parties_file.put(replace(found, name=name))

    def deleted(self) -> list[tuple[str, str, float]]:
        """Not one whose only quest has since been undone: restored, it would not be listed."""
        with self._parties_file(write=False) as parties_file:
            return [
                row
                for row in self.rows.deleted()
                if not (p := parties_file.party(row[0])) or p.deeds
            ]

    def restore(self, party: str) -> None:
        with self._parties_file() as parties_file:
            parties_file.restore(party)
            if party not in parties_file.parties():
                raise Missing("party", say("That party is no longer in the bin."))

    def purge(self, party: str) -> None:
        self.rows.purge(party)
        with self._parties_file() as parties_file:
            parties_file.drop_unused_packs()

    def enlist(self, game: str, party: Party) -> None:
        """A party that is not here yet, as in an imported game, is taken in."""
        with self._parties_file() as parties_file:
            parties_file.restore(party.id)
            if party.deeds and not parties_file.party(party.id):
                parties_file.establish(party)
            parties_file.note(game, Outing(party))

    def recall(self, game: str) -> None:
        """Bring back the game's party, if that has been deleted."""
        if not (outing := self.outing(game)):
            return
        party = outing.after or outing.before
        with self._parties_file() as parties_file:
            parties_file.restore(party.id)
            if party.deeds and not parties_file.party(party.id) and parties_file.establish(party):
                parties_file.remember(replace(outing.before, id=party.id))

    def merge(self, party: Party, states: Sequence[Party]) -> None:
        """From a backup. One that is here moves on only to a later state that it has never had."""
        with self._parties_file() as parties_file:
            parties_file.restore(party.id)
            now, known = (
                parties_file.party(party.id),
                {each.state for each in parties_file.states(party.id)},
            )
            if now and party.has_been(now) and party.state not in known:
                parties_file.put(replace(party, name=now.name))
            elif not now:
                parties_file.put(parties_file.named_apart(party))
            for each in [*reversed(states), party]:
                parties_file.remember(replace(each, id=party.id))

    def note(self, game: str, outing: Outing | None) -> None:
        """With None, the game is gone. What it did for its party stands."""
        if outing != self.outing(game):
            with self._parties_file() as parties_file:
                parties_file.note(game, outing)

    def settle(self, game: str) -> None:
        """Count the game's result, or take it back if the end has been undone."""
        if not self.outing(game):
            return
        # The game is read under the file's lock, or an older reading could be counted last.
        with self._parties_file() as parties_file, closing(self._store.open_game(game)) as save:
            outing, label = parties_file.outing(game), save.label
            if outing and outing.commits != label.commits:
                match = Match(save.ruleset, save)
                result = returned(outing.before, match, game, label.quest)
                after = parties_file.count(game, outing, result)
                parties_file.note(game, Outing(outing.before, after, label.commits))

    def settle_all(self, labels: Mapping[str, Label | BadInput]) -> dict[str, BadInput]:
        """The games that could not be counted, each with the cause. The oldest count first."""
        outings, faults = self.outings(), {}
        for game, label in reversed(list(labels.items())):
            outing = outings.get(game)
            if outing and isinstance(label, Label) and outing.commits != label.commits:
                try:
                    self.settle(game)
                except BadInput as error:
                    faults[game] = error
        return faults

    @contextmanager
    def _parties_file(self, *, write: bool = True) -> Iterator[PartiesFile]:
        with self.rows.open(write=write) as sql:
            yield PartiesFile(sql, self._store.has_game)
