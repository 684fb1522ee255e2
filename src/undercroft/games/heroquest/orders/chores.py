"""What is done unasked, because no player would do otherwise."""

from msgspec.structs import replace

from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.orders.actor import Actor
from undercroft.games.heroquest.rules import figures, searching, sight, spells
from undercroft.games.heroquest.state import Hero, View
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability


def chore(actor: Actor) -> Action | None:
    known, turn = actor.known, actor.turn
    # Who takes a dead hero's goods is a choice, since all in the room may.
    for pile in known.piles:
        if not pile.goods_of and not actor.refusal(do.PickUp(pile.id)):
            return do.PickUp(pile.id)
    # A turn not yet begun is always offered, or a hero with nothing to do would pass for ever.
    if not (turn.rolled or turn.acted) or sight.is_in_rock(known, actor.hero):
        return None
    return None if any(_is_a_choice(actor, action) for action in actor.actions) else do.EndTurn()


def is_searched(actor: Actor, action: do.SearchTraps | do.SearchDoors) -> bool:
    """A search finds all that there is, so that a second finds nothing."""
    known = actor.known
    is_traps = isinstance(action, do.SearchTraps)
    searched = known.searched_for_traps if is_traps else known.searched_for_doors
    return not searching.covered(known, actor.hero) & ~searched


def _is_a_choice(actor: Actor, action: Action) -> bool:
    """Whether it is worth holding the turn open for."""
    item = figures.carried(actor.hero, getattr(action, "item", ""))
    match action:
        case do.EndTurn() | do.Abandon():
            return False
        case do.RollMove():
            return bool(actor.at_best.reach())
        case do.SearchTraps() | do.SearchDoors():
            return not is_searched(actor, action)
        case do.Drink():  # any other potion is as good out of turn
            return bool(item and item.power and _could_strike_again(actor, item.power))
        case do.Use() if item and item.power and item.power.verb(verbs.Recall):
            return not actor.is_at_peace
        case do.Cast(spell) if actor.is_at_peace:  # a free power would else hold every turn open
            power = spells.card(actor.known, actor.hero, spell)
            return power.cost == "action" or power.mends or bool(power.heals)
        case do.Give(to):
            other = actor.known.hero(to)
            return bool(item and other and _is_better_given(item, actor.hero, other))
    return True


def _could_strike_again(actor: Actor, potion: Ability) -> bool:
    hero, known = actor.hero, actor.known
    brewed = replace(hero, lastings=(*hero.lastings, *potion.lastings))
    if hero.has("extra-attack") or not brewed.has("extra-attack"):
        return False
    heroes = [brewed if other is hero else other for other in known.heroes]
    after = Actor(View(replace(known, heroes=heroes)), brewed)
    return any(isinstance(action, do.Attack) for action in after.actions)


def _is_better_given(item: Item, hero: Hero, other: Hero) -> bool:
    if item.heals:
        return other.body < min(hero.body, figures.full_body(other))
    if not figures.can_use(other, item):
        return False
    if not figures.can_use(hero, item):
        return True
    if item.slot:
        return item not in figures.armour(hero) or hero.items.count(item) > 1
    return item != figures.hand_weapon(hero) and item.attack > figures.weapons(other)[0].attack
