"""A battle in play. Nothing in it is secret, so a seat's view is the state itself."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content.statuses import Derived, Lasting
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.lazy import once
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Text
from undercroft.games.warcry.battlefield import Edge, Group
from undercroft.games.warcry.catalogue import Catalogue, catalogue_at, derived
from undercroft.games.warcry.entries import NO_TWIST, Fielded, Twist, Victory
from undercroft.games.warcry.ground import Ground, ground
from undercroft.games.warcry.scenario.schema import Terrain
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.verbs import BonusKind
from undercroft.space.plane import Disc, Point

RED, BLUE = SEATS = ("red", "blue")


def rival(seat: Seat) -> Seat:
    return BLUE if seat == RED else RED


class Fighter(Struct, kw_only=True, omit_defaults=True, dict=True):
    id: str  # also that of its entry
    seat: Seat
    catalogue: str
    radius: float
    group: Group | None = None
    status: Literal["reserve", "in", "down", "left"] = "reserve"
    at: Point = (0.0, 0.0)
    damage: int = 0
    carrying: bool = False
    lastings: tuple[Lasting, ...] = ()
    used: tuple[str, ...] = ()  # each use of an ability that has only so many
    # This round
    activated: bool = False
    waiting: bool = False
    reactions: int = 0
    moved: bool = False

    @once
    def content(self) -> Catalogue:
        return catalogue_at(self.catalogue)

    @once
    def profile(self) -> Fielded:
        return catalogue_at(self.catalogue).fielded[self.id]

    @once
    def runemarks(self) -> tuple[str, ...]:
        return self.profile.marks

    @once
    def abilities(self) -> Mapping[str, Ability]:
        """Reactions too, by what actions and answers call them."""
        return self.content.abilities_of[self.id]

    @once
    def _innate(self) -> Derived | None:
        return derived(self.catalogue, self.id, ())

    @property
    def derived(self) -> Derived | None:
        return derived(self.catalogue, self.id, self.lastings) if self.lastings else self._innate

    @property
    def name(self) -> Text:
        return self.profile.label

    @property
    def title(self) -> Text:
        return self.profile.title

    @property
    def disc(self) -> Disc:
        return self.at[0], self.at[1], self.radius

    @property
    def wounds_left(self) -> int:
        return self.profile.wounds - self.damage

    @property
    def is_ready(self) -> bool:
        """It may yet activate, and so react (WC-RND-8, WC-REA-1, WC-REA-2)."""
        return self.status == "in" and (self.waiting or (not self.activated and self.reactions < 2))


class DiceSet(Struct, omit_defaults=True):
    """Initiative dice of one face. One alone is a single; a wild single has the face 0."""

    face: int
    size: int
    raised: bool = False


class Side(Struct, kw_only=True, omit_defaults=True):
    seat: Seat
    tunnels: dict[Group, str] = {}
    dice: list[DiceSet] = []
    wild: int = 0
    score: int = 0  # victory points
    wounds_lost: int = 0  # of its fighters taken down this round
    delegated: bool = False  # the referee makes its set-up choices

    @property
    def singles(self) -> int:
        return sum(each.size == 1 for each in self.dice)

    def copied(self) -> "Side":
        dice = [replace(each) for each in self.dice]
        return replace(self, tunnels=dict(self.tunnels), dice=dice)


class Marker(Struct, omit_defaults=True):
    """An objective, or loose treasure."""

    id: int
    at: Point
    holder: Seat = ""


TaskKind = Literal[
    "roles", "groups", "feature", "pair", "tunnels", "deploy", "marker", "edge",
    "wild", "reserve", "removal", "starter",
]  # fmt: skip
SET_UP: tuple[TaskKind, ...] = (
    "roles", "groups", "feature", "pair", "tunnels", "deploy", "marker", "edge",
)  # fmt: skip


class Task(Struct, frozen=True, omit_defaults=True):
    """A choice outside the activations."""

    kind: TaskKind
    seat: Seat
    group: Group | None = None


class Bonus(Struct, frozen=True, omit_defaults=True):
    fighter: str
    action: BonusKind
    inches: int = 0  # for a move that is not by the fighter's own Move
    if_engaged: bool = False


class Activation(Struct, omit_defaults=True):
    fighter: str
    actions: int  # left
    may_wait: bool = False  # a wait now would leave it waiting
    used_ability: bool = False
    has_killed: bool = False
    bonuses: list[Bonus] = []
    inspired: str = ""  # who may activate next


class State(Struct, kw_only=True, omit_defaults=True, dict=True):
    catalogue: str
    name: str
    terrain: Terrain
    sides: dict[Seat, Side]
    fighters: list[Fighter]
    deployment: int  # from 1
    victory: str
    twist: str | None = None
    features_each: int = 2
    attacker: Seat = ""
    edge: Edge | None = None  # for Escape
    objectives: list[Marker] = []
    treasure: list[Marker] = []
    round: int = 0
    phase: Literal["set-up", "initiative", "reserve", "combat"] = "set-up"
    tasks: list[Task] = []
    initiative: Seat = ""
    was_tied: bool = False  # before the wild dice
    turn: Seat = ""
    activation: Activation | None = None
    inspired: str = ""  # the only one who may activate now (WC-ABL-5)
    serial: int = 0
    outcome: Outcome | None = None

    @once
    def content(self) -> Catalogue:
        return catalogue_at(self.catalogue)

    @once
    def victory_card(self) -> Victory:
        return self.content.victories[self.victory]

    @once
    def goal(self) -> str:
        return self.victory_card.goal

    @once
    def twist_card(self) -> Twist:
        return self.content.twists[self.twist] if self.twist else NO_TWIST

    @property
    def ground(self) -> Ground:
        terrain, land = self._surveyed
        if terrain is not self.terrain:
            del self._surveyed
            return self.ground
        return land

    @once
    def _surveyed(self) -> tuple[Terrain, Ground]:
        return self.terrain, ground(self.terrain, self.content.feature_kinds)

    def fighter(self, fighter_id: str) -> Fighter | None:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        return None

    def warband(self, seat: Seat) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.seat == seat]

    @property
    def in_play(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.status == "in"]

    def friends(self, seat: Seat) -> list[Fighter]:
        """On the battlefield."""
        return [each for each in self.fighters if each.status == "in" and each.seat == seat]

    def enemies(self, seat: Seat) -> list[Fighter]:
        """On the battlefield."""
        return [each for each in self.fighters if each.status == "in" and each.seat != seat]

    @property
    def actor(self) -> Fighter | None:
        """Whose action is next: the one with a bonus action, or else the one activated."""
        if not (activation := self.activation):
            return None
        return self.fighter(
            activation.bonuses[0].fighter if activation.bonuses else activation.fighter
        )

    def copied(self) -> "State":
        """It shares only what is frozen."""
        activation = self.activation
        return replace(
            self,
            sides={seat: side.copied() for seat, side in self.sides.items()},
            fighters=[replace(each) for each in self.fighters],
            objectives=[replace(each) for each in self.objectives],
            treasure=[replace(each) for each in self.treasure],
            tasks=self.tasks[:],
            activation=activation and replace(activation, bonuses=activation.bonuses[:]),
        )

    def number(self) -> int:
        self.serial += 1
        return self.serial
