"""A shop of a pack's or a quest's own, which opens with the armory (HQ-X-25)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, field

from undercroft.core.content.conditions import Condition
from undercroft.core.content.entry import Data, Entry, Name, Prose, names
from undercroft.games.heroquest.vocabulary.quest_figures import ItemId
from undercroft.games.heroquest.vocabulary.terms import Gold

Currency = Annotated[
    ItemId, Meta(description="The item that prices are counted in. With none, they are in gold.")
]
_ARMORY = Meta(title="The armory is open too", description="With its wares and its hirelings.")


class Ware(Data, frozen=True, kw_only=True):
    item: ItemId
    price: Annotated[Gold, Meta(description="In the shop's currency.")]
    stock: Annotated[
        int, Meta(ge=0, le=99, description="How many are for sale at each visit; 0 is no limit.")
    ] = 0
    if_: Annotated[
        tuple[Condition, ...],
        Meta(max_length=10, title="Only if", description="Tests of the campaign's flags."),
    ] = field(default=(), name="if")


Wares = Annotated[
    tuple[Ware, ...],
    Meta(max_length=60, description="Of two for one item, the later whose tests hold is offered."),
]


class Shop(Entry, frozen=True, kw_only=True):
    currency: Currency = ""
    wares: Wares = ()
    armory: Annotated[bool, _ARMORY] = True


class Stall(Data, frozen=True, kw_only=True):
    """A quest's shop. What it leaves out is as in the pack's that it is like."""

    like: Annotated[
        str, names("shops"), Meta(description="A pack's shop, to whose wares these are added.")
    ] = ""
    name: Name = ""
    text: Annotated[Prose, Meta(description="Read as the party comes in.")] = ""
    currency: Currency = ""
    wares: Wares = ()
    armory: Annotated[bool | None, _ARMORY] = None


def faults(shop: Shop | Stall) -> Iterator[str]:
    for ware in shop.wares:
        if not ware.item:
            yield "a ware needs an item"
        elif ware.item == shop.currency:
            yield "a shop cannot sell its own currency"
        elif not (ware.price or ware.stock):
            yield "a ware that is free needs a stock"
        if any(test.subjects != ["flag"] for test in ware.if_):
            yield "a ware's if can test only flags"
