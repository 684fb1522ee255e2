"""The kinds of terrain, trap, door and furniture that an import gives a quest as its own."""

from collections.abc import Iterable
from importlib.resources import files

from msgspec.structs import replace

from undercroft.core.content.entry import Data
from undercroft.core.files import reading
from undercroft.core.files.text import slug
from undercroft.formats.maps.icons import Icon
from undercroft.games.heroquest.scenario import script
from undercroft.games.heroquest.scenario.own_fixtures import OwnDoor, OwnPiece, OwnTerrain, OwnTrap
from undercroft.games.heroquest.scenario.schema import Door, Patch, Piece, Quest, Trap

_MOST_LABELS = 200


class _Kinds(Data, frozen=True):
    terrain_kinds: tuple[OwnTerrain, ...]
    trap_kinds: tuple[OwnTrap, ...]
    door_kinds: tuple[OwnDoor, ...]
    piece_kinds: tuple[OwnPiece, ...]


OURS = reading.build(reading.parse((files(__package__) / "kinds.toml").read_text("utf-8")), _Kinds)
_USERS: dict[str, type[Patch | Trap | Door | Piece]] = {
    "terrain_kinds": Patch,
    "trap_kinds": Trap,
    "door_kinds": Door,
    "piece_kinds": Piece,
}


def with_ours(quest: Quest) -> Quest:
    """Beside any that it has, which count first. `without_unused` tidies up afterwards."""
    lists = {
        key: tuple({it.id: it for it in (*getattr(OURS, key), *getattr(quest, key))}.values())
        for key in _USERS
    }
    return replace(quest, **lists)


def with_label(quest: Quest, icon: Icon, art: str = "map-curio") -> tuple[Quest, str]:
    """A kind of scenery under this icon's name, and its id."""
    name = icon.name if len(quest.terrain_kinds) < _MOST_LABELS else "Something else"
    kind = OwnTerrain(id=slug(f"scenery {name}"), name=name.capitalize(), art=art)
    return adding(quest, [kind]), kind.id


def adding(quest: Quest, terrain: Iterable[OwnTerrain]) -> Quest:
    kinds = {each.id: each for each in quest.terrain_kinds}
    for each in terrain:
        kinds.setdefault(each.id, each)
    return replace(quest, terrain_kinds=tuple(kinds.values()))


def without_unused(quest: Quest) -> Quest:
    parts = [part for _, part in script.parts("", quest)]
    lists = {}
    for key, user in _USERS.items():
        used = {part.kind for part in parts if isinstance(part, user)}
        idle = {each.id for each in getattr(OURS, key)} - used
        lists[key] = tuple(each for each in getattr(quest, key) if each.id not in idle)
    return replace(quest, **lists)
