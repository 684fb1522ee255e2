"""Gear that is taken from a hero for a while, and never lost by that (HQ-X-10)."""

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Hero, Known

RULE = "HQ-X-10"


def take(table: Table, hero: Hero) -> None:
    """He keeps his gold, his spells, the quest's keys and what it is for."""
    taken = [item for item in hero.items if not (item.goal or item.key)]
    is_unhurt = hero.body == figures.full_body(hero)
    hero.held = tuple(item.ref for item in hero.items if item.goal or item.key)
    hero.body = max(1, min(hero.body, figures.full_body(hero) - (not is_unhurt)))
    hero.stowed += tuple(item.ref for item in taken)
    if taken:
        table.tell(RULE, ev.GearTaken(hero.who, tuple(item.ref for item in taken)))


def give_back(known: Known, table: Table, hero: Hero) -> None:
    """With that of any companion who has died without it."""
    items = hero.stowed
    hero.stowed = ()
    for other in known.heroes:
        if other.status == "dead":
            items, other.stowed = items + other.stowed, ()
    if items:
        figures.receive(hero, 0, items)
        table.tell(RULE, ev.GearReturned(hero.who, items))


def give_all_back(known: Known, table: Table) -> None:
    """As the quest ends, however it ends."""
    for hero in known.heroes:
        if hero.status != "dead" and not hero.is_captive:
            give_back(known, table, hero)
