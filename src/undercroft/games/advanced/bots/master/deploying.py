"""Where the monsters stand as a combat begins (AHQ-SUR-2)."""

from collections.abc import Iterator

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import Place
from undercroft.games.advanced.bots.master import valuation
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.rules import models, surprise, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square

STAND_OFF = 8  # squares


def placings(known: Known) -> Iterator[Intent]:
    """Bows and spells take the back. Fighters go forward, the strongest first."""
    for monster in sorted(
        known.monsters, key=lambda m: (not valuation.hangs_back(m), -models.points_value(m))
    ):
        if plan := _placing(known, monster):
            yield plan


def _placing(known: Known, monster: Model) -> Intent | None:
    if not (squares := surprise.place_squares(known, monster)):
        return None
    hangs_back, gaps = valuation.hangs_back(monster), valuation.gaps(known, [monster.at, *squares])

    def merit(square: Square) -> tuple[bool, int]:
        gap = gaps[square]
        if not hangs_back:
            return True, -gap
        sees = any(zones.in_sight(known, square, each.at) for each in known.able)
        return sees and gap > 1, min(gap, STAND_OFF)

    if (best := max(gaps, key=merit)) == monster.at:
        return None
    why = say("It does its harm from the back.") if hangs_back else say("Fighters go to the front.")
    return Decision(Place(monster.id, best), why)
