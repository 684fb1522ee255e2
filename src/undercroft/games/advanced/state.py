"""A quest in play: what everybody knows, and what only the game master does."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from undercroft.core.content import statuses
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.lazy import once
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Form, Term, Text, listed
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.derived import Derived, of_hero, of_profile
from undercroft.games.advanced.dice import COUNTERS, Counter
from undercroft.games.advanced.dungeon.tiles import Dungeon
from undercroft.games.advanced.entries import Follower, Monster
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.script import Script, Task
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.terms import Score, Trait
from undercroft.space.grid import Square

MASTER: Seat = "master"
HEROES_SIDE, MASTER_SIDE = "heroes", "master"

Role = Literal["hero", "follower", "monster"]
Gear = dict[str, int]  # by item's id; for a wand or a dawnstone, the charges


class Who(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A model as the log names it, long after it has gone."""

    id: str
    name: str  # a Hero's; the rest go by their kind
    role: Role
    kind: str = ""
    number: int = 0

    def noun(self, catalogue: Catalogue, form: Form = "bare") -> Text:
        if self.role == "hero":
            return Term(self.name)
        kinds = catalogue.monsters if self.role == "monster" else catalogue.followers
        profile = kinds[self.kind]
        if self.number:
            return listed([profile.noun(form), self.number], " ")
        return profile.noun("bare" if profile.is_named else form)


class Lasting(statuses.Lasting, frozen=True, kw_only=True):
    last: int = 0  # its last turn, if it is timed
    giver: str = ""  # a model whose leaving ends it
    waiting: bool = False  # it works from the next turn


class Go(Struct, omit_defaults=True):
    """What a model has done, and suffered, this turn."""

    moved: int = 0
    run: int = 0  # squares added by running
    stopped: bool = False
    acted: bool = False
    done: bool = False
    # Of what is allowed once a turn: "change", "drink", "give", "carry", "door", or a placing phase
    used: list[str] = []
    under_blocks: int = 0  # the feature that he has crossed
    hurt: int = 0  # Wounds that Fate could still cancel
    maimed: list[str] = []  # likewise, statuses

    @property
    def is_fresh(self) -> bool:
        return not (self.moved or self.acted or self.done)


class Model(Struct, kw_only=True, omit_defaults=True, dict=True):
    """A Hero's id is his seat. A follower is played from the seat of the Hero whom he serves.

    Call `changed` after changing his calling, gear, arms or lastings, since `derived` is kept.
    """

    id: str
    seat: Seat
    role: Role
    kind: str  # a Hero's race, or a profile's id
    content: str  # the key of the catalogue that everybody may know
    name: str = ""  # a Hero's
    number: int = 0  # tells apart followers of one kind
    stats: dict[Score, int]  # a Hero's are without armour and magic
    wounds: int  # those that he has left
    at: Square = 0  # 0 while off the board
    lastings: list[Lasting] = []
    used: dict[str, int] = {}  # in this expedition, of abilities that have only so many uses
    go: Go = field(default_factory=Go)
    focus: str = ""  # the enemy that its death zone is fixed on
    gold: int = 0
    gear: Gear = {}
    spells: list[str] = []  # a monster's are used up
    # Heroes
    sheet: str = ""  # the ready Hero that he began as
    calling: str = ""  # blank until he has chosen
    life: Literal["alive", "dead", "gone"] = "alive"  # gone: beyond raising
    died: int = 0  # the turn
    fate: int = 0
    wielding: str = ""
    armoured: bool = True
    carried_by: str = ""
    knack: int = 0  # added to disarming
    stored: int = 0  # gold left in town
    expeditions: int = 0
    visit: list[str] = []  # done on this visit to town: "train", "learn"; or "victor", before it
    free_components: int = 0  # that a new Wizard has yet to pick
    # Monsters
    home: int = 0  # the section where it was met
    met_at: Square = 0
    seated: bool = False  # on the throne
    character: bool = False
    wanted: bool = False  # a goal is to slay it; or, of a follower, to bring him out
    confronted: bool = False  # the Heroes have had a phase against it

    @once
    def catalogue(self) -> Catalogue:
        return Catalogue.at(self.content)

    @once
    def profile(self) -> Monster | Follower | None:
        if self.role == "monster":
            return self.catalogue.monsters[self.kind]
        return self.catalogue.followers[self.kind] if self.role == "follower" else None

    @once
    def derived(self) -> Derived:
        lastings = tuple(
            [replace(each, last=0, giver="") for each in self.lastings if not each.waiting]
        )
        gear = tuple(self.gear)
        if self.role != "hero":
            return of_profile(self.catalogue, self.role == "monster", self.kind, gear, lastings)
        origins = self.kind, self.calling, self.sheet
        return of_hero(self.catalogue, origins, self.wielding, self.armoured, gear, lastings)

    def changed(self) -> None:
        self.__dict__.pop("derived", None)

    @property
    def who(self) -> Who:
        kind = "" if self.role == "hero" else self.kind
        return Who(self.id, self.name, self.role, kind, self.number)

    def noun(self, form: Form = "bare") -> Text:
        return self.who.noun(self.catalogue, form)

    def has(self, trait: Trait) -> bool:
        derived = self.derived
        return trait in derived.traits or (
            derived.is_conditional and derived.has(trait, self.holds)
        )

    @property
    def family(self) -> str:
        return self.profile.family if self.profile else ""

    def is_under(self, status: str) -> bool:
        return any(each.status == status for each in self.lastings)

    def measure(self, condition: Condition) -> int:
        """His own Wounds, trait, status or family."""
        if status := condition.under or condition.target_under:
            return self.is_under(status)
        if condition.target_family:
            return self.family == condition.target_family
        if trait := condition.has or condition.target_has:
            return trait in self.derived.traits
        return self.wounds if condition.wounds else self.stats["w"] - self.wounds

    def holds(self, conditions: Sequence[Condition]) -> bool:
        return all(each.passes(self.measure(each)) for each in conditions)

    @property
    def is_conscious(self) -> bool:
        return self.wounds > 0 and not (self.lastings and "asleep" in self.derived.traits)

    @property
    def is_thrall(self) -> bool:
        """One of the party whom the GM moves."""
        return "thrall" in self.derived.traits if self.lastings else False

    @property
    def is_standing(self) -> bool:
        """It takes up a square: the knocked out do, but not the dead or the carried."""
        return self.at != 0 and self.life == "alive" and not self.carried_by


class Band(Struct, kw_only=True, omit_defaults=True):
    """Monsters that are not in the fight: just met, spied on, or left behind."""

    monsters: list[Model]
    section: int | None = None  # None for wanderers, who come from wherever is farthest
    bonus: int = 0  # to the Heroes' surprise roll
    dark: bool = False  # sharp eyes add nothing to surprise
    has_surprise: bool = False  # without a roll
    posted: bool = False  # each begins on its `met_at`, as an author drew it


class Pile(Struct, kw_only=True, omit_defaults=True):
    id: int = 0
    at: Square
    gold: int = 0
    gear: Gear = {}
    owner: str = ""  # the dead Hero whose goods these are


class Fight(Struct, omit_defaults=True):
    surprised: str = ""  # the side that lost the roll
    unseen: int = 0  # GM phases running after which no monster saw a Hero
    idle: int = 0  # GM phases since a conscious model was attacked hand to hand
    gold: int = 0  # on the bodies
    loot: Gear = {}
    missiles: list[tuple[str, str]] = []  # who used each
    tactic: str = ""  # this turn's, from the tables of AHQ-OPT-4
    arrivals: bool = False  # monsters have been placed this turn
    ambushed: bool = False  # this turn


class Known(Struct, kw_only=True, omit_defaults=True, dict=True):
    content: str  # the key of the catalogue, without the scenario's own tables
    name: str
    prize: str  # what the quest treasure is called
    depth: int  # how many levels there are
    options: tuple[str, ...] = ()
    own_tables: tuple[str, ...] = ()  # the scenario's own, of those whose odds a player is told
    party: list[Model]  # in marching order; dead Heroes stay listed
    leader: str
    resting: list[Model] = []  # of a carried party, those who sit this quest out
    dungeon: Dungeon = field(default_factory=Dungeon)
    level: int = 0  # the party's, as an index into the dungeon's
    monsters: list[Model] = []  # in the fight
    met: list[Band] = []  # about to join it
    lairs: list[Band] = []  # waiting to be seen
    piles: list[Pile] = []
    timed: list[int] = []  # features that time will change: gas, fireballs, raised portcullises
    trodden: dict[int, int] = {}  # a mask for each chunk; kept only for a game master
    maps: int = 0  # found, and not yet used (AHQ-TRE-5)
    flags: dict[str, int] = {}  # set by abilities
    goals: list[Task] = []  # none, in a quest that has no goals, designs or triggers of its own
    # The turn
    expedition: int = 0
    turn: int = 0
    # "stairs" passes at once: it only ends the turn in which the party came to a level.
    phase: Literal["town", "stairs", "heroes", "master", "placing", "nudging"] = "town"
    phase_over: bool = False
    fight: Fight | None = None  # None while exploring
    active: str = ""  # the model whose go it is
    entered: list[int] = []  # exits to be explored when the phase ends
    counters: int = 0  # how many the game master has
    # Town
    shopping: list[Seat] = []
    dear: bool = False  # prices are doubled
    serial: int = 0
    outcome: Outcome | None = None

    @once
    def catalogue(self) -> Catalogue:
        return Catalogue.at(self.content)

    def model(self, model_id: str) -> Model | None:
        for model in self.party:
            if model.id == model_id:
                return model
        for model in self.monsters:
            if model.id == model_id:
                return model
        return None

    def number(self) -> int:
        self.serial += 1
        return self.serial

    @property
    def heroes(self) -> list[Model]:
        """The living."""
        return [model for model in self.party if model.role == "hero" and model.life == "alive"]

    @property
    def standing(self) -> list[Model]:
        """Every model that takes up a square."""
        return [
            m for m in self.party if m.at and m.life == "alive" and not m.carried_by
        ] + self.monsters

    @property
    def able(self) -> list[Model]:
        """Those of the party who are on their feet."""
        return [
            m for m in self.party if m.at and m.wounds > 0 and (not m.lastings or m.is_conscious)
        ]

    @property
    def is_placing(self) -> bool:
        """A combat is beginning, and one side or the other is moving the monsters (AHQ-SUR-2)."""
        return self.phase in ("placing", "nudging")

    @property
    def has_master(self) -> bool:
        return "master_seat" in self.options


class Armed(Struct, frozen=True, omit_defaults=True):
    """A counter that the game master has set to play itself, so that play never waits on it."""

    when: Literal["square", "new-square", "chest", "death"]
    square: Square = 0
    monster: str = ""


class Hidden(Struct, kw_only=True, omit_defaults=True):
    content: str  # the key of the whole catalogue
    scenario: Scenario
    characters: list[str] = []  # yet to come, those who escaped first
    pool: list[Counter] = field(default_factory=lambda: [*COUNTERS] * 4)
    hand: list[Counter] = []
    armed: list[Armed] = []
    script: Script | None = None  # set if there are `goals`
    carried: str = ""  # the party that left a game of version 1, which is known by its very text

    @property
    def catalogue(self) -> Catalogue:
        return Catalogue.at(self.content)


class State(Struct):
    known: Known
    hidden: Hidden


class View(Struct):
    known: Known
    hidden: Hidden | None = None  # the game master's alone
