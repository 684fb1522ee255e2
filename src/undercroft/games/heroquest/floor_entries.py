"""A pack's terrain, traps, doors and furniture (HQ-X-18 to HQ-X-23)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from undercroft.core.content.entry import Name
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Form, Term
from undercroft.games.heroquest.board import Facing
from undercroft.games.heroquest.entries import Holder
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.games.heroquest.vocabulary.floor_abilities import (
    DoorAbility,
    PieceAbility,
    TerrainAbility,
    TrapAbility,
)
from undercroft.games.heroquest.vocabulary.terms import Trait

Conditions = Annotated[tuple[Condition, ...], Meta(max_length=10)]
PrintedTrap = Literal["pit", "falling-block", "spear", "furniture"]


def _said(description: str, title: str | None = None) -> Meta:
    return Meta(description=description, title=title)


class Fixture(Holder, frozen=True, kw_only=True):
    """A kind of thing that is part of the map."""

    fills_squares: ClassVar[bool] = True

    def called(self, form: Form = "bare", count: int = 1) -> Term:
        """Within a sentence."""
        return Term(self.name.lower(), form, count, self.plural.lower())

    def check(self) -> Iterator[str]:
        return iter(())


class TerrainKind(Fixture, frozen=True, kw_only=True):
    rule: Name = "HQ-X-18"
    abilities: dict[str, TerrainAbility] = field(default_factory=dict)  # type: ignore[assignment]
    affects: Annotated[Literal["all", "heroes", "monsters"], _said("Others ignore it.")] = "all"
    spares: Annotated[
        tuple[Trait, ...], Meta(max_length=10), _said("A figure with one of these ignores it.")
    ] = ()
    blocks: Annotated[bool, _said("It does not block sight.", "Cannot be crossed")] = False
    cost: Annotated[int, Meta(ge=1, le=6), _said("Squares of movement, to enter one.")] = 1
    stops: Annotated[bool, _said("A step onto it uses up the move.", "Ends the move")] = False
    slides: Annotated[bool, _said("It carries a figure on, to its far side.")] = False
    leads: Annotated[bool, _said("To the squares that the quest gives it.", "Leads elsewhere")] = (
        False
    )
    sight: Annotated[
        int, Meta(ge=0, le=20), _said("The furthest that one sees in or through it; 0 for clear.")
    ] = 0
    lamps_help: Annotated[bool, _said("Light drives it back, as it does not fog.")] = True
    moves: Annotated[int, Meta(ge=0, le=30), _said("Squares that it moves each round.")] = 0
    move_dice: Annotated[int, Meta(ge=0, le=4), _said("Red dice, added to that.")] = 0
    course: Annotated[
        Literal["straight", "drifts", "hunts"],
        _said("The way that it faces, the way that a die says, or after the nearest figure."),
    ] = "straight"
    at_wall: Annotated[
        Literal["stops", "turns", "goes"], _said("When it can go no further.", "At a wall")
    ] = "stops"

    @once
    def is_moving(self) -> bool:
        return bool(self.moves or self.move_dice)

    @once
    def carries(self) -> bool:
        return self.slides or self.leads

    def check(self) -> Iterator[str]:
        if self.blocks + self.stops + self.slides + self.leads > 1:
            yield "give only one of: blocks, stops, slides, leads"
        if self.carries and self.is_moving:
            yield "terrain that slides or leads elsewhere cannot move"


class TrapKind(Fixture, frozen=True, kw_only=True):
    rule: Name = "HQ-X-21"
    abilities: dict[str, TrapAbility] = field(default_factory=dict)  # type: ignore[assignment]
    role: Annotated[
        PrintedTrap | None, _said("It first does what this printed trap does.", "Works as")
    ] = None
    find: Annotated[Literal["search", "sight", "never"], _said("What shows it.", "Found by")] = (
        "search"
    )
    find_if: Annotated[
        Conditions, _said("A search finds it only then. Rolls are secret.", "Found only if")
    ] = ()
    jump: Annotated[bool, Meta(title="Can be jumped")] = True
    jump_if: Annotated[Conditions, _said("In place of the combat die.", "A jump clears it if")] = ()
    disarm: Annotated[
        Literal["skilled", "anyone", "nobody"], _said("Who may try.", "Disarmed by")
    ] = "skilled"
    disarm_if: Annotated[Conditions, _said("In place of the combat die.", "Disarmed if")] = ()
    hits_all: Annotated[bool, _said("Every figure on any of its squares.")] = False
    stays: Annotated[bool, _said("It is still armed after it has sprung.", "Stays armed")] = False
    ends_turn: Annotated[bool, Meta(title="Ends the turn")] = True

    @once
    def is_in_furniture(self) -> bool:
        return self.role == "furniture"

    def check(self) -> Iterator[str]:
        tests = (*self.find_if, *self.jump_if, *self.disarm_if)
        yield from filter(None, (each.check() for each in tests))
        if not self.role and not self.derived.listeners.get("sprung"):
            yield "a trap needs a role, or an ability for when it is sprung"
        if self.role and (self.stays or not self.ends_turn):
            yield "with a role, the printed rule says whether it stays and ends the turn"
        if any(
            {"skulls", "test", "target_test", "beats"} & {*each.subjects} for each in self.find_if
        ):
            yield "to call for dice would give the trap away: use roll, which is secret here"


class DoorKind(Fixture, frozen=True, kw_only=True):
    rule: Name = "HQ-X-22"
    abilities: dict[str, DoorAbility] = field(default_factory=dict)  # type: ignore[assignment]
    strength: Annotated[
        int, Meta(ge=0, le=6), _said("The skulls that a hero's attack dice must show.")
    ] = 0
    opens_if: Annotated[Conditions, Meta(title="Opens only if")] = ()
    cost: Annotated[
        Literal["free", "action"], _said("A free try is made once a turn.", "A try costs")
    ] = "free"

    def check(self) -> Iterator[str]:
        return filter(None, (each.check() for each in self.opens_if))


class PieceKind(Fixture, frozen=True, kw_only=True):
    rule: Name = "HQ-X-22"
    abilities: dict[str, PieceAbility] = field(default_factory=dict)  # type: ignore[assignment]
    width: Annotated[int, Meta(ge=1, le=16), _said("When it faces north or south.")] = 1
    depth: Annotated[int, Meta(ge=1, le=16)] = 1
    blocks: Annotated[bool, Meta(title="Cannot be crossed")] = True
    role: Annotated[
        Literal["chest", "stairs", "gateway"] | None,
        _said("A chest opens from its front, heroes start on stairs, a gateway faces its wall."),
    ] = None
    body: Annotated[int, Meta(ge=0, le=99), _said("With none, it cannot be broken.")] = 0
    defend: Annotated[int, Meta(ge=0, le=20), _said("It blocks as a monster does.")] = 0

    def size(self, facing: Facing | None) -> tuple[int, int]:
        turned = facing in ("east", "west")
        return (self.depth, self.width) if turned else (self.width, self.depth)

    @once
    def power(self) -> PieceAbility | None:
        """What a hero beside it may choose to do."""
        return next((each for each in self.abilities.values() if each.when == "chosen"), None)

    def check(self) -> Iterator[str]:
        if self.derived.listeners.get("chosen", [])[1:]:
            yield 'a piece has at most one ability that is chosen: for several, use "choose"'
        if self.derived.listeners.get("broken") and not self.body:
            yield "only a piece with a body can be broken"
        if self.body and self.role == "stairs":
            yield "stairs cannot be broken"
