"""What the heroes have learnt to keep away from: ill squares, and monsters that feel no blow."""

from collections.abc import Iterable

from undercroft.games.heroquest.catalogue import catalogue_at
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import Hero, Known, Monster, Surprise
from undercroft.space.grid import Mask

MOST_VISITS = 8  # to a square where the quest asks a question
# After so many idle rounds the heroes try no more long shots; only go home; and give up.
WEARY, HOMESICK, HOPELESS = 20, 45, 70


def idle_rounds(known: Known) -> int:
    """Since a quest with surprises last gave the heroes anything new."""
    return known.round - known.headway if known.tricky and known.headway else 0


def has_a_weapon(hero: Hero, monster: Monster) -> bool:
    """One that may yet harm it."""
    return any(each.id and each.id not in monster.shrugged for each in figures.weapons(hero))


def is_immune(monster: Monster) -> bool:
    """It cannot be harmed, and nothing says when that will end."""
    if not (monster.is_unusual and monster.has("unharmable")):
        return False
    catalogue = catalogue_at(monster.catalogue_key)
    causes = (it for it in monster.lastings if "unharmable" in catalogue.effect_of(it).traits)
    return not any(map(catalogue.until, causes))


def can_be_harmed(heroes: Iterable[Hero], monster: Monster) -> bool:
    if monster.is_unusual and is_immune(monster):
        return False
    if not monster.shrugged:
        return True
    for hero in heroes:
        held = catalogue_at(hero.catalogue_key).spells
        spells = (held[name] for name in hero.spells if name not in monster.shrugged)
        if has_a_weapon(hero, monster) or any(spell.harms for spell in spells):
            return True
    return False


def is_warp(surprise: Surprise) -> bool:
    return surprise.leads_to is not None and not surprise.searching


def impassable(known: Known) -> Mask:
    """Squares that have sent a hero away time after time, and monsters that will never budge."""
    squares = 0
    for surprise in known.surprises:
        if is_warp(surprise) and surprise.visits >= (MOST_VISITS if surprise.asked else 1):
            squares |= 1 << surprise.at
    for monster in known.monsters:
        if not (monster.shrugged or monster.is_unusual):
            continue
        is_rooted = monster.temper == "passive" or not monster.move or monster.has("dormant")
        if is_rooted and not can_be_harmed(known.party, monster):
            squares |= monster.squares
    return squares


def unwelcoming(known: Known) -> Mask:
    squares = 0
    for surprise in known.surprises:
        if is_warp(surprise) or (surprise.hurt and not surprise.searching):
            squares |= 1 << surprise.at
    for monster in known.monsters:
        if (monster.shrugged or monster.is_unusual) and not can_be_harmed(known.party, monster):
            squares |= monster.squares
    return squares
