"""The parties, which go from quest to quest, in a file of their own in the data folder.

A game's *outing* holds the party as it set out and, once the game is over, as it came back.
Results replace a party whole and are never added to it, so counting one again changes nothing.
"""

import itertools
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from undercroft import games
from undercroft.core.campaign import Member
from undercroft.core.game import Setup
from undercroft.core.match import Match
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.text import digest
from undercroft.formats.saved_game import MAX_DEEDS, MAX_TEXT, Deed
from undercroft.server.data.database import transaction
from undercroft.server.data.save import Label
from undercroft.server.data.store import MAX_NAME, Missing, Store

_SCHEMA = """
CREATE TABLE IF NOT EXISTS parties (id TEXT PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS outings (id TEXT PRIMARY KEY, record BLOB NOT NULL)
"""
T = TypeVar("T")


class Party(Struct, frozen=True):
    id: str
    ruleset: str
    name: str
    deeds: tuple[Deed, ...] = ()  # with none, it is not listed
    setup: Setup = Setup({})  # its last game's, but with the heroes as they are now
    last_game: str = ""

    @property
    def wins(self) -> dict[str, str]:
        """The name of each quest that it has won, by reference."""
        return {deed.quest: deed.name for deed in self.deeds if deed.won}

    @property
    def members(self) -> list[Member]:
        campaign = games.ruleset(self.ruleset).campaign
        return campaign.members(self.setup.party) if campaign else []

    @property
    def is_worth_keeping(self) -> bool:
        """Not if it has won nothing, and came back with nobody or with no more than it took."""
        campaign = games.ruleset(self.ruleset).campaign
        is_green = campaign and campaign.is_green(self.setup.party)
        return bool(self.wins or (self.members and not is_green))

    def is_practice(self, quest: str) -> bool:
        """Whether it has already had that quest's treasure, and so is not changed by it."""
        campaign = games.ruleset(self.ruleset).campaign
        return quest in self.wins and not (campaign and campaign.repeatable)

    def has_been(self, other: "Party") -> bool:
        return self.deeds[: len(other.deeds)] == other.deeds


class Outing(Struct, frozen=True):
    before: Party
    after: Party | None = None  # under another id, if the party had gone on without this game
    commits: int = -1  # the game's, when it was last looked at


def new_party(ruleset: str, name: str) -> Party:
    return Party(secrets.token_hex(8), ruleset, name[:MAX_NAME])


def returned(before: Party, match: Match, game: str, quest: str) -> Party | None:
    """The party that a game leaves; None until it is over, and after practice."""
    ruleset, outcome = match.ruleset, match.outcome
    if not (outcome and ruleset.campaign) or before.is_practice(quest):
        return None
    scenario, setup = match.content()
    cover, heroes = ruleset.scenarios.cover(scenario), ruleset.campaign.carry(match.state)
    won = outcome.winner == ruleset.side(ruleset.open_seat(match.players))
    deed = Deed(quest, cover.name[:MAX_TEXT], won, cover.next[:MAX_TEXT], digest(heroes))
    deeds = (*before.deeds, deed)[-MAX_DEEDS:]
    setup = replace(setup, seats=match.players, party=heroes)
    return replace(before, deeds=deeds, setup=setup, last_game=game)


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
        self._path = store.folder / "parties.sqlite"

    def all(self) -> dict[str, Party | BadInput]:
        """The last changed first."""
        if not self._path.is_file():  # looking leaves no file behind
            return {}
        with self._ledger(write=False) as ledger:
            rows = ledger.rows("parties", Party).items()
        return {name: _tried(p) for name, p in rows if isinstance(p, BadInput) or p.deeds}

    def of(self, ruleset: Ruleset) -> list[Party]:
        """Those that can be read."""
        found = self.all().values()
        return [each for each in found if isinstance(each, Party) and each.ruleset == ruleset.id]

    def outings(self) -> dict[str, Outing]:
        """By game."""
        if not self._path.is_file():
            return {}
        with self._ledger(write=False) as ledger:
            return ledger.outings()

    def find(self, party: str) -> Party:
        found = self.all().get(party) or Missing("party", "there is no such party any more")
        if isinstance(found, BadInput):
            raise found
        return found

    def rename(self, party: str, name: str) -> None:
        with self._ledger() as ledger:
            if not (found := ledger.party(party)):
                raise Missing("party", "there is no such party any more")
            ledger.put(replace(found, name=name))

    def remove(self, party: str) -> None:
        with self._ledger() as ledger:
            ledger.drop(party)

    def enlist(self, game: str, party: Party) -> None:
        """A party that is not here yet, as in an imported game, is taken in."""
        with self._ledger() as ledger:
            if party.deeds and not ledger.party(party.id):
                ledger.establish(party)
            ledger.note(game, Outing(party))

    def discharge(self, game: str) -> None:
        """The game is gone. What it did for its party stands."""
        if game in self.outings():
            with self._ledger() as ledger:
                ledger.note(game, None)

    def settle(self, game: str) -> None:
        """Count the game's result, or take it back if the end has been undone."""
        if not self._path.is_file():
            return
        # The game is read under the ledger's lock, or an older reading could be counted last.
        with self._ledger() as ledger, closing(self._store.open_game(game)) as save:
            outing, label = ledger.outings().get(game), save.label
            if outing and outing.commits != label.commits:
                match = Match(save.ruleset, save)
                result = returned(outing.before, match, game, label.quest)
                after = ledger.count(game, outing, result)
                ledger.note(game, Outing(outing.before, after, label.commits))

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
    def _ledger(self, *, write: bool = True) -> Iterator["_Ledger"]:
        with transaction(self._path, _SCHEMA, write=write) as sql:
            yield _Ledger(sql)


class _Ledger:
    """The parties' file, within one transaction."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql

    def count(self, game: str, outing: Outing, result: Party | None) -> Party | None:
        """Put `result` in place of what the game last left, and return what it leaves now."""
        last = outing.after
        if last and result and last.deeds == result.deeds:
            return last
        if last and not self._take_back(game, outing.before, last):
            return self._branch(result) if result else last
        if not result:
            return None
        now = self.party(result.id)
        if now and now.has_been(result):
            return result
        if not now or now.deeds != outing.before.deeds:
            return self._branch(result) if now else self.establish(result)
        self.put(replace(result, name=now.name))
        return result

    def _take_back(self, game: str, before: Party, last: Party) -> bool:
        """Not if the party has gone on from there, or another game leaves it the same."""
        now = self.party(last.id)
        others = [each for name, each in self.outings().items() if name != game]
        if any(
            party and (party.id, party.deeds) == (last.id, last.deeds)
            for each in others
            for party in (each.before, each.after)
        ):
            return False
        if not now:
            return True
        if now.deeds != last.deeds:
            return False
        if before.deeds and before.id == last.id:
            self.put(replace(before, name=now.name))
        else:
            self.put(replace(now, deeds=()))  # out of sight, but it keeps a name given since
        return True

    def _branch(self, result: Party) -> Party | None:
        now = self.party(result.id)
        return self.establish(replace(result, id=secrets.token_hex(8), name=(now or result).name))

    def establish(self, party: Party) -> Party | None:
        if not party.is_worth_keeping:
            return None
        others = self.rows("parties", Party).values()
        taken = {each.name for each in others if isinstance(each, Party) and each.deeds}
        numbered = (f"{party.name[: MAX_NAME - 6]} ({n})" for n in itertools.count(2))
        name = next(each for each in itertools.chain([party.name], numbered) if each not in taken)
        self.put(party := replace(party, name=name))
        return party

    def party(self, party: str) -> Party | None:
        found = self.rows("parties", Party).get(party)
        return found if isinstance(found, Party) else None

    def outings(self) -> dict[str, Outing]:
        rows = self.rows("outings", Outing).items()
        return {game: each for game, each in rows if isinstance(each, Outing)}

    def put(self, party: Party) -> None:
        row = party.id, msgspec.json.encode(party)
        self._sql.execute("INSERT OR REPLACE INTO parties VALUES (?, ?)", row)

    def drop(self, party: str) -> None:
        self._sql.execute("DELETE FROM parties WHERE id = ?", (party,))

    def note(self, game: str, outing: Outing | None) -> None:
        self._sql.execute("DELETE FROM outings WHERE id = ?", (game,))
        if outing:
            row = game, msgspec.json.encode(outing)
            self._sql.execute("INSERT INTO outings VALUES (?, ?)", row)

    def rows(self, table: str, kind: type[T]) -> dict[str, T | BadInput]:
        found: dict[str, T | BadInput] = {}
        for name, record in self._sql.execute(f"SELECT * FROM {table} ORDER BY rowid DESC"):
            try:
                found[name] = msgspec.json.decode(record, type=kind)
            except (msgspec.DecodeError, UnicodeError) as error:
                found[name] = BadInput("party", f"it is damaged ({error})")
        return found
