"""Drinking, giving, and the items that are used by themselves (HQ-TURN-7 to 9, HQ-GEAR-2)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Drink, Give, Use
from undercroft.games.heroquest.catalogue import AIMED_POWERS, Item
from undercroft.games.heroquest.rules import (
    figures,
    looking,
    phases,
    placing,
    sight,
    spells,
    wounds,
)
from undercroft.games.heroquest.rules.combat import NEEDED
from undercroft.games.heroquest.state import Hero, Known, State
from undercroft.space.grid import first_in

USED_ALONE = (*AIMED_POWERS, "revive", "return")


def drink_refusal(hero: Hero, action: Drink) -> Refusal | None:
    potion = figures.carried(hero, action.item)
    if hero.status != "in":
        return Refusal("HQ-END-3", f"The {hero.name} is out of the quest.")
    if not potion or not potion.potion:
        return Refusal("HQ-TURN-8", f"The {hero.name} has no such potion.")
    if hero.is_helpless:
        return Refusal("HQ-CAST-5", "The helpless cannot drink.")
    if wounds.is_healing(potion) and hero.body == figures.full_body(hero):
        return Refusal("HQ-END-1", f"The {hero.name} is unhurt.")
    return NEEDED if potion.goal else None


def drink(table: Table, hero: Hero, action: Drink) -> None:
    potion = figures.carried(hero, action.item)
    assert potion
    wounds.swallow(table, hero, potion)


def give_refusal(known: Known, hero: Hero, action: Give) -> Refusal | None:
    other = known.figure(action.to)
    if not isinstance(other, Hero) or other is hero or other.is_captive:
        return Refusal("HQ-TURN-9", "Things are given only to another hero in the quest.")
    if bool(action.item) == bool(action.gold) or action.gold < 0:
        return Refusal("HQ-TURN-9", "Give either one item or some gold.")
    if action.gold > hero.gold or (action.item and not figures.carried(hero, action.item)):
        return Refusal("HQ-TURN-9", f"The {hero.name} does not have that to give.")
    if known.phase == "shop":
        return None
    if hero.at != other.at and not sight.is_adjacent(known, hero.at, other.at):
        return Refusal("HQ-TURN-9", "The two heroes must be adjacent.")
    if known.monsters and known.edges.beside(1 << hero.at | 1 << other.at) & known.monster_squares:
        return Refusal("HQ-TURN-9", "Not while either hero is adjacent to a monster.")
    return None


def give(known: Known, table: Table, hero: Hero, action: Give) -> None:
    other, item = known.hero(action.to), figures.carried(hero, action.item)
    assert other
    hero.gold -= action.gold
    if item:
        figures.part_with(hero, item)
    figures.receive(other, action.gold, [item] if item else [])
    table.tell("HQ-TURN-9", ev.Gave(hero.who, other.who, item.name if item else "", action.gold))


def use_refusal(known: Known, hero: Hero, action: Use) -> Refusal | None:
    item = figures.carried(hero, action.item)
    if not item or item.power not in USED_ALONE:
        return Refusal("HQ-GEAR-2", f"The {hero.name} has no such thing to use.")
    if item.power == "hold" and item.id in known.spent:
        return Refusal(item.rule, "It works once a quest, and has been used.")
    if item.goal and item.power != "hold":
        return NEEDED
    if item.power == "revive":
        fallen = known.hero(action.target)
        if not fallen or fallen.status != "dead" or fallen.is_captive:
            return Refusal(item.rule, "It works only on a dead hero.")
        if not placing.nearest_free(known, 1 << hero.at):
            return Refusal("HQ-GEAR-2", "There is no free square for him.")
    if item.power in AIMED_POWERS:
        return _aim_refusal(known, hero, item, action.target)
    return None


def _aim_refusal(known: Known, hero: Hero, item: Item, target: str) -> Refusal | None:
    monster = known.monster(target)
    if known.turn.acted:
        return phases.ACTED
    if not monster or not sight.sees(known, hero, monster):
        return Refusal(item.rule, "It needs a monster in sight.")
    if item.power == "banish" and not monster.undead:
        return Refusal(item.rule, "It harms only the undead.")
    if item.power == "hold" and "delayed" in monster.conditions:
        return Refusal(item.rule, "That monster will miss its turn already.")
    return None


def use(state: State, table: Table, hero: Hero, action: Use) -> None:
    known, item = state.known, figures.carried(hero, action.item)
    assert item
    monster, fallen = known.monster(action.target), known.hero(action.target)
    if item.power in AIMED_POWERS:
        phases.start_action(known, table, hero)
    if item.power == "hold":
        known.spent.append(item.id)
    else:
        figures.part_with(hero, item)
    target = None if item.power == "return" else monster or fallen
    table.tell(item.rule, ev.ItemUsed(hero.who, item.name, target=target.who if target else None))
    if item.power == "banish" and monster:
        if not wounds.shrugs_off(state, table, monster, item):
            wounds.slay(state, table, monster, item.rule)
    elif item.power == "hold" and monster:
        figures.gain(table, monster, "delayed", item.rule)
        spells.try_to_break(table, monster, "delayed", item.rule)
    elif item.power == "revive" and fallen:
        _revive(state, table, hero, fallen)
    elif item.power == "return":
        _return(state, table, hero)


def _revive(state: State, table: Table, user: Hero, fallen: Hero) -> None:
    """HQ-ART-2."""
    squares = placing.nearest_free(state.known, 1 << user.at, ~state.known.trap_squares)
    fallen.at = placing.choose(table, user.seat, squares, (fallen.id, user.id), "HQ-GEAR-2")
    fallen.status, fallen.body = "in", figures.full_body(fallen)
    table.tell("HQ-ART-2", ev.Revived(fallen.who))
    looking.look(state, table, fallen)


def _return(state: State, table: Table, wearer: Hero) -> None:
    """HQ-ART-4."""
    known = state.known
    others = [h for h in known.party if h is not wearer and sight.sees(known, wearer, h)]
    for hero in (wearer, *others):
        squares = placing.nearest_free(known, known.start, ~known.trap_squares)
        if not squares or known.start >> hero.at & 1:
            continue
        if squares & known.start:
            hero.at = first_in(squares)
        else:
            hero.at = placing.choose(table, hero.seat, squares, (hero.id,), "HQ-FAQ-8")
        table.tell("HQ-ART-4", ev.Teleported(hero.who, hero.at))
        looking.look(state, table, hero)
