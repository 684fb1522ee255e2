"""The attacks that a hero could make, wherever he might have to stand for them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Message, say
from undercroft.games.heroquest.actions import Action, Attack
from undercroft.games.heroquest.bots.heroes import chances
from undercroft.games.heroquest.bots.heroes.outlook import Outlook
from undercroft.games.heroquest.entries import UNARMED, Item
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Figure, Monster
from undercroft.games.heroquest.state.loadout import Loadout
from undercroft.space.grid import Mask

Range = Literal["adjacent", "diagonal", "shot", "sight", "here"]


class Play(Struct, frozen=True):
    """A use for the turn's action. Its value is net of what it uses up."""

    value: float
    action: Action
    target: Figure
    range: Range
    why: Message  # `who`, the target, is filled in only for the play that is made
    kills: float = 0
    only_from: Mask = 0  # if its range alone does not say

    def decision(self) -> Decision[Action]:
        return Decision(self.action, self.why.given(who=the(self.target.who)))


_BEST, _PRESSING = (
    say("The best blow to be had is at {who}."),
    say("Pressing the attack on {who}, who is wounded."),
)


def attacks(look: Outlook, monsters: list[Monster]) -> Iterator[Play]:
    known, hero = look.known, look.hero
    gear, one_damage = hero.loadout, "one_damage" in known.options
    weapons = gear.weapons if gear.hand_weapon is UNARMED else gear.weapons[:-1]
    for monster in monsters:
        if monster.is_unusual and monster.has("unharmable"):
            continue
        why = _PRESSING if monster.body < monster.base_body else _BEST
        worth, defend = look.worth(monster), figures.defend_dice(known, monster)
        for weapon in weapons:
            if monster.shrugged and (weapon is UNARMED or weapon.id in monster.shrugged):
                continue
            dice = figures.attack_dice(known, hero, weapon, monster)
            effect = chances.of_attack(dice, defend, monster.body, one_damage)
            share = effect.share * (
                1.5 if weapon.abilities and figures.strikes_twice(hero, weapon, monster) else 1
            )
            value = worth * share * (0.85 if weapon.bars_shield and _has_shield(gear) else 1)
            action = Attack(monster.id, weapon=weapon.id)
            yield Play(value, action, monster, _range(weapon), why, effect.kills)
            if (
                weapon.throwable
                and not (weapon.goal or weapon.cursed or monster.shrugged)
                and _is_spare(look, weapon)
            ):
                action = Attack(monster.id, weapon=weapon.id, thrown=True)
                spare = say("A spare blade to throw at {who}.")
                yield Play(value - weapon.price / 100, action, monster, "shot", spare, effect.kills)


def _has_shield(gear: Loadout) -> bool:
    return any(item.slot == "shield" for item in gear.armour)


def _range(weapon: Item) -> Range:
    return "shot" if weapon.ranged else "diagonal" if weapon.diagonal else "adjacent"


def _is_spare(look: Outlook, weapon: Item) -> bool:
    rivals = [item for item in look.hero.items if item.attack >= weapon.attack and not item.ranged]
    return sum(figures.can_use(look.hero, item) for item in rivals) > 1
