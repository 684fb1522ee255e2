"""One firing of a trigger: how it differs from the use of a card (HQ-QUEST-5)."""

from collections.abc import Callable, Iterable, Sequence

from undercroft.core.content import conditions as core
from undercroft.core.content.effects import Effect
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.kinds import name_key
from undercroft.games.heroquest.rules import monsters
from undercroft.games.heroquest.rules.abilities import Use
from undercroft.games.heroquest.state import Figure, Hero, State
from undercroft.games.heroquest.vocabulary.ability import Ask, Choose
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.quest_figures import Leave, Teleport
from undercroft.games.heroquest.vocabulary.quest_story import DrawCard
from undercroft.games.heroquest.vocabulary.quest_trigger import GROUPS, THE_HERO, Trigger
from undercroft.games.heroquest.vocabulary.verbs import Damage, Wander

_UNNAMED = frozenset((*THE_HERO, *GROUPS))
_SHOWS_ON_HIM, _SHOWS = (Teleport, Leave, Damage), (Ask, Choose, DrawCard, Wander)


class TriggerUse(Use):
    rolls_openly = False

    def __init__(
        self,
        state: State,
        table: Table,
        trigger: Trigger,
        hero: Hero,
        before_showing: Callable[[], None],
    ) -> None:
        super().__init__(state, table, trigger, hero, [hero])
        self._hero, self._letter, self._hidden = hero, trigger.letter, state.hidden
        self._before_showing = before_showing

    @property
    def is_over(self) -> bool:
        """A game that is imagined from a question has other secrets, and not this trigger."""
        return super().is_over or self.state.hidden is not self._hidden

    @property
    def means(self) -> None:
        """No monster is proof against the quest itself."""

    def figures(self, on: str) -> Sequence[Figure]:
        if on in _UNNAMED:
            return super().figures(on)
        everyone: list[Figure] = [*self.known.party, *self.known.monsters]
        return [figure for figure in everyone if self._is_named(figure, on)]

    def _is_named(self, figure: Figure, name: str) -> bool:
        return name_key(self.known.catalogue, figure.name) == name_key(self.known.catalogue, name)

    def holds(self, conditions: Iterable[core.Condition]) -> bool:
        if any(isinstance(it, Condition) and it.is_rolled and not it.roll for it in conditions):
            self._before_showing()
        return super().holds(conditions)

    def run(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            if self.is_over:
                return
            if _is_sure_to_show(effect):
                self._before_showing()
            if (on := getattr(effect, "on", "self")) not in _UNNAMED:
                for lurker in [it for it in self._hidden.lurkers if self._is_named(it.monster, on)]:
                    self.on_figures.reach_unseen(lurker, effect)
            effect.apply(self)

    def read_aloud(self, text: str) -> None:
        self.table.tell(self.rule, ev.Told(text, self._letter))

    def wander(self) -> None:
        """The monster itself, whatever trigger would take a card's place."""
        if self._hero.status == "in":
            monsters.wander(self.state, self.table, self._hero)


def _is_sure_to_show(effect: Effect) -> bool:
    """Then a walk is told up to here first. For any other effect, that would give it away."""
    if isinstance(effect, _SHOWS_ON_HIM):
        return effect.on in THE_HERO
    return isinstance(effect, _SHOWS)
