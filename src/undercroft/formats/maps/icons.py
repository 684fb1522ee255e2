"""What an icon is to us, by its id."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from undercroft.core.content.entry import Data
from undercroft.formats import bestiary
from undercroft.games.heroquest.board import OPPOSITE, XY, Facing
from undercroft.games.heroquest.scenario.schema import Breed

_MAX_NAME = 40
_MAX_SIDE = 16
_WORD = re.compile(r"[0-9]+x[0-9]+|[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|[0-9]+")
_PACKS = re.compile(
    r".*[.:/\\](?=\w)|^(?:dwarfquest|advancedheroquest|spaceshipcorridor)(?=\w{3})", re.I
)
_VARIANT = re.compile(r"alt(?:ernat(?:iv)?e)?|eu|us|hq|[0-9]+|[a-z]")
_SIZE = re.compile(r"([1-9][0-9]?)x([1-9][0-9]?)")
_LABEL = re.compile(r"letter[a-z]|number[0-9]{1,2}(?:-[0-9]{1,2})?")
_QUARTER: dict[Facing, Facing] = {
    "south": "east",
    "east": "north",
    "north": "west",
    "west": "south",
}


class Meaning(Data, frozen=True, kw_only=True):
    size: tuple[int, int] = (1, 1)
    drawn: Literal["", "behind", "upright"] = ""
    block: bool = False
    hero: bool = False
    arrow: bool = False
    piece: str = ""
    door: Literal["", "shut", "open", "secret", "in", "out", "both"] = ""
    door_kind: str = ""
    trap: str = ""
    joins: bool = False
    terrain: str = ""
    points: bool = False  # its terrain is drawn turned
    crash: bool = False  # what rolls is meant to end here
    way: str = ""
    room: str = ""
    rift: str = ""
    also: tuple[str, ...] = ()
    # These are worked out, and not in the table.
    monster: Breed | str = ""  # a stand-in, or a printed kind
    scenery: bool = False

    def facing(self, rotation: Facing) -> Facing:
        turns = {"behind": OPPOSITE, "upright": _QUARTER}.get(self.drawn)
        return turns[rotation] if turns else rotation


TABLE = msgspec.toml.decode(
    (files(__package__) / "icons.toml").read_bytes(), type=dict[str, Meaning]
)
_IDS = {other: id_.lower() for id_, each in TABLE.items() for other in (id_.lower(), *each.also)}
_MEANINGS = {id_.lower(): each for id_, each in TABLE.items()}


class Icon(NamedTuple):
    id: str  # HeroScribe's, in lower case
    at: XY  # its top left square, which may be off the board
    rotation: Facing
    where: str
    name: str  # its id as words
    meaning: Meaning

    @classmethod
    def of(cls, given: str, at: XY, rotation: Facing, where: str) -> "Icon":
        id_, name, meaning = identified(given)
        return cls(id_, at, rotation, where, name, meaning)

    @property
    def is_turned(self) -> bool:
        return self.rotation in ("east", "west")

    @property
    def facing(self) -> Facing:
        return self.meaning.facing(self.rotation)

    @property
    def size(self) -> tuple[int, int]:
        width, depth = self.meaning.size
        return (depth, width) if self.is_turned else (width, depth)

    @property
    def letter(self) -> str:
        return self.id[-1].upper() if re.fullmatch("letter[a-z]", self.id) else ""

    @property
    def numbers(self) -> list[int]:
        is_one = self.id.startswith("number") and _LABEL.fullmatch(self.id)
        return [int(each) for each in re.findall("[0-9]+", self.id)] if is_one else []


@lru_cache(maxsize=1024)
def identified(given: str) -> tuple[str, str, Meaning]:
    """Its usual id, its name and what it is. One that is not listed goes by its last word."""
    bare = _PACKS.sub("", given.strip()[-200:])
    if _LABEL.fullmatch(bare.lower()):
        return bare.lower(), f"{bare[:6].title()} {bare[6:].upper()}", Meaning()
    words = [each.lower() for each in _WORD.findall(bare)] or ["thing"]
    whole, size = "".join(words), _SIZE.search(bare)
    while words[1:] and not _listed("".join(words)) and _is_variant(words[-1]):
        words.pop()
    name = " ".join(words).title()[:_MAX_NAME].strip()
    plain = re.sub(r"alt$|[0-9]+x[0-9]+$", "", "".join(words))
    id_, meaning = _listed(whole) or _listed(plain) or _guessed(words, plain, name, bare.islower())
    if size and (meaning.terrain or meaning.scenery) and whole not in _MEANINGS:
        width, depth = (min(int(each), _MAX_SIDE) for each in size.groups())
        meaning = replace(meaning, size=(width, depth))
    return id_, name, meaning


def is_listed(id_: str) -> bool:
    return id_ in _IDS


def _is_variant(word: str) -> bool:
    return bool(_VARIANT.fullmatch(word) or _SIZE.fullmatch(word))


def _listed(key: str) -> tuple[str, Meaning] | None:
    if monster := bestiary.listed(key):
        is_large = isinstance(monster, Breed) and monster.large
        return key, Meaning(monster=monster, size=(2, 1) if is_large else (1, 1))
    return (_IDS[key], _MEANINGS[_IDS[key]]) if key in _IDS else None


def _guessed(words: list[str], key: str, name: str, is_run_on: bool) -> tuple[str, Meaning]:
    """A Goblin with Axe is a goblin, and a Goblin Banner is not."""
    head = words[: next((n for n, it in enumerate(words) if n and it in ("of", "with")), None)]
    if words[1:] or not is_run_on:
        endings = ["".join(head[n:]) for n in range(len(head))]
    else:  # some programs' ids have no capitals to part their words
        endings = [key[n:] for n in range(max(len(key) - 3, 1))]
    for ending in endings:
        if breed := bestiary.described(ending, key, name):
            return key, Meaning(monster=breed)
        if ending in _IDS and not (meaning := _MEANINGS[_IDS[ending]]).room:
            return _IDS[ending], replace(meaning, way=key) if meaning.way else meaning
    return key, Meaning(scenery=True)
