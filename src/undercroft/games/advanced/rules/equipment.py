"""Changing arms, drinking, giving and picking up (AHQ-EQ-9, AHQ-EQ-10, AHQ-HERO-9)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.actions import Drink, Give, PickUp, Wield
from undercroft.games.advanced.catalogue import chosen
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.rules import abilities, creation, gear, models, phases, zones
from undercroft.games.advanced.state import Known, Model, Pile, State
from undercroft.games.advanced.vocabulary.verbs import Cure

_FULL = Refusal("AHQ-HERO-9", say("There is no room for more of that."))
_ONLY_ONE = {
    "armour": say("{Who} has {item} already, and can carry only one suit of armour."),
    "shield": say("{Who} has {item} already, and can carry only one shield."),
    "helm": say("{Who} has {item} already, and can carry only one helm."),
    "ring": say("{Who} has {item} already, and can carry only one ring."),
    "amulet": say("{Who} has {item} already, and can carry only one amulet."),
}


def no_room(model: Model, item: str) -> Refusal:
    """Why he cannot carry it."""
    items = model.catalogue.items
    if not (rivals := gear.rivals(model, item)):
        return _FULL
    reason = _ONLY_ONE.get(items[item].kind, say("{Who} carries three weapons already."))
    return Refusal("AHQ-HERO-9", reason.given(who=model.noun(), item=items[rivals[0]].thing("a")))


def unusable(model: Model, item: Item) -> Refusal:
    if model.role != "hero":
        return Refusal("AHQ-HEN-5", say("Henchmen keep to their own arms."))
    if not (calling := model.derived.calling):
        return creation.unchosen(model.catalogue)
    if model.has("caster") and item.id in model.derived.foreign:
        return Refusal("AHQ-X-4", say("That is for the spells of another school."))
    is_shunned = {*calling.shuns} & {*item.traits}
    if is_shunned or item.kind in (*calling.bars, "wand", "scroll", "component"):
        return Refusal("AHQ-HERO-8", say("{Calling} cannot use that.", calling=calling.thing("a")))
    rule = "AHQ-TRAP-15" if model.has("one-handed") else "AHQ-TRAP-16"
    return Refusal(rule, say("That cannot be used with a limb missing."))


def draw_refusal(model: Model, item: str) -> Refusal | None:
    """None too for "", or for the weapon already in hand."""
    if item in ("", model.wielding):
        return None
    if item not in model.gear or model.catalogue.items[item].kind not in ("weapon", "bow"):
        return Refusal("AHQ-EQ-10", say("{Who} has no such weapon.", who=model.noun()))
    if not models.can_use(model, weapon := model.catalogue.items[item]):
        return unusable(model, weapon)
    return phases.once(model, "change")


def draw(table: Table, model: Model, item: str) -> None:
    if item not in ("", model.wielding):
        models.wield(model, item)
        model.go.used.append("change")
        table.tell("AHQ-EQ-10", ev.Did(model.who, "wields", item))


def wield_refusal(model: Model, action: Wield) -> Refusal | None:
    if action.item in ("", model.wielding):
        return Refusal("AHQ-EQ-10", say("Name a weapon that is not in hand already."))
    return draw_refusal(model, action.item)


def suit(model: Model) -> Item | None:
    return next((item for item in model.derived.carried if item.kind == "armour"), None)


def armour_refusal(known: Known, model: Model) -> Refusal | None:
    if not (armour := suit(model)):
        return Refusal("AHQ-EXP-2", say("{Who} has no armour.", who=model.noun()))
    if not models.can_use(model, armour):
        return unusable(model, armour)
    if known.fight:
        return Refusal("AHQ-COM-1", say("There is no time for that in combat."))
    return phases.action_refusal(known, model)


def change_armour(known: Known, table: Table, model: Model) -> None:
    armour = suit(model)
    assert armour
    phases.act(known, model)
    model.armoured = not model.armoured
    model.changed()
    table.tell("AHQ-EXP-2", ev.Did(model.who, "dons" if model.armoured else "doffs", armour.id))


def would_help(patient: Model, potion: Item) -> bool:
    """False for one that heals, if he has nothing for it to heal."""
    if potion.id not in patient.catalogue.remedies:
        return True
    is_hurt = patient.wounds != patient.stats["w"]
    if not patient.lastings:
        return is_hurt
    cures = (each for ability in chosen(potion) for each in ability.verbs(Cure))
    is_ill = any(patient.is_under(each.id) for each in cures)
    return (is_hurt or is_ill) and not patient.has("mending")


def drink_refusal(known: Known, model: Model, action: Drink) -> Refusal | None:
    potion = known.catalogue.items.get(action.item)
    if not potion or potion.id not in model.gear or potion.kind != "potion":
        return Refusal("AHQ-EQ-9", say("{Who} has no such potion.", who=model.noun()))
    patient = known.model(action.target) if action.target else model
    if not patient or patient.role == "monster" or patient.life != "alive":
        return Refusal("AHQ-EQ-9", say("A potion is for the living of the party."))
    if action.target:
        if patient.is_conscious or not zones.is_beside(known, model.at, patient.at):
            return Refusal(
                "AHQ-KO-2", say("A potion is given only to an adjacent, knocked-out Hero.")
            )
        if zones.is_engaged(known, model) or zones.is_engaged(known, patient):
            return Refusal("AHQ-KO-2", say("Not while either is in an enemy's death zone."))
    if not would_help(patient, potion):
        return Refusal("AHQ-EQ-9", say("There is nothing for it to heal."))
    return phases.once(model, "drink")


def drink(state: State, table: Table, model: Model, action: Drink) -> None:
    potion, patient = model.catalogue.items[action.item], state.known.model(action.target) or model
    gear.part_with(model, potion.id)
    model.go.used.append("drink")
    other = None if patient is model else patient.who
    table.tell(
        potion.rule, ev.Did(model.who, "doses" if other else "drinks", potion.id, other=other)
    )
    for ability in chosen(potion):
        abilities.Use(state, table, ability, patient, [patient]).attempt()


def give_refusal(known: Known, model: Model, action: Give) -> Refusal | None:
    other = known.model(action.to)
    if not other or other is model or other.role == "monster" or not other.is_conscious:
        return Refusal("AHQ-EQ-10", say("Things are handed only to an ally who can take them."))
    if bool(action.item) == bool(action.gold) or action.gold < 0:
        return Refusal("AHQ-EQ-10", say("Give either one item or some gold."))
    if action.gold > model.gold or (action.item and action.item not in model.gear):
        return Refusal("AHQ-EQ-10", say("{Who} does not have that to give.", who=model.noun()))
    if action.gold and action.gold > gear.room_for_gold(known, other):
        return Refusal(
            "AHQ-HERO-9", say("A model carries at most {purse} gold crowns.", purse=gear.PURSE)
        )
    if action.item and gear.room_for(other, action.item) < gear.lot(known, model.gear, action.item):
        return no_room(other, action.item)
    if known.phase == "town":
        return (
            None if other.role == "hero" else Refusal("AHQ-TOWN-1", say("In town, only to a Hero."))
        )
    if not zones.is_adjacent(known, model.at, other.at):
        return Refusal("AHQ-EQ-10", say("The two must be adjacent."))
    if action.item and known.catalogue.items[action.item].kind == "armour" and _is_wearing(model):
        return Refusal("AHQ-EXP-2", say("The armour must be taken off first."))
    return phases.once(model, "give")


def _is_wearing(model: Model) -> bool:
    return any(item.kind == "armour" for item in model.derived.worn)


def give(known: Known, table: Table, model: Model, action: Give) -> None:
    other, goods = known.model(action.to), []
    assert other
    model.gold -= action.gold
    other.gold += action.gold
    if action.item:
        goods.append((action.item, gear.lot(known, model.gear, action.item)))
        gear.part_with(model, *goods[0])
        gear.receive(known, other, *goods[0])
    if known.phase != "town":
        model.go.used.append("give")
    table.tell("AHQ-EQ-10", ev.Gained(other.who, action.gold, tuple(goods), model.who))


def _pile(known: Known, action: PickUp) -> Pile | None:
    return next((pile for pile in known.piles if pile.id == action.pile), None)


def pick_up_refusal(known: Known, model: Model, action: PickUp) -> Refusal | None:
    pile = _pile(known, action)
    if not pile or not zones.is_beside(known, model.at, pile.at):
        return Refusal("AHQ-HERO-9", say("{Who} must be on it or next to it.", who=model.noun()))
    if known.fight and pile.owner:
        return Refusal("AHQ-COM-5", say("Bodies are looted only when the combat is over."))
    if not action.item and not action.instead_of:
        has_room = pile.gold and gear.room_for_gold(known, model)
        return None if has_room or any(gear.room_for(model, item) for item in pile.gear) else _FULL
    if action.item not in pile.gear:
        return Refusal("AHQ-HERO-9", say("That does not lie there."))
    if not action.instead_of:
        return None if gear.room_for(model, action.item) else no_room(model, action.item)
    if action.instead_of == action.item or action.instead_of not in gear.rivals(model, action.item):
        return Refusal("AHQ-HERO-9", say("Leaving that would make no room for it."))
    if known.catalogue.items[action.item].kind == "armour" and _is_wearing(model):
        return Refusal("AHQ-EXP-2", say("The armour that is worn must come off first."))
    return None


def pick_up(known: Known, table: Table, model: Model, action: PickUp) -> None:
    pile = _pile(known, action)
    assert pile
    if action.instead_of:
        gear.part_with(model, action.instead_of)
        gear.add(pile.gear, action.instead_of)
        table.tell("AHQ-HERO-9", ev.Did(model.who, "drops", action.instead_of))
    if action.item:
        count = min(gear.lot(known, pile.gear, action.item), gear.room_for(model, action.item))
        gear.add(pile.gear, action.item, -count)
        gear.receive(known, model, action.item, count)
        table.tell("AHQ-HERO-9", ev.Gained(model.who, goods=((action.item, count),)))
    else:
        gear.pocket(known, table, model, pile)
    if not pile.gold and not pile.gear:
        known.piles.remove(pile)
