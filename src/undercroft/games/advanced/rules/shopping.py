"""Spending in town (AHQ-EQ-1 to AHQ-EQ-8, AHQ-HEN-3, AHQ-TOWN-4 to AHQ-TOWN-6)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import HENCHMEN, ITEMS, SPELLS
from undercroft.games.advanced.rules import creation, equipment, followers, gear, models, town
from undercroft.games.advanced.state import Known, Model, State

TRAINING, FATE_TRAINING, NEW_LIMB, RAISING = 200, 1000, 500, 1000
MISSILES_WITH_BOW = 6
WARES = [item for item in ITEMS.values() if item.sold]
_FREE = (do.Give, do.Sell, do.Wield)


def price(known: Known, hero: Model, action: do.Deed) -> int:
    """Of an action that names something real."""
    if type(action) in _FREE:
        return 0
    match action:
        case do.Buy(item=item):
            is_free = hero.free_components and item in creation.FIRST_COMPONENTS
            cost = 0 if is_free else ITEMS[item].price
        case do.Train(stat=stat):
            cost = FATE_TRAINING if stat == "fate" else TRAINING
        case do.Learn(spell=spell):
            cost = SPELLS[spell].price
        case do.Hire(kind=kind):
            cost = HENCHMEN[kind].hire
        case _:
            cost = {do.Cure: NEW_LIMB, do.Raise: RAISING}.get(type(action), 0)
    return cost * (2 if known.dear else 1)


def refusal(known: Known, hero: Model, action: do.Deed) -> Refusal | None:
    if isinstance(action, do.Replace):
        is_dead = hero.status != "alive"
        return None if is_dead else Refusal("AHQ-TOWN-6", "Only a dead Hero is replaced.")
    if hero.status != "alive":
        return Refusal("AHQ-TOWN-6", "A dead Hero may be replaced, or perhaps raised.")
    if isinstance(action, do.Choose):
        return creation.choose_refusal(hero)
    if not hero.calling:
        return creation.UNCHOSEN
    if found := _wares_refusal(known, hero, action):
        return found
    if price(known, hero, action) > hero.gold:
        purse = f"only {hero.gold:,}" if hero.gold else "no"
        return Refusal("AHQ-TOWN-1", f"{hero.name} has {purse} gold.")
    return None


def _wares_refusal(known: Known, hero: Model, action: do.Deed) -> Refusal | None:
    match action:
        case do.Give():
            return equipment.give_refusal(known, hero, action)
        case do.Buy(item=item):
            if item not in ITEMS or not ITEMS[item].sold:
                return Refusal("AHQ-EQ-8", "That is not on sale.")
            if not models.can_use(hero, ITEMS[item]):
                return equipment.unusable(hero, ITEMS[item])
            return None if gear.room_for(hero, item) >= ITEMS[item].bundle else equipment.FULL
        case do.Sell(item=item):
            if item not in hero.gear or not ITEMS[item].price:
                return Refusal("AHQ-TOWN-6", f"{hero.name} has no such thing that will sell.")
        case do.Train() | do.Learn() if not hero.expeditions:
            return Refusal("AHQ-TOWN-4", "Not until after a first expedition.")
        case do.Train(stat=stat) if "train" in hero.visit or hero.stats[stat] >= 12:
            return Refusal("AHQ-TOWN-6", "One training each visit, to at most 12.")
        case do.Learn(spell=spell):
            if hero.calling != "wizard" or "learn" in hero.visit:
                return Refusal("AHQ-TOWN-4", "A Wizard may learn one spell each visit.")
            if spell in hero.spells or spell not in SPELLS or not SPELLS[spell].price:
                return Refusal("AHQ-TOWN-4", "That spell cannot be learnt, or is known already.")
        case do.Cure(limb=limb) if not hero.has(limb):
            return Refusal("AHQ-TOWN-5", f"{hero.name} has not lost that limb.")
        case do.Raise(target=name) if not (body := known.model(name)) or body.status != "dead":
            return Refusal("AHQ-TOWN-5", "Only a Hero whose body was brought out can be raised.")
        case do.Hire(kind=kind):
            if kind not in HENCHMEN:
                return Refusal("AHQ-HEN-3", "Men-at-arms and sergeants are for hire.")
            if len(followers.of(known)) >= followers.MOST_HENCHMEN:
                return Refusal("AHQ-HEN-3", f"A party hires at most {followers.MOST_HENCHMEN}.")
        case do.Promote() if len(_men_at_arms(known, hero)) < 2:
            return Refusal("AHQ-HEN-3", f"It takes two of {hero.name}'s men-at-arms.")
        case do.Dismiss(target=name) if name not in [f.id for f in followers.of(known)]:
            return Refusal("AHQ-HEN-3", "Only a henchman can be dismissed.")
        case do.Lead() if known.leader == hero.id:
            return Refusal("AHQ-HERO-10", f"{hero.name} is the Leader already.")
        case do.Wield():
            return equipment.wield_refusal(hero, action)
        case do.Train() | do.Cure() | do.Raise() | do.Promote() | do.Dismiss() | do.Lead():
            pass
        case _:
            return Refusal("AHQ-TOWN-1", "That cannot be done in town.")
    return None


def _men_at_arms(known: Known, hero: Model) -> list[Model]:
    return [m for m in followers.of(known) if m.kind == "man-at-arms" and m.seat == hero.seat]


def apply(state: State, table: Table, hero: Model, action: do.Deed) -> None:
    known, cost = state.known, price(state.known, hero, action)
    hero.gold -= cost
    match action:
        case do.Choose():
            creation.choose(table, hero, action)
        case do.Replace():
            newcomer = creation.roll_up(state, table, hero.seat)
            newcomer.gold += hero.stored
            known.party[known.party.index(hero)] = newcomer
            table.tell("AHQ-TOWN-6", ev.Did(newcomer.who, "rolled-up", newcomer.kind))
        case do.Buy(item=item):
            _buy(known, table, hero, item, cost)
        case do.Sell(item=item):
            count = gear.lot(hero.gear, item)
            gear.part_with(hero, item, count)
            hero.gold += town.resale(item, count)
            table.tell("AHQ-TOWN-6", ev.Did(hero.who, "sells", item, town.resale(item, count)))
        case do.Give():
            equipment.give(known, table, hero, action)
        case do.Wield(item=item):
            hero.wielding = item
            table.tell("AHQ-EQ-10", ev.Did(hero.who, "wields", item))
        case do.Lead():
            known.leader = hero.id
            table.tell("AHQ-HERO-10", ev.Did(hero.who, "leads"))
        case _:
            _service(known, table, hero, action, cost)


def _buy(known: Known, table: Table, hero: Model, name: str, cost: int) -> None:
    item = ITEMS[name]
    hero.free_components -= not cost
    gear.receive(known, hero, name, item.bundle)
    if item.kind == "bow":
        gear.receive(known, hero, item.missile, MISSILES_WITH_BOW)
    if item.kind == "weapon":
        hero.wielding = models.best_weapon(hero)
    table.tell(item.rule, ev.Did(hero.who, "buys", name, cost))


def _service(known: Known, table: Table, hero: Model, action: do.Deed, cost: int) -> None:
    match action:
        case do.Train(stat=stat):
            hero.visit.append("train")
            table.tell("AHQ-TOWN-4", ev.Did(hero.who, "trains", stat, cost))
            if stat == "fate":
                followers.attract(known, table, hero)
            else:
                hero.stats[stat] += 1
                hero.wounds += stat == "w"
        case do.Learn(spell=spell):
            hero.visit.append("learn")
            hero.spells.append(spell)
            table.tell("AHQ-TOWN-4", ev.Did(hero.who, "learns", spell, cost))
        case do.Cure(limb=limb):
            hero.effects = [effect for effect in hero.effects if effect.kind != limb]
            table.tell("AHQ-TOWN-5", ev.Did(hero.who, "cured", limb, cost))
        case do.Raise(target=name) if body := known.model(name):
            body.status, body.wounds = "alive", body.stats["w"]
            town.rejoin(known, body)
            table.tell("AHQ-TOWN-5", ev.Did(hero.who, "raises", "", cost, body.who))
        case do.Hire(kind=kind):
            table.tell("AHQ-HEN-3", ev.Did(hero.who, "hires", kind, cost))
            followers.enlist(known, table, kind, hero.seat, "AHQ-HEN-3")
        case do.Promote():
            for man in _men_at_arms(known, hero)[:2]:
                _dismiss(known, table, man)
            followers.enlist(known, table, "sergeant", hero.seat, "AHQ-HEN-3")
        case do.Dismiss(target=name) if follower := known.model(name):
            _dismiss(known, table, follower)


def _dismiss(known: Known, table: Table, follower: Model) -> None:
    known.party.remove(follower)
    table.tell("AHQ-HEN-3", ev.Did(follower.who, "leaves"))
