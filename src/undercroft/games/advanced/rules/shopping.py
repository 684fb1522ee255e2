"""Spending in town (AHQ-EQ-1 to AHQ-EQ-8, AHQ-HEN-3, AHQ-TOWN-4 to AHQ-TOWN-6)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import listed, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.entries import Status
from undercroft.games.advanced.rules import (
    creation,
    equipment,
    followers,
    gear,
    models,
    statuses,
    town,
)
from undercroft.games.advanced.state import Known, Model, State

TRAINING, FATE_TRAINING, RAISING = 200, 1000, 1000
MISSILES_WITH_BOW = 6
_FREE = (do.Give, do.Sell, do.Wield)


def price(known: Known, hero: Model, action: do.Deed) -> int:
    """Of an action that names something real."""
    if type(action) in _FREE:
        return 0
    match action:
        case do.Buy(item=item):
            is_free = hero.free_components and item in creation.first_components(hero)
            cost = 0 if is_free else known.catalogue.items[item].price
        case do.Train(stat=stat):
            cost = FATE_TRAINING if stat == "fate" else TRAINING
        case do.Learn(spell=spell):
            cost = known.catalogue.spells[spell].price
        case do.Hire(kind=kind):
            cost = known.catalogue.henchmen[kind].hire
        case do.Cure(limb=status):
            cost = known.catalogue.statuses[status].cure
        case _:
            cost = RAISING if type(action) is do.Raise else 0
    return cost * (2 if known.dear else 1)


def refusal(known: Known, hero: Model, action: do.Deed) -> Refusal | None:
    if isinstance(action, do.Replace):
        is_dead = hero.life != "alive"
        return None if is_dead else Refusal("AHQ-TOWN-6", say("Only a dead Hero is replaced."))
    if hero.life != "alive":
        return Refusal("AHQ-TOWN-6", say("A dead Hero may be replaced, or perhaps raised."))
    if isinstance(action, do.Choose):
        return creation.choose_refusal(hero, action)
    if not hero.calling:
        return creation.unchosen(known.catalogue)
    if found := _wares_refusal(known, hero, action):
        return found
    if price(known, hero, action) > hero.gold:
        said = say("{Who} has only {gold} gold.") if hero.gold else say("{Who} has no gold.")
        return Refusal("AHQ-TOWN-1", said.given(who=hero.noun(), gold=hero.gold))
    return None


def _wares_refusal(known: Known, hero: Model, action: do.Deed) -> Refusal | None:
    items, spells, henchmen = (
        known.catalogue.items,
        known.catalogue.spells,
        known.catalogue.henchmen,
    )
    match action:
        case do.Give():
            return equipment.give_refusal(known, hero, action)
        case do.Buy(item=item):
            if item not in items or not items[item].sold:
                return Refusal("AHQ-EQ-8", say("That is not on sale."))
            if not models.can_use(hero, items[item]):
                return equipment.unusable(hero, items[item])
            if gear.room_for(hero, item) < items[item].bundle:
                return equipment.no_room(hero, item)
        case do.Sell(item=item):
            if item not in hero.gear or not items[item].price:
                return Refusal(
                    "AHQ-TOWN-6", say("{Who} has no such thing that will sell.", who=hero.noun())
                )
        case do.Train() | do.Learn() if not hero.expeditions:
            return Refusal("AHQ-TOWN-4", say("Not until after a first expedition."))
        case do.Train(stat=stat) if "train" in hero.visit or hero.stats[stat] >= 12:
            return Refusal("AHQ-TOWN-6", say("One training each visit, to at most 12."))
        case do.Learn(spell=spell):
            if not hero.has("caster") or "learn" in hero.visit:
                return Refusal("AHQ-TOWN-4", say("A caster may learn one spell each visit."))
            if spell in hero.spells or spell not in spells or not spells[spell].price:
                return Refusal(
                    "AHQ-TOWN-4", say("That spell cannot be learnt, or is known already.")
                )
            if not known.catalogue.is_open_to(spells[spell], hero.derived.calling):
                school = known.catalogue.schools[spells[spell].school].noun()
                reason = say("{Who} cannot learn the spells of {school}.", school=school)
                return Refusal("AHQ-X-4", reason.given(who=hero.noun()))
        case do.Cure(limb=limb) if all(each.id != limb for each in curable(hero)):
            return Refusal("AHQ-TOWN-5", say("{Who} has not lost that limb.", who=hero.noun()))
        case do.Raise(target=name) if not (body := known.model(name)) or body.life != "dead":
            return Refusal(
                "AHQ-TOWN-5", say("Only a Hero whose body was brought out can be raised.")
            )
        case do.Hire(kind=kind):
            if kind not in henchmen:
                return Refusal(
                    "AHQ-HEN-3",
                    say(
                        "{Kinds} are for hire.",
                        kinds=listed(each.thing("plural") for each in henchmen.values()),
                    ),
                )
            if len(followers.of(known)) >= followers.MOST_HENCHMEN:
                return Refusal(
                    "AHQ-HEN-3",
                    say(
                        "A party hires at most {most_henchmen}.",
                        most_henchmen=followers.MOST_HENCHMEN,
                    ),
                )
        case do.Promote() if not promotable(known, hero):
            kinds = [each.thing("plural") for each in henchmen.values() if each.promotion]
            return Refusal(
                "AHQ-HEN-3",
                say("It takes two of {who}'s {kinds}.", who=hero.noun(), kinds=listed(kinds, "or")),
            )
        case do.Dismiss(target=name) if name not in [f.id for f in followers.of(known)]:
            return Refusal("AHQ-HEN-3", say("Only a henchman can be dismissed."))
        case do.Lead() if known.leader == hero.id:
            return Refusal("AHQ-HERO-10", say("{Who} is the Leader already.", who=hero.noun()))
        case do.Wield():
            return equipment.wield_refusal(hero, action)
        case do.Train() | do.Cure() | do.Raise() | do.Promote() | do.Dismiss() | do.Lead():
            pass
        case _:
            return Refusal("AHQ-TOWN-1", say("That cannot be done in town."))
    return None


def curable(hero: Model) -> list[Status]:
    """What he has that the healer can end."""
    held = (hero.catalogue.statuses[each.status] for each in hero.lastings if each.status)
    return [status for status in held if status.cure]


def promotable(known: Known, hero: Model) -> list[Model]:
    """Two of his own, of a kind that can be swapped for a better; or none."""
    own = [m for m in followers.of(known) if m.seat == hero.seat and followers.profile(m).promotion]
    pairs = ([other for other in own if other.kind == each.kind][:2] for each in own)
    return next((pair for pair in pairs if pair[1:]), [])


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
            count = gear.lot(known, hero.gear, item)
            gear.part_with(hero, item, count)
            hero.gold += town.resale(known.catalogue.items[item], count)
            table.tell(
                "AHQ-TOWN-6",
                ev.Did(hero.who, "sells", item, town.resale(known.catalogue.items[item], count)),
            )
        case do.Give():
            equipment.give(known, table, hero, action)
        case do.Wield(item=item):
            models.wield(hero, item)
            table.tell("AHQ-EQ-10", ev.Did(hero.who, "wields", item))
        case do.Lead():
            known.leader = hero.id
            table.tell("AHQ-HERO-10", ev.Did(hero.who, "leads"))
        case _:
            _service(known, table, hero, action, cost)


def _buy(known: Known, table: Table, hero: Model, name: str, cost: int) -> None:
    item = known.catalogue.items[name]
    hero.free_components -= not cost
    gear.receive(known, hero, name, item.bundle)
    if item.kind == "bow":
        gear.receive(known, hero, item.missile, MISSILES_WITH_BOW)
    if item.kind == "weapon":
        models.wield(hero, models.best_weapon(hero))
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
            statuses.forget(hero, lambda each: each.status == limb)
            table.tell("AHQ-TOWN-5", ev.Did(hero.who, "cured", limb, cost))
        case do.Raise(target=name) if body := known.model(name):
            body.life, body.wounds = "alive", body.stats["w"]
            town.rejoin(known, body)
            table.tell("AHQ-TOWN-5", ev.Did(hero.who, "raises", "", cost, body.who))
        case do.Hire(kind=kind):
            table.tell("AHQ-HEN-3", ev.Did(hero.who, "hires", kind, cost))
            followers.enlist(known, table, kind, hero.seat, "AHQ-HEN-3")
        case do.Promote():
            for man in (pair := promotable(known, hero)):
                _dismiss(known, table, man)
            followers.enlist(
                known, table, followers.profile(pair[0]).promotion, hero.seat, "AHQ-HEN-3"
            )
        case do.Dismiss(target=name) if follower := known.model(name):
            _dismiss(known, table, follower)


def _dismiss(known: Known, table: Table, follower: Model) -> None:
    known.party.remove(follower)
    table.tell("AHQ-HEN-3", ev.Did(follower.who, "leaves"))
