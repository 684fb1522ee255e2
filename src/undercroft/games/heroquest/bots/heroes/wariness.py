"""What the heroes have learnt to keep away from: ill squares, and monsters that feel no blow."""

from collections.abc import Iterable

from undercroft.games.heroquest.catalogue import HERO_SPELLS
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Hero, Known, Monster, Omen
from undercroft.space.grid import Mask, mask_of

MOST_VISITS = 8  # to a square where the quest asks a question
# After so many idle rounds the heroes try no more long shots; only go home; and give up.
WEARY, HOMESICK, HOPELESS = 20, 45, 70


def idle_rounds(known: Known) -> int:
    """Since a quest with surprises last gave the heroes anything new."""
    return known.round - known.headway if known.tricky and known.headway else 0


def has_a_weapon(hero: Hero, monster: Monster) -> bool:
    """One that may yet harm it."""
    return any(each.id and each.id not in monster.shrugged for each in figures.weapons(hero))


def can_be_harmed(heroes: Iterable[Hero], monster: Monster) -> bool:
    if not monster.shrugged:
        return True
    for hero in heroes:
        spells = (HERO_SPELLS[name] for name in hero.spells if name not in monster.shrugged)
        if has_a_weapon(hero, monster) or any(spell.attack or spell.damage for spell in spells):
            return True
    return False


def is_warp(omen: Omen) -> bool:
    return omen.leads_to is not None and not omen.searching


def impassable(known: Known) -> Mask:
    """Squares that have sent a hero away time after time, and monsters that will never budge."""
    warps = (
        o.at for o in known.omens if is_warp(o) and o.visits >= (MOST_VISITS if o.asked else 1)
    )
    rooted = (m.at for m in _invulnerable(known) if m.temper == "passive" or not m.move)
    return mask_of(warps) | mask_of(rooted)


def unwelcoming(known: Known) -> Mask:
    ill = (o.at for o in known.omens if is_warp(o) or (o.hurt and not o.searching))
    return mask_of(ill) | mask_of(monster.at for monster in _invulnerable(known))


def _invulnerable(known: Known) -> list[Monster]:
    return [m for m in known.monsters if m.shrugged and not can_be_harmed(known.party, m)]
