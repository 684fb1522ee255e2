"""The parties' file within one transaction: each party, its past states, and the outings.

Results replace a party whole and are never added to it, so counting one again changes nothing.
"""

import itertools
import sqlite3
from collections.abc import Callable
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from undercroft.core.files.problems import BadInput
from undercroft.core.files.versions import DAMAGED
from undercroft.core.screen.message import say
from undercroft.server.data.database import Schema
from undercroft.server.data.party import Outing, PackCopy, Party
from undercroft.server.data.store import MAX_NAME, new_id

T = TypeVar("T")

_HOLDERS = ("parties", "states", "outings")


def _keep_the_past(sql: sqlite3.Connection) -> None:
    """What is known of the past is in the outings."""
    sql.execute("ALTER TABLE parties ADD name TEXT NOT NULL DEFAULT 'A party'")
    sql.execute("ALTER TABLE parties ADD deleted REAL")
    sql.execute(
        "CREATE TABLE states (party TEXT NOT NULL REFERENCES parties ON DELETE CASCADE,"
        " id TEXT NOT NULL, record BLOB NOT NULL, UNIQUE (party, id))"
    )
    parties_file = PartiesFile(sql, lambda _: True)
    parties = {id_: p for id_, p in parties_file.parties().items() if isinstance(p, Party)}
    outings = reversed(parties_file.outings().values())
    past = [party for each in outings for party in (each.before, each.after) if party]
    for party in [*past, *parties.values()]:
        if party.id in parties:
            parties_file.remember(party)
    for party in parties.values():
        sql.execute("UPDATE parties SET name = ? WHERE id = ?", (party.name, party.id))


SCHEMA: Schema = [
    """
    CREATE TABLE parties (id TEXT PRIMARY KEY, record BLOB NOT NULL);
    CREATE TABLE outings (id TEXT PRIMARY KEY, record BLOB NOT NULL)
    """,
    _keep_the_past,
    "CREATE TABLE packs (id TEXT PRIMARY KEY, record BLOB NOT NULL)",
]


class PartiesFile:
    def __init__(self, sql: sqlite3.Connection, has_game: Callable[[str], bool]) -> None:
        self._sql = sql
        self._has_game = has_game
        self._packs: dict[str, PackCopy] = {}

    def count(self, game: str, outing: Outing, result: Party | None) -> Party | None:
        """Put `result` in place of what the game last left, and return what it leaves now."""
        last = outing.after
        if last and result and last.deeds == result.deeds:
            return last
        if last and not self._take_back(game, outing.before, last):
            if not result:
                return last
            if not (own := self.party(result.id)) or own.deeds != outing.before.deeds:
                return self._branch(result)  # else it has been restored to where the game set out
        if not result:
            return None
        self.restore(result.id)
        now = self.party(result.id)
        if now and now.has_been(result):
            self.remember(result)
            return result
        if not now or now.deeds != outing.before.deeds:
            return self._branch(result) if now else self.establish(result)
        self.put(replace(result, name=now.name))
        return result

    def _take_back(self, game: str, before: Party, last: Party) -> bool:
        """Not if the party has gone on from there, or another game leaves it the same."""
        now = self.party(last.id)
        others = [o for name, o in self.outings().items() if name != game and self._has_game(name)]
        if any(
            party and (party.id, party.deeds) == (last.id, last.deeds)
            for each in others
            for party in (each.before, each.after)
        ):
            return False
        if now and now.deeds == last.deeds:
            if before.deeds and before.id == last.id:
                self.put(replace(before, name=now.name))
            else:
                self.put(replace(now, deeds=()))  # out of sight, but it keeps a name given since
        elif now and now.deeds != before.deeds:  # else it has been restored to there by hand
            return False
        self._sql.execute("DELETE FROM states WHERE party = ? AND id = ?", (last.id, last.state))
        return True

    def _branch(self, result: Party) -> Party | None:
        now = self.party(result.id)
        for id_ in self.parties() if result.deeds[1:] else ():  # as when a game is imported again
            if any(state.deeds == result.deeds for state in self.states(id_)):
                return replace(result, id=id_)
        branch = self.establish(replace(result, id=new_id(), name=(now or result).name))
        for state in self.states(result.id):
            if branch and branch.has_been(state):
                self.remember(replace(state, id=branch.id))
        return branch

    def establish(self, party: Party) -> Party | None:
        if not party.is_worth_keeping:
            return None
        self.put(party := self.named_apart(party))
        return party

    def restore(self, party: str) -> None:
        """From the bin, if it is there."""
        change = "UPDATE parties SET deleted = NULL WHERE id = ? AND deleted NOT NULL"
        if self._sql.execute(change, (party,)).rowcount and (found := self.party(party)):
            self.put(self.named_apart(found))

    def named_apart(self, party: Party) -> Party:
        others = [each for id_, each in self.parties().items() if id_ != party.id]
        taken = {each.name for each in others if isinstance(each, Party) and each.deeds}
        numbered = (f"{party.name[: MAX_NAME - 6]} ({n})" for n in itertools.count(2))
        names = itertools.chain([party.name], numbered)
        return replace(party, name=next(each for each in names if each not in taken))

    def parties(self) -> dict[str, Party | BadInput]:
        """Those that are not in the bin, the last changed first."""
        return self._rows(Party, "parties WHERE deleted IS NULL")

    def party(self, party: str) -> Party | None:
        """In the bin or out of it."""
        found = self._rows(Party, "parties WHERE id = ?", party).get(party)
        return found if isinstance(found, Party) else None

    def states(self, party: str) -> list[Party]:
        """As it was after each quest, the longest career first."""
        rows = self._rows(Party, "states WHERE party = ?", party).values()
        return sorted((p for p in rows if isinstance(p, Party)), key=lambda p: -len(p.deeds))

    def outings(self) -> dict[str, Outing]:
        rows = self._rows(Outing, "outings").items()
        return {game: each for game, each in rows if isinstance(each, Outing)}

    def outing(self, game: str) -> Outing | None:
        found = self._rows(Outing, "outings WHERE id = ?", game).get(game)
        return found if isinstance(found, Outing) else None

    def put(self, party: Party) -> None:
        self._sql.execute(
            "INSERT INTO parties (id, record, name) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE"
            " SET record = excluded.record, name = excluded.name,"
            " rowid = (SELECT max(rowid) + 1 FROM parties)",
            (party.id, self._record(party), party.name),
        )
        self.remember(party)

    def remember(self, party: Party) -> None:
        if party.deeds:
            row = party.id, party.state, self._record(party)
            self._sql.execute("INSERT OR IGNORE INTO states VALUES (?, ?, ?)", row)

    def note(self, game: str, outing: Outing | None) -> None:
        self._sql.execute("DELETE FROM outings WHERE id = ?", (game,))
        if outing:
            row = game, self._record(outing)
            self._sql.execute("INSERT INTO outings VALUES (?, ?)", row)

    def drop_unused_packs(self) -> None:
        holders = " UNION ALL ".join(f"SELECT record FROM {table}" for table in _HOLDERS)
        held = f"SELECT 1 FROM ({holders}) AS held WHERE instr(held.record, CAST(id AS BLOB))"
        self._sql.execute(f"DELETE FROM packs WHERE NOT EXISTS ({held})")

    def _record(self, value: Party | Outing) -> bytes:
        def kept(pack: PackCopy) -> str:
            self._sql.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (pack.id, pack.record))
            return pack.id

        return msgspec.json.encode(value, enc_hook=kept)

    def _pack(self, _: type, id_: str) -> PackCopy:
        if id_ not in self._packs:
            row = self._sql.execute("SELECT record FROM packs WHERE id = ?", (str(id_),)).fetchone()
            if not row:
                raise ValueError("its copy of a pack is lost")
            self._packs[id_] = PackCopy(row[0])
        return self._packs[id_]

    def _rows(self, kind: type[T], rows: str, *values: str) -> dict[str, T | BadInput]:
        found: dict[str, T | BadInput] = {}
        query = f"SELECT id, record FROM {rows} ORDER BY rowid DESC"
        for id_, record in self._sql.execute(query, values):
            try:
                found[id_] = msgspec.json.decode(record, type=kind, dec_hook=self._pack)
            except (msgspec.DecodeError, UnicodeError) as error:
                found[id_] = BadInput(
                    "party", DAMAGED.given(file=say("the party"), cause=str(error))
                )
        return found
