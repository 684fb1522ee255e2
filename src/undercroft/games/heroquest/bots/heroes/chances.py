"""The exact odds as plain numbers, and what they are worth in Body Points saved."""

from functools import cache
from typing import NamedTuple

from undercroft.core.engine.odds import Chances, at_least, mean
from undercroft.games.heroquest import odds
from undercroft.games.heroquest.bots.heroes import menace as unusual
from undercroft.games.heroquest.state import Monster


class Effect(NamedTuple):
    kills: float
    share: float  # of the work of killing it; a wound counts for less, as it still strikes back


def _effect(chances: Chances, body: int) -> Effect:
    kills = float(at_least(chances, body))
    wounds = float(sum(lost * chance for lost, chance in chances.items() if lost < body))
    return Effect(kills, kills + 0.8 * wounds / body)


@cache
def of_attack(dice: int, defend: int, body: int, one_damage: bool) -> Effect:
    return _effect(odds.damage(dice, defend, False, one_damage), body)


@cache
def of_spell(points: int, save: int, body: int) -> Effect:
    return _effect(odds.spell_damage(points, save), body)


@cache
def harm(attack: int, defend: int = 2) -> float:
    """What one attack costs a hero, on average."""
    return float(mean(odds.damage(attack, defend, True))) if attack else 0.0


def worth(monster: Monster, body: int | None = None) -> float:
    """The harm that it would do in the time that it takes to kill, with that Body or its own."""
    rounds = 1.2 + 0.15 * monster.base_defend + 0.5 * (monster.body if body is None else body)
    return _harm_in(rounds, monster)


def urgency(monster: Monster) -> float:
    """As `worth`, were all as quick to kill: the order in which killing them spares most harm."""
    return _harm_in(2.6, monster)


def _harm_in(rounds: float, monster: Monster) -> float:
    menace = harm(monster.attack) + 0.3 + 0.4 * monster.named  # a leader may hold spells
    if monster.is_unusual or monster.loadout.inborn:
        menace += (monster.attacks - 1) * harm(monster.attack) + unusual.beyond_its_blows(monster)
    return rounds * menace * (0.6 if monster.is_helpless else 1)
