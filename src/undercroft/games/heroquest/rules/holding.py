"""One figure holds another fast (HQ-X-15)."""

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import figures, reach, statuses
from undercroft.games.heroquest.state import Figure, Known, Monster
from undercroft.games.heroquest.vocabulary.terms import LET_GO

RULE = "HQ-X-15"
HELD = Lasting(trait="rooted", until=LET_GO)


def seize(known: Known, table: Table, holder: Figure, victim: Figure) -> None:
    """It can hold one at a time."""
    if holder is victim or not known.figure(holder.id) or not reach.touches(known, holder, victim):
        return
    holder.holding, known.needs_upkeep = victim.id, True
    victim.lastings += (HELD,)
    table.tell(RULE, ev.Seized(holder.who, victim.who))
    statuses.take_hold(known, table, victim, HELD)


def review(known: Known, table: Table) -> None:
    held = set()
    for holder in known.figures:
        if holder.holding:
            victim = known.figure(holder.holding)
            is_caught = victim and HELD in victim.lastings and reach.touches(known, holder, victim)
            if is_caught and not holder.is_helpless:
                held.add(holder.holding)
            else:
                holder.holding = ""
    for figure in known.figures:
        if HELD in figure.lastings and figure.id not in held:
            _free(known, table, figure)


def _free(known: Known, table: Table, figure: Figure) -> None:
    """He has his move back, if his turn is under way and he has not used it."""
    figure.lastings = tuple(each for each in figure.lastings if each != HELD)
    table.tell(RULE, ev.LetGo(figure.who))
    turn = known.turn
    if isinstance(figure, Monster):
        if figure.id in known.waiting:
            known.waiting[figure.id] = figures.move_squares(figure)
        elif turn.figure == figure.id and not turn.moved:
            turn.points = figures.move_squares(figure)
    elif known.playing == figure.id and not turn.moved and not figure.has("rooted"):
        turn.rolled = turn.acted and "strict_forfeit" in known.options
