"""What every seat knows."""

from typing import Literal

from msgspec import Struct, field

from undercroft.core.engine.game import Outcome
from undercroft.core.engine.lazy import once
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text
from undercroft.games.heroquest.board import BIT, Board, OnBoard
from undercroft.games.heroquest.catalogue import Catalogue, catalogue_at
from undercroft.games.heroquest.scenario.schema import GoalKind
from undercroft.games.heroquest.shop_entries import Stall
from undercroft.games.heroquest.state.dungeon import Door, Passage, Piece, Pile, Trap
from undercroft.games.heroquest.state.figures import Figure, Hero, Monster
from undercroft.games.heroquest.state.terrain import Patch
from undercroft.space.grid import Edges, Mask, Square

GoalStatus = Literal["open", "met", "failed"]
_UNSET = Edges(0, 0, 0)


class Surprise(Struct, omit_defaults=True):
    """What the heroes have seen the quest do when one of them walked onto a square, or searched."""

    at: OnBoard
    searching: bool = False
    asked: bool = False
    hurt: bool = False
    leads_to: OnBoard | None = None
    visits: int = 0  # steps onto it since


class Goal(Struct, omit_defaults=True):
    kind: GoalKind
    text: Text
    target: str = ""
    place: Mask = 0  # as much of a place to reach as has been seen
    status: GoalStatus = "open"


class Turn(Struct, omit_defaults=True):
    """One figure's turn. The Dark Master's is a run of these, one for each monster."""

    figure: str = ""  # "" until the Dark Master has picked one
    rolled: bool = False  # a hero's movement has been rolled, or given up
    points: int = 0
    moved: bool = False
    acted: bool = False
    # The action that a second could follow: any attack, one that strikes twice, or a spell.
    again: Literal["attack", "twice", "spell"] | None = None
    blows_left: int = 0  # of a monster that attacks several times
    first_spell: str = ""  # a second must differ
    passes_monsters: bool = False  # in this move
    passes_walls: bool = False
    used: list[str] = []  # the abilities that cost no action, each of which works once a turn
    barred_by: list[str] = []  # heroes who would not let him pass
    over: bool = False  # a trap or a hazard has ended it


class Known(Struct, kw_only=True, omit_defaults=True, dict=True):
    name: str
    catalogue_key: str = ""
    options: tuple[str, ...] = ()
    needs_upkeep: bool = False  # a monster has been large or has waited, or a figure has been held
    has_auras: bool = False  # some figure could have one
    # At the "threshold" all is ready, and the opening triggers wait for a player.
    phase: Literal["pick", "shop", "draft", "threshold", "play"] = "play"
    heroes: list[Hero]  # in turn order; the dead and the departed stay listed
    goals: list[Goal] = []
    # Before play
    players: list[str] = []  # clockwise from the Dark Master
    picking: list[str] = []  # in the order that they pick
    unclaimed: list[Seat] = []
    shopping: list[Seat] = []
    shop: Stall | None = None  # the quest's own, with what is still for sale
    drafting: list[Seat] = []  # one entry for each pick to come
    drafted: list[str] = []  # the groups that are taken
    wins: list[str] = []
    lost: list[str] = []  # artifacts that the party once had
    resting: list[Hero] = []  # members of the party who sit this quest out
    # The boards, if there are several
    visited: list[int] = []  # in the order of their first visits
    away: dict[int, "Away"] = {}  # those of them that are off the table
    crossings: int = 0
    # The board on the table, which `rules/quest/boards.py` swaps for another
    board_number: int = field(default=1, name="board")
    board_name: Text = ""
    passages: list[Passage] = []
    start: Mask = 0
    exit: Mask = 0
    floor: Mask = 0  # revealed squares that are not rock, with those under blocks and furniture
    rock: Mask = 0
    blocks: Mask = 0
    furniture: Mask = 0
    edges: Edges = _UNSET  # the board's walls, with the open doors
    doors: list[Door] = []
    pieces: list[Piece] = []
    traps: list[Trap] = []
    patches: tuple[Patch, ...] = ()
    barred: Mask = 0  # by terrain that is an obstacle to both sides
    piles: list[Pile] = []
    monsters: list[Monster] = []
    prisoners: list[Hero] = []  # captives not yet freed
    trodden: Mask = 0
    searched_for_traps: Mask = 0
    searched_for_doors: Mask = 0
    surprises: list[Surprise] = field(default_factory=list, name="omens")  # as saves have it
    charted: int = 0  # how much of the board had been seen, trodden and searched, last round
    # Like `surprises` and `charted`, these are for the bots, which remember nothing themselves
    headway: int = 0  # the last round that brought anything new; kept up only if `tricky`
    tricky: bool = False  # a trigger, a lock, a passage or an unharmed monster has been seen
    # Play
    round: int = 0
    playing: str = ""  # the id of the hero whose turn it is, or MASTER
    turn: Turn = field(default_factory=Turn)
    waiting: dict[str, int] = {}  # whom the Dark Master may yet play this turn, and their moves
    deck: list[int] = []
    spent: list[str] = []  # abilities with so many uses: an entry for each
    serial: int = 0  # the last number given to a monster, a captive or a pile
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        if self.edges is _UNSET:
            self.edges = self.board.walls

    @once
    def catalogue(self) -> Catalogue:
        return catalogue_at(self.catalogue_key)

    @once
    def board(self) -> Board:
        return catalogue_at(self.catalogue_key).board

    @once
    def is_watchful(self) -> bool:
        """Some ability may wait for a rare moment, or for another's, or be on only at times."""
        loose = (ref for pile in self.piles for ref in pile.items)
        refs = (*loose, *(ref for hero in self.heroes for ref in hero.held))
        brought = (self.catalogue.item(ref) for ref in refs if ref.definition)
        return self.catalogue.is_watchful or any(
            each.needs_watching for item in brought for each in item.abilities.values()
        )

    def hero(self, hero_id: str) -> Hero | None:
        """In play or not."""
        for hero in self.heroes:
            if hero.id == hero_id:
                return hero
        return None

    def monster(self, monster_id: str) -> Monster | None:
        for monster in self.monsters:
            if monster.id == monster_id:
                return monster
        return None

    def figure(self, figure_id: str) -> Hero | Monster | None:
        """A hero in play, or a monster on the board."""
        for hero in self.heroes:
            if hero.id == figure_id and hero.status == "in":
                return hero
        for monster in self.monsters:
            if monster.id == figure_id:
                return monster
        return None

    def door(self, a: Square, b: Square) -> Door | None:
        for door in self.doors:
            if (door.a == a and door.b == b) or (door.a == b and door.b == a):
                return door
        return None

    def trap(self, square: Square) -> Trap | None:
        for trap in self.traps:
            if trap.at == square:
                return trap
        return None

    def piece(self, square: Square) -> Piece | None:
        bit = 1 << square
        for piece in self.pieces:
            if piece.footprint & bit:
                return piece
        return None

    def pushed_by(self, piece: Piece) -> Door | None:
        """The found secret door that has pushed it aside (HQ-FAQ-1)."""
        for door in self.doors:
            if door.secret and door.sides & piece.footprint and piece.entry.blocks:
                return door
        return None

    def number(self) -> int:
        """A new one, for a monster, a captive or a pile."""
        self.serial += 1
        return self.serial

    @property
    def hero_playing(self) -> Hero | None:
        """The hero or captive whose turn it is."""
        playing = self.playing
        for hero in self.heroes:
            if hero.id == playing:
                return hero
        return None

    @property
    def party(self) -> list[Hero]:
        """Heroes and freed captives who are on the board."""
        return [hero for hero in self.heroes if hero.status == "in"]

    @property
    def figures(self) -> list[Figure]:
        """All that stand on the board."""
        return [*self.monsters, *self.prisoners, *self.party]

    @property
    def hero_squares(self) -> Mask:
        mask = 0
        for hero in self.heroes:
            if hero.status == "in":
                mask |= BIT[hero.at]
        return mask

    @property
    def monster_squares(self) -> Mask:
        mask = 0
        for monster in self.monsters:
            mask |= BIT[monster.at] if monster.tail is None else monster.squares
        return mask

    @property
    def watchers(self) -> Mask:
        """The squares of the monsters that are not dormant."""
        mask = 0
        for monster in self.monsters:
            mask |= 0 if monster.is_unusual and monster.has("dormant") else monster.squares
        return mask

    @property
    def occupied(self) -> Mask:
        mask = self.hero_squares | self.monster_squares
        for prisoner in self.prisoners:
            mask |= BIT[prisoner.at]
        return mask

    @property
    def obstacles(self) -> Mask:
        """Furniture, prisoners and terrain, which nothing moves through."""
        mask = self.furniture | self.barred
        for prisoner in self.prisoners:
            mask |= BIT[prisoner.at]
        return mask

    @property
    def open_floor(self) -> Mask:
        """Where a figure could stand, if no other did."""
        solid = self.obstacles if self.prisoners or self.barred else self.furniture
        return self.floor & ~(self.blocks | solid)

    @property
    def ways(self) -> Edges:
        """With every known door open, but those that have been found to stay shut."""
        edges = self.edges
        east, south = edges.east, edges.south
        for door in self.doors:
            if door.is_open or door.stuck:
                continue
            if door.b - door.a == 1:
                east |= BIT[door.a]
            else:
                south |= BIT[door.a]
        return Edges(edges.width, east, south)

    @property
    def checked(self) -> Mask:
        """Trodden or searched, and so taken to hide no trap."""
        return self.trodden | self.searched_for_traps

    @property
    def stairs(self) -> Mask:
        return sum(piece.footprint for piece in self.pieces if piece.entry.role == "stairs")

    @property
    def pits(self) -> Mask:
        """The open ones."""
        mask = 0
        for trap in self.traps:
            if trap.sprung:
                mask |= BIT[trap.at]
        return mask

    @property
    def trap_squares(self) -> Mask:
        """Found traps in the floor, and open pits."""
        mask = 0
        for trap in self.traps:
            if not trap.is_in_furniture:
                mask |= BIT[trap.at]
        return mask


class Away(Struct):
    """What the heroes know of a board that they have left."""

    known: Known  # its map alone
    places: list[Mask]  # each goal's
    searched: dict[str, dict[str, Mask]]  # each hero's
