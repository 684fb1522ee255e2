"""What is for sale before a quest, and paying for it (HQ-END-6, HQ-X-25)."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import Text, say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Buy, Give
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import equipment, figures, hiring
from undercroft.games.heroquest.shop_entries import Shop, Stall
from undercroft.games.heroquest.state import Hero, Known

RULE, ARMORY = "HQ-X-25", "HQ-END-6"


class Offer(NamedTuple):
    item: Item
    price: int
    currency: Item | None = None  # else gold
    left: int = 0  # if there is a limit
    rule: str = ARMORY

    @property
    def cost(self) -> Text:
        return amount(self.price, self.currency)


def amount(count: int, currency: Item | None) -> Text:
    if not currency:
        return say("{gold} gold", gold=count)
    noun = currency.noun("bare" if count == 1 else "plural")
    return say("{count} {coins}", count=count, coins=noun)


def opened(catalogue: Catalogue, own: Stall, flags: Mapping[str, int]) -> Stall:
    """As a party with these flags finds it, with each item once."""
    like = catalogue.shops.get(own.like) or Shop()
    wares = {
        ware.item: replace(ware, if_=())
        for ware in (*like.wares, *own.wares)
        if all(test.passes(flags.get(test.flag, 0)) for test in ware.if_)
    }
    return Stall(
        name=own.name or like.name,
        text=own.text or like.text,
        currency=own.currency or like.currency,
        wares=tuple(wares.values()),
        armory=like.armory if own.armory is None else own.armory,
    )


def has_armory(known: Known) -> bool:
    return not known.shop or known.shop.armory is not False


def is_shut(known: Known) -> bool:
    return bool(known.shop and not has_armory(known) and not known.shop.wares)


def currency(known: Known) -> Item | None:
    return known.catalogue.items.get(known.shop.currency) if known.shop else None


def offers(known: Known) -> dict[str, Offer]:
    """By item. Where both sell a thing, the shop's terms stand."""
    items, modern = known.catalogue.items, "cards_2021" in known.options
    found = {
        item.id: Offer(item, item.price)
        for item in items.values()
        if item.price and (modern or not item.cards_2021) and has_armory(known)
    }
    for ware in known.shop.wares if known.shop else ():
        found[ware.item] = Offer(items[ware.item], ware.price, currency(known), ware.stock, RULE)
    return found


def purse(known: Known, coin: Item) -> int:
    """A currency other than gold is spent from what the whole party holds."""
    return sum(each.ref == coin.ref for hero in known.heroes for each in hero.items)


def can_barter(known: Known) -> bool:
    """For something that needs no gold."""
    own = (each for each in offers(known).values() if each.rule == RULE)
    return any(each.price <= (purse(known, each.currency) if each.currency else 0) for each in own)


def refusal(known: Known, hero: Hero, purchase: Buy) -> Refusal | None:
    offer, owner = offers(known).get(purchase.item), known.hero(purchase.to or hero.id)
    if not offer and known.shop:
        return Refusal(RULE, say("That is not for sale here."))
    if not offer:
        return Refusal(ARMORY, say("The armory does not sell that."))
    if not owner or owner.is_captive:
        return Refusal(ARMORY, say("Things are bought only for a hero in the quest."))
    if not figures.can_use(owner, offer.item):
        reason = say("{Hero} may not use it.", hero=the(owner.who))
        return Refusal(offer.item.rule or "HQ-GEAR-1", reason)
    if not offer.currency:
        return hiring.price_refusal(hero, offer.price, offer.rule)
    return barter_refusal(known, offer)


def barter_refusal(known: Known, offer: Offer) -> Refusal | None:
    if offer.currency and (held := purse(known, offer.currency)) < offer.price:
        reason = say("It costs {price}; the party has {held}.", price=offer.cost, held=held)
        return Refusal(RULE, reason)
    return None


def buy(known: Known, table: Table, hero: Hero, purchase: Buy) -> None:
    item, price, coin, left, rule = offers(known)[purchase.item]
    if coin:
        _pay(known, hero, coin, price)
    figures.receive(hero, 0 if coin else -price, [item.ref])
    table.tell(rule, ev.Bought(hero.who, item.ref, price, coin.ref if coin else None))
    if left and known.shop:
        wares = (
            replace(each, stock=left - 1) if each.item == item.id else each
            for each in known.shop.wares
            if each.item != item.id or left > 1
        )
        known.shop = replace(known.shop, wares=tuple(wares))
    if purchase.to not in ("", hero.id):
        equipment.give(known, table, hero, Give(purchase.to, item.id))


def _pay(known: Known, buyer: Hero, coin: Item, price: int) -> None:
    """His own first, and then the others' in turn order."""
    heroes = sorted(known.heroes, key=lambda each: each is not buyer)
    coins = [(hero, each) for hero in heroes for each in hero.items if each.ref == coin.ref]
    for hero, each in coins[:price]:
        figures.part_with(hero, each)
