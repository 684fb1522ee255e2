"""A quest, exactly as its TOML file has it. Squares are [x, y], from 0 at the top left."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from undercroft.core.content.entry import names
from undercroft.core.content.pack import Packed
from undercroft.core.engine.lazy import once
from undercroft.games.heroquest.board import XY as XY
from undercroft.games.heroquest.board import Facing
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scenario.content import catalogue_of

VERSION = 1

Dice = Annotated[int, Meta(ge=0, le=20)]
Points = Annotated[int, Meta(ge=1, le=99)]
Gold = Annotated[int, Meta(ge=0, le=1_000_000)]
TrapKind = Literal["pit", "falling-block", "spear", "furniture"]
GoalKind = Literal["slay", "fetch", "rescue", "reach", "escape", "clear", "explore", "flag"]
Temper = Literal["passive", "fugitive"]
Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Sides = Annotated[int, Meta(ge=2, le=1000)]
BoardNumber = Annotated[int, Meta(ge=1, le=9)]
When = Literal[
    "start", "round", "reveal", "enter", "step", "open", "search", "search-traps", "search-doors",
    "trap", "wandering", "death", "hero-death", "exit",
]  # fmt: skip


class _Table(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Door(_Table, frozen=True, kw_only=True):
    a: XY
    b: XY
    secret: bool = False
    open: bool = False
    key: str = ""  # it is locked, and opens for a hero who carries this item
    locked: bool = False  # with no key, only a trigger unlocks it
    false: bool = False  # it opens on a blank wall
    hidden: bool = False  # a secret door that no search finds: only a trigger shows it
    letter: str = ""


class Piece(_Table, frozen=True, kw_only=True):
    kind: str
    at: XY  # its top left square
    facing: Facing | None = None  # east and west swap width and depth; a gateway faces its wall


class Trap(_Table, frozen=True, kw_only=True):
    kind: TrapKind
    at: XY  # for furniture, any square of the piece
    damage: Dice = 1  # furniture only: the Body Points lost, unless `dice` is set
    dice: Dice = 0  # furniture only: combat dice, at a Body Point for each skull
    text: str = ""
    letter: str = ""


class Stats(_Table, frozen=True, kw_only=True):
    """A monster; what is left out is as usual for its kind."""

    kind: str
    name: str = ""  # makes it a character: "Grask"
    species: str = ""  # renames the rank and file: "Ice Bear"
    move: Annotated[int, Meta(ge=0, le=30)] | None = None
    attack: Dice | None = None
    defend: Dice | None = None
    body: Points | None = None
    mind: Dice | None = None
    spells: tuple[str, ...] = ()
    escape: XY | None = None  # where the Escape spell takes it
    gold: Gold = 0  # dropped when it dies
    items: tuple[str, ...] = ()
    undead: bool | None = None
    harmed_by: tuple[str, ...] = ()  # if any: only these items and spells, or all "spells"
    temper: Temper | None = None  # passive: idle until hurt; fugitive: never attacks


class Breed(Stats, frozen=True, kw_only=True):
    """The quest's own kind of monster. Its `kind` is the printed one that it looks like."""

    id: str


class Newcomer(Stats, frozen=True, kw_only=True):
    at: XY | None = None  # else as near the hero as can be


class Monster(Stats, frozen=True, kw_only=True):
    at: XY
    letter: str = ""


class Treasure(_Table, frozen=True, kw_only=True):
    """Give `at` if it lies on a square or in a piece, or `area` if the searcher just finds it."""

    at: XY | None = None
    area: XY | None = None  # any square of the room or corridor
    gold: Gold = 0
    items: tuple[str, ...] = ()
    text: str = ""
    letter: str = ""


class Note(_Table, frozen=True, kw_only=True):
    """Text to read aloud, once.

    "reveal": when `at` comes into sight, or as the quest starts if there is no `at`.
    "enter": when a hero steps into its room or, in a corridor, on or beside the square.
    "search": when its room or corridor is searched for treasure; "search-doors": for doors.
    "never": it is for the author and the quest sheet alone.
    """

    text: str
    at: XY | None = None
    when: Literal["reveal", "enter", "search", "search-doors", "never"] = "reveal"
    letter: str = ""
    manual: bool = False  # it holds a rule that the players must carry out themselves


class Ally(_Table, frozen=True, kw_only=True):
    name: str
    at: XY | None = None  # else as near the hero as can be
    move: Annotated[int, Meta(ge=1, le=4)] = 2  # red dice
    attack: Dice = 0
    defend: Dice = 2
    body: Points = 2
    mind: Annotated[int, Meta(ge=1, le=20)] = 2


class Captive(Ally, frozen=True, kw_only=True):
    at: XY
    text: str = ""  # read when he is freed


class Thing(_Table, frozen=True, kw_only=True):
    """The quest's own item: a keepsake, a key, or a printed item (`like`) with changes."""

    id: str
    name: str
    text: str = ""
    like: str = ""
    attack: Dice | None = None  # makes it a weapon
    diagonal: bool | None = None
    ranged: bool | None = None
    throwable: bool | None = None
    defend: Dice | None = None  # makes it armour
    slot: Literal["head", "shield", "body", "cloak"] | None = None
    body: Dice | None = None  # added while it is carried
    mind: Dice | None = None
    heals: Dice | None = None  # makes it a potion


class Goal(_Table, frozen=True, kw_only=True):
    kind: GoalKind
    text: str = ""
    target: str = ""  # slay and rescue: a name; fetch: an item's id; flag: the flag
    at: XY | None = None  # reach: this square
    area: XY | None = None  # reach: anywhere in this square's room or corridor
    board: BoardNumber = 1  # of `at` or `area`


class Start(_Table, frozen=True, kw_only=True):
    """Heroes fill these squares, then the nearest free ones."""

    name: str = ""  # shown at set-up, so it must not give the map away
    squares: tuple[XY, ...]


class Condition(_Table, frozen=True, kw_only=True):
    """One subject. A number holds if it is above 0, unless `is`, `above` or `below` is given."""

    flag: str = ""
    tally: Literal["round", "gold", "body", "heroes", "monsters"] | None = None
    roll: Sides | None = None  # a die of so many sides, behind the screen
    skulls: Annotated[int, Meta(ge=1, le=20)] | None = None  # the hero rolls so many combat dice
    carries: str = ""
    party_carries: str = ""
    hero: str = ""  # his kind
    alive: str = ""  # a figure's name
    near: str = ""  # a figure's name: it is in the hero's room or corridor
    is_: Number | None = field(default=None, name="is")
    above: Number | None = None
    below: Number | None = None
    not_: bool = field(default=False, name="not")


class Step(_Table, frozen=True, kw_only=True):
    """One verb, with the keys that go with it. With `if`, it may have an `else`."""

    if_: tuple[Condition, ...] = field(default=(), name="if")
    say: str = ""
    ask: str = ""
    yes: tuple["Step", ...] = ()
    no: tuple["Step", ...] = ()
    menu: str = ""
    options: tuple["Option", ...] = ()
    set: str = ""  # a flag
    to: Number | Literal["round"] | None = None  # 1, unless this or `roll` is given
    roll: Sides | None = None
    count: str = ""  # a flag, as a counter
    by: Number | None = None  # 1, if not given
    gold: Number = 0  # below 0, as much of it as he has
    give: str = ""
    take: str = ""
    damage: Dice = 0
    dice: Dice = 0  # combat dice, at a Body Point for each skull
    heal: Dice = 0
    charm: Literal["asleep", "afraid", "delayed", "swift", "strength", "rock-skin"] | None = None
    teleport: XY | None = None
    leave: bool = False
    who: str = ""  # "party", "room", a hero's kind or a figure's name; else the hero
    reveal: tuple[XY, ...] = ()
    open: tuple[XY, ...] = ()  # doors: both squares of one, or any square of several
    lock: tuple[XY, ...] = ()
    unlock: tuple[XY, ...] = ()
    shut: bool = False  # the door that is being tried stays shut
    monster: Newcomer | None = None
    ally: Ally | None = None
    piece: Piece | None = None
    trap: Trap | None = None
    block: tuple[XY, ...] = ()
    remove: tuple[XY, ...] = ()
    card: bool = False
    wander: bool = False
    end_turn: bool = False
    end: Literal["win", "lose"] | None = None
    then: tuple["Step", ...] = ()
    else_: tuple["Step", ...] = field(default=(), name="else")


class Option(_Table, frozen=True, kw_only=True):
    label: str
    if_: tuple[Condition, ...] = field(default=(), name="if")
    then: tuple[Step, ...] = ()


class Trigger(_Table, frozen=True, kw_only=True):
    when: When
    at: tuple[XY, ...] = ()
    name: str = ""  # death: whose; enter, step and exit: the captive or ally that it waits for
    last: bool = False  # step, exit and hero-death: only for the last of the heroes
    instead: bool = False  # search-traps and search-doors: the search itself finds nothing
    repeat: bool = False
    letter: str = ""
    if_: tuple[Condition, ...] = field(default=(), name="if")
    then: tuple[Step, ...]


class Board(_Table, frozen=True, kw_only=True):
    """A further board. Its keys are as the quest's own, which are board 1."""

    name: str = ""
    map: str = ""
    exit: tuple[XY, ...] = ()
    blocks: tuple[XY, ...] = ()
    doors: tuple[Door, ...] = ()
    pieces: tuple[Piece, ...] = ()
    traps: tuple[Trap, ...] = ()
    monsters: tuple[Monster, ...] = ()
    treasure: tuple[Treasure, ...] = ()
    captives: tuple[Captive, ...] = ()
    notes: tuple[Note, ...] = ()
    triggers: tuple[Trigger, ...] = ()


class Landing(_Table, frozen=True, kw_only=True):
    board: BoardNumber
    at: XY


class Passage(_Table, frozen=True, kw_only=True):
    """A way between two boards, in both directions."""

    a: Landing
    b: Landing


class Quest(Packed, frozen=True, kw_only=True, dict=True, cache_hash=True):
    version: int
    game: Literal["heroquest"]
    name: str
    difficulty: str = ""
    story: str = ""
    ending: str = ""  # read after a victory
    next: str = ""
    reward: Gold = 0
    needs: tuple[str, ...] = ()  # artifacts that come back if the party lost them (HQ-END-7)
    options: tuple[str, ...] = ()  # always on in this quest
    board_id: Annotated[str, names("boards")] = field(default="", name="board")  # else the first
    map: str = ""  # the board, a line for each row, with # for solid rock
    wandering: str | Stats = "orc"
    starts: tuple[Start, ...] = ()  # if none, each stairs; the player picks among several
    exit: tuple[XY, ...] = ()  # if none, the start
    goals: tuple[Goal, ...] = ()  # all must be met; if none, the player picks one
    blocks: tuple[XY, ...] = ()
    doors: tuple[Door, ...] = ()
    pieces: tuple[Piece, ...] = ()
    traps: tuple[Trap, ...] = ()
    monsters: tuple[Monster, ...] = ()
    treasure: tuple[Treasure, ...] = ()
    captives: tuple[Captive, ...] = ()
    things: tuple[Thing, ...] = ()
    breeds: tuple[Breed, ...] = ()
    notes: tuple[Note, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    passages: tuple[Passage, ...] = ()
    boards: tuple[Board, ...] = ()

    @once
    def catalogue(self) -> Catalogue:
        return catalogue_of(self)
