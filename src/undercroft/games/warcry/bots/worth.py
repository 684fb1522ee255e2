"""What a blow is worth. Every worth in this package is in points of damage, roughly."""

from functools import lru_cache
from math import dist

from undercroft.core.engine.odds import mean
from undercroft.games.warcry import odds
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.rules import attacks, fighters, victory
from undercroft.games.warcry.state import Fighter, State

TAKE_DOWN = 6.0  # beyond the damage that does it


def life(fighter: Fighter) -> float:
    """What is lost if it goes down at once."""
    return fighter.wounds_left + TAKE_DOWN * (1 + fighter.carrying)


def prize(state: State, enemy: Fighter) -> float:
    """How much more than usual the victory condition wants this one down."""
    if enemy.carrying:
        return 2.5
    return 1.3 if any(dist(enemy.at, o.at) < victory.CONTROL + 1 for o in state.objectives) else 1


def harm(amount: float, left: int) -> float:
    """Damage counts for more the nearer it brings the end."""
    return left + TAKE_DOWN if amount >= left else amount * (1 + TAKE_DOWN / 2 / left)


@lru_cache(maxsize=4096)
def _blow(dice: int, hits_on: int, damage: tuple[int, int], left: int) -> float:
    chances = odds.damage(dice, hits_on, *damage)
    return sum(float(chance) * harm(amount, left) for amount, chance in chances.items())


def blow(state: State, weapon: Weapon, target: Fighter, cover: bool = False) -> float:
    needed = attacks.hits_on(weapon.strength, fighters.toughness(state, target, cover))
    return _blow(weapon.attacks, needed, weapon.damage, target.wounds_left)


@lru_cache(maxsize=1024)
def _mean(dice: int, hits_on: int, damage: tuple[int, int]) -> float:
    return float(mean(odds.damage(dice, hits_on, *damage)))


def damage(state: State, weapon: Weapon, target: Fighter) -> float:
    """The plain mean."""
    needed = attacks.hits_on(weapon.strength, fighters.toughness(state, target))
    return _mean(weapon.attacks, needed, weapon.damage)


def best_blow(state: State, fighter: Fighter, target: Fighter) -> float:
    return max((blow(state, weapon, target) for weapon in fighters.weapons(fighter)), default=0)


def reach(fighter: Fighter) -> int:
    most = 0
    for weapon in fighter.profile.weapons:  # asked so often that `max` shows in a profile
        if weapon.range > most:
            most = weapon.range
    return most


def range_of(state: State, weapon: Weapon) -> float:
    return min(weapon.range, state.twist_card.sight or weapon.range)


def gap(a: Fighter, b: Fighter) -> float:
    """As the crow flies."""
    return dist(a.at, b.at) - a.radius - b.radius


def threatens(enemy: Fighter, fighter: Fighter) -> bool:
    """It could move and attack, walls apart."""
    return gap(enemy, fighter) <= enemy.profile.move + reach(enemy)
