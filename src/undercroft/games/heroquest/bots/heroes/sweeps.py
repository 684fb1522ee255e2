"""From where to use an ability that takes in a line, or every neighbour."""

from collections.abc import Iterator
from typing import NamedTuple

from undercroft.games.heroquest.board import COMPASS
from undercroft.games.heroquest.bots.heroes.outlook import Outlook
from undercroft.games.heroquest.rules import aiming
from undercroft.games.heroquest.state import Figure
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.space.grid import Mask, Square, mask_of, squares_in


class Sweep(NamedTuple):
    struck: list[Figure]
    squares: Mask  # from each of which it takes in just those


def is_one(ability: Ability) -> bool:
    aim = ability.target
    is_close = aim.is_many and aim.within in ("adjacent", "around")
    return aim.side != "friend" and (aim.is_line or is_close)


def of(look: Outlook, ability: Ability) -> list[Sweep]:
    """From where he stands, and from wherever he could walk to this turn."""
    look.hangs_on_the_roll = True
    known, found = look.known, dict[tuple[str, ...], Sweep]()
    reach = look.here | (look.stroller.reach() if look.can_move else 0)
    for origin, extent in _extents(look, ability, reach):
        if struck := aiming.caught(known, look.hero, ability, extent):
            key = tuple(each.id for each in struck)
            found[key] = Sweep(struck, 1 << origin | (found[key].squares if key in found else 0))
    return [*found.values()]


def _extents(look: Outlook, ability: Ability, reach: Mask) -> Iterator[tuple[Square, Mask]]:
    known, aim = look.known, ability.target
    if not aim.is_line:
        near = 0
        for foe in look.foes:
            near |= look.board.neighbours[foe.at]
        for origin in squares_in(near & reach):
            yield origin, aiming.neighbours(known, origin, aim.within == "around")
        return
    backwards = {step: way for way, step in COMPASS.items()}
    for way, (dx, dy) in COMPASS.items():
        origins = 0
        for foe in look.foes:
            origins |= mask_of(aiming.bolt(known, foe.at, backwards[-dx, -dy], aim.range))
        for origin in squares_in(origins & reach):
            yield origin, mask_of(aiming.bolt(known, origin, way, aim.range))
