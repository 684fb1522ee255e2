"""The town's healer, who restores limbs and raises the dead for more than one purse may hold."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import listed, say
from undercroft.core.screen.scene import Button, Command
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import ClubTogether
from undercroft.games.advanced.rules import shopping
from undercroft.games.advanced.scene import descriptions


def services(actors: list[Actor]) -> Iterator[Button]:
    """These are the living."""
    for actor in actors:
        for status in shopping.curable(actor.model):
            yield _service(actor, actors, do.Cure(actor.id, status.id))
    richest = max(actors, key=lambda actor: actor.model.gold)
    for model in richest.known.party:
        if model.life == "dead" and model.role == "hero":
            yield _service(richest, actors, do.Raise(richest.id, model.id))


def _service(payer: Actor, actors: list[Actor], action: do.Cure | do.Raise) -> Button:
    card, hero = descriptions.button(payer, action), payer.model
    cost = shopping.price(payer.known, hero, action)
    if cost <= hero.gold:
        return card
    if (purse := sum(actor.model.gold for actor in actors)) < cost:
        reason = say("The party has only {purse} gold.", purse=purse)
        return replace(card, refusal=Refusal("AHQ-TOWN-5", reason))
    givers = _givers([actor for actor in actors if actor is not payer], cost - hero.gold)
    whose = listed([actor.model.noun() for actor in givers])
    return replace(
        card,
        label=say("Pool the gold: {service}", service=card.label),
        detail=say(
            "{gold} gold comes from {whose}. Then choose this again.",
            gold=cost - hero.gold,
            whose=whose,
        ),
        refusal=None,
        command=Command(tuple(actor.seat for actor in givers), ClubTogether(hero.id, cost)),
    )


def _givers(others: list[Actor], wanted: int) -> list[Actor]:
    """The richest, and as few as will do: one who is left with nothing cannot pay for a bed."""
    givers = []
    for actor in sorted(others, key=lambda each: -each.model.gold):
        if wanted > 0:
            givers.append(actor)
            wanted -= actor.model.gold
    return givers
