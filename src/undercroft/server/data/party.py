"""A party, which goes from quest to quest, and what a game makes of it.

A game's *outing* holds the party as it set out and, once the game is over, as it came back.
"""

from functools import cached_property

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.campaign import Member
from undercroft.core.content.pack import Source, sources_of
from undercroft.core.engine.game import Setup
from undercroft.core.files.text import digest
from undercroft.core.match import saved
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Ruleset
from undercroft.formats.saved_game import MAX_DEEDS, MAX_TEXT, Deed
from undercroft.server.data.store import MAX_NAME, new_id


class PackCopy:
    """A file of parties holds each once, and a party's records hold only its id."""

    def __init__(self, record: bytes) -> None:
        self.record = record
        self.id = digest(record.decode(errors="replace"))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PackCopy) and other.id == self.id

    @cached_property
    def source(self) -> Source:
        source: Source = saved.decode(self.record, Source)
        return source


def copies_of(scenario: object) -> tuple[PackCopy, ...]:
    return tuple(PackCopy(msgspec.json.encode(each)) for each in sources_of(scenario))


class Party(Struct, frozen=True):
    id: str
    ruleset: str
    name: str
    deeds: tuple[Deed, ...] = ()  # with none, it is not listed
    setup: Setup = Setup({})  # its last game's, but with the heroes as they are now
    last_game: str = ""
    packs: tuple[PackCopy, ...] = ()  # those that were on in it

    @property
    def sources(self) -> list[Source]:
        return [each.source for each in self.packs]

    @property
    def bound_ruleset(self) -> Ruleset:
        return games.ruleset(self.ruleset).for_packs(self.sources)

    @property
    def wins(self) -> dict[str, str]:
        """The name of each quest that it has won, by reference."""
        return {deed.quest: deed.name for deed in self.deeds if deed.won}

    @property
    def members(self) -> list[Member]:
        campaign = self.bound_ruleset.campaign
        return campaign.members(self.setup.party) if campaign else []

    @property
    def is_worth_keeping(self) -> bool:
        """Not if it has won nothing, and came back with nobody or with no more than it took."""
        campaign = self.bound_ruleset.campaign
        is_green = campaign and campaign.is_green(self.setup.party)
        has_gone_on = any(deed.won or deed.ways for deed in self.deeds)
        return bool(has_gone_on or (self.members and not is_green))

    @property
    def state(self) -> str:
        """Tells one point in its past from another."""
        return digest("".join(f"{deed.quest} {deed.won} {deed.digest} " for deed in self.deeds))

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
    return Party(new_id(), ruleset, name[:MAX_NAME])


def returned(before: Party, match: Match, game: str, quest: str) -> Party | None:
    """The party that a game leaves; None until it is over, and after practice."""
    ruleset, outcome = match.ruleset, match.outcome
    if not (outcome and ruleset.campaign) or before.is_practice(quest):
        return None
    scenario, setup = match.content()
    setup, won, ways = ruleset.homecoming(
        scenario, replace(setup, seats=match.players), match.state
    )
    cover, brought = ruleset.scenarios.cover(scenario), setup.party + str(setup.flags or "")
    deed = Deed(quest, cover.name[:MAX_TEXT], won, cover.next[:MAX_TEXT], digest(brought), ways)
    deeds = (*before.deeds, deed)[-MAX_DEEDS:]
    return replace(before, deeds=deeds, setup=setup, last_game=game, packs=copies_of(scenario))
