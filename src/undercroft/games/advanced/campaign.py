"""What a party takes from one quest to the next (AHQ-TOWN-1)."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.problems import BadInput
from undercroft.games.advanced.catalogue import ITEMS, PRIZE, READY_PARTY, SPELLS
from undercroft.games.advanced.state import HEROES_SIDE, Model, State

VERSION = 1


class Party(Struct, frozen=True):
    version: int
    models: list[Model] = []
    leader: str = ""
    won: bool = False
    serial: int = 0  # so that no new henchman gets an old one's id


def read(text: str) -> Party:
    try:
        party = msgspec.json.decode(text, type=Party) if text else Party(VERSION)
    except msgspec.DecodeError as error:
        raise BadInput("party", f"it is damaged ({error})") from None
    if party.version > VERSION:
        raise BadInput("party", f"it is in format {party.version}, from a newer Undercroft")
    for model in party.models:
        is_sound = all(item in ITEMS for item in model.gear) and set(model.spells) <= set(SPELLS)
        if model.seat not in READY_PARTY or not is_sound:
            raise BadInput("party", f"it is damaged (at {model.id})")
    return party


def carry(state: State) -> str:
    """Those who gave up walk home with what they had; those who all fell leave nobody."""
    known = state.known
    assert known.outcome
    survivors = [] if known.outcome.reason == "fallen" else known.party
    models = [
        _at_home(model)
        for model in (*survivors, *known.resting)
        if model.kind not in ("maiden", "rogue") and (model.calling or model.role != "hero")
    ]
    if not any(model.role == "hero" and model.status == "alive" for model in models):
        return ""
    won = known.outcome.winner == HEROES_SIDE
    return msgspec.json.encode(Party(VERSION, models, known.leader, won, known.serial)).decode()


def _at_home(model: Model) -> Model:
    gear = {item: count for item, count in model.gear.items() if item != PRIZE}
    is_alive = model.status == "alive"
    gold, stored = (model.gold + model.stored, 0) if is_alive else (0, model.stored)
    return replace(model, at=0, carried_by="", gear=gear, gold=gold, stored=stored)
