"""Heroes, captives and monsters, as far as anyone can see them."""

from typing import Literal

from msgspec import Struct

from undercroft.core.engine.table import Seat
from undercroft.games.heroquest.board import OnBoard
from undercroft.games.heroquest.catalogue import Condition, Item
from undercroft.games.heroquest.scenario.schema import Temper
from undercroft.space.grid import Mask

MASTER: Seat = "master"
HEROES_SIDE, MASTER_SIDE = "heroes", "master"


class Who(Struct, frozen=True, array_like=True):
    """A figure as the log names it, long after it has gone."""

    id: str
    kind: str
    name: str
    named: bool  # "Grask", not "the Orc"
    is_hero: bool


class Figure(Struct, kw_only=True, omit_defaults=True):
    id: str
    seat: Seat
    kind: str
    name: str
    named: bool = False
    at: OnBoard
    body: int
    base_body: int  # these three are before items and conditions
    base_defend: int
    base_mind: int
    conditions: list[Condition] = []

    @property
    def who(self) -> Who:
        return Who(self.id, self.kind, self.name, self.named, self.seat != MASTER)

    @property
    def is_helpless(self) -> bool:
        return "asleep" in self.conditions or "clouded" in self.conditions


class Hero(Figure, kw_only=True, omit_defaults=True):
    """A hero's id, kind and seat are the same word. A freed captive is played by his rescuer."""

    status: Literal["in", "left", "dead"] = "in"
    player: str = ""
    gold: int = 0
    items: list[Item] = []
    spells: list[str] = []  # those not yet cast
    shield_barred: bool = False
    searched: dict[str, Mask] = {}  # for treasure: how much of each room or corridor
    ally_attack: int = 0  # a captive's dice; a hero's come from his things
    ally_move: int = 2

    @property
    def is_captive(self) -> bool:
        return self.kind == "captive"


class Monster(Figure, kw_only=True, omit_defaults=True):
    """Its id is given out when it is revealed."""

    move: int
    attack: int
    undead: bool = False
    temper: Temper | None = None
    shrugged: list[str] = []  # the ids of the items and spells that have failed to harm it
