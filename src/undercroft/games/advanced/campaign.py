"""What a party takes from one quest to the next (AHQ-TOWN-1)."""

from collections.abc import Iterator
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content.campaign import Campaign, Member
from undercroft.core.files import versions
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted
from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import portraits, version1
from undercroft.games.advanced.catalogue import SEATS, Catalogue
from undercroft.games.advanced.entries import Follower
from undercroft.games.advanced.state import HEROES_SIDE, Model, State
from undercroft.games.advanced.vocabulary.terms import SCORES

VERSION = 2
VICTOR = "victor"  # in a Hero's `visit`
FATES: dict[str, Text] = {"alive": "", "dead": say("Dead"), "gone": say("Lost for good")}


class Party(Struct, frozen=True):
    version: int
    models: list[Model] = []
    leader: str = ""
    serial: int = 0  # so that no new henchman gets an old one's id


def read(catalogue: Catalogue, text: str) -> Party:
    if not text:
        return Party(VERSION)
    party = versions.read(version1.party(text), Party, VERSION, "party")
    ids = [model.id for model in party.models]
    for model in party.models:
        model.content = catalogue.public.key
        for section, id_ in _named_by(model):
            if id_ not in getattr(catalogue, section):
                cause = (
                    f"it is damaged, or needs a pack that is not on (at {model.id}, {quoted(id_)})"
                )
                raise BadInput("party", cause)
        if not _is_sound(model) or ids.count(model.id) > 1:
            raise BadInput("party", f"it is damaged (at {model.id})")
    return party


def _named_by(model: Model) -> Iterator[tuple[str, str]]:
    """Each entry that he needs, by section."""
    yield "races" if model.role == "hero" else "followers", model.kind
    yield from (("items", item) for item in model.gear)
    yield from (("spells", spell) for spell in model.spells)
    named = [("callings", model.calling), ("heroes", model.sheet)]
    for each in model.lastings:
        named += [("statuses", each.status), ("abilities", each.source)]
    yield from (each for each in named if each[1])


def _is_sound(model: Model) -> bool:
    return (
        (model.id == model.seat if model.role == "hero" else model.role == "follower")
        and model.seat in SEATS
        and set(model.stats) == set(SCORES)
        and all(count > 0 for count in model.gear.values())
        and model.wielding in ("", *model.gear)
    )


def carry(state: State) -> str:
    """Those who gave up walk home with what they had; those who all fell leave nobody."""
    known = state.known
    assert known.outcome
    if state.hidden.carried:
        return state.hidden.carried
    survivors = [] if known.outcome.reason == "fallen" else known.party
    won = known.outcome.winner == HEROES_SIDE
    models = [
        _at_home(model, won)
        for model in survivors
        if (not model.profile.is_guest if isinstance(model.profile, Follower) else model.calling)
    ]
    models += [replace(model, content="") for model in known.resting]
    if not any(model.role == "hero" and model.life == "alive" for model in models):
        return ""
    return msgspec.json.encode(Party(VERSION, models, known.leader, known.serial)).decode()


def _at_home(model: Model, won: bool) -> Model:
    """A victor's Fate Point waits for his own next visit to town, whichever quest that is."""
    gear = {item: count for item, count in model.gear.items() if item != model.catalogue.prize}
    is_alive = model.life == "alive"
    gold, stored = (model.gold + model.stored, 0) if is_alive else (0, model.stored)
    visit = [VICTOR] * (won and is_alive and model.role == "hero")
    return replace(
        model,
        content="",
        at=0,
        carried_by="",
        wanted=False,
        gear=gear,
        gold=gold,
        stored=stored,
        visit=visit,
    )


def members(catalogue: Catalogue, text: str) -> list[Member]:
    return [
        Member(
            model.noun(),
            portraits.of(model),
            model.gold + model.stored,
            {item.noun(): model.gear[item.id] for item in model.derived.carried},
            FATES[model.life],
            tuple(
                each.noun()
                for each in catalogue.statuses.values()
                if any(
                    held.status == each.id and held.until == "for-good" for held in model.lastings
                )
            ),
            model.seat if model.role == "hero" else "",
        )
        for model in read(catalogue, text).models
    ]


def of(catalogue: Catalogue) -> Campaign:
    return Campaign(
        carry=carry,
        members=partial(members, catalogue),
        repeatable=True,
        flags=lambda state: state.known.flags,
    )
