"""What each verb is worth to the Dark Master, in the unit of `worth`."""

from undercroft.core.content.statuses import Derived
from undercroft.games.heroquest.bots import estimate
from undercroft.games.heroquest.bots.master import danger, worth
from undercroft.games.heroquest.bots.master.battle import Battle, steps
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.rules import aiming, figures
from undercroft.games.heroquest.state import Figure, Hero, Monster
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.terms import HARMFUL_TRAITS

_FIGHT = 3  # the turns that a fight is taken to last
_PER_DIE = 0.45  # one attack die, for one turn
_PER_SPELL = 0.1  # and each spell that a hero holds
_UNDEFENDED = 0.6  # what a blow gains when the hero cannot defend
_FOR_GOOD = 4  # the turns that a destroyed item is taken to be missed
_SUMMONS, _SUMMONS_RANGE = 6.0, 6  # the worth of four or more, with a hero within so many steps
_LIFE, _DOOMED = 12.0, 0.35  # a caster's life, and the chance of death that he will not run


class Estimate(estimate.Estimate):
    def __init__(self, battle: Battle, caster: Monster) -> None:
        super().__init__(battle.known, caster)
        self._battle, self._caster = battle, caster

    def _harm(self, figure: Figure, spread: worth.Spread) -> float:
        if isinstance(figure, Hero):
            return self._battle.harm(spread, figure) if figure in self._battle.prey else 0
        return worth.share_lost(spread, figure.body) * self.death(figure)

    def damage(self, figure: Figure, verb: verbs.Damage) -> float:
        if verb.dice:
            return self._harm(figure, worth.blow(verb.dice, 0, True, False))
        return self._harm(figure, worth.blast(verb.amount, verb.save))

    def blow(self, figure: Figure, dice: int) -> float:
        defend, is_hero = figures.defend_dice(self.known, figure), isinstance(figure, Hero)
        return self._harm(figure, worth.blow(dice, defend, is_hero, self._battle.one_damage))

    def death(self, figure: Figure) -> float:
        if not isinstance(figure, Monster):
            return 0
        return -(figure.attack * (1 + figure.body) / 4 + _LIFE * figure.named)

    def healing(self, figure: Figure, points: int) -> float:
        gained = min(points, figures.full_body(figure) - figure.body)
        return -gained if isinstance(figure, Hero) else gained

    def loss(self, figure: Figure, tag: str) -> float:
        is_prey = isinstance(figure, Hero) and figure in self._battle.prey
        return self._battle.style.rust * worst_loss(figure, tag)[0] if is_prey else 0

    def summons(self, count: float) -> float:
        """Worth most with the heroes at hand and few others to fight them."""
        battle = self._battle
        around = battle.rings_from(1 << self._caster.at)[: _SUMMONS_RANGE + 1]
        if steps(around, battle.front) is None:
            return 0
        near = sum(around)
        room = min(4, count, (near & ~battle.monsters).bit_count()) / 4
        guards = (near & battle.monsters).bit_count() - 1
        return battle.style.summons * _SUMMONS * room / (1 + guards / 3)

    def escape(self) -> float:
        """Only once he has had his fight: when he is wounded, or has no other spell left."""
        battle, caster = self._battle, self._caster
        refuge = battle.refuge(caster)
        if refuge is None or (caster.body == caster.base_body and battle.spells(caster)[1:]):
            return 0
        doom = danger.doom(battle, caster, caster.at)
        if doom < _DOOMED:
            return 0
        return battle.style.escape * _LIFE * (doom - danger.doom(battle, caster, refuge))

    def change(self, figure: Figure, effect: Derived, until: str) -> float:
        holds = self.holds(figure) if until == "broken" else 1
        is_long = until in ("", "broken", "wounded")
        turns = sum(holds**count for count in range(1, _FIGHT + 1)) if is_long else 1
        if isinstance(figure, Hero):
            is_prey = figure in self._battle.prey and danger.is_active(figure)
            return self._against(figure, effect, turns) if is_prey else 0
        assert isinstance(figure, Monster)
        if effect.traits & HARMFUL_TRAITS:
            return -turns * _PER_DIE * figure.attack
        attack = effect.stat("attack", figure.attack) - figure.attack
        defend = effect.stat("defend", figure.base_defend) - figure.base_defend
        is_near = self._battle.poised(figure) >> figure.at & 1
        return is_near * turns * _PER_DIE * (attack + defend / 2)

    def _against(self, hero: Hero, effect: Derived, turns: float) -> float:
        battle, traits = self._battle, effect.traits
        dice = figures.dice_on_the_floor(hero, figures.weapons(hero)[0])
        turn = _PER_DIE * dice + _PER_SPELL * len(hero.spells)
        if "obeys-master" in traits:
            blows = (1 + turns) * _PER_DIE * dice * (len(battle.party) > 1)
            return battle.style.command * (turns * turn + blows)
        if "helpless" in traits:
            return turns * turn + _UNDEFENDED * self._assailants(hero)
        if "misses-turn" in traits:
            return turn
        defend = battle.defence[hero.id]
        lost = dice - max(1, effect.stat("attack", dice)) + ("rooted" in traits) * dice / 2
        return turns * _PER_DIE * (lost + defend - max(0, effect.stat("defend", defend)))

    def _assailants(self, hero: Hero) -> int:
        """How many monsters could still strike him this turn."""
        battle = self._battle
        sides = battle.beside(1 << hero.at) & battle.front
        others = [each for each in battle.ready if each is not self._caster and each.attack]
        able = sum(bool(sides & (battle.reach(each) | 1 << each.at)) for each in others)
        return min(able, sides.bit_count())


def worst_loss(figure: Figure, tag: str) -> tuple[float, str]:
    """With the item's id."""
    losses = (
        (_FOR_GOOD * _missed(figure, each), each.id) for each in aiming.perishable(figure, tag)
    )
    return max(losses, default=(0, ""))


def _missed(figure: Figure, item: Item) -> float:
    """In each turn without it; nothing if he has another as good."""
    others = [each for each in figure.loadout.items if figure.loadout.can_use(each)]
    if item not in others:
        return 0
    others.remove(item)
    attack = max([1, *(each.attack for each in others)])
    defend = max([0, *(each.defend for each in others if each.slot == item.slot)])
    dice = max(0, item.attack - attack) + max(0, item.defend - defend) / 2
    return _PER_DIE * (dice or bool(item.abilities) / 2)
