"""What a party takes from one quest to the next (AHQ-TOWN-1)."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content.campaign import Campaign, Member
from undercroft.core.files import versions
from undercroft.core.files.problems import BadInput
from undercroft.games.advanced import portraits
from undercroft.games.advanced.catalogue import (
    FOLLOWERS,
    ITEMS,
    LOST_LIMBS,
    PRIZE,
    RACES,
    READY_PARTY,
    SPELLS,
    STATS,
)
from undercroft.games.advanced.scene.names import CONDITIONS
from undercroft.games.advanced.state import HEROES_SIDE, Model, State

VERSION = 1
VICTOR = "victor"  # in a Hero's `visit`
_STATUS = {"alive": "", "dead": "Dead", "gone": "Lost for good"}


class Party(Struct, frozen=True):
    version: int
    models: list[Model] = []
    leader: str = ""
    serial: int = 0  # so that no new henchman gets an old one's id


def read(text: str) -> Party:
    if not text:
        return Party(VERSION)
    party = versions.read(text, Party, VERSION, "party")
    ids = [model.id for model in party.models]
    for model in party.models:
        if not _is_sound(model) or ids.count(model.id) > 1:
            raise BadInput("party", f"it is damaged (at {model.id})")
    return party


def _is_sound(model: Model) -> bool:
    if model.role == "hero":
        is_known = model.id == model.seat and model.kind in RACES
    else:
        is_known = model.role == "follower" and model.kind in FOLLOWERS and bool(model.profile)
    return (
        is_known
        and model.seat in READY_PARTY
        and set(model.stats) == set(STATS)
        and all(item in ITEMS and count > 0 for item, count in model.gear.items())
        and model.wielding in ("", *model.gear)
        and set(model.spells) <= set(SPELLS)
    )


def carry(state: State) -> str:
    """Those who gave up walk home with what they had; those who all fell leave nobody."""
    known = state.known
    assert known.outcome
    survivors = [] if known.outcome.reason == "fallen" else known.party
    won = known.outcome.winner == HEROES_SIDE
    models = [
        _at_home(model, won)
        for model in survivors
        if model.kind not in ("maiden", "rogue") and (model.calling or model.role != "hero")
    ]
    models += known.resting
    if not any(model.role == "hero" and model.status == "alive" for model in models):
        return ""
    return msgspec.json.encode(Party(VERSION, models, known.leader, known.serial)).decode()


def _at_home(model: Model, won: bool) -> Model:
    """A victor's Fate Point waits for his own next visit to town, whichever quest that is."""
    gear = {item: count for item, count in model.gear.items() if item != PRIZE}
    is_alive = model.status == "alive"
    gold, stored = (model.gold + model.stored, 0) if is_alive else (0, model.stored)
    visit = [VICTOR] * (won and is_alive and model.role == "hero")
    return replace(model, at=0, carried_by="", gear=gear, gold=gold, stored=stored, visit=visit)


def members(text: str) -> list[Member]:
    return [
        Member(
            model.name,
            model.kind if model.profile else portraits.hero(model),
            model.gold + model.stored,
            {ITEMS[item].name: count for item, count in model.gear.items()},
            _STATUS[model.status],
            tuple(CONDITIONS[limb][0] for limb in LOST_LIMBS if model.has(limb)),
            model.seat if model.role == "hero" else "",
        )
        for model in read(text).models
    ]


CAMPAIGN = Campaign(carry=carry, members=members, repeatable=True)
