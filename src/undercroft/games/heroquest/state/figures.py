"""Heroes, captives and monsters, as far as anyone can see them."""

from typing import Literal, get_args

from msgspec import Struct

from undercroft.core.content.statuses import Lasting
from undercroft.core.engine.lazy import once
from undercroft.core.engine.table import Seat
from undercroft.games.heroquest.board import BIT, OnBoard
from undercroft.games.heroquest.entries import Item, ItemRef
from undercroft.games.heroquest.state.loadout import Loadout, of_hero, of_hireling, of_monster
from undercroft.games.heroquest.vocabulary.nature import InbornTrait
from undercroft.games.heroquest.vocabulary.quest_figures import Temper
from undercroft.space.grid import Mask, Square

MASTER: Seat = "master"
HEROES_SIDE, MASTER_SIDE = "heroes", "master"
# By what is `once`
_WORKED_FROM = {"held", "lastings", "id", "seat", "kind", "name", "named", "met"}
_UNUSUAL = frozenset({*get_args(InbornTrait), "extra-attack", "dormant", "unharmable"})


class Who(Struct, frozen=True, array_like=True):
    """A figure as the log names it, long after it has gone."""

    id: str
    kind: str
    name: str
    named: bool  # "Grask", not "the Orc"
    is_hero: bool


class Figure(Struct, kw_only=True, omit_defaults=True, dict=True):
    id: str
    seat: Seat
    kind: str
    name: str
    named: bool = False
    at: OnBoard
    body: int
    base_body: int  # these three are before items and all that lasts
    base_defend: int
    base_mind: int
    lastings: tuple[Lasting, ...] = ()
    mind_lost: int = 0
    met: tuple[str, ...] = ()  # its abilities that are always on, and whose `if` holds just now
    holding: str = ""  # the id of the figure that it holds fast
    tail: OnBoard | None = None  # a large monster's second square, if it has room for one
    catalogue_key: str = ""

    @property
    def squares(self) -> Mask:
        return BIT[self.at] if self.tail is None else BIT[self.at] | BIT[self.tail]

    @property
    def ends(self) -> tuple[Square, ...]:
        return (self.at,) if self.tail is None else (self.at, self.tail)

    @once
    def who(self) -> Who:
        return Who(self.id, self.kind, self.name, self.named, self.seat != MASTER)

    def __setattr__(self, name: str, value: object) -> None:
        Struct.__setattr__(self, name, value)  # quicker than by `super`, and every step comes here
        if name in _WORKED_FROM:
            self.__dict__.clear()

    @once
    def loadout(self) -> Loadout:
        raise NotImplementedError

    def has(self, trait: str) -> bool:
        return trait in self.loadout.traits

    @once
    def is_helpless(self) -> bool:
        return "helpless" in self.loadout.traits


class Hero(Figure, kw_only=True, omit_defaults=True):
    """A hero's id, kind and seat are the same word. A captive is played by his rescuer or hirer."""

    status: Literal["in", "left", "dead", "turned"] = "in"
    player: str = ""
    gold: int = 0
    held: tuple[ItemRef, ...] = ()
    stowed: tuple[ItemRef, ...] = ()  # taken from him, until it is found (HQ-X-10)
    spells: list[str] = []  # those not yet cast
    shield_barred: bool = False
    searched: dict[str, Mask] = {}  # for treasure: how much of each room or corridor
    ally_attack: int = 0  # a captive's dice; a hero's come from his things
    ally_move: int = 2
    hired: str = ""  # his kind of hireling, if he is one
    followers: tuple[str, ...] = ()  # the kinds of hireling who wait to be kept on
    former: str = ""  # his kind of monster, if he was one

    @once
    def loadout(self) -> Loadout:
        if self.former:
            return of_monster(self.catalogue_key, self.former, False, self.lastings, self.met)
        if self.hired:
            return of_hireling(self.catalogue_key, self.hired, self.held, self.lastings, self.met)
        return of_hero(self.catalogue_key, self.kind, self.held, self.lastings, self.met)

    @once
    def items(self) -> tuple[Item, ...]:
        return self.loadout.items

    @once
    def is_captive(self) -> bool:
        return self.kind == "captive"


class Monster(Figure, kw_only=True, omit_defaults=True):
    """Its id is given out when it is revealed."""

    move: int
    attack: int
    breed: str = ""  # its entry, if that is the quest's own; `kind` is then what it looks like
    undead: bool = False
    temper: Temper | None = None
    shrugged: list[str] = []  # the ids of the items and spells that have failed to harm it
    traits: tuple[str, ...] = ()  # inborn
    attacks: int = 1
    large: bool = False
    home: OnBoard | None = None  # where it was first seen, if it is bound
    parent: str = ""  # the id of the nest that bred it
    stolen_gold: int = 0
    stolen: tuple[ItemRef, ...] = ()

    @once
    def is_unusual(self) -> bool:
        """It does not move, strike or fall as a printed monster does."""
        return self.large or self.attacks > 1 or not _UNUSUAL.isdisjoint(self.loadout.traits)

    @property
    def has_stolen(self) -> bool:
        return bool(self.stolen_gold or self.stolen)

    @once
    def loadout(self) -> Loadout:
        lastings = self.lastings
        if self.traits:
            lastings += tuple(Lasting(trait=each) for each in self.traits)
        return of_monster(
            self.catalogue_key, self.breed or self.kind, self.undead, lastings, self.met
        )
