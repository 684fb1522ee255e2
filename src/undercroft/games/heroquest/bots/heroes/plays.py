"""The attacks that a hero could make, wherever he might have to stand for them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from undercroft.games.heroquest.actions import Action, Attack, Use
from undercroft.games.heroquest.bots.heroes import chances
from undercroft.games.heroquest.bots.heroes.outlook import Outlook
from undercroft.games.heroquest.catalogue import AIMED_POWERS, UNARMED, Item
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.scene.names import the
from undercroft.games.heroquest.state import Figure, Monster

Range = Literal["adjacent", "diagonal", "shot", "sight"]


class Play(Struct, frozen=True):
    """A use for the turn's action. Its value is net of what it uses up."""

    value: float
    action: Action
    target: Figure
    range: Range
    why: str  # with {} for the target
    kills: float = 0


def called(figure: Figure) -> str:
    return the(figure.who)


def attack_effect(look: Outlook, dice: int, monster: Monster) -> chances.Effect:
    defend = figures.defend_dice(look.known, monster)
    return chances.of_attack(dice, defend, monster.body, "one_damage" in look.known.options)


def attacks(look: Outlook, monsters: list[Monster]) -> Iterator[Play]:
    known, hero = look.known, look.hero
    gear, one_damage = figures.gear(hero.kind, *hero.items), "one_damage" in known.options
    weapons = gear.weapons if gear.hand_weapon is UNARMED else gear.weapons[:-1]
    has_powers = False
    for item in hero.items:
        has_powers |= item.power in AIMED_POWERS
    for monster in monsters:
        worth, defend = look.worth(monster), figures.defend_dice(known, monster)
        for weapon in weapons:
            if monster.shrugged and (weapon is UNARMED or weapon.id in monster.shrugged):
                continue
            dice = figures.attack_dice(known, hero, weapon, monster)
            effect = chances.of_attack(dice, defend, monster.body, one_damage)
            share = effect.share * (1.5 if weapon.twice_against == monster.kind else 1)
            value = worth * share * (0.85 if weapon.bars_shield and _has_shield(gear) else 1)
            action = Attack(monster.id, weapon=weapon.id)
            why = "The best blow to be had is at {}."
            if monster.body < monster.base_body:
                why = "Pressing the attack on {}, who is wounded."
            yield Play(value, action, monster, _range(weapon), why, effect.kills)
            if (
                weapon.throwable
                and not (weapon.goal or monster.shrugged)
                and _is_spare(look, weapon)
            ):
                action = Attack(monster.id, weapon=weapon.id, thrown=True)
                why = "A spare blade to throw at {}."
                yield Play(value - weapon.price / 100, action, monster, "shot", why, effect.kills)
        if has_powers:
            yield from _items(look, monster, worth)


def _has_shield(gear: figures.Gear) -> bool:
    return any(item.slot == "shield" for item in gear.armour)


def _range(weapon: Item) -> Range:
    return "shot" if weapon.ranged else "diagonal" if weapon.diagonal else "adjacent"


def _is_spare(look: Outlook, weapon: Item) -> bool:
    rivals = [item for item in look.hero.items if item.attack >= weapon.attack and not item.ranged]
    return sum(figures.can_use(look.hero, item) for item in rivals) > 1


def _items(look: Outlook, monster: Monster, worth: float) -> Iterator[Play]:
    for item in look.hero.items:
        use = Use(item.id, monster.id)
        if item.id in monster.shrugged:
            continue
        if item.power == "banish" and monster.undead and not item.goal:
            yield Play(worth - 2, use, monster, "sight", "Holy Water destroys {} outright.", 1)
        elif item.power == "hold" and item.id not in look.known.spent and not monster.conditions:
            holds = chances.of_holding(monster.base_mind)
            value = holds * chances.harm(monster.attack) - 0.3
            yield Play(value, use, monster, "sight", "The rod may cost {} a turn.", holds)
