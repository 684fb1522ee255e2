"""Losing and regaining Mind Points, and rolls against Body or Mind (HQ-X-8)."""

from fractions import Fraction

from undercroft.core.engine.dice import D6
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.rules import figures, moments, statuses
from undercroft.games.heroquest.state import Figure, Known, State
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.terms import SHOCK, Beaten, Tested

RULE = "HQ-X-8"
_ALWAYS_FAILS = 6


def needed(figure: Figure, stat: Tested) -> int:
    """The highest face that passes."""
    return min(figure.body if stat == "body" else figures.mind(figure), _ALWAYS_FAILS - 1)


def points(figure: Figure, stat: Beaten) -> int:
    if stat == "mind":
        return figures.mind(figure)
    return figure.body if stat == "body" else figures.full_body(figure)


def chance_to_beat(figure: Figure, test: Condition) -> Fraction:
    assert test.beats
    own = points(figure, test.beats)
    return Fraction(sum(test.passes(own - a - b) for a in D6.faces for b in D6.faces), 36)


def test(table: Table, figure: Figure, stat: Tested, rule: str = RULE) -> bool:
    """One who has no points left fails without a roll."""
    if not (most := needed(figure, stat)):
        return False
    table.announce(stat, most, under=True)
    (face,) = table.roll(figure, D6, 1, "against")
    table.tell(rule, ev.RolledAgainst(figure.who, stat, face, face <= most))
    return face <= most


def harm(state: State, table: Table, figure: Figure, points: int) -> None:
    if not (lost := min(points, figures.mind(figure))):
        return
    figure.mind_lost += lost
    is_shocked = not figures.mind(figure) and SHOCK not in figure.lastings
    if is_shocked:
        figure.lastings = (*figure.lastings, SHOCK)
    table.tell(RULE, ev.MindLost(figure.who, lost, figures.mind(figure)))
    if is_shocked:
        moments.announce(state, table, figure, "shocked")


def heal(known: Known, table: Table, figure: Figure, points: int) -> None:
    if not (gained := min(points, figure.mind_lost)):
        return
    figure.mind_lost -= gained
    table.tell(RULE, ev.MindRegained(figure.who, gained))
    if SHOCK in figure.lastings:
        statuses.lose(known, table, figure, SHOCK, RULE)
