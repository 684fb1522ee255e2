"""What befalls the party between expeditions (AHQ-TOWN-1 to AHQ-TOWN-3, AHQ-HEN-3)."""

from undercroft.core.engine.table import Table
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.campaign import VICTOR
from undercroft.games.advanced.catalogue import FOLLOWERS, ITEMS, LOST_LIMBS
from undercroft.games.advanced.rules import followers, gear, models, rolls
from undercroft.games.advanced.state import Go, Known, Model, State

LIVING_COST, MAIDEN_REWARD, WINDFALL = 10, 100, 50


def settle_accounts(state: State, table: Table) -> None:
    """At the dungeon's mouth: strangers go their ways, and the takings are shared evenly."""
    known, gold = state.known, 0
    for follower in followers.of(known):
        if follower.kind == "rogue":
            _rogue_shows_his_colours(state, table, follower)
    known.phase = "town"
    for model in list(known.party):
        for item in [item for item in model.gear if ITEMS[item].kind == "valuable"]:
            gold += ITEMS[item].price * model.gear.pop(item)
        gold, model.gold = gold + model.gold, 0
        if model.kind == "maiden":
            known.party.remove(model)
            gold += MAIDEN_REWARD
            table.tell("AHQ-HAZ-2", ev.Did(model.who, "rewarded", "maiden", MAIDEN_REWARD))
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
        for _ in range(follower.gear.pop(item)):
            if taker := next((hero for hero in known.heroes if gear.room_for(hero, item)), None):
                gear.receive(known, taker, item)
            else:
                models.leader(known).gold += resale(item)


def resale(item: str, count: int = 1) -> int:
    return ITEMS[item].price * count // ITEMS[item].bundle // 2


def _rogue_shows_his_colours(state: State, table: Table, rogue: Model) -> None:
    """AHQ-HAZ-3."""
    known, result = state.known, rolls.consult(state, table, "rogue")
    known.party.remove(rogue)
    leader = models.leader(known)
    leader.gold += rogue.gold
    if result == "stays":
        followers.enlist(known, table, "sergeant", rogue.seat, "AHQ-HAZ-3").gear = rogue.gear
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
        model.effects = [each for each in model.effects if each.kind in LOST_LIMBS]
        if model.status == "alive":
            model.wounds, model.fate, model.armoured = model.stats["w"], model.stats["fate"], True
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
        owed = FOLLOWERS[follower.kind].upkeep if follower.expeditions else 0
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
        if lost := {"theft": models.half(hero.gold), "tax": hero.gold // 10}.get(event):
            hero.gold -= lost
            table.tell(rule, ev.Did(hero.who, "loses-gold", event, lost))
        if event == "fire-watch" and (flasks := hero.gear.pop("greek-fire", 0)):
            table.tell(rule, ev.Did(hero.who, "spends", "greek-fire", flasks))
        if event == "windfall":
            hero.gold += WINDFALL
            table.tell(rule, ev.Gained(hero.who, WINDFALL))
