"""Which of a figure's abilities that are always on meet their `if` just now (HQ-X-6)."""

from undercroft.games.heroquest.rules import measures
from undercroft.games.heroquest.state import Figure, Known, State
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.conditions import Condition


def review(state: State) -> None:
    for figure in state.known.figures:
        if figure.loadout.reviewed or figure.met:
            _note(state.known, figure, state)


def suppose(known: Known, figure: Figure) -> None:
    """For a copy that stands elsewhere. What hangs on a secret stays as it is."""
    if figure.loadout.reviewed:
        _note(known, figure, None)


def _note(known: Known, figure: Figure, state: State | None) -> None:
    def holds(ability: Ability, condition: Condition) -> bool:
        if not condition.is_secret:
            return condition.passes(measures.as_known(known, figure, None, condition) or 0)
        if not state:
            return ability.id in figure.met
        if condition.alive:
            return condition.passes(measures.alive(state, condition.alive))
        return condition.passes(state.hidden.flags.get(condition.flag, 0))

    met = tuple(
        ability.id
        for ability in figure.loadout.reviewed
        if all(holds(ability, each) for each in ability.if_ if not each.is_of_target)
    )
    if met != figure.met:
        figure.met = met
