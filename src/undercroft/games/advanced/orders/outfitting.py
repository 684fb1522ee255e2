"""A new Hero's suggested calling and gear, for those who would rather be off."""

from collections.abc import Iterator

from undercroft.games.advanced import actions as do
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import NextAction, Outfit, SetOut
from undercroft.games.advanced.rules import creation
from undercroft.games.advanced.rules.town import LIVING_COST
from undercroft.games.advanced.state import Known, Model


def calling(known: Known, hero: Model) -> str:
    """A party of three or more has one caster: whoever gives up least by it."""
    is_wanted = len(known.heroes) > 2 and not any(other.has("caster") for other in known.heroes)
    undecided = [other for other in known.heroes if not other.calling]
    best = max(undecided, key=lambda h: h.stats["int"] - h.stats["ws"] - h.stats["s"], default=None)
    return creation.calling_for(known, hero, is_wanted and best is hero).id


def is_unready(hero: Model) -> bool:
    """A newcomer who has not chosen a calling, a weapon or the free components."""
    is_armed = any(item.kind in ("weapon", "bow") for item in hero.derived.carried)
    return not hero.expeditions and not (hero.calling and is_armed and not hero.free_components)


def _wants(known: Known, hero: Model) -> Iterator[do.Choose | do.Buy | do.StepUp]:
    yield do.Choose(hero.id, calling(known, hero))
    kinds, chosen = {item.kind for item in hero.derived.carried}, hero.derived.calling
    kit = [known.catalogue.items[item] for item in (chosen.kit if chosen else ())]
    kit = [item for item in kit if item.kind not in kinds]
    yield from (do.Buy(hero.id, item.id) for item in kit if item.kind != "potion")
    if hero.free_components:
        fewest = min(creation.first_components(hero), key=lambda item: hero.gear.get(item, 0))
        yield do.Buy(hero.id, fewest)
    spare = hero.gold - LIVING_COST * hero.stats["fate"]
    yield from (do.Buy(hero.id, i.id) for i in kit if i.kind == "potion" and i.price <= spare)
    ahead = known.party[: known.party.index(hero)]
    if chosen and not hero.has("caster") and ahead and ahead[-1].has("caster"):
        yield do.StepUp(hero.id)  # the first opens doors, which is no work for a Wizard


def follow(actor: Actor, order: Outfit | SetOut) -> NextAction | None:
    if isinstance(order, SetOut) and is_unready(actor.model):
        order = Outfit(set_out=True)
    if isinstance(order, Outfit):
        for action in _wants(actor.known, actor.model):
            if not actor.refusal(action):
                return action, order
        if not order.set_out:
            return None
    return None if actor.refusal(do.EndPhase()) else (do.EndPhase(), None)
