"""The town, and the making of new Heroes, as cards over the board."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from undercroft.core.scene import Button, Command, Prompt, Viewer
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.catalogue import FOLLOWERS, ITEMS, SPELLS, STATS
from undercroft.games.advanced.rules import followers, models, shopping
from undercroft.games.advanced.scene import deeds, glossary, labels, menus, shapes, sheets
from undercroft.games.advanced.scene.actor import Actor
from undercroft.games.advanced.scene.orders import Outfit, SetOut
from undercroft.games.advanced.state import View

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
    if new:
        title, rule = "New Heroes", "AHQ-HERO-8"
        text = "Choose their callings, and then buy their gear. Or leave it all to us."
        buttons = [_callings(actor) for actor in new]
        command = Command(tuple(actor.seat for actor in new), Outfit())
        detail = "Callings, weapons and armour, which you can still change."
        buttons.append(Button("Equip as suggested", detail, "E", command=command))
    else:
        title, rule = "In town", "AHQ-TOWN-1"
        purses = ", ".join(f"{actor.model.name} {actor.model.gold:,}" for actor in living)
        text = f"Gold: {purses}. " * bool(living) + "Prices are double this visit. " * known.dear
        text += "What is not spent is kept safe for the next visit."
        party = Button("The party", "Train, sell, give and heal.", menu=tuple(map(_hero, actors)))
        buttons = [party, *_stalls(living)] if living else [party]
    return Prompt(title, text, (*buttons, _set_out(actors, seats)), rule, covers_board=True)


def _set_out(actors: list[Actor], seats: tuple[str, ...]) -> Button:
    heroes = [actor.model for actor in actors]
    warnings = [
        f"{hero.name} is dead, and not replaced." for hero in heroes if hero.status != "alive"
    ]
    warnings += [
        f"{hero.name} has no weapon."
        for hero in heroes
        if hero.status == "alive" and hero.calling and not models.best_weapon(hero)
    ]
    is_ready = all(hero.calling for hero in heroes)
    detail = "Enter the dungeon." if is_ready else "Equip them as suggested, and enter the dungeon."
    command, confirm = Command(seats, SetOut()), " ".join(warnings)
    return Button("Set out", detail, "Space", primary=True, confirm=confirm, command=command)


def _callings(actor: Actor) -> Button:
    hero = actor.model
    detail = f"{hero.kind.capitalize()} · {sheets.numbers(hero)} · {hero.gold} gold"
    choices = do.Choose(hero.id, "warrior"), do.Choose(hero.id, "wizard")
    return Button(hero.name, detail, menu=tuple(deeds.button(actor, each) for each in choices))


def _stalls(actors: list[Actor]) -> Iterator[Button]:
    has_wizard = any(actor.model.calling == "wizard" for actor in actors)
    for label, kinds in _STALLS.items():
        wares = [item.id for item in shopping.WARES if item.kind in kinds]
        if has_wizard or kinds != ("component",):
            yield Button(label, menu=tuple(_ware(actors, do.Buy, item) for item in wares))
    hired = [kind for kind, profile in FOLLOWERS.items() if profile.hire]
    yield Button("Henchmen", menu=tuple(_ware(actors, do.Hire, kind) for kind in hired))


def _ware(actors: list[Actor], buying: Callable[[str, str], Action], name: str) -> Button:
    """If nobody can buy it, the richest says why."""
    offers = [(actor, deeds.button(actor, buying(actor.id, name))) for actor in actors]
    able = [(actor, offer) for actor, offer in offers if not offer.refusal]
    users = [
        each for each in offers if name not in ITEMS or models.can_use(each[0].model, ITEMS[name])
    ]
    _, card = max(able or users or offers, key=lambda each: each[0].model.gold)
    if name in ITEMS and actors[1:]:  # all on one footing, whoever might buy
        card = replace(card, detail=glossary.item_text(ITEMS[name]))
    if not able or not actors[1:]:
        return card
    buyers = tuple(
        replace(
            offer,
            label=f"For {actor.model.name}",
            detail=f"Has {glossary.goods(actor.model.gold, actor.model.gear) or 'nothing'}.",
            art=shapes.art(actor.model),
        )
        for actor, offer in offers
    )
    return replace(card, command=None, menu=buyers)


def _group(actor: Actor, label: str, actions: Sequence[Action]) -> list[Button]:
    return [menus.menu(label, [deeds.button(actor, each) for each in actions])] if actions else []


def _hero(actor: Actor) -> Button:
    known, hero, name = actor.known, actor.model, actor.id
    if hero.status != "alive":
        said = labels.said(actor, do.Replace(name))
        card = deeds.button(actor, do.Replace(name), f"{hero.name} is dead")
        return replace(card, detail=f"{said.label} in his place.", art=shapes.art(hero))
    unknown = [s.id for s in SPELLS.values() if s.price and s.id not in hero.spells]
    needs: list[Action] = [do.Cure(name, x) for x in ("lost-hand", "lost-leg") if hero.has(x)]
    needs += [do.Raise(name, other.id) for other in known.party if other.status == "dead"]
    spare: list[Action] = [do.Lead(name), do.StepUp(name), do.Promote(name)]
    spare += [do.Dismiss(name, man.id) for man in followers.of(known) if man.seat == hero.seat]
    buttons = [
        *(deeds.button(actor, action) for action in needs),
        *_group(actor, "Train", [do.Train(name, stat) for stat in STATS]),
        *_group(actor, "Learn a spell", [do.Learn(name, s) for s in unknown if hero.spells]),
        *_group(actor, "Sell", [do.Sell(name, item) for item in hero.gear if ITEMS[item].price]),
        *menus.gifts(actor, known.heroes),
        *menus.belongings(actor),
        *(deeds.button(actor, action) for action in spare if not actor.refusal(action)),
    ]
    detail = glossary.goods(hero.gold, hero.gear) or "Has nothing."
    return Button(hero.name, detail, art=shapes.art(hero), menu=tuple(buttons))
