"""When a spell, a power or an item is worth using. What works but once has a price to beat."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from undercroft.core.content.statuses import Derived
from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Message, Text, say
from undercroft.games.heroquest.actions import Action, Cast, Drink, Use
from undercroft.games.heroquest.bots.heroes import sweeps, travel
from undercroft.games.heroquest.bots.heroes.estimate import BADLY_HURT, Estimate, need
from undercroft.games.heroquest.bots.heroes.outlook import FRAIL, Choice, Outlook
from undercroft.games.heroquest.bots.heroes.plays import Play, Range
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import aiming, figures, sight, spells, uses, wounds
from undercroft.games.heroquest.state import Figure, Monster
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Mask, mask_of, squares_in

_PRICE = 0.6  # what keeping it for later is worth, in Body Points, less its hint
_RANGES: dict[str, Range] = {"adjacent": "adjacent", "around": "diagonal", "sight": "sight"}
_FOR_WALKING = frozenset({"swift", "passes-monsters", "passes-walls"})


class Means(NamedTuple):
    """An ability that he may choose, and the item whose it is."""

    ability: Ability
    item: Item | None = None

    def action(self, target: Figure | None = None) -> Action:
        aim = self.ability.target
        name = target.id if target and (aim.is_one or aim.is_line or aim.side == "fallen") else ""
        if not self.item:
            return Cast(self.ability.id, name)
        return Drink(self.item.id) if self.item.potion else Use(self.item.id, name)


def price(ability: Ability, item: Item | None = None) -> float:
    if ability.recharges:
        return _PRICE / 4 - ability.hint
    runs_out = ability.is_spell or ability.uses or (item and (item.is_used_up or item.charges))
    return (_PRICE if runs_out else 0) - ability.hint


@lru_cache(maxsize=256)
def _spells(catalogue: Catalogue, *held: str) -> tuple[Means, ...]:
    return tuple(Means(catalogue.spells[name]) for name in dict.fromkeys(held))


@lru_cache(maxsize=256)
def _for_a_fight(catalogue: Catalogue, *held: str) -> tuple[Means, ...]:
    def is_for_walking(spell: Ability) -> bool:
        traits = gives(catalogue, spell).traits
        return bool(traits) and traits <= _FOR_WALKING and not spell.effects[1:]

    known = _spells(catalogue, *held)
    return tuple(each for each in known if _is_a_play(each) and not is_for_walking(each.ability))


def _is_a_play(means: Means) -> bool:
    return means.ability.cost == "action" and means.ability.target.side != "fallen"


def at_hand(look: Outlook) -> list[Means]:
    """But for potions."""
    return [*_spells(look.known.catalogue, *spells.of_a_hero(look.hero)), *_powers(look)]


def _powers(look: Outlook) -> list[Means]:
    """His own, and his items'."""
    hero, known, found = look.hero, look.known, []
    for power in hero.loadout.powers:
        if not uses.refusal(known, hero, power):
            found.append(Means(power))
    for item, power in hero.loadout.tools:
        may_use = figures.can_use(hero, item) and not (item.goal and item.consumed)
        if may_use and not uses.refusal(known, hero, power, item):
            found.append(Means(power, item))
    return found


@lru_cache(maxsize=512)
def gives(catalogue: Catalogue, ability: Ability) -> Derived:
    """What it puts on its target, all told."""
    held = (
        a
        for each in ability.lastings
        if each.status
        for a in catalogue.statuses[each.status].abilities.values()
    )
    return Derived(held, ability.lastings)


def giving(look: Outlook, trait: str) -> Means | None:
    """One that he can use on himself."""
    for means in at_hand(look):
        is_kind = means.ability.target.side in ("self", "friend", "any")
        if is_kind and trait in gives(look.known.catalogue, means.ability).traits:
            return means
    return None


def potions(look: Outlook) -> Iterator[tuple[Means, Derived]]:
    """Those whose effect he is not yet under, each with what it gives."""
    hero = look.hero
    for item, power in hero.loadout.potions:
        is_new = not any(aiming.is_under(hero, each) for each in power.lastings)
        if is_new and wounds.may_drink(hero, item):
            yield Means(power, item), gives(look.known.catalogue, power)


def plays(look: Outlook) -> Iterator[Play]:
    """Uses for the turn's action."""
    if not look.has_means:
        return
    in_hand = _for_a_fight(look.known.catalogue, *spells.of_a_hero(look.hero))
    held = (*in_hand, *filter(_is_a_play, _powers(look)))
    if held:
        estimate, thrift = Estimate(look), _thrift(look)
        for means in held:
            yield from _plays(look, estimate, means, 1 if means.item else thrift)


def _plays(look: Outlook, estimate: Estimate, means: Means, thrift: float) -> Iterator[Play]:
    known, hero, (ability, item) = look.known, look.hero, means
    aim, cost, name = ability.target, price(ability, item), (item or ability).id
    cost *= thrift if cost > 0 else 1
    if aim.is_many and sweeps.is_one(ability):
        yield from _sweeps(look, estimate, means, cost)
        return
    aims: Sequence[Figure] = [hero]
    if aim.is_one or aim.is_line:
        friends = estimate.in_need(ability) if aim.side != "foe" else []
        aims = [*(look.foes if aim.side != "friend" else []), *friends]
    reach: Range = _RANGES[aim.within] if aim.is_one else "here"
    for target in aims:
        struck = [target]
        if not aim.is_one:
            struck = aiming.victims(known, hero, ability, Cast(name, target.id))
        estimate.stops = 0
        gain = estimate.of(ability, struck)
        if ability.harms and isinstance(target, Monster) and target.shrugged:
            gain = 0 if name in target.shrugged else gain + cost + 1  # it may be the only way
        if gain <= cost or not gain > 0:
            continue
        action = means.action(target)
        if not aiming.unfit(known, hero, ability, target) if aim.is_one else look.allows(action):
            why = _reason(known.catalogue, means, aim.is_many)
            near = _in_range(look, ability, target) if aim.range and aim.is_one else 0
            yield Play(gain - cost, action, target, reach, why, estimate.stops * aim.is_one, near)


def _in_range(look: Outlook, ability: Ability, target: Figure) -> Mask:
    seen = squares_in(sight.lines(look.known).field(target.at) | 1 << target.at)
    return mask_of(
        at for at in seen if aiming.is_in_range(look.known, ability.target, at, target.at)
    )


def _sweeps(look: Outlook, estimate: Estimate, means: Means, cost: float) -> Iterator[Play]:
    ability, name = means.ability, (means.item or means.ability).id
    for struck, squares in sweeps.of(look, ability):
        foes = [each for each in struck if isinstance(each, Monster) and name not in each.shrugged]
        estimate.stops = 0
        if not foes or (gain := estimate.of(ability, struck)) <= max(0, cost):
            continue
        action = means.action(foes[-1])
        if not squares & look.here or look.allows(action):
            why = _reason(look.known.catalogue, means, is_many=True)
            yield Play(gain - cost, action, foes[-1], "here", why, estimate.stops, squares)


@lru_cache(maxsize=512)
def _reason(catalogue: Catalogue, means: Means, is_many: bool) -> Message:
    ability, item = means
    given, status = gives(catalogue, ability), next((x.status for x in ability.lastings), "")
    if is_many:
        why = say("This is the moment for {means}.")
    elif ability.verb(verbs.Slay):
        why = say("{Means} destroys {who} outright.")
    elif ability.harms:
        why = say("{Means} is well spent on {who}.")
    elif "helpless" in given.traits and status:
        why = say("{Status}, {who} can neither strike nor defend.", status=catalogue.noun(status))
    elif "misses-turn" in given.traits:
        why = say("A lost turn for {who} spares the party a blow.")
    elif ability.heals:
        why = say("Healing {who}, who is badly hurt.")
    elif given.stat("defend", 0) > 0:
        why = say("Shielding {who} in the front line.")
    elif given.stat("attack", 0) > 0 and ability.target.side != "foe":
        why = say("More dice for {who}, who faces a hard foe.")
    else:
        why = say("{Means} is well spent on {who}.")
    return why.given(means=(item or ability).noun())


def free_use(look: Outlook) -> Choice | None:
    """In a fight: whatever costs no action and is worth its price.

    A potion that heals, guards, or adds to one blow has a better moment of its own.
    """
    known, loadout = look.known, look.hero.loadout
    if not (loadout.powers or loadout.tools or loadout.potions):
        return None
    held = [each for each in _powers(look) if each.ability.cost == "free"]
    for means, _ in potions(look):
        ends = set(map(known.catalogue.until, means.ability.lastings))
        if not means.ability.heals and not ends & {"attacks", "defends", "used"}:
            held.append(means)
    for means in held:
        estimate = Estimate(look)
        estimate.is_free = True
        options = (play for play in _plays(look, estimate, means, 1) if is_open(look, play))
        if best := max(options, key=lambda play: play.value, default=None):
            return best.decision()
    return None


def is_open(look: Outlook, play: Play) -> bool:
    """From where he stands."""
    return (not play.only_from or bool(play.only_from & look.here)) and look.allows(play.action)


def _thrift(look: Outlook) -> float:
    thrift = look.style.thrift
    if any(map(look.is_quarry, look.foes)):
        return 0.4 * thrift
    if any(goal.kind == "slay" for goal in look.goals):
        thrift *= look.style.thrift_before_quarry
    is_dire = look.leader.body <= FRAIL + 1 or look.hero.body <= FRAIL or not look.friends
    return 0.4 * thrift if is_dire else thrift


def tend(look: Outlook) -> Choice | None:
    """Between fights: heal the worst hurt."""
    if look.turn.acted or not look.has_means or look.is_homeward:
        return None
    if all(hero.body > BADLY_HURT for hero in look.known.heroes):
        return None
    for means in at_hand(look):
        ability, side = means.ability, means.ability.target.side
        if not ability.heals or side not in ("self", "friend", "any"):
            continue
        hurt = [
            h
            for h in ([look.hero] if side == "self" else look.company)
            if need(look, h, ability.heals)
        ]
        hurt = [hero for hero in hurt if not aiming.unfit(look.known, look.hero, ability, hero)]
        if not hurt:
            continue
        patient = min(hurt, key=lambda hero: hero.body)
        if look.allows(action := means.action(patient)):
            return Decision(
                action, say("Healing {who} before the next fight.", who=the(patient.who))
            )
        beside = look.known.edges.beside(1 << patient.at) & ~look.known.occupied
        return travel.step_to(look, beside, say("Going to heal {who}.", who=the(patient.who)))
    return None


def revive(look: Outlook) -> Choice | None:
    fallen = [hero for hero in look.known.heroes if hero.status == "dead"]
    for means in at_hand(look) if fallen else ():
        for hero in fallen if means.ability.verb(verbs.Revive) else ():
            if look.allows(action := means.action(hero)):
                return Decision(action, say("The party needs {who} back.", who=the(hero.who)))
    return None


def shield_the_leader(look: Outlook) -> Choice | None:
    """A shield that lasts until a wound is cast between fights, to save an action in one."""
    catalogue, leader = look.known.catalogue, look.leader
    for means in at_hand(look) if not look.turn.rolled and not look.is_homeward else ():
        ability = means.ability
        lasts = any(catalogue.until(each) in ("", "wounded") for each in ability.lastings)
        is_a_shield = (
            lasts and ability.target.is_one and gives(catalogue, ability).stat("defend", 0) > 0
        )
        if is_a_shield and look.allows(action := means.action(leader)):
            return Decision(
                action, say("Shielding {who} before the next fight.", who=the(leader.who))
            )
    return None


def on_himself(look: Outlook, trait: str, why: Text) -> Choice | None:
    """For the move that he is about to roll."""
    if look.turn.rolled or look.hero.has(trait) or not (means := giving(look, trait)):
        return None
    action = means.action(look.hero)
    return Decision(action, why) if look.allows(action) else None


def hasten(look: Outlook) -> Choice | None:
    """For a long way home. A potion would keep for another quest, so only the last one drinks."""
    why = say("It is a long way: speed will help.")
    if "strict_forfeit" not in look.known.options and (choice := on_himself(look, "swift", why)):
        return choice
    if look.turn.rolled or look.friends or look.hero.has("swift"):
        return None
    drinks = (means.action() for means, given in potions(look) if "swift" in given.traits)
    return next((Decision(drink, why) for drink in drinks), None)


def slip_away(look: Outlook) -> Choice | None:
    if "strict_forfeit" in look.known.options:
        return None
    return on_himself(look, "passes-monsters", say("Hemmed in, but there is a way to slip past."))
