"""Running the triggers that are due, in the order written (HQ-QUEST-5)."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct

from undercroft.core.engine.table import Table
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest.rules.quest import due_triggers, hero_memory, trigger_use
from undercroft.games.heroquest.rules.stand_ins import Witness
from undercroft.games.heroquest.state import Armed, Hero, State

MOST_FIRINGS = 50  # of one trigger, with no move between; more is taken for a loop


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
        use = trigger_use.TriggerUse(self._state, self._table, trigger, hero, self._before_showing)
        if not use.holds(trigger.if_):
            return
        self._fired.append(trigger.when)
        use.carry_out()
        self._keeps_shut |= use.keeps_shut
        told = self._table.told[before:]
        if trigger.when in ("step", "enter", "search"):
            hero_memory.remember(known, hero, stood, trigger.when == "search", told)
        if told and not armed.shown:
            armed.shown = known.tricky = True
            hero_memory.stir(known)
        if not trigger.repeat and not (trigger.when == "open" and self._keeps_shut):
            self._hidden.triggers.remove(armed)


def run(state: State, table: Table, before_showing: Callable[[], None] = lambda: None) -> Aftermath:
    """`before_showing` lets a walk tell its steps so far, before the heroes learn of a trigger."""
    if state.hidden.triggers and not state.known.outcome and (due := due_triggers.next_due(state)):
        return _Run(state, table, before_showing).go(due)
    return _NOTHING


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
