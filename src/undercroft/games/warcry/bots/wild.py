"""Wild dice: each goes where it buys the most."""

from collections.abc import Sequence

from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.bots import worth
from undercroft.games.warcry.rules import fighters, measures
from undercroft.games.warcry.state import State, rival
from undercroft.games.warcry.vocabulary.terms import SETS


def spend(state: State, seat: Seat, actions: Sequence[Action]) -> Decision[Action]:
    side, ours = state.sides[seat], state.friends(seat)
    fights = sum(any(worth.threatens(f, e) for e in state.enemies(seat)) for f in ours)
    is_race = state.goal not in ("attrition", "purge")
    if not fights and not is_race and state.round < ROUNDS:
        return Decision(do.SaveWild(), say("Saves its wild dice for the fighting."))
    has_quad = any(
        ability.cost == "quad"
        and fighters.has_uses(fighter, ability)
        and all(measures.holds(state, fighter, each) for each in ability.if_ if each.half_down)
        for fighter in ours
        for ability in fighter.abilities.values()
    )
    gains = {2: 1.0, 3: 0.9 if fights else 0.2, 4: 2.0 if has_quad else 0}
    raisable = [each for each in side.dice if each.face and do.UseWild(each.face) in actions]
    best = max(raisable, key=lambda d: gains[d.size + 1] * (5 + d.face), default=None)
    if fights > 1 and side.singles == state.sides[rival(seat)].singles and state.initiative != seat:
        return Decision(do.UseWild(0), say("One more single takes the initiative."))
    if not best or gains[best.size + 1] < 0.5:
        return Decision(do.SaveWild(), say("Nothing is worth a wild die yet."))
    return Decision(
        do.UseWild(best.face),
        say("Makes a {set} of {face}s.", set=SETS[best.size + 1], face=best.face),
    )
