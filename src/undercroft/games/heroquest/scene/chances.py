"""Odds in words."""

from fractions import Fraction
from math import comb

from undercroft.core.engine.odds import Chances, at_least
from undercroft.core.screen.english import percent
from undercroft.games.heroquest import odds
from undercroft.games.heroquest.catalogue import COMBAT_DIE, WHITE_SHIELD, Card, Spell
from undercroft.games.heroquest.rules import figures, traps
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster


def _showing(face: int) -> Fraction:
    return Fraction(COMBAT_DIE.faces.count(face), len(COMBAT_DIE.faces))


JUMPING = 1 - _showing(traps.JUMP_FAILS_ON)


def disarming(hero: Hero) -> Fraction:
    return 1 - _showing(traps.disarm_fails_on(hero))


def blow(known: Known, dice: int, target: Figure, defended: bool = True) -> Chances:
    defence = figures.defend_dice(known, target) if defended else 0
    return odds.damage(dice, defence, isinstance(target, Hero), "one_damage" in known.options)


def harm(damage: Chances, target: Figure) -> str:
    """75% kill; or 61% wound, 12% kill."""
    kill, wound = at_least(damage, target.body), at_least(damage, 1)
    parts = [f"{percent(wound)} wound"] * (wound > kill) + [f"{percent(kill)} kill"] * (kill > 0)
    return ", ".join(parts)


def vain(means: Card, target: Figure) -> str:
    """In place of the odds, once it has been seen to do no harm (HQ-QUEST-7)."""
    is_vain = isinstance(target, Monster) and means.id in target.shrugged
    return "No effect last time" if is_vain else ""


def holding(target: Figure) -> str:
    """That the first roll to break a spell fails."""
    return f"{percent(odds.holding(figures.mind(target)))} holds"


def of_spell(known: Known, spell: Spell, target: Figure) -> str:
    if no_use := vain(spell, target):
        return no_use
    if spell.attack:
        return harm(blow(known, spell.attack, target), target)
    if spell.damage:
        return harm(odds.spell_damage(spell.damage, spell.save), target)
    if spell.heals:
        return f"+{min(spell.heals, figures.full_body(target) - target.body)} Body"
    return holding(target) if spell.break_now else ""


def blocking(dice: int, skulls: int) -> Fraction:
    """That a hero's defence shows at least so many shields."""
    shield = _showing(WHITE_SHIELD)
    ways = (comb(dice, n) * shield**n * (1 - shield) ** (dice - n) for n in range(skulls, dice + 1))
    return sum(ways, Fraction())
