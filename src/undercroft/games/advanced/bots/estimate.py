"""What an ability's verbs are worth on the board as it stands, for the bots of both sides."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import partial
from typing import Literal, Self

from msgspec.structs import replace

from undercroft.core.content import statuses as core
from undercroft.core.content import use
from undercroft.core.engine.table import Question
from undercroft.games.advanced import strength
from undercroft.games.advanced.bots.heroes.valuation import chance, wounds
from undercroft.games.advanced.rules import melee, models, shooting, statuses, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.verbs import ALL_WOUNDS, Choose
from undercroft.space.window import distance

ROUNDS = 3  # that a fight may be expected to go on for
FAR_OFF = 0.3  # the share of a blow that counts, from one who cannot get there next turn
AT_ONCE = 2  # foes that strike at one model
BURNING_HAND, ARROW_DICE = 6.5, 3
REVIVAL = 12


class Estimate(use.Estimate[Model]):
    """Each side has its own unit, which it gives in `cost`."""

    is_for_monsters: bool

    def __init__(
        self, known: Known, ability: Ability, user: Model, targets: Sequence[Model]
    ) -> None:
        self.known, self.ability, self.user, self.targets = known, ability, user, targets
        self.is_wanted = False  # the place that it is aimed at, for a look or a door
        self._is_nested = False

    @abstractmethod
    def cost(self, model: Model, lost: float) -> float:
        """To its own side, of losing so many Wounds."""

    def of_ability(self) -> float:
        return self.ability.value(self)

    def figures(self, on: str) -> Sequence[Model]:
        return self.targets if on == "target" else [self.user]

    def singly(self) -> Iterator[Self]:
        for target in self.targets:
            part = copy(self)
            part.targets = [target]
            yield part

    def likelihood(self, condition: Condition) -> float:
        if condition.flag:
            return condition.passes(self.known.flags.get(condition.flag, 0))
        model = self.targets[0] if condition.is_of_target and self.targets else self.user
        if not (stat := condition.test or condition.target_test):
            return condition.passes(model.measure(condition))
        is_sure = stat == "br" and model.has("fearless")
        passing = 1 if is_sure else min(models.value(model, stat), 12) / 12
        return passing * condition.passes(1) + (1 - passing) * condition.passes(0)

    def sign(self, model: Model) -> int:
        """1 for a friend, and -1 for a foe."""
        return 1 if (model.role == "monster") == self.is_for_monsters else -1

    def loss(self, model: Model, lost: float) -> float:
        return -self.sign(model) * self.cost(model, lost)

    def death(self, model: Model) -> float:
        return self.loss(model, model.wounds)

    def damage(self, model: Model, dice: int) -> float:
        return self.loss(model, wounds(dice, models.value(model, "t")))

    def healing(self, model: Model, count: int) -> float:
        return -self.loss(model, min(count, model.stats["w"] - model.wounds))

    def relief(self, model: Model, status: str) -> float:
        if not any(each.status == status and not each.giver for each in model.lastings):
            return 0
        cured = replace(model, lastings=[each for each in model.lastings if each.status != status])
        return -self.worth(cured, core.Lasting(status=status))

    def fate(self, model: Model, by: int) -> float:
        by = max(by, -model.fate) if model.role == "hero" else 0
        return self.sign(model) * by * self.cost(model, strength.FATE_WOUNDS)

    def wanderers(self) -> float:
        return (1 if self.is_for_monsters else -1) * self.cost(models.leader(self.known), 2)

    def driving(self, model: Model) -> float:
        """A foe loses this turn's blow, and perhaps the next in coming back."""
        return 1.5 * self._dealt(model, self._foes(model)) if self.sign(model) < 0 else 0

    def breathing(self) -> float:
        """The chance that its one target fails to resist gas. Most stand off its middle."""
        (model,) = self.targets
        return 0 if model.has("unbreathing") else chance(models.starting_toughness(model) + 2)

    def revival(self) -> float:
        return REVIVAL * models.value(self.user, "int") / 12

    def spying(self) -> float:
        return self.is_wanted

    def new_door(self) -> float:
        return self.is_wanted

    def worth(
        self,
        figure: Model,
        lasting: core.Lasting,
        turns: int | Literal["next-move"] | None = None,
        delayed: bool = False,
    ) -> float:
        """By how much more it would deal, and how much less it would take, while it lasts."""
        new = statuses.made(figure, lasting)
        traits = statuses.traits_of(figure, new)
        if any(statuses.is_alike(each, new) for each in figure.lastings):
            return 0
        if "suffocating" in traits:
            return self.death(figure)
        if "mending" in traits:
            return self.healing(figure, ALL_WOUNDS)
        is_brief = turns == "next-move" or new.until in ("phase-ends", "turn-starts")
        rounds = 1 if is_brief else min(turns + 1, ROUNDS) if isinstance(turns, int) else ROUNDS
        after, foes = replace(figure, lastings=[*figure.lastings, new]), self._foes(figure)
        change = self.sign(figure) * (self._standing(after, foes) - self._standing(figure, foes))
        return (rounds - delayed) * (change + self._each_turn(figure, new.status))

    def _each_turn(self, model: Model, status: str) -> float:
        """What a status does of itself."""
        if not status or self._is_nested:
            return 0
        inner = copy(self)
        inner.user, inner.targets, inner._is_nested = model, [model], True
        held = model.catalogue.statuses[status].abilities.values()
        total = sum(each.value(inner) for each in held if each.when == "turn-starts")
        for aura in (each for each in held if each.is_aura):
            inner.targets = zones.around(self.known, model, aura)
            total += aura.value(inner) / ROUNDS
        return total

    def _foes(self, model: Model) -> list[Model]:
        foes = [foe for foe in zones.enemies(self.known, model) if foe.is_conscious]
        return sorted(foes, key=lambda foe: distance(foe.at, model.at))[:AT_ONCE]

    def _standing(self, model: Model, foes: list[Model]) -> float:
        """What it does for its own side in a round."""
        return self._dealt(model, foes) - sum(self._dealt(foe, [model]) for foe in foes)

    def _dealt(self, model: Model, foes: list[Model]) -> float:
        if not foes or not model.is_conscious or model.has("cannot-act") or model.has("aimless"):
            return 0
        foe, gap = foes[0], distance(foes[0].at, model.at)
        toughness = models.value(foe, "t")
        hit = wounds(models.damage_dice(model, foe), toughness)
        lost = chance(melee.needed(models.value(model, "ws"), models.value(foe, "ws")))
        lost *= (BURNING_HAND if model.has("burning-hand") else hit) * model.derived.attacks
        lost *= 1 if gap <= models.allowance(self.known, model) + 1 else FAR_OFF
        if gap > 1 and (models.has_bow(model) or model.derived.in_hand.kind == "bow"):
            aim = chance(shooting.needed(models.value(model, "bs"), gap))
            lost = max(lost, aim * wounds(models.with_extra_dice(model, ARROW_DICE), toughness))
        if any(each.has("fearsome") for each in foes) and not model.has("fearless"):
            lost *= models.value(model, "br") / 12
        return self.cost(foe, lost) * (-1 if model.is_thrall else 1)


def best_blow(known: Known, question: Question, worth: Callable[[Model, Model], float]) -> str:
    """Whom a further blow is for."""
    striker = known.model(question.about[0])
    assert striker
    return max(filter(None, map(known.model, question.answers)), key=partial(worth, striker)).id


def best_option(kind: type[Estimate], known: Known, question: Question) -> str:
    """Of an ability's choice."""
    ability: Ability = known.catalogue.abilities[question.about[0]]
    if not (named := [model for name in question.about[1:] if (model := known.model(name))]):
        return question.answers[0]
    estimate = kind(known, ability, named[0], named[1:] or named)
    options = (each for choice in ability.verbs(Choose) for each in choice.options)
    worth = {each.label: estimate.total(each.then) for each in options}
    return max(question.answers, key=lambda label: worth.get(label, 0))  # a trigger's are secret
