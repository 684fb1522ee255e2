"""The monsters and spells that community quests name, in lower case and without spaces."""

from importlib.resources import files

import msgspec
from msgspec.structs import asdict, replace

from undercroft.core.content.entry import Data
from undercroft.core.files.text import slug
from undercroft.formats.printed import BASE
from undercroft.games.heroquest.scenario.schema import Breed, Stats

RANGES = {"move": (0, 30), "attack": (0, 20), "defend": (0, 20), "body": (1, 99), "mind": (0, 20)}
MOST_BREEDS = 100


class _Build(Data, frozen=True):
    art: str
    stats: Stats
    icons: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    words: tuple[str, ...] = ()


class _Table(Data, frozen=True):
    wandering: str
    unknown: str
    not_in_heroscribe: tuple[str, ...]
    aliases: dict[str, str]
    other_names: dict[str, str]
    other_spells: dict[str, str]
    builds: dict[str, _Build]


_TABLE = msgspec.toml.decode(
    (files("undercroft.formats.maps") / "monsters.toml").read_bytes(), type=_Table
)
_PRINTED = {kind.replace("-", ""): kind for kind in BASE.monsters}
_PRINTED |= {other: _PRINTED[usual] for other, usual in _TABLE.aliases.items()}
_NAMES = {icon: name for it in _TABLE.builds.values() for icon, name in it.icons.items()}
_SPECIES = {icon.lower(): name for icon, name in _NAMES.items()}
_BUILDS = {icon.lower(): build for build in _TABLE.builds.values() for icon in build.icons}
_WORDS = {word: build for build in _TABLE.builds.values() for word in build.words}

HEROSCRIBES = {name: id_ for id_, name in _NAMES.items() if id_ not in _TABLE.not_in_heroscribe}
WANDERING = _TABLE.wandering
OTHER_NAMES = _TABLE.other_names
SPELLS = {spell.replace("-", ""): spell for spell in BASE.chaos_spells} | _TABLE.other_spells
BESTIARY = {key: Stats(kind=kind) for key, kind in _PRINTED.items()} | {
    icon: replace(build.stats, species=_SPECIES[icon]) for icon, build in _BUILDS.items()
}


def listed(icon: str) -> Breed | str | None:
    """A printed kind, or a stand-in."""
    build = _BUILDS.get(icon)
    return _stand_in(build, icon, _SPECIES[icon]) if build else _PRINTED.get(icon)


def described(word: str, icon: str, name: str) -> Breed | None:
    """A stand-in for an icon that is not listed, if this word of its id is a monster's."""
    if icon in OTHER_NAMES and isinstance(usual := listed(OTHER_NAMES[icon]), Breed):
        return usual
    if kind := _PRINTED.get(word):
        return Breed(id=slug(name), kind=kind, species=name, icon=icon)
    build = _BUILDS.get(word) or _WORDS.get(word)
    return _stand_in(build, icon, name) if build else None


def unknown(icon: str, name: str) -> Breed:
    return _stand_in(_TABLE.builds[_TABLE.unknown], icon, name)


def traits_of(breed: Breed) -> tuple[str, ...]:
    """Those that it has as a stand-in, and not from a note."""
    return next((it.stats.traits for it in _TABLE.builds.values() if it.art == breed.art), ())


def _stand_in(build: _Build, icon: str, name: str) -> Breed:
    stats = asdict(replace(build.stats, species=name))
    return Breed(id=slug(name), art=build.art, icon=icon, **stats)


class Breeds:
    """The stand-ins of one quest."""

    def __init__(self) -> None:
        self.breeds: dict[str, Breed] = {}
        self.places: dict[str, str] = {}  # where each is first met

    def kind_of(self, monster: Breed | str, where: str) -> str:
        if isinstance(monster, str):
            return monster
        if monster.id not in self.breeds and len(self.breeds) >= MOST_BREEDS:
            monster = unknown("stranger", "Stranger")
        self.breeds.setdefault(monster.id, monster)
        self.places.setdefault(monster.id, where)
        return monster.id
