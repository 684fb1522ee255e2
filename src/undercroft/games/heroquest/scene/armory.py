"""The armory: what is for sale, what each hero would gain by it, and who pays (HQ-END-6)."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen import english
from undercroft.core.screen.buttons import menu
from undercroft.core.screen.scene import Button, Command, Prompt
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.catalogue import Item
from undercroft.games.heroquest.rules import figures, preparing
from undercroft.games.heroquest.scene import deeds, menus, names
from undercroft.games.heroquest.scene.actor import Actor
from undercroft.games.heroquest.scene.names import the
from undercroft.games.heroquest.scene.orders import ClubTogether, SetOut
from undercroft.games.heroquest.state import Hero, Known

TITLE, _RULE = "The armory", "HQ-END-6"


def prompt(actors: list[Actor]) -> Prompt:
    """For the heroes whom one person plays. Their gold is one purse."""
    stock = sorted(preparing.armory(actors[0].known), key=lambda item: item.price)
    buttons = [Button("For sale", menu=tuple(_ware(actors, item) for item in stock))]
    if givers := tuple(card for actor in actors if (card := _purse(actor)).menu):
        buttons.append(Button("Share out", "Hand gold and goods to another hero.", menu=givers))
    set_out = Command(tuple(actor.hero.seat for actor in actors), SetOut())
    detail = "Buy, then set out. Unspent gold is kept."
    buttons.append(Button("Set out", detail, "Space", primary=True, command=set_out))
    between = " between you" if actors[1:] else ""
    restored = "Body and spells are restored, and new heroes replace any who fell."
    text = f"{restored} You have {_gold(actors):,} gold{between}."
    return Prompt(TITLE, text, tuple(buttons), _RULE, covers_board=True)


def _gold(actors: list[Actor]) -> int:
    return sum(actor.hero.gold for actor in actors)


def _ware(actors: list[Actor], item: Item) -> Button:
    if (short := item.price - _gold(actors)) > 0:
        card = Button("", refusal=Refusal(_RULE, f"{short:,} gold short."))
    else:
        buyers = [_purchase(actors, actor, item) for actor in actors]
        card = menu("", buyers) if buyers[1:] else buyers[0]
    label = f"{item.name} · {item.price} gold"
    return replace(card, label=label, detail=item.text, art=names.item_art(item), rule=item.rule)


def _purchase(actors: list[Actor], actor: Actor, item: Item) -> Button:
    hero = actor.hero
    button = deeds.button(actor, do.Buy(item.id), f"Buy for {the(hero.who)}")
    if not figures.can_use(hero, item):
        return replace(button, detail="", art=hero.kind)
    notes = [_gain(actor.known, hero, item)]
    if hero.gold < item.price <= _gold(actors):
        shares = _shares([each.hero for each in actors], hero, item.price)
        payers = [each.hero for each in actors if each.hero.seat in shares]
        paid = [f"{payer.name} {shares[payer.seat]}" for payer in payers]
        notes.append(f"Who pays: {', '.join(paid)}.")
        seats = tuple(seat for seat in actor.known.shopping if seat in (*shares, hero.seat))
        order = ClubTogether(item.id, hero.id, hero.seat, shares)
        button = replace(button, refusal=None, command=Command(seats, order))
    return replace(button, detail=" ".join(filter(None, notes)), art=hero.kind)


def _shares(heroes: list[Hero], owner: Hero, price: int) -> dict[str, int]:
    """By seat. The new owner pays all that he can, and then the richest."""
    shares = {}
    for hero in sorted(heroes, key=lambda each: (each is not owner, -each.gold)):
        if share := min(hero.gold, price):
            shares[hero.seat], price = share, price - share
    return shares


def _gain(known: Known, hero: Hero, item: Item) -> str:
    if item in hero.items:
        return "Has one already."
    after = replace(hero, items=[*hero.items, item])
    attack = [figures.attack_dice(known, each, figures.weapons(each)[0]) for each in (hero, after)]
    defend = [figures.defend_dice(known, each) for each in (hero, after)]
    for name, (now, then) in (("Attack", attack), ("Defend", defend)):
        if then > now:
            return f"{name} rises from {now} to {then}."
    return "No more dice than now." if item.attack or item.defend else ""


def _purse(actor: Actor) -> Button:
    hero = actor.hero
    goods = english.upper_first(names.goods(hero.gold, [item.name for item in hero.items]))
    return Button(hero.name, goods, art=hero.kind, menu=tuple(menus.gifts(actor)))
