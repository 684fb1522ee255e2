"""Hirelings, who are paid at the armory for one quest (HQ-PACK-5)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Hire
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import looking, placing
from undercroft.games.heroquest.state import Hero, Known, State
from undercroft.space.grid import first_in, mask_of

RULE = "HQ-PACK-5"


def hire_refusal(known: Known, hero: Hero, action: Hire) -> Refusal | None:
    if not (kind := known.catalogue.hirelings.get(action.kind)):
        return Refusal(RULE, say("Nobody of that kind is for hire."))
    if any(other.hired and other.seat == hero.seat for other in known.heroes):
        return Refusal(RULE, say("Each hero may hire one follower for a quest."))
    if not placing.nearest_free(known, known.start):
        return Refusal(RULE, say("There is no free square for him."))
    return price_refusal(hero, kind.price, RULE)


def price_refusal(hero: Hero, price: int, rule: str) -> Refusal | None:
    if price <= hero.gold:
        return None
    reason = say("It costs {price} gold; {hero} has {gold}.", price=price, gold=hero.gold)
    return Refusal(rule, reason.given(hero=the(hero.who)))


def hire(state: State, table: Table, hero: Hero, action: Hire) -> None:
    """He plays next after the hero, from the same seat."""
    known = state.known
    kind, traps = known.catalogue.hirelings[action.kind], mask_of(t.at for t in state.hidden.traps)
    hireling = Hero(
        id=f"captive-{known.number()}",
        catalogue_key=known.catalogue_key,
        seat=hero.seat,
        kind="captive",
        hired=kind.id,
        name=kind.name,
        at=first_in(placing.nearest_free(known, known.start, ~traps)),
        body=kind.body,
        base_body=kind.body,
        base_defend=kind.defend,
        base_mind=kind.mind,
        ally_attack=kind.attack,
        ally_move=kind.move,
    )
    hero.gold -= kind.price
    known.heroes.insert(known.heroes.index(hero) + 1, hireling)
    table.tell(RULE, ev.Hired(hero.who, hireling.who, kind.price))
    looking.look(state, table, hireling)
