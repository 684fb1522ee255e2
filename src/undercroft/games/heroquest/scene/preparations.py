"""The prompts before play: picking characters, the armory, and dividing the spells."""

from msgspec.structs import replace

from undercroft.core import english
from undercroft.core.scene import Button, Command, Prompt, Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.catalogue import HEROES, SPELL_GROUPS, Item
from undercroft.games.heroquest.rules import preparing
from undercroft.games.heroquest.scene import deeds, menus, names, sheets
from undercroft.games.heroquest.scene.actor import Actor
from undercroft.games.heroquest.scene.names import the
from undercroft.games.heroquest.scene.orders import AsSuggested, SetOut
from undercroft.games.heroquest.state import View

_TITLES = {
    "pick": "Picking characters",
    "shop": "The armory",
    "draft": "Dividing the spells",
    "threshold": "The quest begins",
}


def prompt(view: View, viewer: Viewer) -> Prompt:
    known = view.known
    waited_for = [seat for seat in preparing.to_act(known) if seat in viewer.held]
    actors = [Actor(view, hero, viewer.held) for hero in known.heroes if hero.seat in waited_for]
    if not actors:
        return Prompt(
            _TITLES[known.phase], covers_board=bool(known.phase == "shop" and viewer.held)
        )
    if known.phase == "threshold":
        return Prompt(_TITLES[known.phase], buttons=(deeds.button(actors[0], do.Ready(), "Begin"),))
    return {"pick": _pick, "shop": _shop, "draft": _draft}[known.phase](actors)


def _pick(actors: list[Actor]) -> Prompt:
    players = preparing.claimants(actors[0].known)
    if len(players) == 1:
        buttons = [_character(actor, players[0]) for actor in actors]
        title, text = f"{players[0]}, pick a hero", "The highest roll picks first."
    else:
        buttons = [Button(p, menu=tuple(_character(actor, p) for actor in actors)) for p in players]
        title, text = "Pick your heroes", "Agree among yourselves who plays whom."
    return Prompt(title, text, tuple(buttons), "HQ-SET-2", covers_board=True)


def _character(actor: Actor, player: str) -> Button:
    hero = actor.hero
    detail = f"Body {hero.body} · {sheets.dice_line(actor.known, hero)}.\n{HEROES[hero.kind].text}"
    return replace(deeds.button(actor, do.Claim(player), hero.name), detail=detail)


def _shop(actors: list[Actor]) -> Prompt:
    wares = tuple(_ware(actors, item) for item in preparing.armory(actors[0].known))
    buttons = [Button("For sale", menu=wares)]
    if givers := tuple(card for actor in actors if (card := _purse(actor)).menu):
        buttons.append(Button("Share out", "Hand gold and goods to another hero.", menu=givers))
    seats = tuple(actor.hero.seat for actor in actors)
    set_out = Command(seats, SetOut())
    buttons.append(Button("Set out", "Begin the quest.", "Space", primary=True, command=set_out))
    purses = ", ".join(f"{actor.hero.name} {actor.hero.gold:,}" for actor in actors)
    text = f"Body and spells are restored. Gold: {purses}."
    return Prompt(_TITLES["shop"], text, tuple(buttons), "HQ-END-6", covers_board=True)


def _ware(actors: list[Actor], item: Item) -> Button:
    buyers = [
        replace(
            deeds.button(actor, do.Buy(item.id), f"Buy for {the(actor.hero.who)}"),
            detail=_means(actor, item),
            art=actor.hero.kind,
        )
        for actor in actors
    ]
    # If nobody can buy it, the richest says why.
    card, _ = max(zip(buyers, actors, strict=True), key=lambda each: each[1].hero.gold)
    if len(buyers) > 1 and not all(buyer.refusal for buyer in buyers):
        card = Button("", menu=tuple(buyers))
    label = f"{item.name} · {item.price} gold"
    return replace(card, label=label, detail=item.text, art=names.item_art(item), rule=item.rule)


def _means(actor: Actor, item: Item) -> str:
    owned = " Has one already." if item in actor.hero.items else ""
    return f"Has {actor.hero.gold:,} gold.{owned}"


def _purse(actor: Actor) -> Button:
    hero = actor.hero
    goods = english.upper_first(names.goods(hero.gold, [item.name for item in hero.items]))
    return Button(hero.name, goods, art=hero.kind, menu=tuple(menus.gifts(actor)))


def _draft(actors: list[Actor]) -> Prompt:
    (actor,) = actors
    known = actor.known
    buttons = [deeds.button(actor, do.Draft(group)) for group in SPELL_GROUPS]
    if len(preparing.groups_left(known)) == len(SPELL_GROUPS):
        seats = tuple(seat for seat in dict.fromkeys(known.drafting) if seat in actor.held)
        detail = "Earth to the Elf; Air, Fire and Water to the Wizard."
        command = Command(seats, AsSuggested())
        buttons.append(Button("As suggested", detail, "Space", primary=True, command=command))
    title = f"{actor.hero.name}, pick a group of spells"
    text = "The Wizard picks one group and the Elf one; the Wizard has two more."
    return Prompt(title, text, tuple(buttons), "HQ-SET-4", covers_board=True)
