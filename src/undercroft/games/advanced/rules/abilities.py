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
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.questions import OPTION
from undercroft.games.advanced.rules import (
    encounters,
    gas,
    gear,
    placing,
    rolls,
    rooms,
    statuses,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Model, State
from undercroft.games.advanced.tables import DiceTable
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.terms import AROUND, Characteristic, Moment
from undercroft.games.advanced.vocabulary.verbs import Gas, Heal, If, Verb
from undercroft.space.grid import Square
from undercroft.space.window import distance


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
        centre: Square = 0,
    ) -> None:
        self.state, self.table, self.ability, self.user = state, table, ability, user
        self.targets, self.centre = targets, centre  # of its template
        self.area = zones.template(state.known, centre) if centre else ()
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

    @property
    def is_idle(self) -> bool:
        """It only heals, and nobody that it would heal is hurt."""
        return all(
            isinstance(each, Heal)
            and all(it.wounds >= it.stats["w"] for it in self.figures(each.on))
            for each in self.ability.effects
        )

    def attempt(self, is_told: bool = False) -> None:
        """If it has a use left, and its conditions hold."""
        user, ability = self.user, self.ability
        if (user and not has_uses(user, ability)) or not self.holds(ability.if_):
            return
        if user:
            count_use(user, ability)
            if is_told:
                self.table.tell(self.rule, ev.PowerUsed(user.who, ability.id))
            if (item := user.derived.charged.get(ability.id)) and item in user.gear:
                gear.spend(user, item)
        self.carry_out()

    def measure(self, condition: Condition) -> int:
        stat = condition.test or condition.target_test
        if not stat and not condition.is_of_target and self.user:
            return self.user.measure(condition)  # even as he is slain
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
        if wounds.damage(self.state, self.table, self.user, model, dice, self.rule):
            after_harm(self.state, self.table, model, self.user)

    def wound(self, model: Model, count: int, status: str, turns: int | None) -> None:
        is_hurt = wounds.wound(self.state, self.table, model, count, self.rule)
        if is_hurt and status and model.life == "alive":
            model.go.maimed.append(status)
            self.give(model, core.Lasting(status=status), turns)
        if is_hurt:
            after_harm(self.state, self.table, model, self.user)

    def gas(self, then: Sequence[Verb]) -> None:
        """AHQ-X-3."""
        state, table = self.state, self.table
        gas.billow(self.known, self.centre, self.area)
        victims = gas.overcome(table, self.struck("target"), self.centre)
        if then:
            part = copy(self)
            part.targets = victims
            part.run(then if victims else ())
        else:
            breathe(state, table, victims)

    def push(self, squares: int) -> None:
        """From the middle of its template, or else from the user. The farthest give way first."""
        source = self.centre or (self.user.at if self.user else 0)
        struck = list(self.struck("target")) if source else []
        for model in sorted(struck, key=lambda each: -distance(each.at, source)):
            placing.push_back(self.known, self.table, model, source, squares)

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

    def read_aloud(self, text: str) -> None:
        self.table.tell(self.rule, ev.Told(text))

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
        for feature in self.known.dungeon.features_near(self.centre, 3):
            is_vermin = feature.kind in ("rats", "bats")
            if self.user and is_vermin and not set(self.area).isdisjoint(feature.area):
                rooms.clear(self.known, self.table, self.user, feature)


def has_uses(model: Model, ability: Ability) -> bool:
    return not ability.uses or model.used.get(ability.id, 0) < ability.uses


def count_use(model: Model, ability: Ability) -> None:
    if ability.uses:
        model.used[ability.id] = model.used.get(ability.id, 0) + 1


def is_spared(ability: Ability, model: Model) -> bool:
    """Whether it is plain beforehand that none of its effects can reach him."""

    def misses(effect: Verb) -> bool:
        if isinstance(effect, If) and not effect.else_:
            asked = (each for each in effect.if_ if each.is_of_target and not each.is_rolled)
            return any(not each.passes(model.measure(each)) for each in asked)
        return isinstance(effect, Gas) and model.has("unbreathing")

    return all(map(misses, ability.effects))


def aimed(state: State, table: Table, ability: Ability, user: Model | None, subject: Model) -> Use:
    """One that nobody aims: it falls on the model that set it off, or on those round about."""
    known = state.known
    if ability.target == "template" and subject.at:
        caught = zones.under(known, zones.template(known, subject.at))
        return Use(state, table, ability, user, caught, subject.at)
    is_around = user and ability.target in AROUND
    targets = zones.around(known, user, ability) if user and is_around else [subject]
    return Use(state, table, ability, user, targets)


def heard(model: Model, moment: Moment, means: Sequence[Item] = ()) -> list[Ability]:
    """`means` are a shot's weapon and missile, whose abilities count for those of what he holds."""
    held = model.derived.in_hand.abilities.values() if means else ()
    own = [each for each in model.derived.listeners.get(moment, ()) if each not in held]
    return own + [each for item in means for each in item.abilities.values() if each.when == moment]


def announce(
    state: State,
    table: Table,
    moment: Moment,
    model: Model,
    target: Model,
    means: Sequence[Item] = (),
) -> None:
    listeners = heard(model, moment, means) if means else model.derived.listeners.get(moment, ())
    for ability in listeners:
        is_able = model.life == "alive" or moment == "slain"
        if is_able and model.at and table.nesting < use.MAX_NESTING:
            subject = model if moment == "slain" and ability.target == "template" else target
            made = aimed(state, table, ability, model, subject)
            if not made.is_idle:
                made.attempt(is_told=not ability.quiet)


def after_hit(
    state: State,
    table: Table,
    striker: Model,
    target: Model,
    is_hurt: bool,
    means: Sequence[Item] = (),
) -> None:
    """By a blow or a shot, once its damage is done."""
    was_slain = is_hurt and target.life != "alive"
    if was_slain and target.derived.listeners:
        after_harm(state, table, target, striker)
    announce(state, table, "hits", striker, target, means)
    if is_hurt:
        announce(state, table, "wounds", striker, target, means)
        if target.derived.listeners and target.life == "alive":
            announce(state, table, "wounded", target, striker)
            announce(state, table, "harmed", target, striker)


def after_harm(state: State, table: Table, model: Model, cause: Model | None) -> None:
    moment: Moment = "harmed" if model.life == "alive" else "slain"
    announce(state, table, moment, model, cause or model)


def breathe(state: State, table: Table, victims: Sequence[Model]) -> None:
    """One roll on the gas table, for them all (AHQ-TRAP-17)."""
    word = rolls.consult(state, table, "gas") if victims else ""
    for model in victims:
        befall(state, table, state.known.catalogue.serving["gas"], word, model)


def befall(state: State, table: Table, rolled: DiceTable, word: str, model: Model) -> None:
    """What a table's result does to him."""
    if (result := rolled.abilities.get(word)) and result.effects:
        Use(state, table, result, None, [model]).attempt()
