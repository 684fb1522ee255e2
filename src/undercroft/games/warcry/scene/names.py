"""What things are called on the screen."""

from collections.abc import Mapping

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text, listed, say, say_as, say_count, sentences, written
from undercroft.games.warcry.battlefield import HEIGHT, TUNNELS, WIDTH
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.entries import SIDES, Weapon
from undercroft.games.warcry.scenario.schema import Bridge, Door
from undercroft.games.warcry.vocabulary.lasting import worded
from undercroft.space import plane

EDGES = {"N": say("north"), "E": say("east"), "S": say("south"), "W": say("west")}
GROUPS = {
    "dagger": say("Dagger"),
    "shield": say_as("battle group", "Shield"),
    "hammer": say("Hammer"),
}
ROLL_OFFS = {
    "roles": say("to name the attacker"),
    "tunnels": say("for the tunnels"),
    "initiative": say("for the initiative"),
    "treasure": say("to place the treasure"),
}
_BEARINGS = EDGES | {
    "NE": say("north-east"),
    "SE": say("south-east"),
    "SW": say("south-west"),
    "NW": say("north-west"),
}
# By whether it is wooden, and whether it is weakened.
_BRIDGES = {
    (False, False): say("Metal bridge"),
    (False, True): say("Weakened metal bridge"),
    (True, False): say("Wooden bridge"),
    (True, True): say("Weakened wooden bridge"),
}


def side(seat: Seat) -> Text:
    return SIDES[seat]


def by_side(counts: Mapping[Seat, int]) -> Text:
    return listed((say("{side} {count}", side=SIDES[s], count=n) for s, n in counts.items()), ", ")


def inches(length: float) -> Text:
    return say('{length}"', length=round(length, 1))


def wounds(count: int) -> Text:
    return say_count("{count} Wound", "{count} Wounds", count)


def tunnel(name: str) -> Text:
    """By the corner or the edge that it is in: "north-west", "east"."""
    x, y = plane.middle(TUNNELS[name])
    north_south = "S" if y < HEIGHT / 3 else "N" if y > HEIGHT * 2 / 3 else ""
    east_west = "W" if x < WIDTH / 3 else "E" if x > WIDTH * 2 / 3 else ""
    return _BEARINGS[north_south + east_west]


def door(each: Door) -> Text:
    return say("Sealed door") if each.sealed else say("Open door")


def bridge(each: Bridge) -> Text:
    return _BRIDGES[each.wooden, each.weakened]


def weapon(each: Weapon) -> Text:
    return written(each.name) or (say("Melee weapon") if each.is_melee else say("Missile weapon"))


def lasting(content: Catalogue, each: Lasting, who: Text) -> Text:
    """A sentence for each thing that it does."""
    return sentences(*(worded(part, who) for part in content.parts(each)))
