"""All that the front page and the bin list, each thing with what is stored of it."""

import re
from contextlib import closing
from html import unescape
from typing import NamedTuple

from tests.server.browsing import Page
from undercroft.core.files.text import digest
from undercroft.core.match.match import Match
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

PLACES = {"game": "games", "party": "parties", "quest": "library", "warband": "forces"}


class Career(NamedTuple):
    deeds: tuple
    gold: int
    state: str  # its name in an address


class Game(NamedTuple):
    ruleset: str
    quest: str
    is_over: bool
    journal: str
    party: str
    set_out: Career | None
    takings: int  # the heroes' gold, once it is over


class Party(NamedTuple):
    now: Career
    past: frozenset  # with `now` among them


class Thing(NamedTuple):
    kind: str
    name: str
    content: Game | Party | str  # a quest's or a warband's text, but for its name
    is_binned: bool = False


def unnamed(text):
    return re.sub("^name = .*\n", "", text, count=1, flags=re.MULTILINE)


class Belongings:
    def __init__(self, house):
        self.front, self.bin = Page(house.site, "/"), Page(house.site, "/bin")
        assert self.front.status == self.bin.status == 200
        assert not re.search(r'class="[^"]*fault', self.front.text)
        self._store = Store(house.data)
        self._parties = Parties(self._store)
        self.things = {}
        for kind, place in PLACES.items():
            for form in self.front.all(rf"/{place}/\w+/rename"):
                self._add(kind, form.action.split("/")[2], form.fields["name"], False)
        binned = r'"/bin/(\w+)/(\w+)/restore"><button[^>]*"Restore (.*?)"'
        for kind, id_, name in re.findall(binned, self.bin.text):
            self._add(kind, id_, unescape(name), True)

    def _add(self, kind, id_, name, is_binned):
        assert id_ not in self.things, f"{name} is listed twice"
        self.things[id_] = Thing(kind, name, getattr(self, f"_{kind}")(id_), is_binned)

    def _game(self, id_):
        with closing(self._store.open_game(id_, deleted_too=True)) as save:
            match, campaign = Match(save.ruleset, save), save.ruleset.campaign
            is_over, journal = bool(match.outcome), digest(repr([save.head(), match.log()]))
            heroes = campaign.members(campaign.carry(match.state)) if campaign and is_over else []
            assert not (is_over and f'href="/games/{id_}" aria-label="Resume' in self.front.text)
            assert is_over or f'href="/games/{id_}/replay" aria-label' not in self.front.text
            party, set_out = "", None
            if campaign:
                before = self._parties.outing(id_).before
                party, set_out = before.id, _career(before)
                assert match.content()[1].party == before.setup.party
        gold = sum(each.gold for each in heroes)
        return Game(save.label.ruleset, save.label.quest, is_over, journal, party, set_out, gold)

    def _party(self, id_):
        past = frozenset(map(_career, self._parties.states(id_)))
        return Party(_career(self._parties.stored(id_)), past)

    def _quest(self, id_):
        with self._store.library.open() as sql:
            return unnamed(sql.execute("SELECT text FROM quests WHERE id = ?", [id_]).fetchone()[0])

    def _warband(self, id_):
        return unnamed(Warbands(self._store.folder).find(id_, deleted_too=True).text)


def _career(party):
    gold = sum(each.gold for each in party.members) if party.deeds else 0
    return Career(party.deeds, gold, party.state)
