"""What things are called on the screen."""

from undercroft.core.engine.table import Seat
from undercroft.games.warcry.catalogue import HEIGHT, TUNNELS, WIDTH
from undercroft.games.warcry.scenario.schema import Bridge, Door, FeatureKind, Twist, Victory
from undercroft.games.warcry.state import Condition, Fighter, Who
from undercroft.space import plane

EDGES = {"N": "north", "E": "east", "S": "south", "W": "west"}
SETS = {1: "single", 2: "double", 3: "triple", 4: "quad"}
FEATURES: dict[FeatureKind, str] = {
    "breach": "wall breach",
    "caskets": "cursed caskets",
    "lever": "lever",
    "pillar": "shattered pillar",
    "sewer": "sewer",
    "collapsed-doorway": "collapsed doorway",
    "stash": "arms stash",
}
# Each card's name, and what it means.
VICTORIES: dict[Victory, tuple[str, str]] = {
    "hold": ("Hold", "Outnumber the enemy at the objectives: each scores 1 point a round."),
    "assault": ("Assault", "An objective scores 2 a round for the attacker, 1 for the defender."),
    "hoard": ("Hoard", "The side with more fighters carrying treasure at the end wins."),
    "attrition": ("Attrition", "Each round, 1 point to the side whose fallen had fewer Wounds."),
    "purge": ("Purge", "The attacker wins by taking down half of the defender's fighters."),
    "escape": ("Escape", "The defender wins by leading half of the warband off the named edge."),
}
TWISTS: dict[Twist, tuple[str, str]] = {
    "early-reserves": ("Early Reserves", "Reserves arrive in round 2."),
    "wild-fortune": ("Wild Fortune", "Each side gains 2 wild dice a round."),
    "rotten-bridges": ("Rotten Bridges", "Every bridge starts weakened."),
    "gloom": ("Gloom", 'Fighters over 6" apart cannot see each other.'),
    "trapped-doors": ("Trapped Doors", "A fighter who passes a door takes D6 damage on a 1."),
    "fatigue": ("Fatigue", "A fighter who has moved has 1 less Toughness for the round."),
}
ROLL_OFFS = {
    "roles": "to name the attacker",
    "tunnels": "for the tunnels",
    "initiative": "for the initiative",
    "treasure": "to place the treasure",
}
_STATS = {"hit": "damage on a hit", "critical": "damage on a critical"}
_BANS = {"ability": "use abilities", "reaction": "react"}
_TRAITS = {
    "fly": "can fly",
    "lurk": "lurks in the shadows",
    "float": "can float through walls",
    "wall-run": "can run along the wall",
}
_SPANS = {"action": "for one action", "activation": "this activation", "round": "this round"}


def side(seat: Seat) -> str:
    return seat.capitalize()


def the(who: Who | Fighter) -> str:
    """Red's Shieldbearer: both sides may field the same warband."""
    return f"{side(who.seat)}'s {who.name}"


def inches(length: float) -> str:
    return f'{round(length, 1):g}"'


def tunnel(name: str) -> str:
    """By the corner or the edge that it is in: "north-west", "east"."""
    x, y = plane.middle(TUNNELS[name])
    north_south = "south" if y < HEIGHT / 3 else "north" if y > HEIGHT * 2 / 3 else ""
    east_west = "west" if x < WIDTH / 3 else "east" if x > WIDTH * 2 / 3 else ""
    return "-".join(filter(None, (north_south, east_west)))


def door(each: Door) -> str:
    return "Sealed door" if each.sealed else "Open door"


def bridge(each: Bridge) -> str:
    kind = "wooden bridge" if each.wooden else "metal bridge"
    return f"Weakened {kind}" if each.weakened else kind.capitalize()


def condition(each: Condition) -> str:
    """What is said of a fighter under it: "has +1 Move this activation"."""
    if each.trait:
        effect = _TRAITS[each.trait]
    elif each.forbids:
        effect = f"cannot {_BANS.get(each.forbids, each.forbids)}"
    else:
        stat = _STATS.get(each.stat or "", (each.stat or "").capitalize())
        weapons = "" if each.weapons == "all" else f" with {each.weapons} weapons"
        effect = f"has {each.amount:+} {stat}{weapons}"
    return f"{effect} {_SPANS[each.lasts]}"
