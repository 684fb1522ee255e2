"""Running the triggers that are due, in the order written (HQ-QUEST-5)."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct

from undercroft.core.engine.table import Question, Table
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.questions import CHOICE, NO, YES
from undercroft.games.heroquest.rules import deck, goals, monsters
from undercroft.games.heroquest.rules.quest import (
    conditions,
    due_triggers,
    figure_effects,
    hero_memory,
    map_effects,
)
from undercroft.games.heroquest.rules.stand_ins import Witness
from undercroft.games.heroquest.scenario.schema import Condition, Step
from undercroft.games.heroquest.state import Armed, Hero, State

RULE = "HQ-QUEST-5"
MOST_FIRINGS = 50  # of one trigger, with no move between; more is taken for a loop
_LIMIT = 1_000_000  # of a counter


class Aftermath(Struct, frozen=True):
    fired: tuple[str, ...] = ()  # the `when` of each
    keeps_shut: bool = False
    was_seen: bool = False


_NOTHING = Aftermath()


class _Run:
    """All that follows from one moment of play."""

    def __init__(self, state: State, table: Table, before_showing: Callable[[], None]) -> None:
        self._state, self._before_showing = state, before_showing
        self._hidden = state.hidden
        self._table = Witness(table, before_showing)
        self._letter = ""
        self._fired: list[str] = []
        self._keeps_shut = False

    def go(self, armed: Armed | None) -> Aftermath:
        firings: Counter[tuple[int, int]] = Counter()
        while armed:
            key = armed.board, armed.number
            firings[key] += 1
            most = MOST_FIRINGS * (10 if armed.trigger.when == "death" else 1)  # a blow slays many
            if firings[key] > most:
                raise _loop(each for each, count in firings.items() if count > MOST_FIRINGS // 2)
            self._fire(armed, self._hero(armed.due.pop(0)))
            armed = None if self._state.known.outcome else due_triggers.next_due(self._state)
        return Aftermath(tuple(self._fired), self._keeps_shut, bool(self._table.told))

    def _hero(self, name: str) -> Hero:
        """The one who set it off; else the one playing; else the first who is left."""
        known = self._state.known
        if hero := known.hero(name):
            return hero
        heroes = [each for each in known.heroes if not each.is_captive]
        return min(heroes, key=lambda each: (each.status != "in", each.id != known.playing))

    def _fire(self, armed: Armed, hero: Hero) -> None:
        trigger, known = armed.trigger, self._state.known
        stood, before = hero.at, len(self._table.told)
        if not self._holds(hero, trigger.if_):
            return
        self._fired.append(trigger.when)
        self._letter = trigger.letter
        self._steps(hero, trigger.then)
        told = self._table.told[before:]
        if trigger.when in ("step", "enter", "search"):
            hero_memory.remember(known, hero, stood, trigger.when == "search", told)
        if told and not armed.shown:
            armed.shown = known.tricky = True
            hero_memory.stir(known)
        if not trigger.repeat and not (trigger.when == "open" and self._keeps_shut):
            self._hidden.triggers.remove(armed)

    def _holds(self, hero: Hero, tests: tuple[Condition, ...]) -> bool:
        if any(test.skulls for test in tests):
            self._before_showing()
        return conditions.hold(self._state, self._table, hero, tests)

    def _steps(self, hero: Hero, steps: Iterable[Step]) -> None:
        for step in steps:
            # A game that is imagined from a question has other secrets, and not this trigger.
            if self._state.known.outcome or self._state.hidden is not self._hidden:
                return
            if not self._holds(hero, step.if_):
                self._steps(hero, step.else_)
            elif step.set or step.count:
                self._set_flag(step)
            elif step.then:
                self._steps(hero, step.then)
            elif step != Step(if_=step.if_, else_=step.else_):  # it may have only an `else`
                if _is_sure_to_show(step):
                    self._before_showing()
                self._do(hero, step)

    def _set_flag(self, step: Step) -> None:
        flags = self._state.hidden.flags
        if step.count:
            total = flags.get(step.count, 0) + (1 if step.by is None else step.by)
            flags[step.count] = max(-_LIMIT, min(total, _LIMIT))
        elif step.roll:
            flags[step.set] = conditions.behind_the_screen(self._table, step.roll)
        elif step.to == "round":
            flags[step.set] = self._state.known.round
        else:
            flags[step.set] = 1 if step.to is None else step.to

    def _do(self, hero: Hero, step: Step) -> None:
        state, table, known = self._state, self._table, self._state.known
        if step.say:
            table.tell(RULE, ev.Told(step.say, self._letter))
        elif step.ask:
            agrees = self._ask(hero, step.ask, (YES, NO)) == YES
            self._steps(hero, step.yes if agrees else step.no)
        elif step.menu:
            options = {o.label: o.then for o in step.options if self._holds(hero, o.if_)}
            if options:
                self._steps(hero, options[self._ask(hero, step.menu, tuple(options))])
        elif step.shut:
            self._keeps_shut = True
        elif step.end:
            goals.decree(state, table, step.end == "win")
        elif step.end_turn:
            known.turn.over |= known.playing == hero.id
        elif step.card or step.wander:
            if hero.status == "in":
                (deck.draw if step.card else monsters.wander)(state, table, hero)
        else:
            figure_effects.befall(state, table, hero, step)
            map_effects.rebuild(state, table, step)

    def _ask(self, hero: Hero, text: str, answers: tuple[str, ...]) -> str:
        answer = self._table.ask(hero.seat, Question(CHOICE, RULE, answers, (hero.id,), text=text))
        self._table.tell(RULE, ev.Chose(hero.who, text, answer))
        return answer


def run(state: State, table: Table, before_showing: Callable[[], None] = lambda: None) -> Aftermath:
    """`before_showing` lets a walk tell its steps so far, before the heroes learn of a trigger."""
    if state.hidden.triggers and not state.known.outcome and (due := due_triggers.next_due(state)):
        return _Run(state, table, before_showing).go(due)
    return _NOTHING


def _is_sure_to_show(step: Step) -> bool:
    """Then a walk is told up to here first. For any other step, that would give it away."""
    on_the_hero = not step.who and (step.teleport or step.leave or step.damage or step.dice)
    return bool(on_the_hero or step.ask or step.menu or step.card or step.wander)


def endless(state: State) -> BadInput:
    """For rounds that follow each other with no turn for anybody."""
    repeating = (armed for armed in state.hidden.triggers if armed.trigger.repeat)
    return _loop(
        (armed.board, armed.number) for armed in repeating if armed.trigger.when == "round"
    )


def _loop(triggers: Iterable[tuple[int, int]]) -> BadInput:
    named = (f"#{n}" + f" of board {board}" * (board > 1) for board, n in sorted(triggers))
    where = "triggers " + ", ".join(named)
    return BadInput(where, "this is a loop: they set each other off without end")
