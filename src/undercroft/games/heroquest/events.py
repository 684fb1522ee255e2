"""What happens in a quest. With the catalogue, each event holds all that its words need."""

from typing import ClassVar, Literal

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.events import Event
from undercroft.core.screen.message import Text
from undercroft.games.heroquest.board import OnBoard
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.state import GoalStatus, Who

Faces = tuple[int, ...]
Change = Literal["opens", "shuts", "appears", "goes", "turns"]
Hindrance = Literal["", "helpless", "too-late"]  # why a dying hero's own healing was no use


class _News(Event, frozen=True):
    news: ClassVar[bool] = True


class _Discovery(_News, frozen=True):
    reveals: ClassVar[bool] = True


class PlayerRolled(Event, frozen=True):
    player: str
    face: int


class Claimed(Event, frozen=True):
    player: str
    hero: Who


class Bought(Event, frozen=True):
    hero: Who
    item: ItemRef
    price: int
    currency: ItemRef | None = None  # else gold


class Hired(Event, frozen=True):
    hero: Who
    hireling: Who
    price: int
    stays: bool = False  # he has served before


class Quit(Event, frozen=True):
    """A hireling has not been paid."""

    hero: Who
    kind: str


class Drafted(Event, frozen=True):
    hero: Who
    group: str


class SpellStored(Event, frozen=True):
    hero: Who
    spell: str
    item: ItemRef | None = None  # that it is stored in


class RoundBegan(Event, frozen=True):
    round: int


class TurnBegan(Event, frozen=True):
    hero: Who | None  # None for the Dark Master


class TurnMissed(Event, frozen=True):
    figure: Who
    status: str  # the cause, if it is one


class MovementRolled(Event, frozen=True):
    figure: Who
    dice: Faces


class MovementLost(Event, frozen=True):
    prelude: ClassVar[bool] = True
    hero: Who
    points: int


class Moved(Event, frozen=True):
    figure: Who
    squares: tuple[OnBoard, ...]  # from where it stood


class PassRefused(_News, frozen=True):
    prelude: ClassVar[bool] = True  # the mover's reason is not the refuser's
    hero: Who
    by: Who


class Teleported(_News, frozen=True):
    figure: Who
    to: OnBoard


class Vanished(_Discovery, frozen=True):
    monster: Who


class DoorOpened(_News, frozen=True):
    by: Who


class DoorStuck(_Discovery, frozen=True):
    hero: Who
    cause: Literal["locked", "false", "shut"]


class Unlocked(_Discovery, frozen=True):
    hero: Who
    key: ItemRef


class TerrainChanged(_Discovery, frozen=True):
    """A trigger has changed something in sight."""

    what: Literal["door", "secret-door", "trap", "piece", "block", "terrain"]
    how: Change
    at: OnBoard
    kind: str = ""  # of the piece, trap or terrain


class Chose(_News, frozen=True):
    hero: Who
    question: str
    answer: str


class Tested(_Discovery, frozen=True):
    """Combat dice that a trigger called for."""

    figure: Who
    dice: Faces


class PartedWith(_News, frozen=True):
    """A trigger has taken gold or an item."""

    hero: Who
    gold: int = 0
    items: tuple[ItemRef, ...] = ()


class Joined(_Discovery, frozen=True):
    ally: Who


class Crossed(_Discovery, frozen=True):
    hero: Who
    board: int
    name: Text


class Unharmed(_Discovery, frozen=True):
    monster: Who


class Glimpsed(Event, frozen=True):
    """Only bare corridor or rock has come into sight, which is nothing to stop for."""

    reveals: ClassVar[bool] = True


class Revealed(_Discovery, frozen=True):
    """A room has come into sight, or squares with something on them."""

    room: bool
    monsters: tuple[Who, ...] = ()
    prisoners: tuple[Who, ...] = ()
    doors: int = 0


class PushedAside(_News, frozen=True):
    piece: str  # its kind


class Told(_Discovery, frozen=True):
    """The quest's own words."""

    text: str
    letter: str = ""
    manual: bool = False
    secret: bool = False  # it is told to the Dark Master alone


class Interrupted(_News, frozen=True):
    """For a note that the heroes do not hear, or for one on the door that `hero` is trying."""

    hero: Who | None = None


class Profiled(_Discovery, frozen=True):
    """A monster has a new name, or other numbers."""

    was: Who
    monster: Who


class Attacked(_News, frozen=True):
    """Told once all the dice are down; `Wounded` follows if `damage` is above 0."""

    attacker: Who
    target: Who
    attack: Faces
    defence: Faces
    damage: int
    weapon: ItemRef | None = None
    thrown: bool = False
    spell: str = ""  # that attacks in its caster's place
    shot: bool = False  # by a figure's own nature, and with no weapon


class AttackRolled(Event, frozen=True):
    """The attack dice alone, told only when a question about them follows."""

    attacker: Who
    target: Who
    attack: Faces


class Wounded(_News, frozen=True):
    figure: Who
    lost: int
    left: int


class Healed(Event, frozen=True):
    figure: Who
    gained: int
    dice: Faces = ()


class Died(_News, frozen=True):
    figure: Who
    cause: Literal["wounds", "rock", "abandoned"] = "wounds"
    hindrance: Hindrance = ""


class Revived(_News, frozen=True):
    hero: Who


class SpellCast(_News, frozen=True):
    caster: Who
    spell: str
    target: Who | None = None
    squares: tuple[OnBoard, ...] = ()  # a bolt's way


class ChaosCast(SpellCast, frozen=True):
    reveals: ClassVar[bool] = True


class PowerUsed(SpellCast, frozen=True):
    """A figure's own ability, chosen or set off."""


class SaveRolled(Event, frozen=True):
    """A roll against a spell's damage."""

    figure: Who
    dice: Faces
    cancelled: int


class BreakRolled(Event, frozen=True):
    figure: Who
    status: str
    dice: Faces
    freed: bool


class StatusGained(Event, frozen=True):
    figure: Who
    lasting: Lasting


class StatusEnded(Event, frozen=True):
    figure: Who
    lasting: Lasting


class SummonsRolled(Event, frozen=True):
    caster: Who
    face: int


class Appeared(_Discovery, frozen=True):
    monster: Who
    wandering: bool = False


class NoRoom(Event, frozen=True):
    """A monster should have come, but no square is free."""


class ItemUsed(Event, frozen=True):
    hero: Who
    item: ItemRef
    drunk: bool = False
    target: Who | None = None


class Rusted(_News, frozen=True):
    hero: Who
    item: ItemRef
    otherwise: bool = False  # it was destroyed, but not by rust


class Gave(Event, frozen=True):
    hero: Who
    to: Who
    item: ItemRef | None = None
    gold: int = 0


class Searched(_Discovery, frozen=True):
    hero: Who
    sought: Literal["treasure", "traps", "doors"]
    traps: tuple[str, ...] = ()
    doors: int = 0


class CardDrawn(_News, frozen=True):
    hero: Who
    card: str  # its id


class Found(_Discovery, frozen=True):
    """Special treasure, or a monster's loot. With no gold and no items, the place is empty."""

    gold: int = 0
    items: tuple[ItemRef, ...] = ()
    piece: str = ""  # the kind that it lies in
    dropped_by: Who | None = None


class Took(Event, frozen=True):
    hero: Who
    gold: int = 0
    items: tuple[ItemRef, ...] = ()


class GoodsLeft(Event, frozen=True):
    hero: Who
    lost: bool
    spared: tuple[ItemRef, ...] = ()  # the quest's own things, where all else is lost


class TrapSprung(_Discovery, frozen=True):
    """`Wounded` follows if `damage` is above 0."""

    hero: Who
    kind: str
    dice: Faces
    damage: int
    was_open: bool = False  # a pit


class JumpRolled(Event, frozen=True):
    hero: Who
    kind: str
    face: int  # 0 if the trap has a way of its own
    cleared: bool


class DisarmRolled(_News, frozen=True):
    hero: Who
    kind: str
    face: int
    success: bool


class TerrainMet(Event, frozen=True):
    """What its abilities do follows."""

    figure: Who
    kind: str
    how: Literal["step", "stay", "struck"]


class Slid(Event, frozen=True):
    figure: Who
    kind: str
    squares: tuple[OnBoard, ...]  # from where it stood


class Led(Event, frozen=True):
    reveals: ClassVar[bool] = True
    figure: Who
    kind: str  # of terrain; blank for a door
    to: OnBoard
    dice: Faces = ()


class Halted(Event, frozen=True):
    figure: Who


class TerrainMoved(Event, frozen=True):
    reveals: ClassVar[bool] = True  # how far it got may hang on what is unseen
    kind: str
    squares: tuple[OnBoard, ...]  # of its first square, as far as they were seen
    dice: Faces = ()
    end: Literal["moves", "stops", "goes", "leaves"] = "moves"


class Battered(_News, frozen=True):
    """By a thing on the map. `Wounded` follows if `damage` is above 0."""

    figure: Who
    attack: Faces
    defence: Faces
    damage: int


class DoorTried(_News, frozen=True):
    hero: Who
    kind: str
    dice: Faces
    gives: bool


class PieceUsed(_Discovery, frozen=True):
    hero: Who
    kind: str
    is_a_search: bool = False


class PieceStruck(_News, frozen=True):
    hero: Who
    kind: str
    at: OnBoard
    attack: Faces
    defence: Faces
    damage: int
    left: int


class Freed(_News, frozen=True):
    hero: Who
    captive: Who


class GoalChanged(_Discovery, frozen=True):
    text: Text
    status: GoalStatus


class Left(Event, frozen=True):
    hero: Who


class GearTaken(_News, frozen=True):
    hero: Who
    items: tuple[ItemRef, ...]


class GearReturned(_Discovery, frozen=True):
    hero: Who
    items: tuple[ItemRef, ...]


class Rewarded(_Discovery, frozen=True):
    hero: Who
    gold: int


class Ended(_News, frozen=True):
    winner: str
    reason: str  # "goal", "unmet", "dead", "failed", "conceded", or "called" by the host


class ChanceRolled(Event, frozen=True):
    """The die of an ability's `if`."""

    figure: Who
    means: str  # the ability's name
    sides: int
    face: int


class RolledAgainst(Event, frozen=True):
    figure: Who
    stat: Literal["body", "mind"]
    face: int
    passed: bool


class MindLost(_News, frozen=True):
    figure: Who
    lost: int
    left: int


class MindRegained(Event, frozen=True):
    figure: Who
    gained: int


class Spared(Event, frozen=True):
    """Some of a wound, or all, is prevented or taken by another."""

    figure: Who
    points: int


class Recharged(Event, frozen=True):
    figure: Who
    means: str  # the name of the ability, or of its item


class Stole(_Discovery, frozen=True):
    thief: Who
    victim: Who
    gold: int = 0
    items: tuple[ItemRef, ...] = ()


class Seized(_News, frozen=True):
    holder: Who
    victim: Who


class LetGo(_News, frozen=True):
    figure: Who


class Shoved(_News, frozen=True):
    figure: Who
    squares: tuple[OnBoard, ...]  # from where it stood
    pulled: bool = False


class Woke(_Discovery, frozen=True):
    monster: Who


class Exposed(_Discovery, frozen=True):
    """It can now be harmed."""

    monster: Who


class Became(_Discovery, frozen=True):
    monster: Who  # as it was
    kind: str


class ChangedSides(_Discovery, frozen=True):
    figure: Who
    side: Literal["heroes", "master", "neither"]


# The log has a file for each of these.
Preparing = PlayerRolled | Claimed | Bought | Hired | Quit | Drafted | SpellStored
Exploring = (
    MovementRolled | MovementLost | Moved | PassRefused | Teleported | Vanished | DoorOpened
    | DoorStuck | Unlocked | TerrainChanged | Crossed | Glimpsed | Revealed | PushedAside
    | Searched | TrapSprung | JumpRolled | DisarmRolled
)  # fmt: skip
Fighting = (
    TurnMissed | Unharmed | Attacked | AttackRolled | Wounded | Healed | Died | Revived
    | SpellCast | ChaosCast | PowerUsed | SaveRolled | BreakRolled | StatusGained | StatusEnded
    | SummonsRolled | Appeared | NoRoom
)  # fmt: skip
Treasure = (
    PartedWith | ItemUsed | Rusted | Gave | CardDrawn | Found | Took | GoodsLeft | Rewarded
    | GearTaken | GearReturned
)  # fmt: skip
Story = (
    RoundBegan | TurnBegan | Chose | Tested | Joined | Told | Freed | GoalChanged | Left | Ended
    | Interrupted | Profiled
)  # fmt: skip
Skills = ChanceRolled | RolledAgainst | MindLost | MindRegained | Spared | Recharged
Powers = Stole | Seized | LetGo | Shoved | Woke | Exposed | Became | ChangedSides
OnTheFloor = (
    TerrainMet | Slid | Led | Halted | TerrainMoved | Battered | DoorTried | PieceUsed | PieceStruck
)  # fmt: skip
AnyEvent = Powers | OnTheFloor | Preparing | Exploring | Fighting | Treasure | Story | Skills
