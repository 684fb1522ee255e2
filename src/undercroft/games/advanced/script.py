"""The state of a quest with goals, designs or triggers of its own (AHQ-X-1, AHQ-X-2)."""

from msgspec import Struct

from undercroft.games.advanced.dungeon.design import Section
from undercroft.games.advanced.dungeon.tiles import BACK, STEP, Facing
from undercroft.games.advanced.scenario.goal import GoalKind
from undercroft.games.advanced.vocabulary.story import XY
from undercroft.space.grid import Square
from undercroft.space.window import Box


class Task(Struct, kw_only=True, omit_defaults=True):
    """A goal, as far as everybody knows of it."""

    kind: GoalKind
    subject: str = ""  # as its goal's
    text: str = ""
    total: int = 1  # monsters to slay, or captives to bring out
    depths: list[int]  # the level of each that is still to do
    met: dict[str, int] = {}  # of those, the models that are in play, each with its level
    sections: list[int] = []  # to reach, once laid
    turns: int = 0
    until: int = 0  # an escape's last turn, once the count has begun


class Site(Struct, kw_only=True, omit_defaults=True):
    """Where a design lies, perhaps turned or mirrored. Its parts go by their numbers."""

    design: str
    origin: Square  # of its [0, 0]
    east: Facing = "east"  # the way that its x runs
    south: Facing = "south"
    tiles: dict[int, int] = {}  # of the sections that are laid
    monsters: dict[int, str] = {}  # the models of those that have been met
    found: list[int] = []  # hidden doors
    sprung: list[int] = []  # traps
    fired: list[int] = []  # triggers

    def square(self, at: XY) -> Square:
        return self.origin + at[0] * STEP[self.east] + at[1] * STEP[self.south]

    def facing(self, wall: Facing) -> Facing:
        way = self.east if wall in ("east", "west") else self.south
        return way if wall in ("east", "south") else BACK[way]

    def box(self, section: Section) -> Box:
        return Box.spanning(self.square(section.at), self.square(section.last))


class Due(Struct, frozen=True, omit_defaults=True):
    """A trigger, or a trap in the floor, that waits for play to come to a safe stop."""

    site: int | None  # None for the scenario's own
    number: int
    model: str = ""
    is_trap: bool = False


class Script(Struct, kw_only=True, omit_defaults=True):
    """The game master's secret."""

    waiting: list[str] = []  # the designs that have yet to be laid, in order
    sites: list[Site] = []
    fired: list[int] = []  # of the scenario's own triggers
    due: list[Due] = []
    buried: list[Due] = []  # triggers whose monsters are dead
    turn: int = -1  # the last whose triggers were noted
    is_done: bool = False  # only the way out has been left to do
