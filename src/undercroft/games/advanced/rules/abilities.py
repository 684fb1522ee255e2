"""Carrying out an ability, and announcing the moments that set one off (AHQ-PACK-1)."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Literal, Self

from undercroft.core.content import statuses as core
from undercroft.core.content import use
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import written
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dice import die
from undercroft.games.advanced.questions import OPTION
from undercroft.games.advanced.rules import encounters, rolls, rooms, statuses, wounds, zones
from undercroft.games.advanced.state import Model, State
from undercroft.games.advanced.tables import DiceTable
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.terms import Characteristic, Moment
from undercroft.space.grid import Square


class Use(use.Use[Model]):
    """A trap or a hazard has no `user`."""

    ability: Ability

    def __init__(
        self,
        state: State,
        table: Table,
        ability: Ability,
        user: Model | None,
        targets: Sequence[Model],
        area: Sequence[Square] = (),
    ) -> None:
        self.state, self.table, self.ability, self.user = state, table, ability, user
        self.targets, self.area = targets, area
        self.known, self.catalogue, self.rule = state.known, state.known.catalogue, ability.rule
        self._warded: dict[str, bool] = {}  # each has one chance, however many the effects

    @property
    def flags(self) -> dict[str, int]:
        return self.known.flags

    @property
    def round(self) -> int:
        return self.known.turn

    def figures(self, on: str) -> list[Model]:
        named = self.targets if on == "target" else [self.user]
        return [model for model in named if model and model.life == "alive"]

    def struck(self, on: str) -> Iterator[Model]:
        """Those whom a harmful effect reaches, one at a time (AHQ-TRE-7)."""
        for model in self.figures(on):
            if model.life == "alive" and (on == "user" or not self.is_warded(model)):
                yield model

    def is_warded(self, model: Model) -> bool:
        if not isinstance(self.ability, Spell) or self.ability.unwarded:
            return False
        if model.id not in self._warded:
            self._warded[model.id] = False
            for ability in model.derived.listeners.get("spell-strikes", ()):
                if not self._warded[model.id]:
                    reply = Use(self.state, self.table, ability, model, self.figures("user"))
                    reply._warded = self._warded
                    reply.attempt()
        return self._warded[model.id]

    def singly(self) -> Iterator[Self]:
        for target in self.targets:
            part = copy(self)
            part.targets = [target]
            yield part

    def attempt(self, is_told: bool = False) -> None:
        """If it has a use left, and its conditions hold."""
        user, ability = self.user, self.ability
        if (user and not has_uses(user, ability)) or not self.holds(ability.if_):
            return
        if user:
            count_use(user, ability)
            if is_told:
                self.table.tell(self.rule, ev.PowerUsed(user.who, ability.id))
        self.carry_out()

    def measure(self, condition: Condition) -> int:
        stat = condition.test or condition.target_test
        if not (models := self.figures("target" if condition.is_of_target else "user")):
            return bool(condition.test)  # a trap passes every test (AHQ-TRAP-19)
        if not stat:
            return models[0].measure(condition)
        is_casting = condition.test and isinstance(self.ability, Spell)
        purpose: ev.Purpose = "cast" if is_casting else "test"
        return rolls.test(self.table, models[0], stat, purpose, self.rule, self.ability.id)

    def roll(self, sides: int) -> int:
        self.table.announce(self.ability.id)
        (face,) = self.table.roll(self.user or rolls.REFEREE, die(sides), 1, "ability")
        who = self.user.who if self.user else None
        self.table.tell(self.rule, ev.Counted(who, "ability", face, sides))
        return face

    def choose(self, question: str, labels: Sequence[str]) -> int:
        """The target chooses where there is no user. Solo monsters choose at random."""
        answers, models = tuple(labels), [*self.figures("user"), *self.targets]
        if not models:
            return 0
        about = (self.ability.id, *(model.id for model in models))
        asked = Question(OPTION, self.rule, answers, about, text=written(question))
        if models[0].role == "monster":
            return answers.index(rolls.master_picks(self.known, self.table, answers, asked))
        return answers.index(self.table.ask(models[0].seat, asked))

    def give(
        self,
        figure: Model,
        lasting: core.Lasting,
        turns: int | Literal["next-move"] | None = None,
        delayed: bool = False,
    ) -> None:
        if turns == "next-move":
            if self.user and zones.are_foes(self.user, figure):
                turns = int(figure.role != "monster")  # the Heroes' next phase is in the next turn
            else:
                turns = int(figure.go.stopped or figure.go.done)  # AHQ-MAG-10
                delayed |= bool(turns)
        giver = self.user.id if self.user else ""
        statuses.give(self.known, self.table, figure, lasting, self.rule, turns, giver, delayed)

    def damage(self, model: Model, dice: int) -> None:
        wounds.damage(self.state, self.table, self.user, model, dice, self.rule)

    def wound(self, model: Model, count: int, status: str, turns: int | None) -> None:
        is_hurt = wounds.wound(self.state, self.table, model, count, self.rule)
        if is_hurt and status and model.life == "alive":
            model.go.maimed.append(status)
            self.give(model, core.Lasting(status=status), turns)

    def poison(self, model: Model) -> None:
        wounds.deadly_poison(self.known, self.table, model, self.rule)

    def sleep(self, model: Model, status: str) -> None:
        turns = rolls.d12(self.table, model, "sleep")
        self.table.tell(self.rule, ev.Counted(model.who, "sleep", turns, turns))
        self.give(model, core.Lasting(status=status), turns)

    def heal(self, model: Model, count: int) -> None:
        wounds.heal(self.table, model, self.rule, count)

    def cure(self, model: Model, status: str) -> None:
        statuses.lose(
            self.table, model, "AHQ-TRAP-19", lambda e: e.status == status and not e.giver
        )

    def change_fate(self, hero: Model, by: int, for_good: bool) -> None:
        if hero.role != "hero":
            return
        hero.fate = max(0, hero.fate + by)
        hero.stats["fate"] = max(0, hero.stats["fate"] + by * for_good)
        what: Literal["gains-fate", "loses-fate"] = "gains-fate" if by > 0 else "loses-fate"
        self.table.tell(self.rule, ev.Did(hero.who, what, "for-good" * for_good, abs(by)))

    def summon(self) -> None:
        encounters.wanderers(self.state, self.table, self.rule, has_surprise=True)

    def ward(self, needs: int, stat: Characteristic | None) -> None:
        table, model = self.table, self.user
        assert model
        if stat:
            self._warded[model.id] |= rolls.test(table, model, stat, "ward", self.rule)
        else:
            self._warded[model.id] |= rolls.chance(table, model, "ward", needs, self.rule)

    def burn_vermin(self) -> None:
        for feature in self.known.dungeon.features_near(self.area[0], 3):
            is_vermin = feature.kind in ("rats", "bats")
            if self.user and is_vermin and not set(self.area).isdisjoint(feature.area):
                rooms.clear(self.known, self.table, self.user, feature)


def has_uses(model: Model, ability: Ability) -> bool:
    return not ability.uses or model.used.get(ability.id, 0) < ability.uses


def count_use(model: Model, ability: Ability) -> None:
    if ability.uses:
        model.used[ability.id] = model.used.get(ability.id, 0) + 1


def announce(state: State, table: Table, moment: Moment, model: Model, target: Model) -> None:
    for ability in model.derived.listeners.get(moment, ()):
        if model.life == "alive":
            Use(state, table, ability, model, [target]).attempt(is_told=not ability.quiet)


def after_hit(state: State, table: Table, striker: Model, target: Model, is_hurt: bool) -> None:
    """By a blow or a shot, once its damage is done."""
    announce(state, table, "hits", striker, target)
    if is_hurt:
        announce(state, table, "wounds", striker, target)
        announce(state, table, "wounded", target, striker)


def befall(state: State, table: Table, rolled: DiceTable, word: str, model: Model) -> None:
    """What a table's result does to him."""
    if (result := rolled.abilities.get(word)) and result.effects:
        Use(state, table, result, None, [model]).attempt()
