"""In town, a Hero with no room for a ware may sell what is in its way, and buy it (AHQ-HERO-9)."""

from collections.abc import Iterator

from undercroft.core.screen.message import say
from undercroft.core.screen.scene import Button, Command
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import portraits
from undercroft.games.advanced.orders import trading
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import Swap
from undercroft.games.advanced.rules import gear, shopping, town


def offers(actor: Actor, item: str) -> Iterator[Button]:
    hero = actor.model
    cost = shopping.price(actor.known, hero, do.Buy(hero.id, item))
    for old in map(hero.catalogue.items.__getitem__, gear.rivals(hero, item)):
        if old.id == item or actor.refusal(do.Sell(hero.id, old.id)):
            continue
        order, fetched, sold = Swap(old.id, item), town.resale(old), old.thing("the")
        deal = say("It sells for {price}: {rest} gold to pay. Has {gold} gold.")
        if fetched > cost:
            deal = say("It sells for {price}: {rest} gold back. Has {gold} gold.")
        yield Button(
            say("For {who}, in place of {sold}", who=hero.noun(), sold=sold),
            deal.given(price=fetched, rest=abs(cost - fetched), gold=hero.gold),
            art=portraits.of(hero),
            rule="AHQ-TOWN-6",
            confirm="" if old.sold else say("Sell {sold}? It cannot be bought again.", sold=sold),
            refusal=trading.swap_refusal(actor, order),
            command=Command((actor.seat,), order),
        )
