"""What happens in a battle. Each event holds all that its words need."""

from typing import ClassVar, Literal

from undercroft.core.engine.events import Event
from undercroft.core.engine.table import Seat
from undercroft.games.warcry.catalogue import Group
from undercroft.games.warcry.scenario.schema import FeatureKind, Twist, Victory
from undercroft.games.warcry.state import Condition, Who
from undercroft.space.plane import Point

Faces = tuple[int, ...]
RollOff = Literal["roles", "tunnels", "initiative", "treasure"]  # what it is for
Manner = Literal["move", "fly", "jump", "climb", "float", "disengage"]
Cause = Literal["damage", "pit", "fall", "push", "collapse"]


class _News(Event, frozen=True):
    news: ClassVar[bool] = True


class Told(Event, frozen=True):
    text: str


class PlanDrawn(Event, frozen=True):
    deployment: int
    victory: Victory
    twist: Twist | None


class RolledOff(Event, frozen=True):
    purpose: RollOff
    red: int
    blue: int  # equal dice are rolled again


class Chose(Event, frozen=True):
    """`detail`: an edge for "edge"; a face for "raise"."""

    seat: Seat
    what: Literal[
        "attacker", "defender", "red-tunnels", "blue-tunnels", "edge", "objective", "treasure",
        "single", "raise", "save", "first", "second", "removal",
    ]  # fmt: skip
    detail: str = ""


class Assigned(Event, frozen=True):
    who: Who
    group: Group


class FeaturePlaced(Event, frozen=True):
    seat: Seat
    kind: FeatureKind


class Placed(Event, frozen=True):
    who: Who
    how: Literal["deployed", "reserve", "fell", "raised"]


class RoundBegan(Event, frozen=True):
    round: int


class InitiativeRolled(Event, frozen=True):
    seat: Seat
    dice: Faces
    singles: int


class InitiativeTaken(Event, frozen=True):
    seat: Seat
    seized: bool = False  # from the other side, once the wild dice are in


class Activated(Event, frozen=True):
    who: Who
    actions: int


class Waited(Event, frozen=True):
    who: Who
    waiting: bool


class Moved(Event, frozen=True):
    who: Who
    path: tuple[Point, ...]  # from where it stood
    inches: float
    how: Manner


class Attacked(Event, frozen=True):
    who: Who
    target: Who
    weapon: str
    dice: Faces
    hits_on: int
    cover: bool
    hits: int
    criticals: int
    damage: int
    missile: bool = False
    cover_dice: Faces = ()  # of Take Cover


class Declared(Event, frozen=True):
    """The action that a reaction answers. Told first, so that a bot's reason stands with it."""

    who: Who
    target: Who | None = None  # of an attack; none for a disengage


class Reacted(_News, frozen=True):
    who: Who
    name: str


class AbilityUsed(Event, frozen=True):
    who: Who
    name: str
    size: int
    value: int
    target: Who | None = None
    text: str = ""  # what it does


class Rolled(Event, frozen=True):
    """For a hazard or an ability. `happens`: what the dice were rolled for comes about."""

    who: Who
    purpose: Literal[
        "impact", "fall", "bridge", "caskets", "door-trap", "parting", "harm",
        "ability", "breach", "push", "resist",
    ]  # fmt: skip
    dice: Faces
    happens: bool
    added: int = 0  # Strength or Toughness

    @property
    def news(self) -> bool:  # type: ignore[override]
        """A hazard that is escaped is no cause to stop."""
        return self.happens


class Damaged(Event, frozen=True):
    who: Who
    amount: int
    left: int


class Healed(Event, frozen=True):
    who: Who
    amount: int


class ConditionGained(Event, frozen=True):
    who: Who
    condition: Condition


class TakenDown(_News, frozen=True):
    who: Who
    cause: Cause


class Left(_News, frozen=True):
    who: Who


class TerrainChanged(_News, frozen=True):
    what: Literal["lever", "door-opened", "bridge-weakened", "bridge-collapsed"]
    at: Point
    who: Who


class TreasureMoved(_News, frozen=True):
    who: Who
    taken: bool


class ObjectiveTaken(Event, frozen=True):
    seat: Seat
    at: Point


class Scored(Event, frozen=True):
    seat: Seat
    points: int
    total: int


class Ended(_News, frozen=True):
    winner: Seat | None
    reason: str  # the victory condition, "conceded", or "called" by the host


AnyEvent = (
    Told | PlanDrawn | RolledOff | Chose | Assigned | FeaturePlaced | Placed
    | RoundBegan | InitiativeRolled | InitiativeTaken | Activated | Waited
    | Moved | Attacked | Declared | Reacted | AbilityUsed | Rolled | Damaged | Healed
    | ConditionGained | TakenDown | Left | TerrainChanged | TreasureMoved
    | ObjectiveTaken | Scored | Ended
)  # fmt: skip
