"""The town, and the making of new Heroes, as cards over the board."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.screen.buttons import menu
from undercroft.core.screen.english import listed
from undercroft.core.screen.scene import Button, Command, Prompt, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.catalogue import HENCHMEN, ITEMS, SPELLS, STATS
from undercroft.games.advanced.rules import equipment, followers, models, shopping
from undercroft.games.advanced.scene import (
    chances,
    deeds,
    glossary,
    healer,
    menus,
    names,
    outfitting,
    shapes,
    sheets,
    swapping,
)
from undercroft.games.advanced.scene.actor import Actor
from undercroft.games.advanced.scene.orders import Outfit, SetOut
from undercroft.games.advanced.state import Model, View

_STALLS = {
    "Weapons": ("weapon", "bow", "missile"),
    "Armour": ("armour", "shield"),
    "Supplies": ("potion", "supply"),
    "Spell components": ("component",),
}


def prompt(view: View, viewer: Viewer) -> Prompt:
    known = view.known
    seats = tuple(seat for seat in known.shopping if seat in viewer.held)
    actors = [Actor(view, hero, viewer.held) for hero in known.party if hero.id in seats]
    if not actors:
        return Prompt("In town")
    living = [actor for actor in actors if actor.model.status == "alive"]
    new = [actor for actor in living if not actor.model.calling]
    unready = tuple(actor.seat for actor in living if outfitting.is_unready(actor.model))
    detail = "A calling, a weapon and armour for each who has none. You can buy more afterwards."
    outfit = [Button("Equip as suggested", detail, "E", command=Command(unready, Outfit()))]
    if new:
        title, rule = "New Heroes", "AHQ-HERO-8"
        text = (
            "The dice have made them; choose their callings. A Warrior wants Weapon Skill (WS),"
            " Strength (S) and Toughness (T). Most parties take one Wizard."
        )
        buttons = [_callings(actor) for actor in new]
    else:
        title, rule = "In town", "AHQ-TOWN-1"
        text = "The party has rested, and shared its takings. " * any(
            actor.model.expeditions for actor in living
        )
        text += "Prices are double this visit. " * known.dear
        text += "Choose a ware to buy it. Gold that is not spent is kept for the next visit."
        party = Button(
            "The party", "Choose a Hero to train, sell or give.", menu=tuple(map(_hero, actors))
        )
        cures = tuple(healer.services(living)) if living else ()
        buttons = [*[Button("The healer", menu=cures)] * bool(cures), party]
        buttons += _stalls(living) if living else ()
    buttons += outfit if unready else ()
    return Prompt(title, text, (*buttons, _set_out(actors, seats)), rule, covers_board=True)


def _set_out(actors: list[Actor], seats: tuple[str, ...]) -> Button:
    heroes = [actor.model for actor in actors]
    living = [hero for hero in heroes if hero.status == "alive"]
    unready = [hero for hero in living if outfitting.is_unready(hero)]
    unarmed = [hero.name for hero in living if hero not in unready and not models.best_weapon(hero)]
    dead = [hero.name for hero in heroes if hero not in living]
    warnings = [f"Nobody has taken the place of {listed(dead)}."] if dead else []
    warnings += [f"{listed(unarmed)} will fight bare-handed."] if unarmed else []
    if unready:
        detail = "Set out at any time: those who have no gear are equipped as suggested."
    elif actors[0].known.expedition:
        detail = "Set out when you are ready. The dungeon is as you left it."
    else:
        detail = "Set out when you are ready."
    command, confirm = Command(seats, SetOut()), " ".join(warnings)
    return Button("Set out", detail, "Space", primary=True, confirm=confirm, command=command)


def _callings(actor: Actor) -> Button:
    hero = actor.model
    detail = f"{hero.kind.capitalize()} · {sheets.numbers(hero)} · {hero.gold} gold"
    suggested, cards = outfitting.calling(actor.known, hero), []
    for choice in do.Choose(hero.id, "warrior"), do.Choose(hero.id, "wizard"):
        card = deeds.button(actor, choice)
        cards.append(
            replace(card, label=card.label + " (suggested)" * (choice.calling == suggested))
        )
    return Button(hero.name, detail, menu=tuple(cards))


def _stalls(actors: list[Actor]) -> Iterator[Button]:
    has_wizard = any(actor.model.calling == "wizard" for actor in actors)
    for label, kinds in _STALLS.items():
        wares = [item.id for item in shopping.WARES if item.kind in kinds]
        if has_wizard or kinds != ("component",):
            yield Button(label, menu=tuple(_ware(actors, do.Buy, item) for item in wares))
    yield Button("Henchmen", menu=tuple(_ware(actors, do.Hire, kind) for kind in HENCHMEN))


def _ware(actors: list[Actor], buying: Callable[[str, str], Action], name: str) -> Button:
    """If nobody can buy it, the richest who could use it says why."""
    offers = [(actor, each) for actor in actors for each in _offers(actor, buying, name)]
    able = [(actor, offer) for actor, offer in offers if not offer.refusal]
    users = [
        each for each in offers if name not in ITEMS or models.can_use(each[0].model, ITEMS[name])
    ]
    buyer, best = max(able or users or offers, key=lambda each: each[0].model.gold)
    card = deeds.button(buyer, buying(buyer.id, name))
    if name in ITEMS and actors[1:]:  # all on one footing, whoever might buy
        card = replace(card, detail=glossary.item_text(ITEMS[name]))
    if not able:
        return replace(card, refusal=best.refusal)
    if not actors[1:] and not card.refusal:
        return card
    return replace(card, command=None, refusal=None, menu=tuple(offer for _, offer in offers))


def _offers(actor: Actor, buying: Callable[[str, str], Action], name: str) -> list[Button]:
    hero, offer = actor.model, deeds.button(actor, buying(actor.id, name))
    if offer.refusal == equipment.FULL and (swaps := list(swapping.offers(actor, name))):
        return swaps
    detail = _for_buyer(hero, name)
    return [replace(offer, label=f"For {hero.name}", detail=detail, art=shapes.art(hero))]


def _for_buyer(hero: Model, name: str) -> str:
    has = f"Has {glossary.goods(hero.gold, hero.gear) or 'nothing'}."
    if name not in ITEMS or ITEMS[name].kind != "weapon":
        return has
    return f"{chances.dice(models.weapon_dice(ITEMS[name], hero.stats['s']))} with it. {has}"


def _group(actor: Actor, label: str, actions: Sequence[Action]) -> list[Button]:
    return [menu(label, [deeds.button(actor, each) for each in actions])] if actions else []


def _hero(actor: Actor) -> Button:
    known, hero, name = actor.known, actor.model, actor.id
    if hero.status != "alive":
        card = deeds.button(actor, do.Replace(name))
        return replace(card, detail="Dead. Roll up a new Hero for this seat.", art=shapes.art(hero))
    unknown = [s.id for s in SPELLS.values() if s.price and s.id not in hero.spells]
    spare: list[Action] = [do.Lead(name), do.StepUp(name), do.Promote(name)]
    spare += [do.Dismiss(name, man.id) for man in followers.of(known) if man.seat == hero.seat]
    buttons = [
        *_group(actor, "Train", [do.Train(name, stat) for stat in STATS]),
        *_group(actor, "Learn a spell", [do.Learn(name, s) for s in unknown if hero.spells]),
        *_group(actor, "Sell", [do.Sell(name, item) for item in hero.gear if ITEMS[item].price]),
        *menus.gifts(actor, known.heroes),
        *menus.belongings(actor),
        *(deeds.button(actor, action) for action in spare if not actor.refusal(action)),
    ]
    ills = [names.CONDITIONS[effect.kind][0] for effect in hero.effects]
    if short := hero.stats["w"] - hero.wounds:
        ills.append(f"Sets out {names.wounds(short)} short, from want or fever")
    detail = "".join(f"{each}. " for each in (*ills, glossary.goods(0, hero.gear)) if each)
    return Button(
        f"{hero.name} · {hero.gold:,} gold",
        detail.strip(),
        art=shapes.art(hero),
        menu=tuple(buttons),
    )
