"""Drinking, giving, and the items that are used by themselves (HQ-TURN-7 to 9, HQ-GEAR-2)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Cast, Drink, Give, Use
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import (
    abilities,
    aiming,
    combat,
    figures,
    phases,
    sight,
    uses,
    wounds,
)
from undercroft.games.heroquest.state import Hero, Known, State


def drink_refusal(hero: Hero, action: Drink) -> Refusal | None:
    potion, name = figures.carried(hero, action.item), the(hero.who)
    if hero.status != "in":
        return Refusal("HQ-END-3", say("{Hero} is out of the quest.", hero=name))
    if not potion or not potion.potion or not potion.power:
        return Refusal("HQ-TURN-8", say("{Hero} has no such potion.", hero=name))
    if hero.is_helpless:
        return Refusal("HQ-CAST-5", say("The helpless cannot drink."))
    if not figures.can_use(hero, potion):
        return combat.unusable(hero, potion)
    if potion.heals and not potion.power.effects[1:] and hero.body == figures.full_body(hero):
        return Refusal("HQ-END-1", say("{Hero} is unhurt.", hero=name))
    return combat.NEEDED if potion.goal else None


def drink(state: State, table: Table, hero: Hero, action: Drink) -> None:
    potion = figures.carried(hero, action.item)
    assert potion
    wounds.swallow(state, table, hero, potion)


def give_refusal(known: Known, hero: Hero, action: Give) -> Refusal | None:
    other = known.figure(action.to)
    if not isinstance(other, Hero) or other is hero or other.is_captive:
        return Refusal("HQ-TURN-9", say("Things are given only to another hero in the quest."))
    if bool(action.item) == bool(action.gold) or action.gold < 0:
        return Refusal("HQ-TURN-9", say("Give either one item or some gold."))
    if action.gold > hero.gold or (action.item and not figures.carried(hero, action.item)):
        return Refusal("HQ-TURN-9", say("{Hero} does not have that to give.", hero=the(hero.who)))
    if (item := figures.carried(hero, action.item)) and item.cursed:
        return combat.CURSED
    if known.phase == "shop":
        return None
    if hero.at != other.at and not sight.is_adjacent(known, hero.at, other.at):
        return Refusal("HQ-TURN-9", say("The two heroes must be adjacent."))
    if known.monsters and known.edges.beside(1 << hero.at | 1 << other.at) & known.monster_squares:
        return Refusal("HQ-TURN-9", say("Not while either hero is adjacent to a monster."))
    return None


def give(known: Known, table: Table, hero: Hero, action: Give) -> None:
    other, item = known.hero(action.to), figures.carried(hero, action.item)
    assert other
    hero.gold -= action.gold
    if item:
        figures.part_with(hero, item)
    figures.receive(other, action.gold, [item.ref] if item else [])
    table.tell("HQ-TURN-9", ev.Gave(hero.who, other.who, item.ref if item else None, action.gold))


def use_refusal(known: Known, hero: Hero, action: Use) -> Refusal | None:
    item = figures.carried(hero, action.item)
    if not item or item.potion or not (power := item.power):
        return Refusal("HQ-GEAR-2", say("{Hero} has no such thing to use.", hero=the(hero.who)))
    if not figures.can_use(hero, item):
        return combat.unusable(hero, item)
    if refusal := uses.refusal(known, hero, power, item):
        return refusal
    if item.goal and item.consumed:
        return combat.NEEDED
    if power.cost == "action" and known.turn.acted:
        return phases.ACTED
    return aiming.refusal(known, hero, power, Cast(power.id, action.target))


def use(state: State, table: Table, hero: Hero, action: Use) -> None:
    known, item = state.known, figures.carried(hero, action.item)
    assert item and item.power
    power = item.power
    if power.cost == "action":
        phases.start_action(known, table, hero)
    uses.count(known, hero, power, item)
    targets = aiming.victims(known, hero, power, Cast(power.id, action.target))
    using = abilities.Use(state, table, power, hero, targets)
    using.item = item
    target = None if power.target.is_many else targets[0].who
    table.tell(using.rule, ev.ItemUsed(hero.who, item.ref, target=target))
    if using.applies():
        using.carry_out()
