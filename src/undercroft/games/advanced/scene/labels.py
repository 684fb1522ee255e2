"""What each action is called, and what it does, whether or not it is allowed now."""

from typing import NamedTuple

from undercroft.games.advanced import actions as do
from undercroft.games.advanced import portraits
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.catalogue import FOLLOWERS, ITEMS, SPELLS, STAT_NAMES, Counter
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.rules import gear, hazards, shopping, town
from undercroft.games.advanced.scene import chances, glossary, names
from undercroft.games.advanced.scene.actor import Actor
from undercroft.games.advanced.state import Armed, Known


class Said(NamedTuple):
    label: str
    text: str = ""
    rule: str = ""
    art: str = ""


COUNTERS: dict[Counter, Said] = {
    "trap": Said("Trap", "Arm it, and it springs by itself while they explore.", "AHQ-DC-2"),
    "wandering": Said("Wandering monsters", "They come as this turn ends.", "AHQ-DC-3"),
    "ambush": Said("Ambush", "Wandering monsters join this combat.", "AHQ-DC-4"),
    "character": Said("Character", "A character joins monsters being placed.", "AHQ-DC-5"),
    "escape": Said("Escape", "A character gets away, and may come again.", "AHQ-DC-6"),
    "fate": Said("Fate", "Arm it, and it cancels a monster's killing blow.", "AHQ-DC-7"),
}
_PLAIN: dict[type, Said] = {
    do.EndTurn: Said("End turn", "Finish this model's turn.", "AHQ-EXP-7"),
    do.Move: Said("Move here", "", "AHQ-EXP-2"),
    do.Run: Said("Run", "D12 more squares (none on a 1), in place of attacking.", "AHQ-COM-8"),
    do.Leap: Said("Leap", "A Speed test, and 2 squares of the move.", "AHQ-TRAP-22"),
    do.Climb: Said("Climb out", "A Speed test, once a turn.", "AHQ-TRAP-1"),
    do.Shut: Said("Shut the door", "In combat it takes the place of the attack.", "AHQ-COM-9"),
    do.OpenChest: Said("Open the chest", "It may be trapped.", "AHQ-TRE-4"),
    do.Hack: Said("Hack at the portcullis", "A 12 destroys it.", "AHQ-TRAP-21"),
    do.Reload: Said("Reload", "It takes the whole turn.", "AHQ-EQ-6"),
    do.SetDown: Said("Set down", "Put down the one who is carried.", "AHQ-KO-2"),
    do.StepUp: Said("Move up the marching order", "The first opens doors.", "AHQ-EXP-9"),
    do.Lead: Said("Make Leader", "The Leader rolls for surprise.", "AHQ-SUR-4"),
    do.Promote: Said("Swap for a sergeant", "Two men-at-arms for one sergeant.", "AHQ-HEN-3"),
    do.Proceed: Said("Proceed", "The referee plays the next monster.", "AHQ-SOLO-7"),
    do.TakeOver: Said("Take over", "The solo rules end, for the rest of the quest.", "AHQ-DC-1"),
    do.Concede: Said("Give up", "The quest ends, and the other side wins.", "AHQ-KO-4"),
}
_USES = {
    "rats": Said("Fight the rats", "Each try kills D12, and costs a Wound on 1-4.", "AHQ-HAZ-7"),
    "bats": Said("Fight the bats", "It clears them, but costs 1 to 6 Wounds.", "AHQ-HAZ-7"),
    "grate": Said("Climb down", "One model a turn. Monsters may be below.", "AHQ-HAZ-10"),
    "rope": Said("Climb up", "One model a turn.", "AHQ-HAZ-10"),
    "statue": Said("Take the ruby", "It is worth 400 gold.", "AHQ-HAZ-5"),
    "mushrooms": Said("Eat a mushroom", "", "AHQ-HAZ-9"),
    "pool": Said("Drink from the pool", "", "AHQ-HAZ-11"),
    "magic-circle": Said("Step into the circle", "", "AHQ-HAZ-12"),
    "trapdoor": Said("Open the trapdoor", "", "AHQ-HAZ-13"),
    "rogue": Said(
        "Let the rogue join",
        "He fights well, but traps are 1 harder to spot and disarm, and he may steal.",
        "AHQ-HAZ-2",
    ),
}
_ROLLED = ("statue", "mushrooms", "pool", "magic-circle", "trapdoor")


def said(actor: Actor, action: Action) -> Said:
    return _PLAIN.get(type(action)) or _in_play(actor, action) or _in_town(actor, action)


def _name(known: Known, model_id: str) -> str:
    return names.the(model.who) if (model := known.model(model_id)) else "nobody"


def _about(item: str, label: str, actor: Actor) -> Said:
    card = ITEMS[item]
    text = glossary.item_text(card, actor.model)
    return Said(label.format(card.name), text, card.rule, names.item_art(item))


def _in_play(actor: Actor, action: Action) -> Said | None:
    known, dungeon = actor.known, actor.known.dungeon
    whom = _name(known, getattr(action, "target", ""))
    match action:
        case do.Activate(model):
            return Said(f"Play {_name(known, model)}", "Models go in any order.", "AHQ-EXP-9")
        case do.Place(model):
            return Said(f"Put {_name(known, model)} here", "", "AHQ-SUR-2")
        case do.Open():
            is_own = "door_ends_own_turn" in known.options
            ended = "this model's turn" if is_own else "the Heroes' phase"
            text = "In place of the attack." if known.fight else f"It ends {ended}."
            return Said("Open the door", text, "AHQ-COM-1" if known.fight else "AHQ-EXP-3")
        case do.TakeStairs(feature=number):
            return _stairs(known, dungeon.features[number])
        case do.SearchDoors(wall=wall):
            text = chances.results(known, "secret-door")
            return Said(f"Search the {wall} wall", text, "AHQ-TRE-2")
        case do.SearchTreasure():
            text = chances.results(known, "hidden-treasure")
            return Said("Search for treasure", text, "AHQ-TRE-3")
        case do.Disarm(feature=number):
            return Said(f"Disarm the {names.trap(dungeon.features[number].trap)}", "", "AHQ-SPOT-4")
        case do.Lift(helpers=helpers):
            others = ", ".join(_name(known, helper) for helper in helpers)
            text = "D12 and the lifters' Strength must reach 20. It stays up for this turn."
            return Said(f"Lift with {others}" if others else "Lift alone", text, "AHQ-TRAP-2")
        case do.Use(feature=number, item=item):
            return _use(known, dungeon.features[number], item)
        case do.Attack(weapon=weapon):
            means = f" with the {ITEMS[weapon].name.lower()}" if weapon else ""
            return Said(f"Attack {whom}{means}", "", "AHQ-HTH-2")
        case do.Shoot(weapon=weapon, missile=missile):
            if weapon and not missile:
                return Said(f"Throw the {ITEMS[weapon].name.lower()}", "", "AHQ-RNG-2")
            means = (
                f" ({ITEMS[missile].name.lower()})"
                if missile and ITEMS[missile].missile != missile
                else ""
            )
            return Said(f"Shoot {whom}{means}", "", "AHQ-RNG-2")
        case do.Cast(spell=name, target=target, wall=wall):
            spell = SPELLS[name]
            aim = f" on {whom}" if target else f" ({wall})" if wall else ""
            return Said(f"Cast {spell.name}{aim}", spell.text, spell.rule, f"spell-{name}")
        case do.Carry():
            return Said(f"Carry {whom}", "6 squares a turn, or 3 in combat.", "AHQ-KO-2")
        case do.Abandon(model):
            name = _name(known, model)
            return Said(f"Abandon {name}", f"{name} is lost for good.", "AHQ-KO-4")
        case do.EndPhase():
            label = {"town": "Set out", "placing": "Accept", "nudging": "Accept"}
            return Said(label.get(known.phase, "End phase"), "", "AHQ-EXP-1")
        case do.PlayCounter(counter, monster):
            card = COUNTERS[counter]
            return (
                card._replace(label=f"{card.label}: {_name(known, monster)}") if monster else card
            )
        case do.Arm(armed):
            card = COUNTERS["fate" if armed.monster else "trap"]
            return card._replace(label=f"Arm {armed_for(known, armed)}")
        case do.Unarm(armed):
            return Said(f"Take back {armed_for(known, armed)}", "", "AHQ-DC-1")
    return _belongings(actor, action, whom)


def armed_for(known: Known, armed: Armed) -> str:
    return {
        "square": "a trap on a square",
        "new-square": "a trap on the next new square",
        "chest": "a trap on the next chest",
        "death": f"Fate for {_name(known, armed.monster)}",
    }[armed.when]


def _stairs(known: Known, stairs: Feature) -> Said:
    depth = known.dungeon.level(stairs.at).depth + (1 if stairs.kind == "stairs-down" else -1)
    if not depth:
        return Said("Leave for town", "Wounds and Fate come back; the map stays.", "AHQ-GEN-13")
    way = "down" if stairs.kind == "stairs-down" else "up"
    return Said(f"Go {way} to level {depth}", "The party goes together.", "AHQ-GEN-13")


def _use(known: Known, feature: Feature, item: str) -> Said:
    kind = feature.kind
    if not item:
        use = _USES[kind]
        text = f"{use.text} {chances.results(known, kind)}" if kind in _ROLLED else use.text
        return use._replace(text=(f"{feature.count} left. " * bool(feature.count) + text).strip())
    label = {"chasm": "Rig a crossing", "grate": "Tie a rope"}.get(kind, f"Clear the {kind}")
    spent = glossary.times(ITEMS[item].name, hazards.WAYS[kind][item])
    return Said(f"{label}: {spent}", "", "AHQ-HAZ-16", names.item_art(item))


def _belongings(actor: Actor, action: Action, whom: str) -> Said | None:
    known = actor.known
    match action:
        case do.Wield(item=item):
            return _about(item, "Wield: {}", actor)
        case do.ChangeArmour():
            label = "Take armour off" if actor.model.armoured else "Put armour on"
            return Said(label, "It takes an exploration turn.", "AHQ-EXP-2")
        case do.Drink(item=item, target=target):
            drink = _about(item, "Drink: {}", actor)
            return drink._replace(label=f"{ITEMS[item].name} for {whom}") if target else drink
        case do.Give(item=item, gold=gold):
            return _about(item, "Give: {}", actor) if item else Said(f"Give {gold:,} gold")
        case do.PickUp(item=item, instead_of=old) if item:
            leaving = f", leaving {ITEMS[old].name}" if old else ""
            return _about(item, "Take: {}" + leaving, actor)
        case do.PickUp(pile=number):
            pile = next(pile for pile in known.piles if pile.id == number)
            return Said("Pick up", f"{glossary.goods(pile.gold, pile.gear)}.", "AHQ-HERO-9")
    return None


def _in_town(actor: Actor, action: Action) -> Said:
    known, hero = actor.known, actor.model
    assert isinstance(action, do.Deed)
    cost = shopping.price(known, hero, action)
    price = f" · {cost:,}\N{NO-BREAK SPACE}gold" if cost else " · free"
    whom = _name(known, getattr(action, "target", ""))
    match action:
        case do.Choose(calling="warrior"):
            return Said(
                "Warrior", "Any weapon and armour.", "AHQ-HERO-8", portraits.hero(hero, "warrior")
            )
        case do.Choose():
            text = "Four spells, and four components free. No armour, and only a dagger."
            return Said("Wizard", text, "AHQ-HERO-8", portraits.hero(hero, "wizard"))
        case do.Buy(item=item):
            return _about(item, glossary.times("{}", ITEMS[item].bundle) + price, actor)
        case do.Sell(item=item):
            fetched = town.resale(item, gear.lot(hero.gear, item))
            return _about(item, f"Sell: {{}} · {fetched} gold", actor)
        case do.Train(stat=stat):
            label = f"{STAT_NAMES[stat]} {hero.stats[stat]} to {hero.stats[stat] + 1}{price}"
            return Said(label, glossary.STATS[stat][1], "AHQ-TOWN-4")
        case do.Learn(spell=name):
            return Said(SPELLS[name].name + price, SPELLS[name].text, "AHQ-TOWN-4", f"spell-{name}")
        case do.Cure(limb=limb):
            label = f"A new {limb.removeprefix('lost-')} for {hero.name}{price}"
            text = f"Without it: {names.CONDITIONS[limb][1]}"
            return Said(label, text, "AHQ-TOWN-5", f"badge-{limb}")
        case do.Raise():
            return Said(f"Raise {whom}{price}", "With all Wounds and Fate.", "AHQ-TOWN-5", "body")
        case do.Hire(kind=kind):
            man = FOLLOWERS[kind]
            text = f"WS {man.ws}, T {man.t}, {man.w} Wounds. Upkeep {man.upkeep} gold a visit."
            return Said(man.name + price, text, "AHQ-HEN-3", kind)
        case do.Dismiss():
            return Said(f"Dismiss {whom}", "He leaves, and his fee is not returned.", "AHQ-HEN-3")
    assert isinstance(action, do.Replace), action
    loss = f"{hero.name} can then never be raised." if hero.status == "dead" else ""
    return Said(f"Replace {hero.name}", loss, "AHQ-TOWN-6")
