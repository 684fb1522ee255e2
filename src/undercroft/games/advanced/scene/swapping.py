"""In town, a Hero with no room for a ware may sell what is in its way, and buy it (AHQ-HERO-9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.scene import Button, Command
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.catalogue import ITEMS
from undercroft.games.advanced.rules import gear, shopping, town
from undercroft.games.advanced.scene import names, shapes
from undercroft.games.advanced.scene.actor import Actor
from undercroft.games.advanced.scene.orders import Step, Swap


def offers(actor: Actor, item: str) -> Iterator[Button]:
    hero = actor.model
    cost = shopping.price(actor.known, hero, do.Buy(hero.id, item))
    for old in gear.rivals(hero, item):
        if old == item or actor.refusal(do.Sell(hero.id, old)):
            continue
        order, fetched, sold = Swap(old, item), town.resale(old), names.noun(old)
        rest = f"{abs(cost - fetched):,} gold {'back' if fetched > cost else 'to pay'}"
        yield Button(
            f"For {hero.name}, in place of the {sold}",
            f"It sells for {fetched:,}: {rest}. Has {hero.gold:,} gold.",
            art=shapes.art(hero),
            rule="AHQ-TOWN-6",
            confirm="" if ITEMS[old].sold else f"Sell the {sold}? It cannot be bought again.",
            refusal=_refusal(actor, order),
            command=Command((actor.seat,), order),
        )


def _refusal(actor: Actor, order: Swap) -> Refusal | None:
    """Of either half, so that nothing is sold in vain."""
    hero, purchase = actor.model, do.Buy(actor.id, order.buy)
    if found := actor.refusal(do.Sell(hero.id, order.sell)):
        return found
    after = replace(hero, gear=dict(hero.gear), gold=hero.gold + town.resale(order.sell))
    gear.add(after.gear, order.sell, -1)
    if (short := shopping.price(actor.known, after, purchase) - after.gold) > 0:
        reason = (
            f"{hero.name} is {short:,} gold short, even with the {names.noun(order.sell)} sold."
        )
        return Refusal("AHQ-TOWN-1", reason)
    return shopping.refusal(actor.known, after, purchase)


def follow(actor: Actor, order: Swap) -> Step | None:
    if not order.sell:
        return do.Buy(actor.id, order.buy), None
    if order.buy not in ITEMS or _refusal(actor, order):
        return None
    return do.Sell(actor.id, order.sell), replace(order, sell="")
