"""The odds of an attack, a journey or an ability, in words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from undercroft.core.content.effects import Effect
from undercroft.core.engine.odds import Chances, at_least, mean
from undercroft.core.screen.message import Text, listed, percent, say, say_count
from undercroft.games.warcry import odds
from undercroft.games.warcry.actions import Use
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.rules import (
    attacks,
    falling,
    fighters,
    hazards,
    measuring,
)
from undercroft.games.warcry.rules.effects import breach_strength
from undercroft.games.warcry.rules.routes import Trip
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.vocabulary.ability import Ability, If
from undercroft.games.warcry.vocabulary.lasting import Modify
from undercroft.games.warcry.vocabulary.terms import number
from undercroft.games.warcry.vocabulary.verbs import BonusAction, Breach, Damage, Heal, Push, Raise

ON_A_ONE = Fraction(1, 6)


class Blow(NamedTuple):
    weapon: Weapon
    toughness: int
    cover: bool
    hits_on: int
    damage: Chances
    fall: Fraction  # the chance that the target goes over an edge, and is down

    @property
    def mean(self) -> float:
        return float(mean(self.damage))

    def takes_down(self, target: Fighter) -> Fraction:
        slain = at_least(self.damage, target.wounds_left)
        return slain + (1 - slain) * self.fall


def blow(
    state: State, fighter: Fighter, target: Fighter, place: int, deflected_on: int = 0
) -> Blow:
    weapon, cover = fighters.weapon(fighter, place), measuring.has_cover(state, fighter, target)
    toughness = fighters.toughness(state, target, cover)
    needed = attacks.hits_on(weapon.strength, toughness)
    damage = odds.damage(weapon.attacks, needed, *weapon.damage, deflected_on)
    falls = state.terrain.dungeon and falling.may_fall(state, target)
    return Blow(weapon, toughness, cover, needed, damage, ON_A_ONE * falls)


def average(damage: Chances) -> str:
    return f"{float(mean(damage)):.1f}"


def throw(struck: Blow) -> Text:
    weapon = struck.weapon
    return say_count(
        "{weapon}: {count} die, hitting on {score}+ "
        "(Strength {strength} against Toughness {toughness}).",
        "{weapon}: {count} dice, hitting on {score}+ "
        "(Strength {strength} against Toughness {toughness}).",
        weapon.attacks,
        weapon=names.weapon(weapon),
        score=struck.hits_on,
        strength=weapon.strength,
        toughness=struck.toughness,
    )


def summary(struck: Blow, target: Fighter) -> Text:
    fatal = percent(struck.takes_down(target))
    return say(
        "{average} damage on average; {fatal} take-down.",
        average=average(struck.damage),
        fatal=fatal,
    )


def perils(state: State, fighter: Fighter, trip: Trip, stays: bool = True) -> list[Text]:
    """Each as a clause. An edge is no peril unless it `stays` there."""
    at, chance = trip.path[-1], percent(ON_A_ONE)
    if state.ground.is_pit(at):
        return [say("It ends in the pit, and is taken down at once")]
    found: list[Text] = []
    if trip.jumps:
        hurt, down = (at_least(odds.impact(), n) for n in (1, fighter.wounds_left))
        found.append(
            say(
                "A jump: {chance} to take 1 or 3 damage, {other} to be taken down",
                chance=percent(hurt),
                other=percent(down),
            )
            if down
            else say("A jump: {chance} to take 1 or 3 damage", chance=percent(hurt))
        )
    if trip.deadly:
        found.append(say("Deadly terrain: the climb deals D6 damage"))
    if trip.doors and state.twist_card.trapped_doors:
        sprung = percent(1 - (1 - ON_A_ONE) ** trip.doors)
        found.append(say("A trapped door: {sprung} to take D6 damage", sprung=sprung))
    place = measuring.bridge_under(state, at) if state.terrain.dungeon else None
    if place is not None and state.terrain.bridges[place].weakened:
        found.append(
            say(
                "A weak bridge: {chance} that it collapses, taking down all who are on it",
                chance=chance,
            )
        )
    elif place is not None:
        found.append(say("Stopping on the bridge: {chance} that it is weakened", chance=chance))
    for feature in dict.fromkeys(hazards.curses_near(state, fighter, at)):
        found.append(
            say("{Feature}: {chance} to take D6 damage", feature=feature.noun(), chance=chance)
        )
    if stays and falling.may_fall(state, fighter, at):
        found.append(
            say(
                "At the edge: {chance} to fall and be taken down each time it is attacked",
                chance=chance,
            )
            if state.terrain.dungeon
            else say("At the edge: {chance} to fall each time it is attacked", chance=chance)
        )
    return found


def of_use(state: State, user: Fighter, use: Use) -> Text:
    """What these dice make of the ability; "" if its own text says it all."""
    target, effects = state.fighter(use.target), user.abilities[use.ability].effects
    return listed(
        (p for each in effects for p in _of_verb(state, user, each, use.face, target)), ", "
    )


def _of_verb(
    state: State, user: Fighter, verb: Effect, value: int, target: Fighter | None
) -> Iterator[Text]:
    match verb:
        case Breach():
            yield say("{chance} to open", chance=percent(odds.breach(breach_strength(user), value)))
        case Push() if target:
            chance = odds.push(*(fighters.toughness(state, each) for each in (user, target)))
            yield say("{chance} take-down", chance=percent(chance))
        case Damage(amount="d6"):
            yield say("D6 damage")
        case Damage() if verb.dice:
            damage = odds.damage(*verb.throw(value))
            yield say("{average} damage on average", average=average(damage))
            if target and verb.on == "target":
                yield say(
                    "{chance} take-down", chance=percent(at_least(damage, target.wounds_left))
                )
        case Damage(amount=amount):
            yield say("{number} damage", number=number(amount, value))
        case Heal(amount=amount):
            yield say("heals up to {number}", number=number(amount, value))
        case Raise(amount=str(given)) | BonusAction(inches=str(given)) | Modify(by=str(given)):
            yield say("value {number}", number=number(given, value))


def strike_chance(reaction: Ability) -> Fraction:
    """That it deals D6 damage to the enemy, if it is just a roll for that; else 0."""
    match reaction.effects:
        case (If(if_=(roll,), then=(Damage(amount="d6", on="target"),), else_=()),) if roll.roll:
            return Fraction(6 - (roll.above or 0), 6) * (reaction.target.side == "foe")
    return Fraction(0)


def of_parting(state: State, reaction: Ability, leaver: Fighter) -> Text:
    if not (chance := strike_chance(reaction)):
        return state.content.text(reaction)
    fatal = percent(chance * max(0, 7 - leaver.wounds_left) / 6)
    return say(
        "{chance} to deal D6 damage; {fatal} take-down.", chance=percent(chance), fatal=fatal
    )
