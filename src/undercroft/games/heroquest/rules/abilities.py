"""Carrying out an ability: what each verb comes to at the table (HQ-PACK-1 to HQ-PACK-4)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content import conditions as core
from undercroft.core.content import use
from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.dice import D6, Die
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import written
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.actions import Cast
from undercroft.games.heroquest.dice import COMBAT_DIE, SAVES_ON, SKULL
from undercroft.games.heroquest.entries import Item
from undercroft.games.heroquest.questions import CHOICE, NO, YES
from undercroft.games.heroquest.rules import (
    aiming,
    combat,
    figures,
    goals,
    looking,
    measures,
    mind,
    monsters,
    placing,
    powers,
    sight,
    statuses,
    uses,
    wounds,
)
from undercroft.games.heroquest.rules.floor import effects as floor_effects
from undercroft.games.heroquest.rules.floor import using
from undercroft.games.heroquest.rules.quest import due_triggers, figure_effects, map_effects, notes
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, Monster, State
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.floor_abilities import FloorAbility
from undercroft.games.heroquest.vocabulary.powers import Power
from undercroft.space.grid import first_in


class _Master(NamedTuple):
    id: str = MASTER
    seat: str = MASTER


class Blow(Struct):
    """An attack that is under way, which abilities may yet change."""

    weapon: Item
    faces: list[int] = []
    is_undefended: bool = False
    wound: int = 0  # the Body Points that are about to be lost


class Use(use.Use[Figure]):
    ability: Ability
    item: Item | None = None  # whose ability it is
    blow: Blow | None = None
    other: Figure | None = None  # of another's moment: whom he attacks, or who attacks him
    wounded: Figure  # at "would-be-wounded"
    rolls_openly = True  # the die of an `if`
    keeps_shut = False  # the door that is being tried
    aim = Cast("")
    spot = 0  # the squares of the trap or piece whose ability it is

    def __init__(
        self, state: State, table: Table, ability: Ability, user: Figure, targets: Sequence[Figure]
    ) -> None:
        self.state, self.known, self.table = state, state.known, table
        self.ability, self.user, self.targets = ability, user, targets
        self.rule = ability.rule or "HQ-PACK-1"

    @property
    def is_over(self) -> bool:
        return self.known.outcome is not None

    @property
    def flags(self) -> dict[str, int]:
        return self.state.hidden.flags

    @property
    def round(self) -> int:
        return self.known.round

    @property
    def means(self) -> wounds.Means | None:
        """What a monster may be proof against (HQ-QUEST-7)."""
        return self.item or self.ability

    @property
    def on_figures(self) -> "figure_effects.FigureEffects":
        return figure_effects.FigureEffects(self.state, self.table, self.rule, self.user)

    @property
    def on_map(self) -> "map_effects.MapEffects":
        return map_effects.MapEffects(self.state, self.table, self.rule)

    @property
    def on_floor(self) -> "floor_effects.FloorEffects":
        return floor_effects.FloorEffects(self.state, self.table, self.rule)

    def figures(self, on: str) -> Sequence[Figure]:
        if on == "other":
            return [self.other] if self.other else []
        return named(self.known, self.user, self.targets, on)

    def each(self, on: str) -> Iterator[Figure]:
        """Those who are still on the board when their time comes."""
        return (figure for figure in self.figures(on) if self.known.figure(figure.id) is figure)

    def applies(self, conditions: Sequence[Condition] | None = None) -> bool:
        """Whether its `if` holds. Of several targets, those stay for whom it does."""
        tests = self.ability.if_ if conditions is None else conditions
        if not tests or not self.targets[1:] or not any(each.is_of_target for each in tests):
            return self.holds(tests)
        if not self.holds(each for each in tests if not each.is_of_target):
            return False
        theirs = [each for each in tests if each.is_of_target]
        self.targets = [self.targets[0] for _ in self.singly(theirs) if self.holds(theirs)]
        return bool(self.targets)

    def singly(self, conditions: Sequence[Condition]) -> Iterator[None]:
        """Once; or, if these are about the target, with each as the only one."""
        targets = self.targets
        if not targets[1:] or not any(each.is_of_target for each in conditions):
            yield
            return
        for target in self.each("target"):
            self.targets = [target]
            yield
        self.targets = targets

    def _number(self, condition: core.Condition) -> int:
        if not (sides := condition.roll) or not self.rolls_openly:
            return super()._number(condition)
        self.table.announce(self.ability.id)
        (face,) = self.table.roll(self.user, _die(sides), 1, "chance")
        name = (self.item or self.ability).name
        self.table.tell(self.rule, ev.ChanceRolled(self.user.who, name, sides, face))
        return face

    def measure(self, condition: Condition) -> int:
        if condition.test:
            return mind.test(self.table, self.user, condition.test)
        if condition.target_test:
            stat = condition.target_test
            return any(mind.test(self.table, each, stat) for each in self.targets[:1])
        if condition.beats:
            dice = (self._number(Condition(roll=6)) for _ in range(2))
            return mind.points(self.user, condition.beats) - sum(dice)
        if condition.skulls:
            return self.skulls(self.user, condition.skulls)
        if condition.alive:
            return measures.alive(self.state, condition.alive)
        target = self.targets[0] if self.targets else None
        return measures.as_known(self.known, self.user, target, condition) or 0

    def roll(self, sides: int) -> int:
        """Behind the screen."""
        return self.table.roll(_Master(), _die(sides), 1, "secret")[0]

    def choose(self, question: str, labels: Sequence[str]) -> int:
        answers, user, text = tuple(labels), self.user, written(question)
        answer = self.table.ask(
            user.seat, Question(CHOICE, self.rule, answers, (user.id,), text=text)
        )
        self.table.tell(self.rule, ev.Chose(user.who, question, answer))
        return answers.index(answer)

    def agrees(self, question: str) -> bool:
        return self.choose(question, (YES, NO)) == 0

    def read_aloud(self, text: str) -> None:
        self.table.tell(self.rule, ev.Told(text))

    def end_quest(self, is_won: bool) -> None:
        goals.decree(self.state, self.table, is_won)

    def skulls(self, figure: Figure, dice: int, cost: int = 0) -> int:
        """`cost` is the Body that each will take, for a table with real dice to call out."""
        self.table.announce(self.ability.id, cost)
        faces = self.table.roll(figure, COMBAT_DIE, dice, "test")
        self.table.tell(self.rule, ev.Tested(figure.who, tuple(faces)))
        return faces.count(SKULL)

    def damage(self, figure: Figure, points: int, save: int = 0) -> None:
        if save:
            self.table.announce(self.ability.id, points)
            dice = self.table.roll(figure, D6, save, "save")
            cancelled = min(points, sum(face >= SAVES_ON for face in dice))
            self.table.tell("HQ-CAST-4", ev.SaveRolled(figure.who, tuple(dice), cancelled))
            points -= cancelled
        wounds.wound(self.state, self.table, figure, points, self.rule, self.means)

    def strike(self, figure: Figure, dice: int) -> None:
        if isinstance(self.ability, FloorAbility):
            using.batter(self.state, self.table, self.ability, figure, dice)
        elif dice:
            combat.strike(self.state, self.table, self.user, figure, dice, self.means)
        elif self.known.figure(self.user.id):
            combat.strike_as_usual(self.state, self.table, self.user, figure)

    def harm_mind(self, figure: Figure, points: int) -> None:
        mind.harm(self.state, self.table, figure, points)

    def heal_mind(self, figure: Figure, points: int) -> None:
        mind.heal(self.known, self.table, figure, points)

    def prevent(self, most: int) -> int:
        """HQ-X-3."""
        if not self.blow or not (points := min(most or self.blow.wound, self.blow.wound)):
            return 0
        self.blow.wound -= points
        self.table.tell("HQ-X-3", ev.Spared(self.wounded.who, points))
        return points

    def take_wound(self) -> None:
        wounds.wound(self.state, self.table, self.user, self.prevent(0), "HQ-X-3", is_final=True)

    def recharge(self, figure: Figure) -> None:
        for skill in uses.spent_skills(self.known, figure):
            uses.recharge(self.known, self.table, figure, skill)

    def recharge_itself(self) -> None:
        uses.recharge(self.known, self.table, self.user, self.ability, self.item)

    def lift_curse(self, figure: Figure) -> None:
        """HQ-X-6."""
        for item in aiming.curses(figure):
            assert isinstance(figure, Hero)
            figures.part_with(figure, item)
            self.table.tell("HQ-X-6", ev.Rusted(figure.who, item.ref, otherwise=True))

    def exert(self, power: Power, figure: Figure) -> None:
        powers.exert(self.state, self.table, power, self.user, figure)

    def slay(self, figure: Figure) -> None:
        if isinstance(figure, Monster) and not wounds.shrugs_off(
            self.state, self.table, figure, self.means
        ):
            wounds.slay(self.state, self.table, figure, self.rule)

    def heal(self, figure: Figure, amount: int, dice: int = 0) -> None:
        faces = self.table.roll(figure, D6, dice, "heal") if dice else []
        wounds.heal(self.state, self.table, figure, amount + sum(faces), self.rule, tuple(faces))

    def give(self, figure: Figure, lasting: Lasting, resist: bool = False) -> None:
        """Only a potion's doses add up."""
        known, table = self.known, self.table
        if lasting.status:  # it is the same status, whatever gave it
            lasting = replace(lasting, source="")
        is_dose = bool(self.item and self.item.potion)
        if known.figure(figure.id) is not figure or (
            aiming.is_under(figure, lasting) and not is_dose
        ):
            return
        if (
            lasting.status
            and known.catalogue.statuses[lasting.status].shape
            and figure.loadout.shape
        ):
            self.cure(figure, figure.loadout.shape.id)  # one shape at a time (HQ-X-4)
        statuses.gain(table, figure, lasting, self.rule)
        if resist:
            rule = "HQ-CAST-4" if self.ability.is_spell else self.rule
            statuses.try_to_break(table, figure, lasting, rule)
        statuses.take_hold(known, table, figure, lasting)

    def cure(self, figure: Figure, status: str) -> None:
        for lasting in figure.lastings:
            if lasting.status == status:
                statuses.lose(self.known, self.table, figure, lasting, self.rule)

    def destroy(self, figure: Figure, tag: str, rusts: bool) -> None:
        items = aiming.perishable(figure, tag)
        if items and isinstance(figure, Hero):
            item = next((each for each in items if each.id == self.aim.item), items[0])
            figures.part_with(figure, item)
            self.table.tell(self.rule, ev.Rusted(figure.who, item.ref, not rusts))

    def end_turn(self, figure: Figure) -> None:
        self.known.turn.over |= self.known.playing == figure.id

    def revive(self) -> None:
        """HQ-ART-2."""
        known, user = self.known, self.user
        for fallen in self.targets:
            squares = placing.nearest_free(known, 1 << user.at, ~known.trap_squares)
            if squares and isinstance(fallen, Hero) and fallen.status == "dead":
                about = (fallen.id, user.id)
                fallen.at = placing.choose(self.table, user.seat, squares, about, "HQ-GEAR-2")
                fallen.status, fallen.body = "in", figures.full_body(fallen)
                self.table.tell(self.rule, ev.Revived(fallen.who))
                looking.look(self.state, self.table, fallen)

    def recall(self, figure: Figure) -> None:
        """HQ-ART-4."""
        known = self.known
        squares = placing.nearest_free(known, known.start, ~known.trap_squares)
        if not squares or known.start >> figure.at & 1:
            return
        if squares & known.start:
            figure.at = first_in(squares)
        else:
            figure.at = placing.choose(self.table, figure.seat, squares, (figure.id,), "HQ-FAQ-8")
        self.table.tell(self.rule, ev.Teleported(figure.who, figure.at))
        if isinstance(figure, Hero):
            looking.look(self.state, self.table, figure)

    def roll_for_summons(self) -> int:
        (face,) = self.table.roll(self.user, D6, 1, "summon")
        self.table.tell(self.rule, ev.SummonsRolled(self.user.who, face))
        return face

    def summon(self, kinds: Mapping[str, int]) -> None:
        monsters.summon(self.state, self.table, self.user, kinds, self.rule)

    def wander(self) -> None:
        """A quest's trigger may take its place."""
        for hero in self.each("target"):
            if not isinstance(hero, Hero):
                continue
            notes.read(self.state, self.table, "wandering", self.known.board.everywhere, hero)
            if not due_triggers.note(self.state, "wandering", hero):
                monsters.wander(self.state, self.table, hero)

    def escape(self) -> None:
        if isinstance(self.user, Monster) and self.known.monster(self.user.id):
            monsters.escape(self.state, self.table, self.user)

    def open_door(self) -> None:
        """Only a spell is ever aimed at one."""

    def reroll(self) -> None:
        """HQ-ART-11."""
        faces = self.blow.faces if self.blow else []
        if misses := [place for place, face in enumerate(faces) if face != SKULL]:
            (faces[misses[0]],) = self.table.roll(self.user, COMBAT_DIE, 1, "reroll")

    def pierce(self) -> None:
        """HQ-ART-12."""
        if self.blow:
            self.blow.is_undefended = True


def _die(sides: int) -> Die:
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


def named(known: Known, user: Figure, targets: Sequence[Figure], on: str) -> Sequence[Figure]:
    """Those whom an effect's `on` means."""
    if on in ("party", "room"):
        area = sight.surroundings(known, user.at) if on == "room" else -1
        return [each for each in known.party if not each.is_captive and area >> each.at & 1]
    return targets if on == "target" else [user]
