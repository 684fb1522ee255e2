"""Where the monsters stand as a combat begins (AHQ-SUR-2)."""

from collections.abc import Iterator

from undercroft.core.game import Decision
from undercroft.games.advanced.actions import Place
from undercroft.games.advanced.bots.master import worth
from undercroft.games.advanced.bots.master.worth import Plan
from undercroft.games.advanced.rules import encounters, zones
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square

STAND_OFF = 8  # squares


def placings(known: Known) -> Iterator[Plan]:
    """Bows and spells take the back. Fighters go forward, the strongest first."""
    for monster in sorted(
        known.monsters, key=lambda m: (not worth.hangs_back(m), -worth.points_value(m))
    ):
        if plan := _placing(known, monster):
            yield plan


def _placing(known: Known, monster: Model) -> Plan | None:
    hangs_back = worth.hangs_back(monster)

    def merit(square: Square) -> tuple[bool, int]:
        gap = worth.gap(known, square)
        if not hangs_back:
            return True, -gap
        sees = any(zones.in_sight(known, square, each.at) for each in known.able)
        return sees and gap > 1, min(gap, STAND_OFF)

    squares = encounters.place_squares(known, monster)
    if not squares or (best := max([monster.at, *squares], key=merit)) == monster.at:
        return None
    why = "It does its harm from the back." if hangs_back else "Fighters go to the front."
    return Decision(Place(monster.id, best), why)
