"""What holds between any two actions."""

from collections.abc import Iterator

from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.rules import activations, placing
from undercroft.games.warcry.state import State


def broken(state: State) -> list[str]:
    return list(_faults(state))


def _faults(state: State) -> Iterator[str]:
    for fighter in state.fighters:
        if fighter.status != "in":
            if fighter.carrying:
                yield f"{fighter.id} has taken treasure off the battlefield"
        elif refusal := placing.refusal(state, fighter, fighter.at):
            yield f"{fighter.id} at {fighter.at}: {refusal.reason}"
        elif not 0 < fighter.wounds_left <= fighter.profile.wounds:
            yield f"{fighter.id} has {fighter.wounds_left} Wounds left"
    for marker in (*state.objectives, *state.treasure):
        if not state.ground.is_floor(marker.at):
            yield f"the marker at {marker.at} is not on the floor"
    if any(side.wild < 0 for side in state.sides.values()) or state.round > ROUNDS:
        yield "the wild dice or the rounds have been miscounted"
    if not (
        state.outcome or state.tasks or state.activation or activations.ready(state, state.turn)
    ):
        yield "play waits for a seat that has nobody to activate"
