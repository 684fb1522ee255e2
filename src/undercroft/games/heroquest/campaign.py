"""What a party takes from one quest to the next (HQ-END-6, HQ-END-7)."""

from collections import Counter
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from undercroft.core.content.campaign import Campaign, Member
from undercroft.core.files import versions
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest.catalogue import HEROES, ITEMS, Item
from undercroft.games.heroquest.rules.figures import receive
from undercroft.games.heroquest.state import Hero, State

VERSION = 1


class Kit(Struct, frozen=True):
    gold: Annotated[int, Meta(ge=0)]
    items: list[Item]


def _first_kit(kind: str) -> Kit:
    return Kit(0, [ITEMS[HEROES[kind].weapon]])


class Party(Struct, frozen=True):
    version: int
    heroes: dict[str, Kit] = {}  # the living, by kind
    wins: list[str] = []
    lost: list[str] = []
    players: list[str] = []
    played_by: dict[str, str] = {}  # by kind; a dead hero's player takes the new one

    def hero(self, kind: str) -> Hero:
        """Whole in Body and Mind; a new one, if the party has none of that kind."""
        profile = HEROES[kind]
        hero = Hero(
            id=kind,
            seat=kind,
            kind=kind,
            name=profile.name,
            at=0,
            body=profile.body,
            base_body=profile.body,
            base_defend=profile.defend,
            base_mind=profile.mind,
        )
        kit = self.heroes.get(kind, _first_kit(kind))
        receive(hero, kit.gold, kit.items)
        return hero


def read(text: str) -> Party:
    if not text:
        return Party(VERSION)
    party = versions.read(text, Party, VERSION, "party")
    if strangers := [kind for kind in party.heroes if kind not in HEROES]:
        raise BadInput("party", f"{strangers[0]!r} is not a hero")
    return party


def carry(state: State) -> str:
    """What the quest said to bring back is handed over, unless it is an artifact. Keys stay."""
    known = state.known
    members = [hero for hero in (*known.heroes, *known.resting) if not hero.is_captive]
    kits = {hero.kind: Kit(hero.gold, _kept(hero)) for hero in members if hero.status != "dead"}
    held = [item.id for kit in kits.values() for item in kit.items]
    left_behind = [i.id for pile in known.piles if pile.goods_of for i in pile.items if i.artifact]
    lost = [name for name in dict.fromkeys([*known.lost, *left_behind]) if name not in held]
    played_by = {hero.kind: hero.player for hero in members if hero.player}
    party = Party(VERSION, kits, known.wins, lost, known.players, played_by)
    return msgspec.json.encode(party).decode()


def _kept(hero: Hero) -> list[Item]:
    return [
        msgspec.structs.replace(item, goal=False)
        for item in hero.items
        if item.artifact or not (item.goal or item.key)
    ]


def members(text: str) -> list[Member]:
    kits = read(text).heroes
    return [
        Member(profile.name, kind, kit.gold, Counter(item.name for item in kit.items))
        for kind, profile in HEROES.items()
        if (kit := kits.get(kind))
    ]


def is_green(text: str) -> bool:
    party = read(text)
    return not party.lost and all(kit == _first_kit(kind) for kind, kit in party.heroes.items())


CAMPAIGN = Campaign(carry=carry, members=members, repeatable=False, is_green=is_green)
