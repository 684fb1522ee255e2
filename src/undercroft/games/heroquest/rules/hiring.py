"""Hirelings and animals, who stay with a hero for as long as they are paid (HQ-X-9)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Hire
from undercroft.games.heroquest.entries import Hireling
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import looking, placing
from undercroft.games.heroquest.state import Hero, Known, State
from undercroft.space.grid import Mask, Square, first_in, mask_of

RULE = "HQ-X-9"


def price(hero: Hero, kind: Hireling) -> int:
    return kind.upkeep if kind.id in hero.followers else kind.price


def following(known: Known, hero: Hero) -> list[str]:
    """The kinds of those who are with him, and alive."""
    return [it.hired for it in known.heroes if it.hired and it.seat == hero.seat and it.body]


def has_place_for(known: Known, hero: Hero, kind: Hireling) -> bool:
    return all(known.catalogue.hirelings[it].animal != kind.animal for it in following(known, hero))


def hire_refusal(known: Known, hero: Hero, action: Hire) -> Refusal | None:
    if not (kind := known.catalogue.hirelings.get(action.kind)):
        return Refusal(RULE, say("Nobody of that kind is for hire."))
    if not has_place_for(known, hero, kind):
        return Refusal(RULE, say("Each hero may have one hireling and one animal."))
    if not _places(known, hero):
        return Refusal(RULE, say("There is no free square for him."))
    return price_refusal(hero, price(hero, kind), RULE)


def _places(known: Known, hero: Hero, shunned: Mask = 0) -> Mask:
    near = known.start if known.start >> hero.at & 1 else 1 << hero.at
    return placing.nearest_free(known, near, ~shunned)


def price_refusal(hero: Hero, price: int, rule: str) -> Refusal | None:
    if price <= hero.gold:
        return None
    reason = say("It costs {price} gold; {hero} has {gold}.", price=price, gold=hero.gold)
    return Refusal(rule, reason.given(hero=the(hero.who)))


def hire(state: State, table: Table, hero: Hero, action: Hire) -> None:
    kind = state.known.catalogue.hirelings[action.kind]
    paid, stays = price(hero, kind), kind.id in hero.followers
    at = first_in(_places(state.known, hero, mask_of(each.at for each in state.hidden.traps)))
    hero.gold -= paid
    hero.followers = tuple(each for each in hero.followers if each != kind.id)
    hireling = enlist(state.known, hero, kind, at)
    table.tell(RULE, ev.Hired(hero.who, hireling.who, paid, stays))
    looking.look(state, table, hireling)


def enlist(known: Known, hero: Hero, kind: Hireling, at: Square) -> Hero:
    """He plays next after the hero, from the same seat."""
    hireling = Hero(
        id=f"captive-{known.number()}",
        catalogue_key=known.catalogue_key,
        seat=hero.seat,
        kind="captive",
        hired=kind.id,
        name=kind.name,
        at=at,
        body=kind.body,
        base_body=kind.body,
        base_defend=kind.defend,
        base_mind=kind.mind,
        ally_attack=kind.attack,
        ally_move=kind.move,
    )
    known.heroes.insert(known.heroes.index(hero) + 1, hireling)
    return hireling


def muster(state: State, table: Table, hero: Hero) -> None:
    """Those who ask no wage come by themselves."""
    for kind in hero.followers:
        is_free = not state.known.catalogue.hirelings[kind].upkeep
        if is_free and not hire_refusal(state.known, hero, Hire(kind)):
            hire(state, table, hero, Hire(kind))


def unpaid(known: Known, hero: Hero) -> list[Hireling]:
    return [kind for id_ in hero.followers if (kind := known.catalogue.hirelings[id_]).upkeep]


def dismiss(known: Known, table: Table, hero: Hero) -> None:
    """As he leaves the armory."""
    for kind in unpaid(known, hero):
        hero.followers = tuple(each for each in hero.followers if each != kind.id)
        table.tell(RULE, ev.Quit(hero.who, kind.id))
