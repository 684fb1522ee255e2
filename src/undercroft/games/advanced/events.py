"""What happens in a quest. Each event holds all that its words need; things go by id."""

from typing import ClassVar, Literal

from msgspec import Struct

from undercroft.core.engine.events import Event
from undercroft.games.advanced.dice import Counter
from undercroft.games.advanced.dungeon.tiles import TileKind
from undercroft.games.advanced.scenario.goal import GoalKind
from undercroft.games.advanced.state import Armed, Who
from undercroft.games.advanced.vocabulary.terms import Score
from undercroft.space.grid import Square

Faces = tuple[int, ...]
Goods = tuple[tuple[str, int], ...]


class Reason(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One thing that went into a roll."""

    what: Literal[
        "base", "target-ws", "own-ws", "stat", "range", "trap", "source", "follower", "practice",
        "portcullis", "lifters", "starting-t", "distance", "unnoticed", "sentry",
    ]  # fmt: skip
    amount: int
    about: str = ""  # the stat, the squares, or the id of the trap, the source or the follower


Reasons = tuple[Reason, ...]


class _News(Event, frozen=True):
    news: ClassVar[bool] = True


class _Discovery(_News, frozen=True):
    reveals: ClassVar[bool] = True


class Told(_Discovery, frozen=True):
    text: str


class ExpeditionBegan(_News, frozen=True):
    number: int


class TurnBegan(Event, frozen=True):
    turn: int
    combat: bool


class TableRolled(Event, frozen=True):
    """What follows is news if anything is."""

    reveals: ClassVar[bool] = True
    table: str
    dice: Faces
    result: str
    who: Who | None = None


class TableJoined(Event, frozen=True):
    """The die that says whether a pack's table is rolled in place of the one that it joins."""

    reveals: ClassVar[bool] = True
    table: str
    face: int


Purpose = Literal[
    "hit", "shoot", "spot", "disarm", "leap", "chasm", "hold-rope", "climb", "dodge", "gas",
    "pit", "lift", "hack", "bravery", "cast", "revive", "ward", "recover", "venom", "key",
    "secret-door", "counter", "test",
]  # fmt: skip


class Tested(Event, frozen=True):
    """A D12 against a number: at least `needed`, or at most if `under`."""

    who: Who | None  # None for the game master
    purpose: Purpose
    face: int
    needed: int
    under: bool
    passed: bool
    reasons: Reasons = ()
    target: Who | None = None
    thing: str = ""  # the id of a weapon, a trap or an ability
    special: Literal["critical", "fumble"] | None = None
    free: bool = False  # a free attack


class Counted(Event, frozen=True):
    """A die that says how many."""

    who: Who | None
    what: Literal[
        "run", "bolts", "gold", "charges", "mushrooms", "sleep", "rats", "bats", "allies", "wounds",
        "ability",
    ]  # fmt: skip
    face: int
    amount: int


class Throw(Struct, frozen=True, array_like=True):
    what: Score | Literal["gold"]
    sides: int
    face: int
    added: int
    total: int


class RolledUp(Event, frozen=True):
    """Some of a new Hero's dice."""

    who: Who
    throws: tuple[Throw, ...]


class FateSpent(Event, frozen=True):
    who: Who
    on: Literal["roll", "wounds", "poison"]
    amount: int = 0


class Moved(Event, frozen=True):
    who: Who
    squares: tuple[Square, ...]  # from where it stood


class Placed(Event, frozen=True):
    """Put there, pushed aside or set down; not walked."""

    who: Who
    to: Square


class DoorMoved(_News, frozen=True):
    who: Who
    opened: bool


class Laid(_Discovery, frozen=True):
    what: Literal["passage", "room", "joined", "walled-up", "secret-door", "quest-door", "door"]
    at: Square
    sort: str = ""  # a room's type, or a passage's end
    sections: int = 0
    doors: int = 0
    cramped: bool = False  # made smaller, or given a dead end, to fit
    barred: bool = False  # stairs down were rolled, where there may be none


class SectionLaid(_Discovery, frozen=True):
    """A designed one."""

    kind: TileKind
    at: Square
    name: str = ""
    doors: int = 0


class Triggered(_Discovery, frozen=True):
    """Something that an author hid has come into play. What follows tells of it, if anything."""


class NothingFound(_Discovery, frozen=True):
    at: Literal["wall", "device"]


class GoalMet(_News, frozen=True):
    kind: GoalKind
    subject: str = ""
    text: str = ""


class CountBegan(_News, frozen=True):
    turns: int


class StairsTaken(_News, frozen=True):
    depth: int  # 0 for the town
    down: bool


class Met(_Discovery, frozen=True):
    monsters: tuple[Who, ...]
    how: Literal["found", "wandering", "spied", "again"]


class SurpriseRolled(_News, frozen=True):
    leader: Who
    heroes: tuple[int, int] | None  # the die and what is added; None if there was no roll
    master: tuple[int, int] | None
    heroes_won: bool
    reasons: Reasons = ()


class DamageRolled(_News, frozen=True):
    """`Wounded` follows, unless Fate cancels it."""

    target: Who
    dice: Faces  # with those that 12s added
    toughness: int
    wounds: int


class Wounded(_News, frozen=True):
    who: Who
    lost: int
    left: int


class Healed(Event, frozen=True):
    who: Who
    gained: int


class Fell(_News, frozen=True):
    who: Who
    how: Literal["knocked-out", "slain", "poisoned", "choked", "chasm", "abandoned"]


class StatusGained(_News, frozen=True):
    who: Who
    status: str
    turns: int = 0
    source: str = ""  # with no status: the ability that gave a trait, or changed a stat


class StatusEnded(Event, frozen=True):
    who: Who
    status: str
    source: str = ""


class PowerUsed(_News, frozen=True):
    """A moment has set it off."""

    who: Who
    ability: str


class SpellCast(_News, frozen=True):
    who: Who | None  # None for a trap
    spell: str
    target: Who | None = None
    squares: tuple[Square, ...] = ()
    item: str = ""


class Trapped(_Discovery, frozen=True):
    who: Who | None  # None as a fireball strikes again
    trap: str
    stage: Literal["found", "spotted", "sprung", "disarmed", "harmless"]
    squares: tuple[Square, ...] = ()


class Gained(Event, frozen=True):
    who: Who
    gold: int = 0
    goods: Goods = ()
    giver: Who | None = None


class Found(_News, frozen=True):
    where: Literal["chest", "room", "bodies", "trigger"]
    gold: int = 0
    goods: Goods = ()


class CombatEnded(_News, frozen=True):
    escaped: bool


class TookOver(Event, frozen=True):
    pass


class CounterDrawn(Event, frozen=True):
    counter: Counter | None = None  # named to the game master alone


class CounterArmed(Event, frozen=True):
    armed: Armed
    taken_back: bool = False


class CounterPlayed(_Discovery, frozen=True):
    counter: Counter
    who: Who | None = None


class Did(Event, frozen=True):
    """A small thing, with no dice. `thing` is an item, a spell, a hazard or the like."""

    who: Who
    what: Literal[
        "wields", "dons", "doffs", "drinks", "doses", "reloads", "drops", "leaves-behind",
        "carries", "sets-down", "searches", "opens-chest", "uses", "spends", "ties-rope",
        "descends", "ascends", "bridges", "clears", "lifts", "destroys", "gains-knack",
        "restrained", "stray-shot", "pushed", "joins", "leaves", "leads", "shut-in", "steals",
        "revived", "gains-fate", "loses-fate", "left-out",
        "rolled-up", "chooses", "buys", "sells", "trains", "learns", "cured", "raises", "hires",
        "pays-living", "cannot-pay", "pays-upkeep", "loses-gold", "falls-ill", "rewarded",
    ]  # fmt: skip
    thing: str = ""
    amount: int = 0
    other: Who | None = None


class PortcullisDropped(Event, frozen=True):
    pass


class Ended(_News, frozen=True):
    winner: str
    reason: str  # one of the endings in `facts`, or "called" by the host


AnyEvent = (
    Told | ExpeditionBegan | TurnBegan | TableRolled | Tested | Counted | RolledUp | FateSpent
    | Moved | Placed | DoorMoved | Laid | StairsTaken | Met | SurpriseRolled
    | DamageRolled | Wounded | Healed | Fell | StatusGained | StatusEnded | SpellCast | Trapped
    | Gained | Found | CombatEnded | TookOver | CounterDrawn | CounterArmed | CounterPlayed
    | TableJoined | PowerUsed | Did | PortcullisDropped | Ended
    | SectionLaid | Triggered | NothingFound | GoalMet | CountBegan
)  # fmt: skip
