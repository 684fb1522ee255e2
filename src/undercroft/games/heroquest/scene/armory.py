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
from undercroft.games.heroquest.rules import figures, hiring, shop
from undercroft.games.heroquest.scene import descriptions, menus, names, sheets
from undercroft.games.heroquest.shop_entries import Stall
from undercroft.games.heroquest.state import Hero, Known
from undercroft.games.heroquest.vocabulary.terms import STATS

TITLE, _RULE = say("The armory"), "HQ-END-6"


def prompt(actors: list[Actor]) -> Prompt:
    """For the heroes whom one person plays. Their gold is one purse."""
    known = actors[0].known
    offers, buttons = sorted(shop.offers(known).values(), key=lambda each: each.price), []
    own = known.shop or Stall()
    for rule, label in _counters(known).items():
        if wares := tuple(_offer(actors, each) for each in offers if each.rule == rule):
            buttons.append(Button(label, menu=wares))
    owed = [(it, kind) for it in actors for kind in hiring.unpaid(known, it.hero)]
    if owed:
        wages = (replace(_hire(actors, *each), art=each[1].art or "ally") for each in owed)
        buttons.insert(
            0, Button(say("Wages"), say("Whoever is not paid leaves."), menu=tuple(wages))
        )
    if (kinds := known.catalogue.hirelings.values()) and shop.has_armory(known):
        buttons.append(
            Button(say("For hire"), menu=tuple(_follower(actors, kind) for kind in kinds))
        )
    if givers := tuple(card for actor in actors if (card := _purse(actor)).menu):
        buttons.append(
            Button(say("Share out"), say("Hand gold and goods to another hero."), menu=givers)
        )
    set_out = Command(tuple(actor.hero.seat for actor in actors), SetOut())
    detail = say("Buy, then set out. Unspent gold is kept.")
    going = listed(kind.noun("the") for _, kind in owed)
    confirm = (
        say("Without a wage, {hirelings} will leave for good.", hirelings=going) if owed else ""
    )
    buttons.append(
        Button(say("Set out"), detail, "Space", primary=True, confirm=confirm, command=set_out)
    )
    purse = say("You have {gold} gold between you.") if actors[1:] else say("You have {gold} gold.")
    restored = say("Body and spells are restored, and new heroes replace any who fell.")
    coin = shop.currency(known)
    coins = coin and say("The party has {coins}.", coins=shop.amount(shop.purse(known, coin), coin))
    text = sentences(written(own.text), restored, purse.given(gold=_gold(actors)), coins or "")
    return Prompt(written(own.name) or TITLE, text, tuple(buttons), _RULE, covers_board=True)


def _gold(actors: list[Actor]) -> int:
    return sum(actor.hero.gold for actor in actors)


def _counters(known: Known) -> dict[str, Text]:
    """The heading of each list of wares, by its rule."""
    if not known.shop:
        return {_RULE: say("For sale")}
    coin = shop.currency(known)
    own = say("For {coins}", coins=coin.noun("plural")) if coin else say("For sale")
    return {shop.RULE: own, _RULE: TITLE}


def _offer(actors: list[Actor], offer: shop.Offer) -> Button:
    item, known = offer.item, actors[0].known
    card = _ware(actors, replace(item, price=0 if offer.currency else offer.price))
    if refusal := shop.barter_refusal(known, offer):
        card = replace(card, menu=(), command=None, refusal=refusal)
    left = say("{count} left.", count=offer.left) if offer.left else ""
    label = say("{name} · {cost}", name=item.noun(), cost=offer.cost)
    return replace(card, label=label, detail=sentences(card.detail, left))


def _ware(actors: list[Actor], item: Item) -> Button:
    card = _card(actors, item, [_purchase(actors, actor, item) for actor in actors])
    label, text = _tag(item), sheets.item_text(actors[0].known.catalogue, item)
    return replace(card, label=label, detail=text, art=names.item_art(item), rule=item.rule)


def _card(actors: list[Actor], ware: Item | Hireling, buyers: list[Button]) -> Button:
    if (short := ware.price - _gold(actors)) > 0:
        return Button("", refusal=Refusal(_RULE, say("{short} gold short.", short=short)))
    return menu("", buyers) if buyers[1:] else buyers[0]


def _tag(ware: Item | Hireling) -> Text:
    return say("{name} · {price} gold", name=ware.noun(), price=ware.price)


def _follower(actors: list[Actor], kind: Hireling) -> Button:
    hirers = [_hire(actors, actor, kind) for actor in actors]
    card = _card(actors, kind, hirers)
    text = sheets.hireling_text(actors[0].known.catalogue, kind)
    return replace(card, label=_tag(kind), detail=text, art=kind.art or "ally", rule=hiring.RULE)


def _hire(actors: list[Actor], actor: Actor, kind: Hireling) -> Button:
    hero, action = actor.hero, do.Hire(kind.id)
    button = replace(descriptions.button(actor, action), detail="", art=names.portrait(hero))
    price = hiring.price(hero, kind)
    if refusal := hiring.hire_refusal(actor.known, replace(hero, gold=price), action):
        return replace(button, refusal=refusal)
    return _pooled(actors, hero, replace(kind, price=price), button)


def _purchase(actors: list[Actor], actor: Actor, item: Item) -> Button:
    hero = actor.hero
    button = descriptions.button(actor, do.Buy(item.id), say("Buy for {hero}", hero=the(hero.who)))
    if not figures.can_use(hero, item):
        return replace(button, detail="", art=names.portrait(hero))
    button = replace(button, detail=_gain(actor.known, hero, item), art=names.portrait(hero))
    return _pooled(actors, hero, item, button)


def _pooled(actors: list[Actor], hero: Hero, ware: Item | Hireling, button: Button) -> Button:
    """The others make up what he lacks, if they can."""
    if not hero.gold < ware.price <= _gold(actors):
        return button
    shares = _shares([each.hero for each in actors], hero, ware.price)
    payers = [each.hero for each in actors if each.hero.seat in shares]
    paid = (say("{name} {gold}", name=written(it.name), gold=shares[it.seat]) for it in payers)
    detail = sentences(button.detail, say("Who pays: {shares}.", shares=listed(paid, ", ")))
    seats = tuple(seat for seat in actors[0].known.shopping if seat in (*shares, hero.seat))
    order = ClubTogether(ware.id, hero.id, hero.seat, shares, hires=isinstance(ware, Hireling))
    return replace(button, detail=detail, refusal=None, command=Command(seats, order))


def _shares(heroes: list[Hero], owner: Hero, price: int) -> dict[str, int]:
    """By seat. The new owner pays all that he can, and then the richest."""
    shares = {}
    for hero in sorted(heroes, key=lambda each: (each is not owner, -each.gold)):
        if share := min(hero.gold, price):
            shares[hero.seat], price = share, price - share
    return shares


def _gain(known: Known, hero: Hero, item: Item) -> Text:
    if item.ref in hero.held:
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
