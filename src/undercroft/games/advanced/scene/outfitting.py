"""A new Hero's suggested calling and gear, for those who would rather be off."""

from collections.abc import Iterator
from typing import Literal

from undercroft.games.advanced import actions as do
from undercroft.games.advanced.catalogue import ITEMS
from undercroft.games.advanced.rules import creation
from undercroft.games.advanced.rules.town import LIVING_COST
from undercroft.games.advanced.scene.actor import Actor
from undercroft.games.advanced.scene.orders import Outfit, SetOut, Step
from undercroft.games.advanced.state import Known, Model

_ARMS = ("sword", "dagger", "shield", "chain", "leather")  # the first that he can have of each kind
_POTION = "healing-potion"


def calling(known: Known, hero: Model) -> Literal["warrior", "wizard"]:
    """A party of three or more has one Wizard: whoever gives up least by it."""
    if len(known.heroes) < 3 or any(other.calling == "wizard" for other in known.heroes):
        return "warrior"
    undecided = [other for other in known.heroes if not other.calling]
    best = max(undecided, key=lambda h: h.stats["int"] - h.stats["ws"] - h.stats["s"], default=None)
    return "wizard" if best is hero else "warrior"


def is_unready(hero: Model) -> bool:
    """A newcomer who has not chosen a calling, a weapon or the free components."""
    is_armed = any(ITEMS[item].kind in ("weapon", "bow") for item in hero.gear)
    return not hero.expeditions and not (hero.calling and is_armed and not hero.free_components)


def _wants(known: Known, hero: Model) -> Iterator[do.Choose | do.Buy | do.StepUp]:
    yield do.Choose(hero.id, calling(known, hero))
    kinds = {ITEMS[item].kind for item in hero.gear}
    yield from (do.Buy(hero.id, item) for item in _ARMS if ITEMS[item].kind not in kinds)
    if hero.free_components:
        fewest = min(creation.FIRST_COMPONENTS, key=lambda item: hero.gear.get(item, 0))
        yield do.Buy(hero.id, fewest)
    spare = hero.gold - LIVING_COST * hero.stats["fate"]
    if hero.calling == "wizard" and _POTION not in hero.gear and spare >= ITEMS[_POTION].price:
        yield do.Buy(hero.id, _POTION)
    ahead = known.party[: known.party.index(hero)]
    if hero.calling == "warrior" and ahead and ahead[-1].calling == "wizard":
        yield do.StepUp(hero.id)  # the first opens doors, which is no work for a Wizard


def follow(actor: Actor, order: Outfit | SetOut) -> Step | None:
    if isinstance(order, SetOut) and is_unready(actor.model):
        order = Outfit(set_out=True)
    if isinstance(order, Outfit):
        for action in _wants(actor.known, actor.model):
            if not actor.refusal(action):
                return action, order
        if not order.set_out:
            return None
    return None if actor.refusal(do.EndPhase()) else (do.EndPhase(), None)
