"""Orders in town that take two deals: pooling gold, and selling one thing to buy another."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import ClubTogether, NextAction, Swap
from undercroft.games.advanced.rules import gear, shopping, town


def chip_in(giver: Actor, order: ClubTogether) -> NextAction | None:
    payer = giver.known.model(order.hero)
    gold = min(giver.model.gold, order.gold - payer.gold) if payer else 0
    gift = do.Give(giver.id, order.hero, gold=gold)
    return None if giver.refusal(gift) else (gift, None)


def swap_refusal(actor: Actor, order: Swap) -> Refusal | None:
    """Of either half, so that nothing is sold in vain."""
    hero, purchase = actor.model, do.Buy(actor.id, order.buy)
    if found := actor.refusal(do.Sell(hero.id, order.sell)):
        return found
    sold = hero.catalogue.items[order.sell]
    after = replace(hero, gear=dict(hero.gear), gold=hero.gold + town.resale(sold))
    gear.add(after.gear, order.sell, -1)
    if (short := shopping.price(actor.known, after, purchase) - after.gold) > 0:
        reason = say(
            "{Who} is {gold} gold short, even with {item} sold.",
            who=hero.noun(),
            gold=short,
            item=sold.thing("the"),
        )
        return Refusal("AHQ-TOWN-1", reason)
    return shopping.refusal(actor.known, after, purchase)


def swap(actor: Actor, order: Swap) -> NextAction | None:
    if not order.sell:
        return do.Buy(actor.id, order.buy), None
    if order.buy not in actor.known.catalogue.items or swap_refusal(actor, order):
        return None
    return do.Sell(actor.id, order.sell), replace(order, sell="")
