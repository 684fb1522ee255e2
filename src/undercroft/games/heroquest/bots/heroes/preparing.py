"""Before the quest: claiming a hero, shopping, and drafting spells."""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import say
from undercroft.games.heroquest.actions import Action, Buy, Claim, Draft, Give, Hire, Ready
from undercroft.games.heroquest.bots.heroes.belongings import is_better_with, more_use, use_to
from undercroft.games.heroquest.bots.heroes.outlook import Choice, is_frail
from undercroft.games.heroquest.entries import Hireling, Item
from undercroft.games.heroquest.rules import figures, shop
from undercroft.games.heroquest.state import Hero, Known

_ENOUGH = 6  # figures; more only block each other's way


def choose(known: Known, seat: Seat, actions: Sequence[Action]) -> Choice:
    if known.phase == "threshold":
        return Decision(Ready(), say("The party sets out."))
    for action in actions:
        if isinstance(action, Claim):
            return Decision(action, say("It is {player}'s pick.", player=action.player))
    if groups := [known.catalogue.draft[each.group] for each in actions if isinstance(each, Draft)]:
        group = max(groups, key=lambda each: each.hint)
        why = group.own_text or say(
            "The {group} spells are the best that are left.", group=group.noun()
        )
        return Decision(Draft(group.id), why)
    hero = known.hero(seat)
    assert hero
    return _shop(known, hero, actions)


def _shop(known: Known, hero: Hero, actions: Sequence[Action]) -> Choice:
    for gift in actions:
        if isinstance(gift, Give) and (item := figures.carried(hero, gift.item)):
            other = known.hero(gift.to)
            if other and is_better_with(other, hero, item):
                return Decision(gift, more_use(other, item))
    for kind in hero.followers:
        if Hire(kind) in actions:
            return Decision(Hire(kind), say("Good help is worth its wage."))
    if choice := _hire(known, hero, actions):
        return choice
    least = 0.25 if is_frail(hero) else 0.5  # there is little else for him to save up for
    for_sale = shop.offers(known)
    offers: list[tuple[float, Action, Item]] = []
    for action in actions:
        if isinstance(action, Buy):
            ware, price, coin, *_ = for_sale[action.item]
            use = use_to(hero, ware)
            is_for_no_gold = bool(coin or not price)  # so there is nothing to save up for
            use = max(use, least) if is_for_no_gold and use > 0 else use
            offers.append((use, action, replace(ware, price=price)))
    if not (wanted := [offer for offer in offers if offer[0] >= least]):
        return Decision(Ready(), say("Nothing affordable is worth buying."))
    _, action, best = max(wanted, key=lambda offer: offer[0] / max(1, offer[2].price))
    return Decision(action, say("{Ware} adds the most for its price.", ware=best.noun("the")))


def _hire(known: Known, hero: Hero, actions: Sequence[Action]) -> Choice | None:
    """Before any gear: while there is room, one more figure does more than one more die."""
    kinds = [known.catalogue.hirelings[each.kind] for each in actions if isinstance(each, Hire)]
    promised = sum(len(each.followers) for each in known.heroes)
    if not kinds or len(known.heroes) + promised >= _ENOUGH:
        return None
    had = {each.hired for each in known.heroes}
    best = max(kinds, key=lambda kind: (kind.id not in had, _strength(kind) / (50 + kind.price)))
    why = say("{Hireling} is the most help for the gold.", hireling=best.noun("a"))
    return Decision(Hire(best.id), why)


def _strength(kind: Hireling) -> float:
    return (kind.attack + len(kind.abilities)) * (kind.body + kind.defend / 2)
