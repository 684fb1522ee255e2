"""A quest, exactly as its TOML file has it. Squares are [x, y], from 0 at the top left."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from undercroft.games.heroquest.board import Facing

VERSION = 1

XY = tuple[int, int]
Dice = Annotated[int, Meta(ge=0, le=20)]
Points = Annotated[int, Meta(ge=1, le=99)]
Gold = Annotated[int, Meta(ge=0, le=1_000_000)]
TrapKind = Literal["pit", "falling-block", "spear", "furniture"]
GoalKind = Literal["slay", "fetch", "rescue", "reach", "escape", "clear", "explore"]


class _Table(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Door(_Table, frozen=True, kw_only=True):
    a: XY
    b: XY
    secret: bool = False
    open: bool = False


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


class Monster(Stats, frozen=True, kw_only=True):
    at: XY


class Treasure(_Table, frozen=True, kw_only=True):
    """Give `at` if it lies on a square or in a piece, or `area` if the searcher just finds it."""

    at: XY | None = None
    area: XY | None = None  # any square of the room or corridor
    gold: Gold = 0
    items: tuple[str, ...] = ()
    text: str = ""


class Note(_Table, frozen=True, kw_only=True):
    """Text to read aloud, once.

    "reveal": when `at` comes into sight, or as the quest starts if there is no `at`.
    "enter": when a hero steps into its room or, in a corridor, on or beside the square.
    "search": when its room or corridor is searched for treasure.
    """

    text: str
    at: XY | None = None
    when: Literal["reveal", "enter", "search"] = "reveal"
    letter: str = ""


class Captive(_Table, frozen=True, kw_only=True):
    name: str
    at: XY
    defend: Dice = 2
    body: Points = 2
    mind: Annotated[int, Meta(ge=1, le=20)] = 2
    text: str = ""  # read when he is freed


class Thing(_Table, frozen=True, kw_only=True):
    """The quest's own item: a keepsake or, with `like`, a printed item under another name."""

    id: str
    name: str
    text: str = ""
    like: str = ""


class Goal(_Table, frozen=True, kw_only=True):
    kind: GoalKind
    text: str = ""
    target: str = ""  # slay and rescue: a name; fetch: an item's id
    at: XY | None = None  # reach: this square
    room: XY | None = None  # reach: anywhere in this square's room


class Start(_Table, frozen=True, kw_only=True):
    """Heroes fill these squares, then the nearest free ones."""

    name: str = ""  # shown at set-up, so it must not give the map away
    squares: tuple[XY, ...]


class Quest(_Table, frozen=True, kw_only=True):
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
    notes: tuple[Note, ...] = ()
