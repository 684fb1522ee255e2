"""What a bot asks of each verb. Each side has its own answers, in Body Points."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from undercroft.core.content import use
from undercroft.core.content.statuses import Derived, Lasting
from undercroft.games.heroquest import odds
from undercroft.games.heroquest.bots import terrain
from undercroft.games.heroquest.rules import (
    abilities,
    aiming,
    figures,
    measures,
    mind,
    powers,
    shoving,
    stealing,
    uses,
)
from undercroft.games.heroquest.state import Figure, Hero, Known
from undercroft.games.heroquest.vocabulary import verbs
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.floor_verbs import Lay, Lift, Shift
from undercroft.games.heroquest.vocabulary.powers import Breed, ChangeSides, Shove, Steal
from undercroft.games.heroquest.vocabulary.terms import IN_SHOCK

_TURNS = 2  # for which a status with an ability of its own is taken to last
_MIND_POINT, _SKILL, _CURSE = 0.25, 1.0, 3.0  # in Body Points
_THEFT, _SHOVE, _TRAP = 1.5, 0.6, 1.5
_SHOCKED = Derived((), IN_SHOCK)


@cache
def holding(mind: int) -> float:
    return float(odds.holding(mind))


class Estimate(use.Estimate[Figure]):
    """One serves for many abilities and targets."""

    def __init__(self, known: Known, user: Figure) -> None:
        self.known, self.user = known, user
        self.targets: Sequence[Figure] = ()
        self.other: Figure | None = None  # at another's moment
        self.threat = 1  # the Body Points that are about to be lost
        self._is_within = False

    def of(self, ability: Ability, targets: Sequence[Figure]) -> float:
        """Without its hint, which each side weighs in its own way."""
        if ability.weighs_each and targets[1:]:
            return sum(self.of(ability, [each]) for each in targets)
        self.targets = targets
        total = 0.0
        for effect in ability.effects:
            total += effect.value(self)
        return total * self.chance(ability.if_) if ability.if_ else total

    def figures(self, on: str) -> Sequence[Figure]:
        if on == "other":
            return [self.other] if self.other else []
        return self.targets if on == "target" else abilities.named(self.known, self.user, (), on)

    def likelihood(self, condition: Condition) -> float:
        target = self.targets[0] if self.targets else None
        if condition.beats:
            return float(mind.chance_to_beat(self.user, condition))
        if stat := condition.test or condition.target_test:
            passes = mind.needed(self.user if condition.test else target or self.user, stat) / 6
            return passes * condition.passes(1) + (1 - passes) * condition.passes(0)
        number = measures.as_known(self.known, self.user, target, condition)
        return 0.5 if number is None else float(condition.passes(number))

    def holds(self, figure: Figure) -> float:
        """That a spell outlasts one roll to break it."""
        return holding(figures.mind(figure))

    def worth(self, figure: Figure, lasting: Lasting) -> float:
        effect = self.known.catalogue.effect_of(lasting)
        if figure.lastings and aiming.is_under(figure, lasting):
            return 0
        value = self.change(figure, effect, self.known.catalogue.until(lasting))
        return value + self._recurring(figure, effect) if effect.listeners else value

    def _recurring(self, figure: Figure, effect: Derived) -> float:
        """What a status does to its bearer, turn after turn."""
        if self._is_within:
            return 0
        user, targets = self.user, self.targets
        self.user, self._is_within = figure, True
        held = (*effect.listeners.get("turn-start", ()), *effect.listeners.get("turn-end", ()))
        value = sum(self.of(each, [figure]) for each in held)
        self.user, self.targets, self._is_within = user, targets, False
        return _TURNS * value

    def relief(self, figure: Figure, status: str) -> float:
        """Of taking a status off."""
        if self._is_within or status not in figure.loadout.statuses:
            return 0
        return -self.worth(replace(figure, lastings=()), Lasting(status=status))

    def own_dice(self, figure: Figure) -> int:
        return figures.own_dice(self.known, self.user, figure)

    def wounding(self, figure: Figure, points: int) -> float:
        return self.damage(figure, verbs.Damage(amount=points)) if points > 0 else 0

    def prevention(self, most: int) -> float:
        """Of so much of the wound that threatens its target, or of all."""
        left = self.threat - most if most else 0
        return sum(self.wounding(it, left) - self.wounding(it, self.threat) for it in self.targets)

    def mind_loss(self, figure: Figure, points: int) -> float:
        if not (left := figures.mind(figure)):
            return 0
        shock = self.change(figure, _SHOCKED, "")
        return shock if points >= left else shock * points / (2 * left)

    def mind_gain(self, figure: Figure, points: int) -> float:
        gained = min(points, figure.mind_lost)
        return self._for(figure, _MIND_POINT * gained + _CURSE * (gained and figure.has("shocked")))

    def recharging(self, figure: Figure) -> float:
        return self._for(figure, _SKILL * len(uses.spent_skills(self.known, figure)))

    def lifting(self, figure: Figure) -> float:
        return self._for(figure, _CURSE * len(aiming.curses(figure)))

    def theft(self, figure: Figure, verb: Steal) -> float:
        if isinstance(figure, Hero):
            return self._for(figure, -_THEFT * any(stealing.booty(verb, figure)))
        return self._for(figure, -_THEFT / 4)  # what it carries is a secret

    def shove(self, figure: Figure, verb: Shove) -> float:
        """A foe is best on a trap, or pulled to within a blow, or else out of his place."""
        if not (path := shoving.course(self.known, verb, self.user, figure)):
            return 0
        is_caught = verb.pulls and self.known.edges.beside(self.user.squares) >> path[-1] & 1
        on_a_trap = isinstance(figure, Hero) and self.known.trap_squares >> path[-1] & 1
        return self._for(figure, -(_SHOVE * (1 + is_caught) + _TRAP * on_a_trap))

    def terrain(self, verb: Lay | Lift | Shift) -> float:
        return sum(self._for(*each) for each in terrain.gains(self.known, self.user, verb))

    def brood(self, nest: Figure, verb: Breed) -> float:
        return 0 if powers.futility(self.known, verb, nest) else self.summons(1)

    def defection(self, figure: Figure, verb: ChangeSides) -> float:
        if powers.futility(self.known, verb, figure):
            return 0
        return self._for(figure, -2 * figure.body) if figure.who.is_hero else 2 * self.death(figure)

    def _for(self, figure: Figure, worth: float) -> float:
        return worth if type(figure) is type(self.user) else -worth

    @abstractmethod
    def change(self, figure: Figure, effect: Derived, until: str) -> float:
        """Of the stats and traits that something lasting would give it."""

    @abstractmethod
    def damage(self, figure: Figure, verb: verbs.Damage) -> float: ...

    @abstractmethod
    def blow(self, figure: Figure, dice: int) -> float: ...

    @abstractmethod
    def death(self, figure: Figure) -> float: ...

    @abstractmethod
    def healing(self, figure: Figure, points: int) -> float: ...

    @abstractmethod
    def loss(self, figure: Figure, tag: str) -> float:
        """Of the best of its items that have this tag."""

    @abstractmethod
    def summons(self, count: float) -> float: ...

    def for_the_heroes(self, worth: float) -> float:
        """Of something that is worth so much to them."""
        return worth if self.user.who.is_hero else -worth

    def revival(self) -> float:
        return 0

    def escape(self) -> float:
        return 0
