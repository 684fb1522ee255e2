"""The odds of an attack, a journey or an ability, in words."""

from fractions import Fraction
from typing import NamedTuple

from undercroft.core.engine.odds import Chances, at_least, mean
from undercroft.core.screen.english import dice, percent
from undercroft.games.warcry import odds
from undercroft.games.warcry.actions import Use
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.rules import (
    attacks,
    effects,
    falling,
    fighters,
    hazards,
    measuring,
)
from undercroft.games.warcry.rules.routes import Trip
from undercroft.games.warcry.state import Fighter, State
from undercroft.games.warcry.warband.schema import Weapon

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
    state: State, fighter: Fighter, target: Fighter, place: int, take_cover: bool = False
) -> Blow:
    weapon, cover = fighters.weapon(fighter, place), measuring.has_cover(state, fighter, target)
    toughness = fighters.toughness(state, target, cover)
    needed = attacks.hits_on(weapon.strength, toughness)
    damage = odds.damage(weapon.attacks, needed, *weapon.damage, take_cover)
    falls = state.terrain.dungeon and falling.may_fall(state, target)
    return Blow(weapon, toughness, cover, needed, damage, ON_A_ONE * falls)


def weapon_name(weapon: Weapon) -> str:
    return weapon.name or ("Melee weapon" if weapon.is_melee else "Missile weapon")


def throw(struck: Blow) -> str:
    weapon = struck.weapon
    return (
        f"{weapon_name(weapon)}: {dice(weapon.attacks)}, hitting on {struck.hits_on}+ "
        f"(Strength {weapon.strength} against Toughness {struck.toughness})."
    )


def summary(struck: Blow, target: Fighter) -> str:
    return f"{struck.mean:.1f} damage on average; {percent(struck.takes_down(target))} take-down."


def perils(state: State, fighter: Fighter, trip: Trip, stays: bool = True) -> list[str]:
    """An edge is no peril unless it `stays` there."""
    at, one = trip.path[-1], percent(ON_A_ONE)
    if ground(state.terrain).is_pit(at):
        return ["It ends in the pit, and is taken down at once."]
    found = []
    if trip.jumps:
        hurt, down = (at_least(odds.impact(), n) for n in (1, fighter.wounds_left))
        fatal = f", {percent(down)} to be taken down" if down else ""
        found.append(f"A jump: {percent(hurt)} to take 1 or 3 damage{fatal}.")
    if trip.deadly:
        found.append("Deadly terrain: the climb deals D6 damage.")
    if trip.doors and state.twist == "trapped-doors":
        sprung = percent(1 - (1 - ON_A_ONE) ** trip.doors)
        found.append(f"A trapped door: {sprung} to take D6 damage.")
    place = measuring.bridge_under(state, at) if state.terrain.dungeon else None
    if place is not None and state.terrain.bridges[place].weakened:
        found.append(f"A weak bridge: {one} that it collapses, taking down all who are on it.")
    elif place is not None:
        found.append(f"Stopping on the bridge: {one} that it is weakened.")
    if hazards.caskets_near(state, fighter, at):
        found.append(f"Cursed caskets: {one} to take D6 damage.")
    if stays and falling.may_fall(state, fighter, at):
        fate = " and be taken down" * state.terrain.dungeon
        found.append(f"At the edge: {one} to fall{fate} each time it is attacked.")
    return found


def of_use(state: State, user: Fighter, use: Use) -> str:
    """What these dice make of the ability; "" if its own text says it all."""
    target, parts = state.fighter(use.target), []
    for effect in state.sides[user.seat].abilities[use.ability].effects:
        size, count = (effects.amount(n, use.face) for n in (effect.amount, effect.dice))
        if effect.verb == "breach":
            parts.append(f"{percent(odds.breach(effects.breach_strength(user), use.face))} to open")
        elif effect.verb == "push" and target:
            chance = odds.push(*(fighters.toughness(state, each) for each in (user, target)))
            parts.append(f"{percent(chance)} take-down")
        elif effect.verb == "damage" and count > 0:
            best = effects.amount(effect.critical, use.face) or size
            damage = odds.damage(count, effect.hits_on, size, best)
            parts.append(f"{float(mean(damage)):.1f} damage on average")
            if target and not effect.on_user:
                parts.append(f"{percent(at_least(damage, target.wounds_left))} take-down")
        elif effect.verb == "damage":
            parts.append(f"{size} damage")
        elif effect.verb == "heal":
            parts.append(f"heals up to {size}")
        elif isinstance(effect.amount, str):
            parts.append(f"value {size}")
    return ", ".join(parts)
