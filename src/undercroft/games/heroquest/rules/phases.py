"""The two phases of one figure's turn (HQ-TURN-3 to HQ-TURN-6, HQ-MON-1)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.state import MASTER, Figure, Known, Turn

ACTED = Refusal("HQ-TURN-6", say("Only one action a turn, and it has been taken."))


def turn_of(known: Known, figure: Figure) -> Turn:
    """The turn under way, or the one that the Dark Master could start for it."""
    if known.turn.figure == figure.id:
        return known.turn
    return Turn(figure.id, rolled=True, points=known.waiting.get(figure.id, 0))


def take_up(known: Known, figure: Figure) -> None:
    """The Dark Master starts on a figure, and so has finished with the last (HQ-MON-4)."""
    known.turn = turn_of(known, figure)
    known.waiting.pop(figure.id, None)


def start_action(known: Known, table: Table, figure: Figure) -> None:
    """Rolled movement is forfeit; movement not yet rolled is not (HQ-TURN-4, HQ-TURN-5)."""
    turn = known.turn
    turn.acted, turn.again = True, None
    if known.playing == MASTER:
        return
    lost, turn.points = turn.points, 0
    if lost:
        table.tell("HQ-TURN-4", ev.MovementLost(figure.who, lost))
    if "strict_forfeit" in known.options:
        turn.rolled = True
