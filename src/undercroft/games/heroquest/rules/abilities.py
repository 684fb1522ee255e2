"""Carrying out an ability: what each verb comes to at the table (HQ-PACK-1 to HQ-PACK-4)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content import use
from undercroft.core.content.ability import CHOSEN
from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.dice import D6, Die
from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Table
from undercroft.core.screen.message import say, say_count, written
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
    monsters,
    placing,
    sight,
    statuses,
    wounds,
)
from undercroft.games.heroquest.rules.quest import due_triggers, figure_effects, map_effects
from undercroft.games.heroquest.state import MASTER, Figure, Hero, Known, Monster, State
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.space.grid import first_in


class _Master(NamedTuple):
    id: str = MASTER
    seat: str = MASTER


class Blow(Struct):
    """An attack that is under way, which abilities may yet change."""

    weapon: Item
    faces: list[int] = []
    is_undefended: bool = False


class Use(use.Use[Figure]):
    ability: Ability
    item: Item | None = None  # whose ability it is
    blow: Blow | None = None
    keeps_shut = False  # the door that is being tried
    aim = Cast("")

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

    def figures(self, on: str) -> Sequence[Figure]:
        return named(self.known, self.user, self.targets, on)

    def each(self, on: str) -> Iterator[Figure]:
        """Those who are still on the board when their time comes."""
        return (figure for figure in self.figures(on) if self.known.figure(figure.id) is figure)

    def measure(self, condition: Condition) -> int:
        if condition.skulls:
            return self.skulls(self.user, condition.skulls)
        if condition.alive:
            return measures.alive(self.state, condition.alive)
        target = self.targets[0] if self.targets else None
        return measures.as_known(self.known, self.user, target, condition) or 0

    def roll(self, sides: int) -> int:
        """Behind the screen."""
        die = Die(f"d{sides}", tuple(range(1, sides + 1)))
        return self.table.roll(_Master(), die, 1, "secret")[0]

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

    def skulls(self, figure: Figure, dice: int) -> int:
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
        combat.strike(self.state, self.table, self.user, figure, dice, self.means)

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
            if isinstance(hero, Hero) and not due_triggers.note(self.state, "wandering", hero):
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


def named(known: Known, user: Figure, targets: Sequence[Figure], on: str) -> Sequence[Figure]:
    """Those whom an effect's `on` means."""
    if on in ("party", "room"):
        area = sight.surroundings(known, user.at) if on == "room" else -1
        return [each for each in known.party if not each.is_captive and area >> each.at & 1]
    return targets if on == "target" else [user]


def _tally(user: Figure, ability: Ability, item: Item | None) -> str:
    """An item's uses are the same whoever holds it."""
    return ability.id if item else f"{user.id}/{ability.id}"


def is_spent(known: Known, user: Figure, ability: Ability, item: Item | None = None) -> bool:
    return bool(ability.uses) and known.spent.count(_tally(user, ability, item)) >= ability.uses


def uses_refusal(
    known: Known, user: Figure, ability: Ability, item: Item | None = None
) -> Refusal | None:
    rule = ability.rule or "HQ-PACK-1"
    if is_spent(known, user, ability, item):
        return Refusal(
            rule,
            say_count(
                "It works once a quest, and has been used.",
                "It works {count} times a quest, and has been used up.",
                ability.uses,
            ),
        )
    if ability.id in known.turn.used and known.turn.figure == user.id:
        return Refusal(rule, say("It works once a turn."))
    return None


def count_use(known: Known, user: Figure, ability: Ability, item: Item | None = None) -> None:
    if ability.uses:
        known.spent.append(_tally(user, ability, item))
    if ability.when == CHOSEN and ability.cost == "free" and not (item and item.consumed):
        known.turn.used.append(ability.id)
