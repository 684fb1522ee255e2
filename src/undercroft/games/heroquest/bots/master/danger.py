"""What the heroes could do to a monster before its next turn, square by square."""

from functools import cache
from itertools import islice

from undercroft.core.engine.odds import at_least
from undercroft.games.heroquest import odds
from undercroft.games.heroquest.bots.master import worth
from undercroft.games.heroquest.bots.master.battle import Battle
from undercroft.games.heroquest.rules import figures, sight
from undercroft.games.heroquest.state import Hero, Monster
from undercroft.space.grid import Mask, Square, squares_in

_SHOT_AFTER_A_WALK = 3  # a shooter is taken to threaten as if he stood so many steps nearer
_SPELL_DICE = 3  # what a hero's harmful spell is taken to be as good as
_HOLDING = ("helpless", "misses-turn", "obeys-master")


@cache
def _rolling(dice: int) -> tuple[float, ...]:
    """The chances of a move of at least 0, 1, 2... squares."""
    return tuple(float(at_least(odds.movement(dice), n)) for n in range(6 * dice + 1))


def is_active(hero: Hero) -> bool:
    """Whether he is likely to fight in his next turn."""
    held = hero.lastings and not hero.loadout.traits.isdisjoint(_HOLDING)
    return not held and (not hero.is_captive or bool(hero.hired))


def _threats(
    battle: Battle, monster: Monster, squares: Mask
) -> list[tuple[worth.Spread, list[tuple[Mask, float]]]]:
    """For each hero: his blow, and his chances of landing it on the squares that he threatens."""
    known, threats = battle.known, []
    through = battle.ground & ~(battle.monsters & ~monster.squares)
    for hero in filter(is_active, battle.party):
        arms = hero.loadout.weapons
        shoots = any(weapon.ranged for weapon in arms)
        seen = sight.lines(known).field(hero.at) & squares if shoots else 0
        chances, left = [(seen, 1.0)] if seen else [], squares ^ seen
        rolling = _rolling(figures.move_dice(hero))
        # He stops one short of the monster's square.
        nearer = 1 + _SHOT_AFTER_A_WALK * shoots
        walk = islice(known.edges.rings(1 << hero.at, through), len(rolling) + nearer)
        for count, ring in enumerate(walk if left else ()):
            if reached := ring & left:
                chances.append((reached, rolling[max(0, count - nearer)]))
                if not (left := left ^ reached):
                    break
        if chances:
            dice = figures.attack_dice(known, hero, arms[0], monster)
            if monster.named and any(known.catalogue.spells[name].harms for name in hero.spells):
                dice = max(dice, _SPELL_DICE)
            blow = worth.blow(dice, monster.base_defend, False, battle.one_damage)
            threats.append((blow, chances))
    return threats


def dangers(battle: Battle, monster: Monster, squares: Mask) -> dict[Square, float]:
    """For each square, about how much of the monster would be lost there, from 0 to 1."""
    spared = dict.fromkeys(squares_in(squares), 1.0)
    for blow, chances in _threats(battle, monster, squares):
        share = worth.share_lost(blow, monster.body)
        for reached, chance in chances:
            for square in squares_in(reached):
                spared[square] *= 1 - share * chance
    return {square: 1 - left for square, left in spared.items()}


def doom(battle: Battle, monster: Monster, square: Square) -> float:
    """The chance that it dies there, should every hero go for it."""
    lost = worth.UNHURT
    for blow, chances in _threats(battle, monster, 1 << square):
        ((_, chance),) = chances
        tried = (1 - chance + chance * blow[0], *(chance * each for each in blow[1:]))
        lost = worth.together(lost, tried)
    return worth.felling(lost, monster.body)
