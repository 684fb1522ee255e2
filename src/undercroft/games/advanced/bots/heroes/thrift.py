"""The hard party's money and gear: it goes to town sooner, and shops from one purse."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action, AnyDeed
from undercroft.games.advanced.bots.heroes import shopping as wishes
from undercroft.games.advanced.bots.heroes import worth
from undercroft.games.advanced.bots.heroes.look import Choice, Look
from undercroft.games.advanced.catalogue import FOLLOWERS, ITEMS
from undercroft.games.advanced.rules import followers, gear, models, shopping, town, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.window import distance

WEARY = 0.8  # of vigour, while town is only one flight away
SPARE = 100  # gold, after the bills, that is worth a journey
# He urges an early journey for so many turns of every ROUND. For the rest he goes along with those
# of another mind, or a party of mixed levels would pull both ways for ever.
URGING, ROUND = 8, 12


def is_spent(known: Known) -> bool:
    if worth.is_spent(known):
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
    spare -= sum(FOLLOWERS[each.kind].upkeep for each in hired)
    if spare >= SPARE * known.expedition and len(hired) < wishes.MOST_HIRED:
        return True
    return spare >= 0 and worth.vigour(known) < WEARY - worth.BOLDER_EACH_TRIP * known.expedition


def choose(known: Known, seat: Seat) -> Decision[Action]:
    hero = known.model(seat)
    assert hero
    usual = wishes.choose(known, seat)
    for deed, why in _from_one_purse(known, hero, usual.action):
        if not shopping.refusal(known, hero, deed):
            return Decision(deed, why)
    return usual


def _from_one_purse(known: Known, hero: Model, usual: Action) -> Iterator[tuple[AnyDeed, str]]:
    """Gold goes only down the marching order, so it cannot be passed back and forth."""
    name, places = hero.id, [each.id for each in known.heroes]
    after = known.heroes[places.index(name) + 1 :] if name in places else []
    later = [each for each in after if each.seat in known.shopping and each.calling]
    hire, is_done = do.Hire(name, "sergeant"), type(usual) is do.EndPhase
    is_luxury = type(usual) is do.Buy and ITEMS[usual.item].kind in ("potion", "supply")
    if (is_done or is_luxury) and len(followers.of(known)) < wishes.MOST_HIRED:
        yield hire, "Nothing that gold buys is worth as much as another sword."
        if later and hero.gold + sum(m.gold for m in later) >= shopping.price(known, hero, hire):
            yield do.Give(name, later[0].id, gold=hero.gold), "Clubbing together for a sergeant."
    if is_done:
        yield do.Learn(name, "still-air"), "Still Air gives us a round with no reply."
        if later:
            yield do.Give(name, later[0].id, gold=hero.gold), "You may have a use for what is left."


def trade_up(look: Look) -> Choice:
    """Into better armour, or a better shield or ring, that lies at his feet."""
    model = look.model
    for pile in look.known.piles:
        if model.role != "hero" or distance(pile.at, model.at) > 1:
            continue
        for item in map(ITEMS.__getitem__, pile.gear):
            rivals = [old for old in gear.rivals(model, item.id) if ITEMS[old].t < item.t]
            if not rivals or not models.can_use(model, item):
                continue
            take = do.PickUp(model.id, pile.id, item.id, rivals[0])
            if choice := look.attempt(take, f"{item.name} is better than what I have."):
                return choice
            is_in_reach = zones.is_beside(look.known, model.at, pile.at)
            if item.kind == "armour" and model.armoured and is_in_reach:
                return look.attempt(do.ChangeArmour(model.id), "Off with this, for a better suit.")
    return None
