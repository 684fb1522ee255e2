"""The town, and the making of new Heroes, as cards over the board."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.screen.buttons import menu
from undercroft.core.screen.message import Text, listed, say, sentences
from undercroft.core.screen.scene import Button, Command, Prompt, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import portraits
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.orders import outfitting
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import Outfit, SetOut
from undercroft.games.advanced.rules import followers, gear, models
from undercroft.games.advanced.scene import (
    descriptions,
    glossary,
    healer,
    menus,
    names,
    sheets,
    swapping,
)
from undercroft.games.advanced.state import Model, View
from undercroft.games.advanced.vocabulary.terms import SCORES

_STALLS = {
    say("Weapons"): ("weapon", "bow", "missile"),
    say("Armour"): ("armour", "shield", "helm"),
    say("Supplies"): ("potion", "supply", "ring", "amulet", "charm", "wand", "scroll", "valuable"),
    say("Spell components"): ("component",),
}


def prompt(view: View, viewer: Viewer) -> Prompt:
    known = view.known
    seats = tuple(seat for seat in known.shopping if seat in viewer.held)
    actors = [Actor(view, hero, viewer.held) for hero in known.party if hero.id in seats]
    if not actors:
        return Prompt(say("In town"))
    living = [actor for actor in actors if actor.model.life == "alive"]
    new = [actor for actor in living if not actor.model.calling]
    unready = tuple(actor.seat for actor in living if outfitting.is_unready(actor.model))
    detail = say(
        "A calling, a weapon and armour for each who has none. You can buy more afterwards."
    )
    outfit = [Button(say("Equip as suggested"), detail, "E", command=Command(unready, Outfit()))]
    text: Text
    if new:
        title, rule = say("New Heroes"), "AHQ-HERO-8"
        text = say(
            "The dice have made them; choose their callings. A Warrior wants Weapon Skill (WS),"
            " Strength (S) and Toughness (T). Most parties take one Wizard."
        )
        buttons = [_callings(actor) for actor in new]
    else:
        title, rule = say("In town"), "AHQ-TOWN-1"
        has_rested = any(actor.model.expeditions for actor in living)
        text = sentences(
            *names.only(say("The party has rested, and shared its takings."), has_rested),
            *names.only(say("Prices are double this visit."), known.dear),
            say("Choose a ware to buy it. Gold that is not spent is kept for the next visit."),
        )
        party = Button(
            say("The party"),
            say("Choose a Hero to train, sell or give."),
            menu=tuple(map(_hero, actors)),
        )
        cures = tuple(healer.services(living)) if living else ()
        buttons = [*[Button(say("The healer"), menu=cures)] * bool(cures), party]
        buttons += _stalls(living) if living else ()
    buttons += outfit if unready else ()
    return Prompt(title, text, (*buttons, _set_out(actors, seats)), rule, covers_board=True)


def _set_out(actors: list[Actor], seats: tuple[str, ...]) -> Button:
    heroes = [actor.model for actor in actors]
    living = [hero for hero in heroes if hero.life == "alive"]
    unready = [hero for hero in living if outfitting.is_unready(hero)]
    unarmed = [
        hero.noun() for hero in living if hero not in unready and not models.best_weapon(hero)
    ]
    dead = [hero.noun() for hero in heroes if hero not in living]
    warnings = [say("Nobody has taken the place of {heroes}.", heroes=listed(dead))] if dead else []
    warnings += [say("{Heroes} will fight bare-handed.", heroes=listed(unarmed))] if unarmed else []
    if unready:
        detail = say("Set out at any time: those who have no gear are equipped as suggested.")
    elif actors[0].known.expedition:
        detail = say("Set out when you are ready. The dungeon is as you left it.")
    else:
        detail = say("Set out when you are ready.")
    command, confirm = Command(seats, SetOut()), sentences(*warnings)
    return Button(say("Set out"), detail, "Space", primary=True, confirm=confirm, command=command)


def _callings(actor: Actor) -> Button:
    hero, catalogue = actor.model, actor.known.catalogue
    detail = listed(
        [catalogue.races[hero.kind].noun(), sheets.numbers(hero), names.gold(hero.gold)], " · "
    )
    suggested, cards = outfitting.calling(actor.known, hero), []
    for calling in catalogue.callings:
        card = descriptions.button(actor, do.Choose(hero.id, calling))
        label = say("{calling} (suggested)", calling=card.label)
        cards.append(replace(card, label=label) if calling == suggested else card)
    return Button(hero.noun(), detail, menu=tuple(cards))


def _stalls(actors: list[Actor]) -> Iterator[Button]:
    catalogue = actors[0].known.catalogue
    for label, kinds in _STALLS.items():
        wares = [
            item.id
            for item in catalogue.wares
            if item.kind in kinds
            and (item.kind != "component" or any(models.can_use(a.model, item) for a in actors))
        ]
        if wares:
            yield Button(label, menu=tuple(_ware(actors, do.Buy, item) for item in wares))
    yield Button(
        say("Henchmen"), menu=tuple(_ware(actors, do.Hire, kind) for kind in catalogue.henchmen)
    )


def _ware(actors: list[Actor], buying: Callable[[str, str], Action], name: str) -> Button:
    """If nobody can buy it, the richest who could use it says why."""
    catalogue = actors[0].known.catalogue
    item = catalogue.items[name] if buying is do.Buy else None
    offers = [
        (actor, each) for actor in actors for each in _offers(actor, buying(actor.id, name), item)
    ]
    able = [(actor, offer) for actor, offer in offers if not offer.refusal]
    users = [each for each in offers if not item or models.can_use(each[0].model, item)]
    buyer, best = max(able or users or offers, key=lambda each: each[0].model.gold)
    card = descriptions.button(buyer, buying(buyer.id, name))
    if item and actors[1:]:  # all on one footing, whoever might buy
        card = replace(card, detail=glossary.item_text(catalogue, item))
    if not able:
        return replace(card, refusal=best.refusal)
    if not actors[1:] and not card.refusal:
        return card
    return replace(card, command=None, refusal=None, menu=tuple(offer for _, offer in offers))


def _offers(actor: Actor, purchase: Action, item: Item | None) -> list[Button]:
    hero, offer = actor.model, descriptions.button(actor, purchase)
    is_full = item and models.can_use(hero, item) and not gear.room_for(hero, item.id)
    if item and is_full and (swaps := list(swapping.offers(actor, item.id))):
        return swaps
    detail = _for_buyer(hero, item)
    return [
        replace(
            offer, label=say("For {who}", who=hero.noun()), detail=detail, art=portraits.of(hero)
        )
    ]


def _for_buyer(hero: Model, item: Item | None) -> Text:
    has = say(
        "Has {goods}.", goods=glossary.goods(hero.catalogue, hero.gold, hero.gear) or say("nothing")
    )
    if not item or item.kind != "weapon":
        return has
    dice = names.damage_dice(models.weapon_dice(item, hero.stats["s"]))
    return sentences(say("{Dice} with it.", dice=dice), has)


def _group(actor: Actor, label: Text, actions: Sequence[Action]) -> list[Button]:
    return [menu(label, [descriptions.button(actor, each) for each in actions])] if actions else []


def _hero(actor: Actor) -> Button:
    known, hero, name = actor.known, actor.model, actor.id
    if hero.life != "alive":
        card = descriptions.button(actor, do.Replace(name))
        return replace(
            card, detail=say("Dead. Roll up a new Hero for this seat."), art=portraits.of(hero)
        )
    catalogue, calling = known.catalogue, hero.derived.calling
    taught = [s for s in catalogue.spells.values() if s.price and catalogue.is_open_to(s, calling)]
    unknown = [each.id for each in taught if hero.has("caster") and each.id not in hero.spells]
    spare: list[Action] = [do.Lead(name), do.StepUp(name), do.Promote(name)]
    spare += [do.Dismiss(name, man.id) for man in followers.of(known) if man.seat == hero.seat]
    buttons = [
        *_group(actor, say("Train"), [do.Train(name, stat) for stat in SCORES]),
        *_group(actor, say("Learn a spell"), [do.Learn(name, s) for s in unknown]),
        *_group(actor, say("Sell"), [do.Sell(name, i.id) for i in hero.derived.carried if i.price]),
        *menus.gifts(actor, known.heroes),
        *menus.belongings(actor),
        *(descriptions.button(actor, action) for action in spare if not actor.refusal(action)),
    ]
    ills: list[Text] = [
        glossary.lasting(known.catalogue, each)[0].noun() for each in glossary.shown(hero)
    ]
    if short := hero.stats["w"] - hero.wounds:
        ills.append(say("Sets out {wounds} short, from want or fever", wounds=names.wounds(short)))
    detail = sentences(
        *map(descriptions.stated, (*ills, glossary.goods(known.catalogue, 0, hero.gear)))
    )
    return Button(
        listed([hero.noun(), names.gold(hero.gold)], " · "),
        detail,
        art=portraits.of(hero),
        menu=tuple(buttons),
    )
