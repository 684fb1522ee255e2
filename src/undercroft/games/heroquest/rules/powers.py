"""Hands each of the powers to the rule that carries it out (HQ-X-15 to HQ-X-17)."""

from undercroft.core.engine.table import Table
from undercroft.core.screen.message import Text, say
from undercroft.games.heroquest.rules import holding, monsters, shoving, sides, stealing
from undercroft.games.heroquest.state import Figure, Hero, Known, State
from undercroft.games.heroquest.vocabulary import powers


def exert(state: State, table: Table, power: powers.Power, user: Figure, figure: Figure) -> None:
    if futility(state.known, power, figure):
        return
    match power:
        case powers.Steal():
            stealing.steal(state, table, power, user, figure)
        case powers.Hold():
            holding.seize(state.known, table, user, figure)
        case powers.Shove():
            shoving.shove(state, table, power, user, figure)
        case powers.Breed():
            monsters.breed(state, table, figure, power.kind)
        case powers.ChangeSides():
            sides.change(state, table, user, figure)


def futility(known: Known, power: powers.Power, figure: Figure) -> Text:
    """Why it would do nothing to that figure, whoever used it; else blank."""
    match power:
        case powers.Steal() if isinstance(figure, Hero) and not any(stealing.booty(power, figure)):
            return say("The target has nothing that could be stolen.")
        case powers.Hold() if holding.HELD in figure.lastings:
            return say("The target is held already.")
        case powers.Shove() if shoving.is_fixed(figure):
            return say("The target cannot be shifted.")
        case powers.Breed() if not monsters.may_breed(known, figure, power.most):
            return say("Its brood is complete.")
        case powers.ChangeSides() if not sides.may_join(figure, power.to):
            return say("The target cannot change to that side.")
    return ""
