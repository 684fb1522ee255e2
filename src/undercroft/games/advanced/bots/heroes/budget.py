"""The hard party's money and gear: it goes to town sooner, and shops from one purse."""

from collections.abc import Iterator
from typing import cast

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots.heroes import rankings, valuation
from undercroft.games.advanced.bots.heroes import shopping as wishes
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn
from undercroft.games.advanced.rules import followers, gear, models, shopping, town, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.window import distance

WEARY = 0.8  # of vigour, while town is only one flight away
SPARE = 100  # gold, after the bills, that is worth a journey
# He urges an early journey for so many turns of every ROUND. For the rest he goes along with those
# of another mind, or a party of mixed levels would pull both ways for ever.
URGING, ROUND = 8, 12


def is_spent(known: Known) -> bool:
    if valuation.is_spent(known):
        return True
    level = known.dungeon.levels[known.level]
    if (
        known.turn % ROUND >= URGING
        or level.depth > 1
        or (level.has_quest_room and not known.lairs)
    ):
        return False
    hired = followers.of(known)
    spare = sum(model.gold + model.stored for model in known.party)
    spare -= sum(town.LIVING_COST * hero.stats["fate"] for hero in known.heroes)
    spare -= sum(followers.profile(each).upkeep for each in hired)
    if spare >= SPARE * known.expedition and len(hired) < wishes.MOST_HIRED:
        return True
    return (
        spare >= 0
        and valuation.vigour(known) < WEARY - valuation.BOLDER_EACH_TRIP * known.expedition
    )


def choose(known: Known, seat: Seat) -> Decision[Action]:
    hero = known.model(seat)
    assert hero
    usual = wishes.choose(known, seat)
    for deed, why in _from_one_purse(known, hero, usual.action):
        if not shopping.refusal(known, hero, deed):
            return Decision(cast(Action, deed), why)
    return usual


def _from_one_purse(known: Known, hero: Model, usual: Action) -> Iterator[tuple[do.Deed, Text]]:
    """Gold goes only down the marching order, so it cannot be passed back and forth."""
    name, places = hero.id, [each.id for each in known.heroes]
    after = known.heroes[places.index(name) + 1 :] if name in places else []
    later = [each for each in after if each.seat in known.shopping and each.calling]
    items, hireling = known.catalogue.items, rankings.ranking(known.catalogue).hireling
    is_done = type(usual) is do.EndPhase
    is_luxury = type(usual) is do.Buy and items[usual.item].kind in ("potion", "supply")
    if hireling and (is_done or is_luxury) and len(followers.of(known)) < wishes.MOST_HIRED:
        hire = do.Hire(name, hireling.id)
        yield hire, say("Nothing that gold buys is worth as much as another sword.")
        if later and hero.gold + sum(m.gold for m in later) >= shopping.price(known, hero, hire):
            why = say("Clubbing together for {hireling}.", hireling=hireling.thing("a"))
            yield do.Give(name, later[0].id, gold=hero.gold), why
    if is_done and later:
        yield (
            do.Give(name, later[0].id, gold=hero.gold),
            say("You may have a use for what is left."),
        )


def trade_up(turn: Turn) -> Pick:
    """Into better armour, or a better shield or ring, that lies at his feet."""
    model, items = turn.model, turn.known.catalogue.items
    for pile in turn.known.piles:
        if model.role != "hero" or distance(pile.at, model.at) > 1:
            continue
        for item in map(items.__getitem__, pile.gear):
            rivals = [
                old
                for old in gear.rivals(model, item.id)
                if items[old].change("t") < item.change("t")
            ]
            if not rivals or not models.can_use(model, item):
                continue
            take = do.PickUp(model.id, pile.id, item.id, rivals[0])
            if choice := turn.attempt(
                take, say("{Item} is better than what I have.", item=item.noun())
            ):
                return choice
            is_in_reach = zones.is_beside(turn.known, model.at, pile.at)
            if item.kind == "armour" and model.armoured and is_in_reach:
                return turn.attempt(
                    do.ChangeArmour(model.id), say("Off with this, for a better suit.")
                )
    return None
