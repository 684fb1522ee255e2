"""Placing the monsters when the party has won surprise, and nudging them when it has lost."""

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots.heroes import valuation
from undercroft.games.advanced.rules import surprise
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import nearest


def choose(known: Known) -> Decision[Action]:
    party = [model.at for model in known.able]

    def gap(square: Square) -> int:
        return nearest(square, party)

    for monster in sorted(known.monsters, key=lambda each: -gap(each.at)):
        is_wanted_near = _is_wanted_near(known, monster)
        if known.phase == "placing" and not is_wanted_near and not _is_champion(known, monster):
            continue
        sign = 1 if is_wanted_near else -1
        squares = [monster.at, *surprise.place_squares(known, monster)]
        best = min(squares, key=lambda square: sign * gap(square))
        if best != monster.at:
            why = say("Putting {monster} farther off.")
            if is_wanted_near:
                why = say("Putting {monster} within reach of our swords.")
            return Decision(do.Place(monster.id, best), why.given(monster=monster.noun("the")))
    return Decision(do.EndPhase(), say("They will do where they are."))


def _is_wanted_near(known: Known, monster: Model) -> bool:
    """Those who do their harm from afar; and a few, who can be cut down before they act."""
    is_few = known.phase == "placing" and len(known.monsters) <= 2
    return is_few or valuation.is_shooter(monster) or monster.has("thief")


def _is_champion(known: Known, monster: Model) -> bool:
    """He is best fought last, when he is alone."""
    return valuation.menace(monster) > 2 * min(map(valuation.menace, known.monsters))
