"""Warcry's stats, traits, moments and costs, and what each is called on a card."""

from functools import lru_cache
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

from undercroft.core.files.text import slug
from undercroft.core.screen.message import Argument, Message, Text, say, written

Count = Annotated[int, Meta(ge=1, le=30)]
Inches = Annotated[int, Meta(ge=0, le=60)]
Face = Annotated[int, Meta(ge=1, le=6)]
OfTheDice = Literal["value", "half-value"]  # of those that pay for the ability
Amount = Annotated[int, Meta(ge=0, le=30)] | OfTheDice

Cost = Literal["double", "triple", "quad", "reaction"]
Moment = Literal["chosen", "always", "targeted", "foe-disengages"]
Whom = Literal["target", "self"]
Stat = Literal["move", "toughness", "attacks", "strength", "hit", "critical"]
Weapons = Literal["all", "melee", "missile"]
Trait = Literal[
    "fly", "lurk", "float", "wall-run",
    "cannot-move", "cannot-attack", "cannot-disengage", "cannot-use-abilities", "cannot-react",
]  # fmt: skip
Until = Literal["", "used", "activation-end", "round-end"]

SIZES: dict[Cost | None, int] = {"double": 2, "triple": 3, "quad": 4}
WAYS_OF_MOVING = ("fly", "float", "wall-run")
BANS = ("cannot-move", "cannot-attack", "cannot-disengage", "cannot-use-abilities", "cannot-react")

SETS = {1: say("single"), 2: say("double"), 3: say("triple"), 4: say("quad")}
COSTS: dict[Cost | None, Message] = {
    **{cost: SETS[size] for cost, size in SIZES.items()},
    "reaction": say("reaction"),
    None: say("always"),
}
WHOM: dict[str, Message] = {"target": say("the target"), "self": say("the user")}
STATS: dict[str, Message] = {
    "move": say("Move"),
    "toughness": say("Toughness"),
    "attacks": say("Attacks"),
    "strength": say("Strength"),
    "hit": say("damage on a hit"),
    "critical": say("damage on a critical"),
}
WITH_WEAPONS: dict[str, Message] = {
    "melee": say("{stat} with melee weapons"),
    "missile": say("{stat} with missile weapons"),
}
TRAITS: dict[str, Message] = {
    "fly": say("{who} can fly"),
    "lurk": say("{who} lurks in the shadows"),
    "float": say("{who} can float through walls"),
    "wall-run": say("{who} can run along the wall"),
    "cannot-move": say("{who} cannot move"),
    "cannot-attack": say("{who} cannot attack"),
    "cannot-disengage": say("{who} cannot disengage"),
    "cannot-use-abilities": say("{who} cannot use abilities"),
    "cannot-react": say("{who} cannot react"),
}
MOMENTS: dict[str, Message] = {
    "targeted": say("When an attack targets it: {then}"),
    "foe-disengages": say('When a visible enemy within 1" disengages: {then}'),
}
DURATIONS: dict[str, Message] = {
    "": say("{Change}."),
    "used": say("{Change} for one action."),
    "activation-end": say("{Change} this activation."),
    "round-end": say("{Change} this round."),
}
_OF_THE_DICE = {"value": say("the value"), "half-value": say("half the value")}


def number(amount: int | str, value: int) -> int:
    """Halves round up (WC-GEN-9)."""
    if isinstance(amount, int):
        return amount
    return value if amount == "value" else ceil(value / 2)


def spoken(amount: int | str) -> Argument:
    return amount if isinstance(amount, int) else _OF_THE_DICE[amount]


def runemark(mark: str) -> Text:
    return written(mark.replace("-", " ").capitalize())


@lru_cache(maxsize=4096)
def spelt(runemarks: tuple[str, ...] | None) -> tuple[str, ...]:
    """As the rules spell them, each once. A pack's entry has None while it inherits them."""
    return tuple(dict.fromkeys(filter(None, map(slug, runemarks or ()))))
