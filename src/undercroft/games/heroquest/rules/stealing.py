"""Thieves (HQ-X-15)."""

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster, Pile, State
from undercroft.games.heroquest.vocabulary.powers import Sort, Steal

RULE = "HQ-X-15"


def booty(theft: Steal, hero: Hero) -> tuple[int, Item | None]:
    """What he would lose."""
    if gold := min(theft.gold, hero.gold):
        return gold, None
    wanted = (each for each in hero.items if theft.item and _is_open_to(theft.item, hero, each))
    return 0, max(wanted, key=lambda item: item.price, default=None)


def _is_open_to(sort: Sort, hero: Hero, item: Item) -> bool:
    if item.artifact or item.is_of_the_quest or item.cursed:
        return False
    if sort == "any":
        return item is not figures.hand_weapon(hero)
    return bool({"potion": item.potion, "weapon": item.attack, "armour": item.slot}[sort])


def steal(state: State, table: Table, theft: Steal, thief: Figure, victim: Figure) -> None:
    if isinstance(thief, Monster) and isinstance(victim, Hero) and state.known.monster(thief.id):
        _rob(table, theft, thief, victim)
    elif isinstance(thief, Hero) and isinstance(victim, Monster):
        _pick_pocket(state, table, theft, state.known.hero(thief.seat) or thief, victim)


def _rob(table: Table, theft: Steal, thief: Monster, hero: Hero) -> None:
    gold, item = booty(theft, hero)
    items = (item.ref,) if item else ()
    if item:
        figures.part_with(hero, item)
    hero.gold -= gold
    thief.stolen_gold += gold
    thief.stolen += items
    if theft.flees:
        thief.temper = "fugitive"
    table.tell(RULE, ev.Stole(thief.who, hero.who, gold, items))


def drop(known: Known, table: Table, thief: Monster) -> None:
    pile = Pile(id=known.number(), at=thief.at, gold=thief.stolen_gold, items=[*thief.stolen])
    known.piles.append(pile)
    table.tell(RULE, ev.Found(pile.gold, thief.stolen, dropped_by=thief.who))
    thief.stolen_gold, thief.stolen = 0, ()


def _pick_pocket(state: State, table: Table, theft: Steal, hero: Hero, monster: Monster) -> None:
    """Of what it would drop, beginning with what it has stolen."""
    secrets, catalogue = state.hidden.secrets[monster.id], state.known.catalogue
    if hero.status == "dead":
        return
    back = min(theft.gold, monster.stolen_gold)
    own = min(theft.gold - back, secrets.gold)
    monster.stolen_gold -= back
    secrets.gold -= own
    carried = () if back + own else (*monster.stolen, *secrets.items)
    items = [
        it for it in carried if theft.item and _is_open_to(theft.item, hero, catalogue.item(it))
    ]
    for item in items[:1]:
        if item in monster.stolen:
            place = monster.stolen.index(item)
            monster.stolen = (*monster.stolen[:place], *monster.stolen[place + 1 :])
        else:
            secrets.items.remove(item)
    figures.receive(hero, back + own, items[:1])
    table.tell(RULE, ev.Stole(hero.who, monster.who, back + own, tuple(items[:1])))
