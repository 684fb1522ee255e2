"""A quest's own kinds of terrain, trap, door and furniture: as a pack's, but for their lists."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar, get_args

from msgspec import Meta, defstruct
from msgspec.structs import fields, replace

from undercroft.core.content.entry import names
from undercroft.core.content.laying import Sections, with_ability_ids
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.floor_entries import (
    DoorKind,
    Fixture,
    PieceKind,
    TerrainKind,
    TrapKind,
)
from undercroft.games.heroquest.vocabulary.floor_abilities import (
    DoorAbility,
    PieceAbility,
    TerrainAbility,
    TrapAbility,
)

F = TypeVar("F", bound=Fixture)


def _all_optional(kind: type[F]) -> type[F]:
    """Each key of its sort is None until it is given, so that a usual value can overrule `like`."""
    keys = [each for each in fields(kind) if each.name not in Fixture.__struct_fields__]
    return defstruct(
        kind.__name__,
        [(each.name, _optional(each.type), None) for each in keys],
        bases=(kind,),
        module=kind.__module__,
        frozen=True,
        kw_only=True,
    )  # type: ignore[return-value]


def _optional(hint: Any) -> Any:
    """With its words outermost, where the forms look for them."""
    words = next((it for it in reversed(get_args(hint)) if isinstance(it, Meta)), Meta())
    return Annotated[hint | None, Meta(title=words.title, description=words.description)]


@_all_optional
class OwnTerrain(TerrainKind, frozen=True, kw_only=True):
    like: Annotated[str, names("terrain")] = ""
    abilities: tuple[TerrainAbility, ...] = ()  # type: ignore[assignment]


@_all_optional
class OwnTrap(TrapKind, frozen=True, kw_only=True):
    like: Annotated[str, names("traps")] = ""
    abilities: tuple[TrapAbility, ...] = ()  # type: ignore[assignment]


@_all_optional
class OwnDoor(DoorKind, frozen=True, kw_only=True):
    like: Annotated[str, names("doors")] = ""
    abilities: tuple[DoorAbility, ...] = ()  # type: ignore[assignment]


@_all_optional
class OwnPiece(PieceKind, frozen=True, kw_only=True):
    like: Annotated[str, names("furniture")] = ""
    abilities: tuple[PieceAbility, ...] = ()  # type: ignore[assignment]


# By a pack's section: the quest's key, and the entry's type.
SECTIONS: dict[str, tuple[str, type[Fixture]]] = {
    "terrain": ("terrain_kinds", TerrainKind),
    "traps": ("trap_kinds", TrapKind),
    "doors": ("door_kinds", DoorKind),
    "furniture": ("piece_kinds", PieceKind),
}


def entries(packs: Catalogue, lists: Sequence[Sequence[Fixture]]) -> Sections:
    """From a quest's lists, in the order of `SECTIONS`. A section with none is left out."""
    return {
        section: {it.id: _entry(section, it, getattr(packs, section).get(it.like)) for it in own}
        for section, own in zip(SECTIONS, lists, strict=True)
        if own
    }


def _entry(section: str, own: Any, like: Fixture | None) -> Fixture:
    """Whatever it leaves out is as in the entry that it is like."""
    model = like or SECTIONS[section][1]()
    given = {f.name: it for f in fields(own) if (it := getattr(own, f.name)) != f.default}
    held = {key: replace(each, name="") for key, each in model.abilities.items()}
    held |= {str(number): each for number, each in enumerate(own.abilities, 1)}
    name = own.name or own.id.replace("-", " ").capitalize()
    changes = given | {"id": own.id, "name": name, "plural": own.plural, "abilities": held}
    made: Fixture = with_ability_ids(replace(model, **changes))
    return made
