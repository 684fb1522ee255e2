"""What a playtest's report counts."""

from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.facts import Facts, Statistics, blow

from .game import FOES, State, Struck


class _Watcher:
    needs_walks = False

    def __init__(self, state: State) -> None:
        self._state, self._facts = state, Facts()

    def see(self, entry: Entry[Event]) -> None:
        if isinstance(event := entry.event, Struck):
            foe = FOES[event.by]
            keys = blow(foe, foe.title(), event.by.title(), (0, 0, 0))
            self._facts.hurt(keys, event.damage)
            if not self._state.fighters[foe].health:
                self._facts.deaths.update(keys)

    def close(self) -> Facts:
        return self._facts


STATISTICS = Statistics(
    watch=_Watcher,
    endings={"slain": "the foe fell"},
    figure="fighter",
    damage="health",
    has_gold=False,
)
