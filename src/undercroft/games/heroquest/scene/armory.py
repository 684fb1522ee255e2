"""The armory: what is for sale, what each hero would gain by it, and who pays (HQ-END-6)."""

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.buttons import menu
from undercroft.core.screen.message import Text, capital, listed, say, sentences, written
from undercroft.core.screen.scene import Button, Command, Prompt
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest import nouns
from undercroft.games.heroquest.entries import Hireling, Item
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.orders.kinds import ClubTogether, SetOut
from undercroft.games.heroquest.rules import figures, hiring, preparing
from undercroft.games.heroquest.scene import descriptions, menus, names, sheets
from undercroft.games.heroquest.state import Hero, Known
from undercroft.games.heroquest.vocabulary.terms import STATS

TITLE, _RULE = say("The armory"), "HQ-END-6"


def prompt(actors: list[Actor]) -> Prompt:
    """For the heroes whom one person plays. Their gold is one purse."""
    stock = sorted(preparing.armory(actors[0].known), key=lambda item: item.price)
    buttons = [Button(say("For sale"), menu=tuple(_ware(actors, item) for item in stock))]
    if kinds := actors[0].known.catalogue.hirelings.values():
        buttons.append(
            Button(say("For hire"), menu=tuple(_follower(actors, kind) for kind in kinds))
        )
    if givers := tuple(card for actor in actors if (card := _purse(actor)).menu):
        buttons.append(
            Button(say("Share out"), say("Hand gold and goods to another hero."), menu=givers)
        )
    set_out = Command(tuple(actor.hero.seat for actor in actors), SetOut())
    detail = say("Buy, then set out. Unspent gold is kept.")
    buttons.append(Button(say("Set out"), detail, "Space", primary=True, command=set_out))
    purse = say("You have {gold} gold between you.") if actors[1:] else say("You have {gold} gold.")
    restored = say("Body and spells are restored, and new heroes replace any who fell.")
    text = sentences(restored, purse.given(gold=_gold(actors)))
    return Prompt(TITLE, text, tuple(buttons), _RULE, covers_board=True)


def _gold(actors: list[Actor]) -> int:
    return sum(actor.hero.gold for actor in actors)


def _ware(actors: list[Actor], item: Item) -> Button:
    if (short := item.price - _gold(actors)) > 0:
        card = Button("", refusal=Refusal(_RULE, say("{short} gold short.", short=short)))
    else:
        buyers = [_purchase(actors, actor, item) for actor in actors]
        card = menu("", buyers) if buyers[1:] else buyers[0]
    label, text = _tag(item), sheets.item_text(actors[0].known.catalogue, item)
    return replace(card, label=label, detail=text, art=names.item_art(item), rule=item.rule)


def _tag(ware: Item | Hireling) -> Text:
    return say("{name} · {price} gold", name=ware.noun(), price=ware.price)


def _follower(actors: list[Actor], kind: Hireling) -> Button:
    hirers = [
        replace(
            descriptions.button(actor, do.Hire(kind.id)), detail="", art=names.portrait(actor.hero)
        )
        for actor in actors
    ]
    card = menu("", hirers) if hirers[1:] else hirers[0]
    text = sheets.hireling_text(actors[0].known.catalogue, kind)
    return replace(card, label=_tag(kind), detail=text, art=kind.art or "ally", rule=hiring.RULE)


def _purchase(actors: list[Actor], actor: Actor, item: Item) -> Button:
    hero = actor.hero
    button = descriptions.button(actor, do.Buy(item.id), say("Buy for {hero}", hero=the(hero.who)))
    if not figures.can_use(hero, item):
        return replace(button, detail="", art=names.portrait(hero))
    notes = [_gain(actor.known, hero, item)]
    if hero.gold < item.price <= _gold(actors):
        shares = _shares([each.hero for each in actors], hero, item.price)
        payers = [each.hero for each in actors if each.hero.seat in shares]
        paid = (
            say("{name} {gold}", name=written(each.name), gold=shares[each.seat]) for each in payers
        )
        notes.append(say("Who pays: {shares}.", shares=listed(paid, ", ")))
        seats = tuple(seat for seat in actor.known.shopping if seat in (*shares, hero.seat))
        order = ClubTogether(item.id, hero.id, hero.seat, shares)
        button = replace(button, refusal=None, command=Command(seats, order))
    return replace(button, detail=sentences(*notes), art=names.portrait(hero))


def _shares(heroes: list[Hero], owner: Hero, price: int) -> dict[str, int]:
    """By seat. The new owner pays all that he can, and then the richest."""
    shares = {}
    for hero in sorted(heroes, key=lambda each: (each is not owner, -each.gold)):
        if share := min(hero.gold, price):
            shares[hero.seat], price = share, price - share
    return shares


def _gain(known: Known, hero: Hero, item: Item) -> Text:
    if item in hero.items:
        return say("Has one already.")
    after = replace(hero, held=(*hero.held, item.ref))
    attack = [figures.attack_dice(known, each, figures.weapons(each)[0]) for each in (hero, after)]
    defend = [figures.defend_dice(known, each) for each in (hero, after)]
    for name, (now, then) in ((STATS["attack"], attack), (STATS["defend"], defend)):
        if then > now:
            return say("{Stat} rises from {now} to {then}.", stat=name, now=now, then=then)
    return say("No more dice than now.") if item.attack or item.defend else ""


def _purse(actor: Actor) -> Button:
    hero = actor.hero
    goods = capital(nouns.goods(actor.known.catalogue, hero.gold, hero.held))
    return Button(
        written(hero.name), goods, art=names.portrait(hero), menu=tuple(menus.gifts(actor))
    )
