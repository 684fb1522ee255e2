"""What happens in a battle. Events name fighters, abilities, features and cards by their ids."""

from typing import ClassVar, Literal

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.events import Event
from undercroft.core.engine.table import Seat
from undercroft.games.warcry.battlefield import Group
from undercroft.space.plane import Point

Faces = tuple[int, ...]
RollOff = Literal["roles", "tunnels", "initiative", "treasure"]  # what it is for
Manner = Literal["move", "fly", "jump", "climb", "float", "disengage"]
Cause = Literal["damage", "pit", "fall", "push", "collapse"]
Purpose = Literal[
    "impact", "fall", "bridge", "caskets", "door-trap", "parting", "harm",
    "ability", "chance", "breach", "push", "resist",
]  # fmt: skip


class _News(Event, frozen=True):
    news: ClassVar[bool] = True


class Told(Event, frozen=True):
    text: str


class PlanDrawn(Event, frozen=True):
    deployment: int
    victory: str
    twist: str | None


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
    who: str
    group: Group


class FeaturePlaced(Event, frozen=True):
    seat: Seat
    kind: str


class Placed(Event, frozen=True):
    who: str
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
    who: str
    actions: int


class Waited(Event, frozen=True):
    who: str
    waiting: bool


class Moved(Event, frozen=True):
    who: str
    path: tuple[Point, ...]  # from where it stood
    inches: float
    how: Manner


class Attacked(Event, frozen=True):
    who: str
    target: str
    weapon: int  # its place in the list
    dice: Faces
    hits_on: int
    cover: bool
    hits: int
    criticals: int
    damage: int
    cover_dice: Faces = ()  # rolled to deflect critical hits


class Declared(Event, frozen=True):
    """The action that a reaction answers. Told first, so that a bot's reason stands with it."""

    who: str
    target: str | None = None  # of an attack; none for a disengage


class Reacted(_News, frozen=True):
    who: str
    ability: str


class AbilityUsed(Event, frozen=True):
    who: str
    ability: str
    size: int
    value: int
    target: str | None = None


class Rolled(Event, frozen=True):
    """For a hazard or an ability. `happens`: what the dice were rolled for comes about."""

    who: str
    purpose: Purpose
    dice: Faces
    happens: bool
    added: int = 0  # Strength or Toughness

    @property
    def news(self) -> bool:  # type: ignore[override]
        """A hazard that is escaped is no cause to stop."""
        return self.happens


class Damaged(Event, frozen=True):
    who: str
    amount: int
    left: int


class Healed(Event, frozen=True):
    who: str
    amount: int


class LastingGained(Event, frozen=True):
    who: str
    lasting: Lasting


class TakenDown(_News, frozen=True):
    who: str
    cause: Cause


class Left(_News, frozen=True):
    who: str


class TerrainChanged(_News, frozen=True):
    what: Literal["lever", "door-opened", "bridge-weakened", "bridge-collapsed"]
    at: Point
    who: str


class TreasureMoved(_News, frozen=True):
    who: str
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
    | LastingGained | TakenDown | Left | TerrainChanged | TreasureMoved
    | ObjectiveTaken | Scored | Ended
)  # fmt: skip
