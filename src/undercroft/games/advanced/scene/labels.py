"""What each action is called, and what it does, whether or not it is allowed now."""

from typing import NamedTuple

from undercroft.core.screen.message import Message, Text, listed, say, sentences, written
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import portraits
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dice import Counter
from undercroft.games.advanced.dungeon.tiles import Feature, FeatureKind
from undercroft.games.advanced.entries import told
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.rules import followers, gear, goals, hazards, shopping, town
from undercroft.games.advanced.scene import chances, glossary, names
from undercroft.games.advanced.state import Armed, Known
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.terms import NAMES


class Said(NamedTuple):
    label: Text
    text: Text = ""
    rule: str = ""
    art: str = ""


COUNTERS: dict[Counter, Said] = {
    "trap": Said(
        say("Trap"), say("Arm it, and it springs by itself while they explore."), "AHQ-DC-2"
    ),
    "wandering": Said(say("Wandering monsters"), say("They come as this turn ends."), "AHQ-DC-3"),
    "ambush": Said(say("Ambush"), say("Wandering monsters join this combat."), "AHQ-DC-4"),
    "character": Said(
        say("Character"), say("A character joins monsters being placed."), "AHQ-DC-5"
    ),
    "escape": Said(say("Escape"), say("A character gets away, and may come again."), "AHQ-DC-6"),
    "fate": Said(say("Fate"), say("Arm it, and it cancels a monster's killing blow."), "AHQ-DC-7"),
}
_PLAIN: dict[type, Said] = {
    do.EndTurn: Said(say("End turn"), say("Finish this model's turn."), "AHQ-EXP-7"),
    do.Move: Said(say("Move here"), "", "AHQ-EXP-2"),
    do.Run: Said(
        say("Run"), say("D12 more squares (none on a 1), in place of attacking."), "AHQ-COM-8"
    ),
    do.Leap: Said(say("Leap"), say("A Speed test, and 2 squares of the move."), "AHQ-TRAP-22"),
    do.Climb: Said(say("Climb out"), say("A Speed test, once a turn."), "AHQ-TRAP-1"),
    do.Shut: Said(
        say("Shut the door"), say("In combat it takes the place of the attack."), "AHQ-COM-9"
    ),
    do.OpenChest: Said(say("Open the chest"), say("It may be trapped."), "AHQ-TRE-4"),
    do.Hack: Said(say("Hack at the portcullis"), say("A 12 destroys it."), "AHQ-TRAP-21"),
    do.Reload: Said(say("Reload"), say("It takes the whole turn."), "AHQ-EQ-6"),
    do.SetDown: Said(say("Set down"), say("Put down the one who is carried."), "AHQ-KO-2"),
    do.StepUp: Said(say("Move up the marching order"), say("The first opens doors."), "AHQ-EXP-9"),
    do.Lead: Said(say("Make Leader"), say("The Leader rolls for surprise."), "AHQ-SUR-4"),
    do.Proceed: Said(say("Proceed"), say("The referee plays the next monster."), "AHQ-SOLO-7"),
    do.TakeOver: Said(
        say("Take over"), say("The solo rules end, for the rest of the quest."), "AHQ-DC-1"
    ),
    do.Concede: Said(say("Give up"), say("The quest ends, and the other side wins."), "AHQ-KO-4"),
}
_USES: dict[FeatureKind, tuple[Message, Text, str]] = {
    "rats": (
        say("Fight {thing}"),
        say("Each try kills D12, and costs a Wound on 1-4."),
        "AHQ-HAZ-7",
    ),
    "bats": (say("Fight {thing}"), say("It clears them, but costs 1 to 6 Wounds."), "AHQ-HAZ-7"),
    "grate": (say("Climb down"), say("One model a turn. Monsters may be below."), "AHQ-HAZ-10"),
    "statue": (say("Take {item}"), "", "AHQ-HAZ-5"),
    "mushrooms": (say("Eat a mushroom"), "", "AHQ-HAZ-9"),
    "pool": (say("Drink from {thing}"), "", "AHQ-HAZ-11"),
    "magic-circle": (say("Step into the circle"), "", "AHQ-HAZ-12"),
    "trapdoor": (say("Open {thing}"), "", "AHQ-HAZ-13"),
    "device": (say("Use {thing}"), "", "AHQ-X-1"),
    "stranger": (say("Let {thing} join"), "", "AHQ-HAZ-2"),
}
_ARMED: dict[str, Message] = {
    "square": say("a trap on a square"),
    "new-square": say("a trap on the next new square"),
    "chest": say("a trap on the next chest"),
    "death": say("Fate for {monster}"),
}


def said(actor: Actor, action: Action) -> Said:
    return _PLAIN.get(type(action)) or _in_play(actor, action) or _in_town(actor, action)


def _name(known: Known, model_id: str) -> Text:
    return model.noun("the") if (model := known.model(model_id)) else say("nobody")


def _about(item: str, label: Message, actor: Actor) -> Said:
    catalogue = actor.known.catalogue
    card = catalogue.items[item]
    text = glossary.item_text(catalogue, card, actor.model)
    return Said(label.given(item=card.noun()), text, card.rule, names.item_art(card))


def _in_play(actor: Actor, action: Action) -> Said | None:
    known, dungeon, catalogue = actor.known, actor.known.dungeon, actor.known.catalogue
    whom = _name(known, getattr(action, "target", ""))
    match action:
        case do.Activate(model):
            return Said(
                say("Play {who}", who=_name(known, model)),
                say("Models go in any order."),
                "AHQ-EXP-9",
            )
        case do.Place(model):
            return Said(say("Put {who} here", who=_name(known, model)), "", "AHQ-SUR-2")
        case do.Open():
            is_own = "door_ends_own_turn" in known.options
            ends = (
                say("It ends this model's turn.") if is_own else say("It ends the Heroes' phase.")
            )
            text: Text = say("In place of the attack.") if known.fight else ends
            return Said(say("Open the door"), text, "AHQ-COM-1" if known.fight else "AHQ-EXP-3")
        case do.TakeStairs(feature=number):
            return _stairs(known, dungeon.features[number])
        case do.SearchDoors(wall=wall) if dungeon.section(actor.model.at).is_designed:
            text = say("If there is a secret door in it, it is found.")
            return Said(say("Search the {wall} wall", wall=names.FACINGS[wall]), text, "AHQ-X-1")
        case do.SearchDoors(wall=wall):
            text = chances.results(known, catalogue.serving["secret-door"].id)
            return Said(say("Search the {wall} wall", wall=names.FACINGS[wall]), text, "AHQ-TRE-2")
        case do.SearchTreasure():
            text = chances.results(known, catalogue.serving["hidden-treasure"].id)
            return Said(say("Search for treasure"), text, "AHQ-TRE-3")
        case do.Disarm(feature=number):
            trap = catalogue.traps[dungeon.features[number].trap].thing("the")
            return Said(say("Disarm {trap}", trap=trap), "", "AHQ-SPOT-4")
        case do.Lift(helpers=helpers):
            others = listed((_name(known, helper) for helper in helpers), ", ")
            text = say("D12 and the lifters' Strength must reach 20. It stays up for this turn.")
            return Said(
                say("Lift with {others}", others=others) if others else say("Lift alone"),
                text,
                "AHQ-TRAP-2",
            )
        case do.Use(feature=number, item=item):
            return _use(known, dungeon.features[number], item)
        case do.Attack(weapon=weapon) if weapon:
            means = catalogue.items[weapon].stuff()
            return Said(
                say("Attack {whom} with the {means}", whom=whom, means=means), "", "AHQ-HTH-2"
            )
        case do.Attack():
            return Said(say("Attack {whom}", whom=whom), "", "AHQ-HTH-2")
        case do.Shoot(weapon=weapon, missile="") if weapon:
            return Said(
                say("Throw the {weapon}", weapon=catalogue.items[weapon].stuff()), "", "AHQ-RNG-2"
            )
        case do.Shoot(missile=missile) if missile and catalogue.items[missile].missile != missile:
            means = catalogue.items[missile].stuff()
            return Said(say("Shoot {whom} ({means})", whom=whom, means=means), "", "AHQ-RNG-2")
        case do.Shoot():
            return Said(say("Shoot {whom}", whom=whom), "", "AHQ-RNG-2")
        case do.Cast():
            return _cast(catalogue, action, whom)
        case do.Carry():
            return Said(
                say("Carry {whom}", whom=whom), say("6 squares a turn, or 3 in combat."), "AHQ-KO-2"
            )
        case do.Abandon(model):
            name = _name(known, model)
            return Said(
                say("Abandon {name}", name=name),
                say("{Name} is lost for good.", name=name),
                "AHQ-KO-4",
            )
        case do.EndPhase():
            label = {"town": say("Set out"), "placing": say("Accept"), "nudging": say("Accept")}
            return Said(label.get(known.phase, say("End phase")), "", "AHQ-EXP-1")
        case do.PlayCounter(counter, monster):
            card = COUNTERS[counter]
            return (
                card._replace(label=listed([card.label, _name(known, monster)], ": "))
                if monster
                else card
            )
        case do.Arm(armed):
            card = COUNTERS["fate" if armed.monster else "trap"]
            return card._replace(label=say("Arm {counter}", counter=armed_for(known, armed)))
        case do.Unarm(armed):
            return Said(say("Take back {counter}", counter=armed_for(known, armed)), "", "AHQ-DC-1")
    return _belongings(actor, action, whom)


def armed_for(known: Known, armed: Armed) -> Text:
    return _ARMED[armed.when].given(monster=_name(known, armed.monster))


def spell_art(spell: Ability) -> str:
    return spell.art or "item-scroll"


def _cast(catalogue: Catalogue, action: do.Cast, whom: Text) -> Said:
    spell: Ability = catalogue.abilities[action.spell]
    if not isinstance(spell, Spell):
        label = say("Use {spell} on {whom}") if action.target else say("Use {spell}")
    else:
        label = say("Cast {spell} on {whom}") if action.target else say("Cast {spell}")
    label = label.given(spell=spell.noun(), whom=whom)
    if action.wall:
        label = say("{deed} ({wall})", deed=label, wall=names.FACINGS[action.wall])
    return Said(label, spell.words(catalogue), spell.rule, spell_art(spell))


def _stairs(known: Known, stairs: Feature) -> Said:
    depth = goals.depth_beyond(known, stairs)
    if stairs.leads_out:
        return Said(say("Take the way out"), say("The party goes together."), goals.RULE)
    if not depth:
        return Said(
            say("Leave for town"), say("Wounds and Fate come back; the map stays."), "AHQ-GEN-13"
        )
    way = (
        say("Go down to level {depth}", depth=depth)
        if stairs.kind == "stairs-down"
        else say("Go up to level {depth}", depth=depth)
    )
    return Said(way, say("The party goes together."), "AHQ-GEN-13")


def _use(known: Known, feature: Feature, item: str) -> Said:
    catalogue, kind = known.catalogue, feature.kind
    if kind == "rope":
        return Said(say("Climb up"), say("One model a turn."), "AHQ-HAZ-10")
    hazard = hazards.hazard_of(known, feature)
    if item:
        deeds = {"chasm": say("Rig a crossing"), "grate": say("Tie a rope")}
        deed = deeds.get(kind, say("Clear {thing}", thing=hazard.thing("the")))
        spent = names.times(catalogue.items[item].noun(), hazard.ways[item])
        return Said(
            listed([deed, spent], ": "), "", "AHQ-HAZ-16", names.item_art(catalogue.items[item])
        )
    (label, text, rule), table = _USES[kind], hazard.table
    if kind == "statue" or kind == "trapdoor":
        table = catalogue.serving[kind].id
    if kind == "statue":
        jewel = catalogue.items[hazard.item]
        label = label.given(item=jewel.thing("the"))
        text = say("It is worth {gold} gold.", gold=jewel.price)
    left = names.only(say("{count} left.", count=feature.count), feature.count)
    text = sentences(*left, text, hazard.own_text, table and chances.results(known, table))
    return Said(written(hazard.label) or label.given(thing=hazard.thing("the")), text, rule)


def _belongings(actor: Actor, action: Action, whom: Text) -> Said | None:
    known = actor.known
    match action:
        case do.Wield(item=item):
            return _about(item, say("Wield: {item}"), actor)
        case do.ChangeArmour():
            label = say("Take armour off") if actor.model.armoured else say("Put armour on")
            return Said(label, say("It takes an exploration turn."), "AHQ-EXP-2")
        case do.Drink(item=item, target=target):
            label = say("{item} for {whom}", whom=whom) if target else say("Drink: {item}")
            return _about(item, label, actor)
        case do.Give(item=item, gold=gold):
            return (
                _about(item, say("Give: {item}"), actor)
                if item
                else Said(say("Give {gold} gold", gold=gold))
            )
        case do.PickUp(item=item, instead_of=old) if item and old:
            label = say("Take: {item}, leaving {old}", old=known.catalogue.items[old].noun())
            return _about(item, label, actor)
        case do.PickUp(item=item) if item:
            return _about(item, say("Take: {item}"), actor)
        case do.PickUp(pile=number):
            pile = next(pile for pile in known.piles if pile.id == number)
            return Said(
                say("Pick up"),
                say("{goods}.", goods=glossary.goods(known.catalogue, pile.gold, pile.gear)),
                "AHQ-HERO-9",
            )
    return None


def _in_town(actor: Actor, action: Action) -> Said:
    known, hero, catalogue = actor.known, actor.model, actor.known.catalogue
    assert isinstance(action, do.Deed)
    cost, whom = shopping.price(known, hero, action), _name(known, getattr(action, "target", ""))
    price = (
        say("{ware} · {gold}\N{NO-BREAK SPACE}gold", gold=cost) if cost else say("{ware} · free")
    )
    match action:
        case do.Choose(calling=name):
            calling, art = (
                catalogue.callings[name],
                portraits.hero(catalogue, hero.seat, hero.kind, name),
            )
            return Said(calling.noun(), glossary.text(catalogue, calling), calling.rule, art)
        case do.Buy(item=name):
            item = catalogue.items[name]
            return _about(name, price.given(ware=names.times(item.noun(), item.bundle)), actor)
        case do.Sell(item=name):
            fetched = town.resale(catalogue.items[name], gear.lot(known, hero.gear, name))
            return _about(name, say("Sell: {item} · {gold} gold", gold=fetched), actor)
        case do.Train(stat=stat):
            rise = say(
                "{stat} {now} to {next}",
                stat=NAMES[stat],
                now=hero.stats[stat],
                next=hero.stats[stat] + 1,
            )
            return Said(price.given(ware=rise), glossary.STATS[stat][1], "AHQ-TOWN-4")
        case do.Learn(spell=name):
            spell = catalogue.spells[name]
            return Said(
                price.given(ware=spell.noun()),
                glossary.spell(catalogue, spell),
                "AHQ-TOWN-4",
                spell_art(spell),
            )
        case do.Cure(limb=name):
            status = catalogue.statuses[name]
            remedy = told(status.remedy, hero.noun()) or say(
                "A cure for {who}: {status}", who=hero.noun(), status=status.noun()
            )
            text = say("Without it: {effect}", effect=glossary.text(catalogue, status))
            return Said(price.given(ware=remedy), text, "AHQ-TOWN-5", status.art)
        case do.Raise():
            return Said(
                price.given(ware=say("Raise {whom}", whom=whom)),
                say("With all Wounds and Fate."),
                "AHQ-TOWN-5",
                "body",
            )
        case do.Hire(kind=kind):
            man = catalogue.henchmen[kind]
            text = say(
                "WS {ws}, T {t}, {wounds}. Upkeep {gold} gold a visit.",
                ws=man.ws,
                t=man.t,
                wounds=names.wounds(man.w),
                gold=man.upkeep,
            )
            detail = sentences(text, glossary.text(catalogue, man))
            return Said(
                price.given(ware=man.noun()), detail, "AHQ-HEN-3", portraits.profile(catalogue, man)
            )
        case do.Promote():
            return _promotion(actor)
        case do.Dismiss():
            return Said(
                say("Dismiss {whom}", whom=whom),
                say("He leaves, and his fee is not returned."),
                "AHQ-HEN-3",
            )
    assert isinstance(action, do.Replace), action
    loss = say("{Who} can then never be raised.", who=hero.noun()) if hero.life == "dead" else ""
    return Said(say("Replace {who}", who=hero.noun()), loss, "AHQ-TOWN-6")


def _promotion(actor: Actor) -> Said:
    if not (pair := shopping.promotable(actor.known, actor.model)):
        return Said(say("Swap two henchmen for a better"), "", "AHQ-HEN-3")
    kind = followers.profile(pair[0])
    better = actor.known.catalogue.followers[kind.promotion]
    text = say("Two {kinds} for one {better}.", kinds=kind.thing("plural"), better=better.thing())
    return Said(say("Swap for {better}", better=better.thing("a")), text, "AHQ-HEN-3")
