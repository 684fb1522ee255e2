"""What befalls the party between expeditions (AHQ-TOWN-1 to AHQ-TOWN-3, AHQ-HEN-3)."""

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.campaign import VICTOR
from undercroft.games.advanced.derived import half
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.rules import followers, gear, models, rolls
from undercroft.games.advanced.state import Go, Known, Model, State

LIVING_COST, WINDFALL = 10, 50


def settle_accounts(state: State, table: Table) -> None:
    """At the dungeon's mouth: strangers go their ways, and the takings are shared evenly."""
    known, gold = state.known, 0
    for follower in followers.of(known):
        if followers.profile(follower).stays_as:
            _rogue_shows_his_colours(state, table, follower)
    known.phase = "town"
    for model in list(known.party):
        for item in [item for item in model.derived.carried if item.kind == "valuable"]:
            gold += item.price * gear.take_all(model, item.id)
        gold, model.gold = gold + model.gold, 0
        if model.role == "follower" and (reward := followers.profile(model).reward):
            _hand_in(known, model)
            known.party.remove(model)
            gold += reward
            table.tell("AHQ-HAZ-2", ev.Did(model.who, "rewarded", amount=reward))
    heroes = known.heroes
    for place, hero in enumerate(heroes):
        hero.gold = hero.stored + gold // len(heroes) + (place < gold % len(heroes))
        hero.stored = 0
        hero.expeditions += 1
    for follower in followers.of(known):
        follower.expeditions += 1
        _hand_in(known, follower)


def _hand_in(known: Known, follower: Model) -> None:
    """What no Hero has room for is sold."""
    for item in list(follower.gear):
        for _ in range(gear.take_all(follower, item)):
            if taker := next((hero for hero in known.heroes if gear.room_for(hero, item)), None):
                gear.receive(known, taker, item)
            else:
                models.leader(known).gold += resale(known.catalogue.items[item])


def resale(item: Item, count: int = 1) -> int:
    return item.price * count // item.bundle // 2


def _rogue_shows_his_colours(state: State, table: Table, rogue: Model) -> None:
    """AHQ-HAZ-3."""
    known, result = state.known, rolls.consult(state, table, "rogue")
    known.party.remove(rogue)
    leader = models.leader(known)
    leader.gold += rogue.gold
    if result == "stays":
        kind = followers.profile(rogue).stays_as
        henchman = followers.enlist(known, table, kind, rogue.seat, "AHQ-HAZ-3")
        henchman.gear = rogue.gear
        henchman.changed()
        return
    _hand_in(known, rogue)
    if result == "steals":
        gear.steal_half(known, table, rogue, "AHQ-HAZ-3")
    table.tell("AHQ-HAZ-3", ev.Did(rogue.who, "leaves"))


def arrive(state: State, table: Table) -> None:
    """AHQ-TOWN-1."""
    known = state.known
    known.phase, known.dear = "town", False
    victors = [hero for hero in known.heroes if VICTOR in hero.visit]
    for model in known.party:
        model.at, model.carried_by, model.focus, model.go, model.visit = 0, "", "", Go(), []
        model.lastings = [each for each in model.lastings if each.until == "for-good"]
        model.used = {}
        if model.life == "alive":
            model.wounds, model.fate, model.armoured = model.stats["w"], model.stats["fate"], True
        model.changed()
    for hero in victors:
        followers.attract(known, table, hero)
    for hero in known.heroes:
        _pay_living(table, hero)
    _pay_upkeep(known, table)
    _event(state, table)
    known.leader = models.leader(known).id
    known.shopping = [model.seat for model in known.party if model.role == "hero"]


def rejoin(known: Known, hero: Model) -> None:
    """One who has come back to life has his Fate and his savings, and may spend them."""
    hero.gold, hero.stored, hero.fate = hero.gold + hero.stored, 0, hero.stats["fate"]
    if hero.seat not in known.shopping:
        known.shopping.append(hero.seat)


def _pay_living(table: Table, hero: Model) -> None:
    cost = LIVING_COST * hero.stats["fate"]
    if cost <= hero.gold:
        hero.gold -= cost
        table.tell("AHQ-TOWN-2", ev.Did(hero.who, "pays-living", amount=cost))
    else:
        hero.wounds = max(1, hero.wounds - 1)
        table.tell("AHQ-TOWN-2", ev.Did(hero.who, "cannot-pay", amount=cost))


def _pay_upkeep(known: Known, table: Table) -> None:
    """His own Hero pays what he can, then the richest. One just come has earned none yet."""
    for follower in followers.of(known):
        owed = followers.profile(follower).upkeep if follower.expeditions else 0
        if owed > sum(hero.gold for hero in known.heroes):
            known.party.remove(follower)
            table.tell("AHQ-HEN-3", ev.Did(follower.who, "leaves", "unpaid"))
            continue
        for hero in sorted(known.heroes, key=lambda hero: (hero.seat != follower.seat, -hero.gold)):
            if share := min(owed, hero.gold):
                hero.gold, owed = hero.gold - share, owed - share
                table.tell("AHQ-HEN-3", ev.Did(hero.who, "pays-upkeep", "", share, follower.who))


def _event(state: State, table: Table) -> None:
    known, rule = state.known, "AHQ-TOWN-3"
    event = rolls.consult(state, table, "town-event")
    known.dear = event == "dear-prices"
    if event == "risk-pay":
        _pay_upkeep(known, table)
    if event == "illness":
        hero = rolls.at_random(table, known.heroes, "victim")
        hero.wounds = max(1, hero.wounds - 1)
        table.tell(rule, ev.Did(hero.who, "falls-ill"))
    for hero in known.heroes:
        if lost := {"theft": half(hero.gold), "tax": hero.gold // 10}.get(event):
            hero.gold -= lost
            table.tell(rule, ev.Did(hero.who, "loses-gold", event, lost))
        for item in hero.derived.carried if event == "fire-watch" else ():
            if "flammable" in item.traits:
                table.tell(rule, ev.Did(hero.who, "spends", item.id, gear.take_all(hero, item.id)))
        if event == "windfall":
            hero.gold += WINDFALL
            table.tell(rule, ev.Gained(hero.who, WINDFALL))
