"""One action in words: what it is called, its odds, and what might be regretted."""

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.screen.message import Text, listed, say, sentences, written
from undercroft.core.screen.scene import Button, Highlight, Preview, Route, Shape
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import nouns, odds
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.entries import UNARMED, Item
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.orders.chores import is_searched
from undercroft.games.heroquest.rules import (
    aiming,
    combat,
    figures,
    hiring,
    searching,
    shop,
    sight,
    spells,
    traps,
)
from undercroft.games.heroquest.rules.floor import doors, pieces
from undercroft.games.heroquest.rules.quest import crossing
from undercroft.games.heroquest.scene import aims, chances, names, power_previews, sheets
from undercroft.games.heroquest.scene.shapes import cells, centre
from undercroft.games.heroquest.state import Door, Figure, Hero, Known, Piece
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import mask_of


class Description(Struct, frozen=True):
    label: Text
    text: Text = ""
    rule: str = ""
    odds: Text = ""
    art: str = ""
    warning: Text = ""
    confirm: Text = ""
    shapes: tuple[Shape, ...] = ()
    more: tuple[Text, ...] = ()  # a line for each of several targets
    is_action: bool = False  # the turn's one (HQ-TURN-6)
    steps: int = 0  # that are part of it (HQ-DISARM-3)
    may_end_turn: bool = False


def button(actor: Actor, action: Action, label: Text = "", key: str = "") -> Button:
    """Greyed, with the rules' own reason, if they would refuse it."""
    deed, refusal = describe(actor, action), actor.refusal(action)
    notes = [deed.text]
    if not refusal:
        notes += [*deed.more, names.stop(deed.odds), deed.warning, forfeit(actor, deed, 0)]
    return Button(
        label or deed.label,
        sentences(*notes),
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
    lines = [deed.text, *deed.more]
    if deed.is_action and not actor.turn.rolled and not forfeit(actor, deed, 0):
        if deed.may_end_turn:
            lines.append(
                say("You may still move afterwards, unless a trap or a hazard ends the turn.")
            )
        else:
            lines.append(say("You may still move afterwards."))
    return Preview(
        deed.label,
        deed.odds,
        tuple(filter(None, [*lines, forfeit(actor, deed, 0)])),
        (deed.warning,) if deed.warning else (),
        deed.shapes,
        (replace(button(actor, action), art=""),),
    )


def forfeit(actor: Actor, deed: Description, steps: int) -> Text:
    """The movement that the deed would cost, after so many steps (HQ-TURN-4, HQ-OPT-9)."""
    turn = actor.turn
    if not deed.is_action:
        return ""
    if turn.rolled:
        left = turn.points - steps - deed.steps
        return (
            say("Gives up {squares} of movement.", squares=names.squares(left)) if left > 0 else ""
        )
    if steps:
        return say("Any movement left is lost.")
    if deed.steps:
        return say("The step onto it ends the move.")
    return say("Cancels this turn's movement.") if "strict_forfeit" in actor.known.options else ""


def describe(actor: Actor, action: Action) -> Description:
    known, hero, board = actor.known, actor.hero, actor.board
    name = the(hero.who)
    match action:
        case do.RollMove():
            return Description(
                say("Roll to move"), names.stop(names.dice(figures.move_dice(hero))), "HQ-MOVE-1"
            )
        case do.Open(a, b) if (door := known.door(a, b)) and door.leads_away:
            text: Text = say("It sent a hero elsewhere.")
            return Description(say("Try the door again"), text, "HQ-X-20")
        case do.Open(a, b) if (door := known.door(a, b)) and door.kind and door.stuck != "locked":
            return _forcing(known, hero, door)
        case do.UsePiece(at) | do.Smash(at) if piece := known.piece(at):
            return _at_piece(known, hero, piece, isinstance(action, do.Smash))
        case do.Open(a, b) if (door := known.door(a, b)) and door.stuck:
            return Description(
                say("Try the door again"), names.stop(names.STUCK[door.stuck]), "HQ-QUEST-6"
            )
        case do.Cross():
            passage = crossing.passage_at(known.passages, hero.at)
            label = (
                say("Take the party to {board}", board=passage.name)
                if passage
                else say("Take the passage")
            )
            text = say("Everyone crosses, and the turn ends. This board waits as it is.")
            return Description(label, text, crossing.RULE)
        case do.Open():
            return Description(say("Open the door"), rule="HQ-DOOR-1")
        case do.Attack() if target := known.monster(action.target):
            return _attack(actor, action, target)
        case do.Cast():
            return cast(known, hero, action)
        case do.SearchTreasure():
            return _treasure(actor, action)
        case do.SearchTraps() | do.SearchDoors():
            label = (
                say("Search for traps")
                if isinstance(action, do.SearchTraps)
                else say("Search for secret doors")
            )
            text = say("Finds any that are in this room or corridor.")
            if is_searched(actor, action):
                text = say("Already done here: there is no more to find.")
                is_hard = any(each.find_if for each in known.catalogue.traps.values())
                if is_hard and isinstance(action, do.SearchTraps):
                    text = say("Already done here, though some traps take more than one look.")
            area = Highlight("area", "choice", cells(board, searching.covered(known, hero)))
            return Description(label, text, "HQ-FIND-2", shapes=(area,), is_action=True)
        case do.Disarm(at) if trap := known.trap(at):
            return Description(
                say("Disarm {trap}", trap=names.trap(trap)),
                say("To fail is to spring it."),
                "HQ-DISARM-2",
                chances.worded(traps.disarming(known, hero, trap), say("{odds} disarm")),
                shapes=(Highlight("aim", "target", cells(board, 1 << at)),),
                is_action=True,
                steps=int(not trap.is_in_furniture),
                may_end_turn=True,
            )
        case do.Drink() | do.Use() | do.Give():
            return _with_item(actor, action)
        case do.PickUp(number):
            pile = next(pile for pile in known.piles if pile.id == number)
            label = say("Take {goods}", goods=nouns.goods(known.catalogue, pile.gold, pile.items))
            return Description(label, rule="HQ-END-3" if pile.goods_of else "HQ-LOOT-8")
        case do.Free(id_):
            prisoner = next(each for each in known.prisoners if each.id == id_)
            text = say("Once free, a captive plays after you, and can be attacked.")
            return Description(say("Free {who}", who=the(prisoner.who)), text, "HQ-QUEST-3")
        case do.Leave():
            warning = aims.leaving_warning(known, [hero])
            text = say("Whoever leaves is out of the quest for good.")
            return Description(
                say("Leave the dungeon"), text, "HQ-END-5", warning=warning, confirm=warning
            )
        case do.Abandon():
            warning = say("{Who} will die, and lose everything carried.", who=name)
            text = say("For one who is cut off from the way out.")
            return Description(say("Abandon {who}", who=name), text, "HQ-END-8", confirm=warning)
        case do.EndTurn() if sight.is_in_rock(known, hero):
            warning = say("{Who} is inside the rock, and will be lost for good.", who=name)
            return Description(say("End turn"), rule="HQ-EARTH-2", warning=warning, confirm=warning)
        case do.EndTurn():
            return Description(say("End turn"), rule="HQ-TURN-6")
        case do.Concede():
            confirm = say("The quest ends at once, as a defeat. The living keep what they carry.")
            return Description(
                say("Give up the quest"), say("It counts as a defeat."), "HQ-END-8", confirm=confirm
            )
        case do.Claim(player):
            label = say("{player} takes {who}", player=player, who=name)
            return Description(label, rule="HQ-SET-2", art=names.portrait(hero))
        case do.Buy(id_):
            item, offer = known.catalogue.items[id_], shop.offers(known).get(id_)
            label = say("Buy {item} for {who}", item=nouns.some(item), who=name)
            cost = names.stop(offer.cost) if offer else ""
            about = sentences(cost, sheets.item_text(known.catalogue, item))
            return Description(label, about, item.rule)
        case do.Hire(id_):
            kind = known.catalogue.hirelings[id_]
            price, about = hiring.price(hero, kind), sheets.hireling_text(known.catalogue, kind)
            if id_ in hero.followers:
                label = say(
                    "Keep {hireling} on for {who}: {price} gold",
                    hireling=kind.noun("the"),
                    who=name,
                    price=price,
                )
            else:
                label = say("Hire {hireling} for {who}", hireling=kind.noun("a"), who=name)
            return Description(label, _priced(price, about), hiring.RULE)
        case do.Ready():
            return Description(say("Leave the armory"), rule="HQ-END-6")
        case do.Draft(id_):
            catalogue, group = known.catalogue, known.catalogue.draft[id_]
            held = (catalogue.spells[spell] for spell in group.spells)
            cards = (
                say("{name}: {text}", name=each.noun(), text=catalogue.text(each)) for each in held
            )
            return Description(
                group.noun(), listed(cards, "\n"), "HQ-SET-4", art=group.art or "group-chaos"
            )
    raise ValueError(f"{action} has no words")


def _forcing(known: Known, hero: Hero, door: Door) -> Description:
    kind = known.catalogue.doors[door.kind]
    return Description(
        say("Try {door}", door=kind.called("the")),
        known.catalogue.text(kind),
        doors.RULE,
        chances.worded(doors.chance(known, hero, door), say("{odds} to shift it")),
        is_action=kind.cost == "action",
    )


def _at_piece(known: Known, hero: Hero, piece: Piece, is_a_blow: bool) -> Description:
    kind, marks = piece.entry, (Highlight("aim", "choice", cells(known.board, piece.footprint)),)
    deed = Description("", rule=pieces.RULE, shapes=marks, is_action=True, may_end_turn=True)
    if not is_a_blow:
        assert kind.power
        return replace(
            deed,
            label=say("Use {means}", means=kind.called("the")),
            text=known.catalogue.text(kind),
            is_action=kind.power.cost == "action",
        )
    dice, left = doors.strength(known, hero), kind.body - piece.lost
    damage = odds.damage(dice, kind.defend, False, "one_damage" in known.options)
    return replace(
        deed,
        label=say("Break {piece}", piece=kind.called("the")),
        text=say("{dice} against {defence}.", dice=names.dice(dice), defence=kind.defend),
        odds=chances.breaking(damage, left),
    )


def _priced(price: int, text: Text) -> Text:
    return sentences(say("{price} gold.", price=price), text)


def _marks(board: Board, user: Figure, target: Figure, is_shot: bool = True) -> tuple[Shape, ...]:
    is_friend = type(target) is type(user)
    mark = Highlight("aim", "choice" if is_friend else "target", cells(board, target.squares))
    if not is_shot or target.at == user.at:
        return (mark,)
    return mark, Route("shot", "shot", (centre(board, user.at), centre(board, target.at)))


def rolls(known: Known, attacker: Figure, dice: int, target: Figure) -> Text:
    defence = figures.defend_dice(known, target, attacker)
    return say("{dice} against {defence}.", dice=names.dice(dice), defence=defence)


def _attack(actor: Actor, action: do.Attack, target: Figure) -> Description:
    known, hero = actor.known, actor.hero
    weapon = combat.weapon_of(hero, action) or UNARMED
    dice = figures.attack_dice(known, hero, weapon, target)
    label, warning = say("Shoot {who}") if weapon.ranged else say("Attack {who}"), None
    if action.thrown:
        label = say("Throw {item}", item=nouns.the_item(weapon))
        warning = say("{Item} is lost, hit or miss.", item=nouns.the_item(weapon))
    elif weapon.bars_shield and any(item.slot == "shield" for item in figures.armour(hero)):
        warning = say("No shield until your next turn.")
    text = rolls(known, hero, dice, target)
    deed = Description(
        label if action.thrown else label.given(who=the(target.who)),
        text if hero.is_captive else say("{name}: {text}", name=names.weapon(weapon), text=text),
        weapon.rule or "HQ-FIGHT-2",
        chances.vain(weapon.id, target)
        or chances.harm(chances.blow(known, hero, dice, target), target),
        warning=warning or "",
        shapes=_marks(actor.board, hero, target, weapon.ranged or action.thrown),
        is_action=True,
    )
    return with_results(deed, power_previews.of_attack(known, hero, weapon, target))


def with_results(deed: Description, results: power_previews.Results) -> Description:
    return replace(deed, more=(*deed.more, *results.lines), shapes=(*deed.shapes, *results.shapes))


def cast(known: Known, caster: Figure, action: do.Cast) -> Description:
    """A hero's or a monster's."""
    spell = spells.card(known, caster, action.spell)
    art = names.spell_art(known.catalogue, spell)
    if action.door:
        mark = Highlight("aim", "choice", cells(known.board, mask_of(action.door)))
        label = say("Have {spell} open the door", spell=spell.noun("the"))
        return Description(
            label, known.catalogue.text(spell), spell.rule, art=art, shapes=(mark,), is_action=True
        )
    deed = _aimed(known, caster, spell, action, None)
    return replace(deed, text=sheets.spell_text(known, caster, spell), art=art)


def _aimed(
    known: Known, user: Figure, ability: Ability, aim: do.Cast, item: Item | None
) -> Description:
    board, target = known.board, ability.target
    struck = aiming.victims(known, user, ability, aim)
    means, id_ = nouns.the_item(item) if item else ability.noun(), (item or ability).id
    label = say("Cast {means}") if ability.is_spell else say("Use {means}")
    deed = Description(
        label.given(means=means),
        rule=ability.rule or "HQ-PACK-1",
        is_action=ability.cost == "action",
    )
    results = power_previews.of_abilities(known, user, [ability], struck)
    if target.is_many:
        if target.is_line and (way := aiming.direction(known, user, aim)):
            label = (
                say("Cast {means} to the {way}")
                if ability.is_spell
                else say("Use {means} to the {way}")
            )
            deed = replace(deed, label=label.given(means=means, way=names.WAYS[way]))
        each_one = ((each, chances.of_ability(known, user, ability, each, id_)) for each in struck)
        more = (
            say("{name}: {odds}.", name=written(each.name), odds=it) for each, it in each_one if it
        )
        own = [each.who for each in struck if type(each) is type(user) and ability.harms]
        area = Highlight("area", "template", cells(board, aiming.extent(known, user, ability, aim)))
        marks = Highlight("aim", "target", cells(board, mask_of(each.at for each in struck)))
        warning = (
            say("It strikes {friends} too.", friends=nouns.company(known.catalogue, own))
            if own
            else ""
        )
        deed = replace(deed, more=tuple(more), warning=warning, shapes=(area, marks))
        return with_results(deed, results)
    if not struck:
        return deed
    if target.side == "self":
        return replace(deed, odds=chances.of_ability(known, user, ability, user, id_))
    on = the(struck[0].who)
    if lost := next((each for each in struck[0].loadout.items if each.id == aim.item), None):
        on = say("{who}'s {item}", who=on, item=lost.noun())
    label = say("Cast {means} on {target}") if ability.is_spell else say("Use {means} on {target}")
    deed = replace(deed, label=label.given(means=means, target=on))
    if target.side == "fallen":
        return deed
    odds_on_one = chances.of_ability(known, user, ability, struck[0], id_)
    deed = replace(deed, odds=odds_on_one, shapes=_marks(board, user, struck[0]))
    return with_results(deed, results)


def _treasure(actor: Actor, action: do.SearchTreasure) -> Description:
    known = actor.known
    areas = searching.search_areas(known, actor.hero)
    area, label = areas.get(action.area, 0), say("Search for treasure")
    if area and len(areas) > 1:
        xs, ys = zip(*cells(actor.board, actor.board.areas[action.area]), strict=True)
        if len(set(xs)) > len(set(ys)):
            label = say("Search for treasure in the east-west corridor")
        else:
            label = say("Search for treasure in the north-south corridor")
    bad = sum(known.catalogue.deck[card].is_harmful for card in known.deck)
    warning: Text = ""
    confirm: Text = ""
    if any(trap.is_in_furniture and area >> trap.at & 1 for trap in known.traps):
        warning = confirm = say("The trap that was found in the furniture will spring.")
    elif area & known.furniture & ~known.searched_for_traps:
        warning = say("The furniture has not been searched for traps.")
    text = say("Finds what is hidden here, or else draws a card: {bad} of {all} are trouble.")
    return Description(
        label,
        text.given(bad=bad, all=len(known.deck)),
        "HQ-LOOT-5",
        warning=warning,
        confirm=confirm,
        shapes=(Highlight("area", "choice", cells(actor.board, area)),),
        is_action=True,
        may_end_turn=True,
    )


def _with_item(actor: Actor, action: do.Drink | do.Use | do.Give) -> Description:
    known, item = actor.known, figures.carried(actor.hero, action.item)
    if isinstance(action, do.Give):
        other = known.hero(action.to)
        gift = nouns.goods(known.catalogue, action.gold, [item.ref] if item else [])
        label = say("Give {goods} to {who}", goods=gift, who=the(other.who) if other else action.to)
        return Description(
            label, rule="HQ-TURN-9", art=names.item_art(item) if item else "item-gold"
        )
    assert item and item.power
    power = item.power
    text, art = known.catalogue.text(item), names.item_art(item)
    if isinstance(action, do.Drink):
        return Description(say("Drink {item}", item=nouns.the_item(item)), text, item.rule, art=art)
    deed = _aimed(known, actor.hero, power, do.Cast(power.id, action.target), item)
    is_unaimed = (
        item.consumed
        and item.used + 1 >= item.charges
        and not action.target
        and power.target.side != "fallen"
    )
    confirm = sentences(text, say("It is then gone.")) if is_unaimed else ""
    return replace(deed, text=text, art=art, confirm=confirm)
