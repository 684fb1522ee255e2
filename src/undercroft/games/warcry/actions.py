"""What a seat can do. In an activation, the fighter is always `State.actor`."""

from msgspec import Struct

from undercroft.games.warcry.battlefield import Edge, Group
from undercroft.space.plane import Point


class _Action(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Delegate(_Action, frozen=True):
    """The referee makes the rest of this seat's set-up choices."""


class ChooseRole(_Action, frozen=True):
    attacker: bool


class Assign(_Action, frozen=True):
    fighter: str
    group: Group


class PlaceFeature(_Action, frozen=True):
    """By its middle; a collapsed doorway at any point of the door that it replaces."""

    kind: str
    at: Point
    turned: bool = False


class ChooseTunnels(_Action, frozen=True):
    """The deployment card's red ones, or its blue."""

    red: bool


class Deploy(_Action, frozen=True):
    """At set-up, or from reserve."""

    fighter: str
    at: Point


class PlaceMarker(_Action, frozen=True):
    at: Point


class NameEdge(_Action, frozen=True):
    edge: Edge


class UseWild(_Action, frozen=True):
    """On the set of this face; 0 adds a single."""

    face: int


class SaveWild(_Action, frozen=True):
    """Save the wild dice that are left."""


class RemoveTreasure(_Action, frozen=True):
    marker: int


class ChooseStart(_Action, frozen=True):
    first: bool


class Activate(_Action, frozen=True):
    fighter: str


class Move(_Action, frozen=True):
    """Straight from turn to turn of `via`, then to `to`; with no `via`, by the safest short way.

    `straight` forbids the referee to find a way. `take` is treasure to pick up in passing.
    """

    to: Point
    via: tuple[Point, ...] = ()
    straight: bool = False
    take: int = 0
    leave: bool = False  # WC-VIC-6


class Disengage(_Action, frozen=True):
    to: Point
    via: tuple[Point, ...] = ()


class Attack(_Action, frozen=True):
    target: str
    weapon: int = 0


class Pull(_Action, frozen=True):
    """A lever, to open the door at this place in the terrain's list."""

    door: int


class Drop(_Action, frozen=True):
    at: Point


class Use(_Action, frozen=True):
    """An ability, paid for with the set of this face."""

    ability: str
    face: int
    target: str = ""
    door: int = 0


class Wait(_Action, frozen=True):
    pass


class Pass(_Action, frozen=True):
    """Forgo a bonus action, an ability after the last action, or an inspired friend's turn."""


class Concede(_Action, frozen=True):
    pass


Action = (
    Delegate | ChooseRole | Assign | PlaceFeature | ChooseTunnels | Deploy | PlaceMarker | NameEdge
    | UseWild | SaveWild | RemoveTreasure | ChooseStart
    | Activate | Move | Disengage | Attack | Pull | Drop | Use | Wait | Pass | Concede
)  # fmt: skip
