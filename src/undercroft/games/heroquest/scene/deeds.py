"""One action in words: what it is called, its odds, and what might be regretted."""

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.screen import english
from undercroft.core.screen.english import percent
from undercroft.core.screen.scene import Button, Highlight, Preview, Route, Shape
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import CORRIDORS
from undercroft.games.heroquest.catalogue import AIMED_POWERS, DECK, HERO_SPELLS, ITEMS, UNARMED
from undercroft.games.heroquest.rules import combat, figures, searching, sight
from undercroft.games.heroquest.rules.quest import crossing
from undercroft.games.heroquest.scene import aims, chances, names
from undercroft.games.heroquest.scene.actor import Actor
from undercroft.games.heroquest.scene.chores import is_searched
from undercroft.games.heroquest.scene.names import the
from undercroft.games.heroquest.scene.shapes import cells, centre
from undercroft.games.heroquest.state import Figure


class Deed(Struct, frozen=True):
    label: str
    text: str = ""
    rule: str = ""
    odds: str = ""
    art: str = ""
    warning: str = ""
    confirm: str = ""
    shapes: tuple[Shape, ...] = ()
    is_action: bool = False  # the turn's one (HQ-TURN-6)
    steps: int = 0  # that are part of it (HQ-DISARM-3)
    may_end_turn: bool = False


def button(actor: Actor, action: Action, label: str = "", key: str = "") -> Button:
    """Greyed, with the rules' own reason, if they would refuse it."""
    deed, refusal = describe(actor, action), actor.refusal(action)
    notes = [deed.text]
    if not refusal:
        notes += [deed.odds and f"{deed.odds}.", deed.warning, forfeit(actor, deed, 0)]
    return Button(
        label or deed.label,
        " ".join(filter(None, notes)),
        key,
        deed.art,
        deed.rule,
        confirm=deed.confirm,
        refusal=refusal,
        command=None if refusal else actor.command(action),
    )


def preview(actor: Actor, action: Action) -> Preview:
    """The action, taken where he stands."""
    deed = describe(actor, action)
    if refusal := actor.refusal(action):
        return Preview(deed.label, refusal=refusal)
    lines = [deed.text]
    if deed.is_action and not actor.turn.rolled and not forfeit(actor, deed, 0):
        unless = ", unless a trap or a hazard ends the turn" * deed.may_end_turn
        lines.append(f"You may still move afterwards{unless}.")
    return Preview(
        deed.label,
        deed.odds,
        tuple(filter(None, [*lines, forfeit(actor, deed, 0)])),
        (deed.warning,) if deed.warning else (),
        deed.shapes,
        (replace(button(actor, action), art=""),),
    )


def forfeit(actor: Actor, deed: Deed, steps: int) -> str:
    """The movement that the deed would cost, after so many steps (HQ-TURN-4, HQ-OPT-9)."""
    turn = actor.turn
    if not deed.is_action:
        return ""
    if turn.rolled:
        left = turn.points - steps - deed.steps
        return f"Gives up {names.squares(left)} of movement." if left > 0 else ""
    if steps:
        return "Any movement left is lost."
    if deed.steps:
        return "The step onto it ends the move."
    return "Cancels this turn's movement." if "strict_forfeit" in actor.known.options else ""


def describe(actor: Actor, action: Action) -> Deed:
    known, hero = actor.known, actor.hero
    match action:
        case do.RollMove():
            return Deed("Roll to move", f"{english.dice(figures.move_dice(hero))}.", "HQ-MOVE-1")
        case do.Open(a, b) if (door := known.door(a, b)) and door.stuck:
            return Deed("Try the door again", f"{names.STUCK[door.stuck]}.", "HQ-QUEST-6")
        case do.Cross():
            passage = crossing.passage_at(known.passages, hero.at)
            label = f"Take the party to {passage.name}" if passage else "Take the passage"
            text = "Everyone crosses, and the turn ends. This board waits as it is."
            return Deed(label, text, crossing.RULE)
        case do.Open():
            return Deed("Open the door", rule="HQ-DOOR-1")
        case do.Attack() if target := known.monster(action.target):
            return _attack(actor, action, target)
        case do.Cast():
            return _cast(actor, action)
        case do.SearchTreasure():
            return _treasure(actor, action)
        case do.SearchTraps() | do.SearchDoors():
            sought = "traps" if isinstance(action, do.SearchTraps) else "secret doors"
            text = "Finds any that are in this room or corridor."
            if is_searched(actor, action):
                text = "Already done here: there is no more to find."
            area = Highlight("area", "choice", cells(searching.covered(known, hero)))
            return Deed(f"Search for {sought}", text, "HQ-FIND-2", shapes=(area,), is_action=True)
        case do.Disarm(at) if trap := known.trap(at):
            return Deed(
                f"Disarm the {names.trap(trap)}",
                "To fail is to spring it.",
                "HQ-DISARM-2",
                f"{percent(chances.disarming(hero))} disarm",
                shapes=(Highlight("aim", "target", cells(1 << at)),),
                is_action=True,
                steps=int(trap.kind != "furniture"),
                may_end_turn=True,
            )
        case do.Drink() | do.Use() | do.Give():
            return _with_item(actor, action)
        case do.PickUp(number):
            pile = next(pile for pile in known.piles if pile.id == number)
            goods = names.goods(pile.gold, [item.name for item in pile.items])
            return Deed(f"Take {goods}", rule="HQ-END-3" if pile.goods_of else "HQ-LOOT-8")
        case do.Free(name):
            prisoner = next(each for each in known.prisoners if each.id == name)
            text = "Once free, a captive plays after you, and can be attacked."
            return Deed(f"Free {the(prisoner.who)}", text, "HQ-QUEST-3")
        case do.Leave():
            warning = aims.leaving_warning(known, [hero])
            text = "Whoever leaves is out of the quest for good."
            return Deed("Leave the dungeon", text, "HQ-END-5", warning=warning, confirm=warning)
        case do.Abandon():
            warning = f"{the(hero.who, True)} will die, and lose everything carried."
            text = "For one who is cut off from the way out."
            return Deed(f"Abandon {the(hero.who)}", text, "HQ-END-8", confirm=warning)
        case do.EndTurn() if sight.is_in_rock(known, hero):
            warning = f"{the(hero.who, True)} is inside the rock, and will be lost for good."
            return Deed("End turn", rule="HQ-EARTH-2", warning=warning, confirm=warning)
        case do.EndTurn():
            return Deed("End turn", rule="HQ-TURN-6")
        case do.Concede():
            confirm = "The quest ends at once, as a defeat. The living keep what they carry."
            return Deed("Give up the quest", "It counts as a defeat.", "HQ-END-8", confirm=confirm)
        case do.Claim(player):
            return Deed(f"{player} takes {the(hero.who)}", rule="HQ-SET-2", art=hero.kind)
        case do.Buy(name):
            item = ITEMS[name]
            label = f"Buy {names.item(item.name)} for {the(hero.who)}"
            return Deed(label, f"{item.price} gold. {item.text}", item.rule)
        case do.Ready():
            return Deed("Leave the armory", rule="HQ-END-6")
        case do.Draft(group):
            spells = [f"{s.name}: {s.text}" for s in HERO_SPELLS.values() if s.group == group]
            return Deed(group.capitalize(), "\n".join(spells), "HQ-SET-4", art=f"group-{group}")
    raise ValueError(f"{action} has no words")


def _aimed(actor: Actor, target: Figure, is_shot: bool = True) -> tuple[Shape, ...]:
    mark = Highlight("aim", "choice" if target.who.is_hero else "target", cells(1 << target.at))
    if not is_shot or target.at == actor.hero.at:
        return (mark,)
    return mark, Route("shot", "shot", (centre(actor.hero.at), centre(target.at)))


def _attack(actor: Actor, action: do.Attack, target: Figure) -> Deed:
    known, hero = actor.known, actor.hero
    weapon = combat.weapon_of(hero, action) or UNARMED
    dice = figures.attack_dice(known, hero, weapon, target)
    label, warning = f"{'Shoot' if weapon.ranged else 'Attack'} {the(target.who)}", ""
    if action.thrown:
        label = f"Throw {names.the_item(weapon.name)}"
        warning = f"{english.upper_first(names.the_item(weapon.name))} is lost, hit or miss."
    elif weapon.bars_shield and any(item.slot == "shield" for item in figures.armour(hero)):
        warning = "No shield until your next turn."
    rolls = f"{english.dice(dice)} against {figures.defend_dice(known, target)}."
    return Deed(
        label,
        rolls if hero.is_captive else f"{weapon.name}: {rolls}",
        weapon.rule or "HQ-FIGHT-2",
        chances.vain(weapon, target) or chances.harm(chances.blow(known, dice, target), target),
        warning=warning,
        shapes=_aimed(actor, target, weapon.ranged or action.thrown),
        is_action=True,
    )


def _cast(actor: Actor, action: do.Cast) -> Deed:
    spell = HERO_SPELLS[action.spell]
    deed = Deed(spell.name, spell.text, spell.rule, art=f"group-{spell.group}", is_action=True)
    if action.door:
        mark = Highlight("aim", "choice", cells(1 << action.door[0] | 1 << action.door[1]))
        return replace(deed, label=f"Have the {spell.name} open the door", shapes=(mark,))
    if not (target := actor.known.figure(action.target)):
        return deed
    return replace(
        deed,
        label=f"Cast {spell.name} on {the(target.who)}",
        odds=chances.of_spell(actor.known, spell, target),
        shapes=_aimed(actor, target),
    )


def _treasure(actor: Actor, action: do.SearchTreasure) -> Deed:
    known = actor.known
    areas = searching.search_areas(known, actor.hero)
    area = areas.get(action.area, 0)
    where = f" in the {_corridor(action.area)}" if area and len(areas) > 1 else ""
    bad = sum(DECK[card].is_trouble for card in known.deck)
    warning = confirm = ""
    if any(trap.kind == "furniture" and area >> trap.at & 1 for trap in known.traps):
        warning = confirm = "The trap that was found in the furniture will spring."
    elif area & known.furniture & ~known.searched_for_traps:
        warning = "The furniture has not been searched for traps."
    return Deed(
        f"Search for treasure{where}",
        f"Finds what is hidden here, or else draws a card: {bad} of {len(known.deck)} are trouble.",
        "HQ-LOOT-5",
        warning=warning,
        confirm=confirm,
        shapes=(Highlight("area", "choice", cells(area)),),
        is_action=True,
        may_end_turn=True,
    )


def _corridor(name: str) -> str:
    xs, ys = zip(*cells(CORRIDORS[name]), strict=True)
    return "east-west corridor" if len(set(xs)) > len(set(ys)) else "north-south corridor"


def _with_item(actor: Actor, action: do.Drink | do.Use | do.Give) -> Deed:
    known, item = actor.known, figures.carried(actor.hero, action.item)
    if isinstance(action, do.Give):
        other = known.hero(action.to)
        gift = names.goods(action.gold, [item.name] if item else [])
        label = f"Give {gift} to {the(other.who) if other else action.to}"
        return Deed(label, rule="HQ-TURN-9", art=names.item_art(item) if item else "item-gold")
    assert item
    name = names.the_item(item.name)
    deed = Deed(f"Drink {name}", item.text, item.rule, art=names.item_art(item))
    if isinstance(action, do.Drink):
        return deed
    deed = replace(deed, label=f"Use {name}", is_action=item.power in AIMED_POWERS)
    if monster := known.monster(action.target):
        odds = chances.holding(monster) if item.power == "hold" else "100% kill"
        odds = chances.vain(item, monster) or odds
        label = f"{deed.label} on {the(monster.who)}"
        return replace(deed, label=label, odds=odds, shapes=_aimed(actor, monster))
    if fallen := known.hero(action.target):
        return replace(deed, label=f"{deed.label} on {the(fallen.who)}")
    return replace(deed, confirm=f"{item.text} It is then gone." * (item.power == "return"))
