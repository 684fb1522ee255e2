"""What a party takes from one quest to the next (HQ-END-6, HQ-END-7)."""

from collections import Counter
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from undercroft.core.content.campaign import Campaign, Member
from undercroft.core.files import versions
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import HeroKind, ItemRef
from undercroft.games.heroquest.rules import figures, hiring
from undercroft.games.heroquest.state import Hero, State
from undercroft.games.heroquest.version1 import items as version1

VERSION = 2


class Kit(Struct, frozen=True):
    gold: Annotated[int, Meta(ge=0)]
    items: list[ItemRef]
    followers: tuple[str, ...] = ()  # kinds of hireling


def _first_kit(kind: HeroKind) -> Kit:
    return Kit(kind.gold, [*map(ItemRef, kind.items)], kind.followers)


class Party(Struct, frozen=True):
    version: int
    heroes: dict[str, Kit] = {}  # the living, by kind
    wins: list[str] = []
    lost: list[str] = []
    players: list[str] = []
    played_by: dict[str, str] = {}  # by kind; a dead hero's player takes the new one

    def hero(self, catalogue: Catalogue, kind: str) -> Hero:
        """Whole in Body and Mind; a new one, if the party has none of that kind."""
        profile = catalogue.heroes[kind]
        hero = Hero(
            id=kind,
            catalogue_key=catalogue.key,
            seat=kind,
            kind=kind,
            name=profile.name,
            named=profile.named,
            at=0,
            body=profile.body,
            base_body=profile.body,
            base_defend=profile.defend,
            base_mind=profile.mind,
            spells=[*profile.spells],
        )
        kit = self.heroes.get(kind, _first_kit(profile))
        figures.receive(hero, kit.gold, kit.items)
        hero.followers = kit.followers
        return hero


def read(catalogue: Catalogue, text: str) -> Party:
    if not text:
        return Party(VERSION)
    stored = versions.read(text, dict[str, Any], VERSION, "party")
    try:
        party = msgspec.convert(
            version1.party(stored, catalogue) if stored["version"] == 1 else stored, Party
        )
        refs = [ref for kit in party.heroes.values() for ref in kit.items]
        for ref in refs:
            if ref.definition:
                catalogue.item(ref)
    except (LookupError, TypeError, AttributeError, msgspec.DecodeError) as error:
        raise BadInput("party", f"it is damaged ({error})") from error
    if strangers := [kind for kind in party.heroes if kind not in catalogue.heroes]:
        raise BadInput("party", f"{quoted(strangers[0])} is not a hero of the packs that are on")
    if strangers := [r.id for r in refs if not r.definition and r.id not in catalogue.shared.items]:
        raise BadInput("party", f"{quoted(strangers[0])} is not an item of the packs that are on")
    hired = (kind for kit in party.heroes.values() for kind in kit.followers)
    if strangers := [kind for kind in hired if kind not in catalogue.hirelings]:
        raise BadInput("party", f"{quoted(strangers[0])} is no hireling of the packs that are on")
    return party


def carry(state: State) -> str:
    """What the quest said to bring back is handed over, unless it is an artifact. Keys stay."""
    if state.party:
        return state.party
    known = state.known
    members = [hero for hero in (*known.heroes, *known.resting) if not hero.is_captive]
    kits = {
        hero.kind: Kit(hero.gold, _kept(hero), (*hero.followers, *hiring.following(known, hero)))
        for hero in members
        if hero.status != "dead"
    }
    held = [item.id for kit in kits.values() for item in kit.items]
    dropped = (
        known.catalogue.item(ref) for pile in known.piles if pile.goods_of for ref in pile.items
    )
    left_behind = [item.id for item in dropped if item.artifact]
    lost = [name for name in dict.fromkeys([*known.lost, *left_behind]) if name not in held]
    played_by = {hero.kind: hero.player for hero in members if hero.player}
    party = Party(VERSION, kits, known.wins, lost, known.players, played_by)
    return msgspec.json.encode(party).decode()


def _kept(hero: Hero) -> list[ItemRef]:
    """A thing of the quest's own takes its definition with it."""
    return [
        replace(item, goal=False, origin="pack" if item.origin == "pack" else "party").ref
        for item in hero.items
        if item.artifact or not (item.goal or item.key)
    ]


def members(catalogue: Catalogue, text: str) -> list[Member]:
    kits = read(catalogue, text).heroes
    return [
        Member(
            kind.noun(),
            kind.art or "ally",
            kit.gold,
            Counter(
                each.noun()
                for each in (
                    *map(catalogue.item, kit.items),
                    *(catalogue.hirelings[it] for it in kit.followers),
                )
            ),
        )
        for kind in catalogue.heroes.values()
        if (kit := kits.get(kind.id))
    ]


def is_green(catalogue: Catalogue, text: str) -> bool:
    party = read(catalogue, text)
    kits = party.heroes.items()
    return not party.lost and all(kit == _first_kit(catalogue.heroes[kind]) for kind, kit in kits)


def of(catalogue: Catalogue) -> Campaign:
    return Campaign(
        carry=carry,
        members=partial(members, catalogue),
        repeatable=False,
        flags=lambda state: state.hidden.flags,
        is_green=partial(is_green, catalogue),
    )
