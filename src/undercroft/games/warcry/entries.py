"""What a pack can hold."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from undercroft.core.content.ability import ALWAYS
from undercroft.core.content.entry import Data, Entry, Name, about, names
from undercroft.core.content.statuses import standing
from undercroft.core.engine.lazy import once
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import Term, Text, say
from undercroft.games.warcry.vocabulary.ability import Ability
from undercroft.games.warcry.vocabulary.terms import BANS, Count, Inches, spelt

Length = Annotated[float, Meta(ge=0, le=6)]
Round = Annotated[int, Meta(ge=0, le=5)]
Points = Annotated[int, Meta(ge=1, le=9)]

SIDES: dict[Seat, Text] = {"red": say("Red"), "blue": say("Blue")}


class Weapon(Data, frozen=True, kw_only=True):
    name: str = ""
    range: Annotated[int, Meta(ge=1, le=60)]
    min_range: Annotated[Inches, about("Least range")] = 0
    attacks: Count
    strength: Count
    damage: tuple[Count, Count]  # of a hit, and of a critical

    @property
    def is_melee(self) -> bool:
        return self.range <= 3

    @property
    def reach(self) -> str:
        """As on a card: "3-15"."""
        return f"{self.min_range}-{self.range}" if self.min_range else str(self.range)


class Profile(Entry, frozen=True, kw_only=True):
    points: Annotated[int, Meta(ge=0, le=10_000)]
    move: Annotated[int, Meta(ge=0, le=20)]
    toughness: Count
    wounds: Annotated[int, Meta(ge=1, le=200)]
    weapons: tuple[Weapon, ...]
    runemarks: tuple[str, ...] = ()
    base: Annotated[int, Meta(ge=0, le=200), about("Base in mm", "0 goes by Wounds.")] = 0

    def __post_init__(self) -> None:
        force_setattr(self, "runemarks", spelt(self.runemarks))


class FighterKind(Profile, frozen=True, kw_only=True):
    faction: Annotated[str, names("factions")]


class Fielded(Profile, frozen=True, kw_only=True, dict=True):
    """One fighter of a battle, under its id there."""

    seat: Seat
    marks: tuple[str, ...]  # its runemarks, and its faction's
    called: str  # its name, perhaps shortened
    number: int = 0  # among its namesakes
    leader: bool = False
    knows: dict[str, str]  # the ids of its abilities, by what actions and answers call them

    @once
    def label(self) -> Text:
        name = Term(self.called)
        return say("{name} {number}", name=name, number=self.number) if self.number else name

    @once
    def title(self) -> Text:
        """Both sides may field the same warband."""
        return say("{side}'s {fighter}", side=SIDES[self.seat], fighter=self.label)


class Faction(Entry, frozen=True, kw_only=True):
    uninherited = ("warband",)

    alliance: Name = ""
    warband: Annotated[Name, about("Its ready warband's name")] = ""
    # That warband's fighters, and how many. The first leads.
    roster: Annotated[
        dict[Annotated[str, names("fighters")], Annotated[int, Meta(ge=1, le=15)]],
        about("Ready warband", "The first leads."),
    ]


class PackAbility(Ability, frozen=True, kw_only=True):
    faction: Annotated[str, names("factions")] = ""  # else every warband has it
    dungeon: Annotated[bool, about("Only in a dungeon")] = False
    option: Annotated[Literal["before_2025"] | None, about("Only with the option")] = None
    instead_of: Annotated[str, names("abilities")] = ""  # whenever it is there itself

    def check(self) -> Iterator[str]:
        yield from super().check()
        if self.faction and (self.dungeon or self.option or self.instead_of):
            yield "dungeon, option and instead_of are only for an ability with no faction"


class Status(Entry, frozen=True, kw_only=True):
    until: Annotated[Literal["used", "activation-end", "round-end"], about("How long")] = (
        "activation-end"
    )
    abilities: dict[str, Ability] = {}  # noqa: RUF012

    def check(self) -> str:
        held = self.abilities.values()
        if not held or any(each.when != ALWAYS for each in held):
            return 'a status needs abilities, each with when = "always"'
        if any(each.runemarks or each.any_of or each.none_of for each in held):
            return "a status is the same for every fighter, whatever its runemarks"
        bans = (part for each in held for part in standing(each) if part.trait in BANS)
        if self.until == "used" and any(bans):
            return 'what it may not do cannot have until = "used"'
        return ""


class FeatureKind(Entry, frozen=True, kw_only=True, cache_hash=True):
    fills_squares = True

    size: Annotated[tuple[Length, Length], about("Size in inches")]
    site: Literal["floor", "apart", "wall", "door", "by-door"] = "floor"
    copies: Annotated[int, Meta(ge=0, le=4), about(help="How often the players may pick it.")] = 1
    paired: Annotated[bool, about("One pick places two")] = False  # one pick places two
    height: Annotated[Length, about(help="From 1 inch, it is an obstacle.")] = 0
    cover: Annotated[bool, about("Gives cover")] = False  # though it is low
    deadly: bool = False
    clears: Annotated[Length, about("Clears wall within")] = 0
    curse: Annotated[Length, about("Cursed within", "Whoever stops so near risks D6 damage.")] = 0
    lever: bool = False
    entrance: bool = False

    @property
    def is_obstacle(self) -> bool:
        """WC-TER-1."""
        return self.height >= 1

    def check(self) -> str:
        if not self.size[0] >= self.size[1] >= 0.25:
            return "its size is [long, short], each at least 0.25"
        if self.deadly and not self.is_obstacle:
            return "only an obstacle is deadly: give it a height of 1 or more"
        if self.site in ("wall", "door") and not self.clears:
            return "on a wall or a door it must clear the wall about it: give it clears"
        return ""


class Victory(Entry, frozen=True, kw_only=True):
    gist: Annotated[Name, about(help="A few words, for the set-up form.")] = ""
    goal: Literal["objectives", "treasure", "attrition", "purge", "escape"]
    markers: Annotated[int, Meta(ge=0, le=8), about(help="Objectives, or treasures.")] = 0
    apart: Annotated[int, Meta(ge=1, le=12), about("Inches apart")] = 6
    placed_by: Literal["both", "defender"] = "both"
    points: Annotated[Points, about("Points a round")] = 1
    attacker_points: Annotated[
        Points | None, about("The attacker's points", "If not the same.")
    ] = None
    removals_from: Annotated[Round, about("Treasure goes from round")] = 0

    def worth(self, is_attacker: bool) -> int:
        return (is_attacker and self.attacker_points) or self.points

    @property
    def is_even(self) -> bool:
        """Both roles have the same task."""
        is_shared = self.goal not in ("purge", "escape") and self.placed_by == "both"
        return is_shared and self.worth(True) == self.worth(False)

    def check(self) -> str:
        if bool(self.markers) != (self.goal in ("objectives", "treasure")):
            return "objectives and treasure need markers, and the other goals have none"
        return "" if self.text else "it needs a text, which tells the players how to win"


class Twist(Entry, frozen=True, kw_only=True):
    gist: Annotated[Name, about(help="A few words, for the set-up form.")] = ""
    reserves_round: Annotated[Round, about("Reserves come in round", "0 for the usual.")] = 0
    wild_dice: Annotated[int, Meta(ge=0, le=4), about("Wild dice a round")] = 1
    weak_bridges: bool = False
    sight: Annotated[Inches, about("Sight in inches", "0 for no limit.")] = 0
    trapped_doors: bool = False
    fatigue: Annotated[int, Meta(ge=0, le=5), about(help="Less Toughness, for having moved.")] = 0

    def check(self) -> str:
        return "" if self.text else "it needs a text, which tells the players what it does"


NO_TWIST = Twist()
