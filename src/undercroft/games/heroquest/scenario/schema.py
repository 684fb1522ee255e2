"""A quest, exactly as its TOML file has it. Squares are [x, y], from 0 at the top left."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from undercroft.core.content.branching import Linked
from undercroft.core.content.entry import Data, names
from undercroft.core.content.generating import Recipe
from undercroft.core.engine.lazy import once
from undercroft.games.heroquest.board import XY as XY
from undercroft.games.heroquest.board import Board, Facing, Size, Wall
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import Slot
from undercroft.games.heroquest.overlay import Room
from undercroft.games.heroquest.scenario.content import catalogue_of, packs_of, species
from undercroft.games.heroquest.scenario.own_fixtures import OwnDoor, OwnPiece, OwnTerrain, OwnTrap
from undercroft.games.heroquest.shop_entries import Stall
from undercroft.games.heroquest.vocabulary.ability import Ability, AnyEffect
from undercroft.games.heroquest.vocabulary.quest_figures import Ally as Ally
from undercroft.games.heroquest.vocabulary.quest_figures import ItemId, MonsterId
from undercroft.games.heroquest.vocabulary.quest_figures import Stats as Stats
from undercroft.games.heroquest.vocabulary.quest_figures import Temper as Temper
from undercroft.games.heroquest.vocabulary.quest_map import Exits
from undercroft.games.heroquest.vocabulary.quest_map import Patch as Patch
from undercroft.games.heroquest.vocabulary.quest_map import Piece as Piece
from undercroft.games.heroquest.vocabulary.quest_map import Trap as Trap
from undercroft.games.heroquest.vocabulary.quest_trigger import Trigger as Trigger
from undercroft.games.heroquest.vocabulary.quest_trigger import When as When
from undercroft.games.heroquest.vocabulary.terms import Dice, Gold

VERSION = 2

GoalKind = Literal["slay", "fetch", "rescue", "reach", "escape", "clear", "explore", "flag"]
NoteWhen = Literal[
    "reveal", "enter", "step", "open", "search", "search-traps", "search-doors", "trap", "death",
    "wandering", "never",
]  # fmt: skip
BoardNumber = Annotated[int, Meta(ge=1, le=9)]


class Door(Data, frozen=True, kw_only=True):
    a: XY
    b: XY
    secret: bool = False
    open: bool = False
    key: ItemId = ""  # it is locked, and opens for a hero who carries this item
    locked: bool = False  # with no key, only a trigger unlocks it
    false: bool = False  # it opens on a blank wall
    hidden: bool = False  # a secret door that no search finds: only a trigger shows it
    kind: Annotated[str, names("doors")] = ""  # else a plain one
    to: Exits = ()  # it never opens, but sends the hero there
    letter: str = ""


class Breed(Stats, frozen=True, kw_only=True):
    """The quest's own kind of monster. Its `kind` is a pack's, which it looks like."""

    id: str
    art: str = ""  # one of our symbols, in place of its kind's
    icon: str = ""  # that it stands in for, until a pack's monster claims that
    abilities: tuple[Ability, ...] = ()


class Monster(Stats, frozen=True, kw_only=True):
    at: XY
    facing: Annotated[
        Facing | None, Meta(description="If it fills two squares, the second is behind it.")
    ] = None
    abilities: Annotated[tuple[Ability, ...], Meta(description="Beside those of its kind.")] = ()
    letter: str = ""


class Treasure(Data, frozen=True, kw_only=True):
    """Give `at` if it lies on a square or in a piece, or `area` if the searcher just finds it."""

    at: XY | None = None
    area: XY | None = None  # any square of the room or corridor
    gold: Gold = 0
    items: tuple[ItemId, ...] = ()
    text: str = ""
    letter: str = ""


class Note(Data, frozen=True, kw_only=True):
    """Text to read aloud, once, at a moment that is as a trigger's.

    "reveal" with no `at` is as the quest starts; "never" is for the author and the quest sheet.
    """

    text: str
    at: XY | None = None
    when: NoteWhen = "reveal"
    letter: str = ""
    manual: bool = False  # it holds a rule that the players must carry out themselves
    secret: bool = False  # it is for the Dark Master, and is not read to the heroes
    offers: Annotated[tuple[AnyEffect, ...], Meta(max_length=20)] = ()  # each is a ready button
    vacant: bool = False  # somebody should stand on `at`, and the quest does not say who
    answer: str = ""  # the table has finished it: the trigger that `answers` this word does it
    part_of: tuple[str, ...] = ()  # the author's notes that it counts under, if not its letter


class Captive(Ally, frozen=True, kw_only=True):
    at: XY
    text: str = ""  # read when he is freed


class Thing(Data, frozen=True, kw_only=True):
    """The quest's own item: a keepsake, a key, or a printed item (`like`) with changes."""

    id: str
    name: str
    text: str = ""
    like: ItemId = ""
    attack: Dice | None = None  # makes it a weapon
    diagonal: bool | None = None
    ranged: bool | None = None
    throwable: bool | None = None
    defend: Dice | None = None  # makes it armour
    slot: Slot | None = None
    body: Dice | None = None  # added while it is carried
    mind: Dice | None = None
    heals: Dice | None = None  # makes it a potion
    potion: bool | None = None  # its ability that is chosen is drunk
    consumed: bool | None = None  # it is gone once that has been used
    casts: Annotated[str, names("spells")] | None = None  # makes it a scroll of that spell
    abilities: tuple[Ability, ...] = ()


class Goal(Data, frozen=True, kw_only=True):
    kind: GoalKind
    text: str = ""
    target: str = ""  # slay and rescue: a name; fetch: an item's id; flag: the flag
    at: XY | None = None  # reach: this square
    area: XY | None = None  # reach: anywhere in this square's room or corridor
    board: BoardNumber = 1  # of `at` or `area`


class Start(Data, frozen=True, kw_only=True):
    """Heroes fill these squares, then the nearest free ones."""

    name: str = ""  # shown at set-up, so it must not give the map away
    squares: tuple[XY, ...]
    apart: Annotated[
        bool,
        Meta(
            title="The heroes start apart",
            description="Each has a square of his own, in the order given, and sees only his.",
        ),
    ] = False


class FurtherBoard(Data, frozen=True, kw_only=True):
    """Its keys are as the quest's own, which are board 1."""

    name: str = ""
    # With none of these three, they are as the first board's.
    board_id: Annotated[str, names("boards")] = field(default="", name="board")
    plan: str = ""
    size: Size | None = None
    rooms: tuple[Room, ...] = ()
    walls: tuple[Wall, ...] = ()
    map: str = ""
    exit: tuple[XY, ...] = ()
    blocks: tuple[XY, ...] = ()
    doors: tuple[Door, ...] = ()
    pieces: tuple[Piece, ...] = ()
    traps: tuple[Trap, ...] = ()
    terrain: tuple[Patch, ...] = ()
    monsters: tuple[Monster, ...] = ()
    treasure: tuple[Treasure, ...] = ()
    captives: tuple[Captive, ...] = ()
    notes: tuple[Note, ...] = ()
    triggers: tuple[Trigger, ...] = ()


class Landing(Data, frozen=True, kw_only=True):
    board: BoardNumber
    at: XY


class Passage(Data, frozen=True, kw_only=True):
    """A way between two boards, in both directions."""

    a: Landing
    b: Landing


class Quest(Linked, frozen=True, kw_only=True, dict=True, cache_hash=True):
    version: int
    game: Literal["heroquest"]
    name: str
    difficulty: str = ""
    generated: Recipe | None = None
    story: str = ""
    ending: str = ""  # read after a victory
    next: str = ""
    party: Annotated[
        tuple[Annotated[str, names("heroes")], ...],
        Meta(max_length=6, title="Suggested heroes", description="Who goes, in a new party."),
    ] = ()
    reward: Gold = 0
    reward_each: bool = False  # else it is shared
    needs: tuple[ItemId, ...] = ()  # artifacts that come back if the party lost them (HQ-END-7)
    shop: Annotated[Stall | None, Meta(description="It is open before the quest.")] = None
    options: tuple[str, ...] = ()  # always on in this quest
    board_id: Annotated[str, names("boards")] = field(default="", name="board")  # else the first
    plan: str = ""  # or a board of its own
    size: Size | None = None  # rock fills the board out to this; alone, it is a blank board
    rooms: tuple[Room, ...] = ()  # laid over the board, in order
    walls: tuple[Wall, ...] = ()
    map: str = ""  # the board, a line for each row, with # for solid rock
    wandering: MonsterId | Stats = "orc"
    starts: tuple[Start, ...] = ()  # if none, each stairs; the player picks among several
    exit: tuple[XY, ...] = ()  # if none, the start
    goals: tuple[Goal, ...] = ()  # all must be met; if none, the player picks one
    blocks: tuple[XY, ...] = ()
    doors: tuple[Door, ...] = ()
    pieces: tuple[Piece, ...] = ()
    traps: tuple[Trap, ...] = ()
    terrain: tuple[Patch, ...] = ()
    monsters: tuple[Monster, ...] = ()
    treasure: tuple[Treasure, ...] = ()
    captives: tuple[Captive, ...] = ()
    things: tuple[Thing, ...] = ()
    breeds: tuple[Breed, ...] = ()
    terrain_kinds: Annotated[tuple[OwnTerrain, ...], Meta(title="Kinds of terrain")] = ()
    trap_kinds: Annotated[tuple[OwnTrap, ...], Meta(title="Kinds of trap")] = ()
    door_kinds: Annotated[tuple[OwnDoor, ...], Meta(title="Kinds of door")] = ()
    piece_kinds: Annotated[tuple[OwnPiece, ...], Meta(title="Kinds of furniture")] = ()
    notes: tuple[Note, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    passages: tuple[Passage, ...] = ()
    boards: tuple[FurtherBoard, ...] = ()

    @once
    def catalogue(self) -> Catalogue:
        return catalogue_of(self.with_breeds())

    def with_breeds(self) -> "Quest":
        """Each monster that has abilities of its own is then of a breed of its own."""
        lists = (self.monsters, *(board.monsters for board in self.boards))
        if not any(each.abilities for monsters in lists for each in monsters):
            return self
        breeds = [*self.breeds]

        def bred(monster: Monster) -> Monster:
            if not monster.abilities:
                return monster
            breeds.append(_breed_of(self, monster, f"{monster.kind}/{len(breeds) + 1}"))
            return replace(monster, kind=breeds[-1].id, abilities=())

        monsters = tuple(map(bred, self.monsters))
        boards = tuple(replace(it, monsters=tuple(map(bred, it.monsters))) for it in self.boards)
        return replace(self, monsters=monsters, boards=boards, breeds=tuple(breeds))

    @once
    def board(self) -> Board:
        """The first. Its further boards have the same grid, but may have other walls."""
        return self.catalogue.board


def _breed_of(quest: Quest, monster: Monster, id_: str) -> Breed:
    kind = packs_of(quest).monsters.get(monster.kind)
    usual = Breed(id=monster.kind, kind=monster.kind, species=kind.name if kind else "")
    like = next((each for each in quest.breeds if each.id == monster.kind), usual)
    abilities = (*like.abilities, *monster.abilities)
    return replace(like, id=id_, species=species(like.id, like.species), abilities=abilities)
