"""The generator's words and figures, read from the base pack's generator/."""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from undercroft.core.content.generating import Difficulty, Length
from undercroft.games.heroquest.catalogue import BASE_PACK
from undercroft.games.heroquest.scenario.schema import Breed

Lines = tuple[str, ...]  # one is picked, and its {slots} are filled by the Story


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Size(_Table, frozen=True, kw_only=True):
    rooms: int  # without the vault
    board: tuple[int, int]
    short_cut: bool
    traps: int
    flasks: int
    reward: int
    threat: dict[Difficulty, int]


class Level(_Table, frozen=True, kw_only=True):
    attack: int  # the villain's, as are the next three
    defend: int
    body: int
    spells: int
    traps: int  # added to the length's, as are the flasks
    flasks: int
    gold: int  # per cent
    strangers: int  # per cent of the threat, if the monsters are a pack's
    prizes: Lines


class Villain(_Table, frozen=True, kw_only=True):
    kind: str
    role: str
    spells: Lines = ()  # the mildest first


class Faction(_Table, frozen=True, kw_only=True):
    id: str
    folk: str
    ranks: Lines  # the first is the wandering monster
    breeds: tuple[Breed, ...] = ()
    threat: int  # per cent
    villains: tuple[Villain, ...]
    names: dict[Literal["he", "she"], Lines]
    epithets: Lines
    wardens: Lines
    sites: Lines
    troubles: Lines
    halls: Lines
    taunts: Lines
    ambushes: Lines
    reliefs: Lines


class Errand(_Table, frozen=True, kw_only=True):
    kind: Literal["slay", "fetch", "rescue", "flag", "escape", "clear"]
    threat: int  # per cent
    titles: Lines
    charges: Lines
    endings: Lines
    goal: str = ""
    sight: str = ""  # in the lair
    deed: str = ""  # as it is done
    subjects: tuple[dict[str, str], ...] = ({},)  # more slots


class Gear(_Table, frozen=True, kw_only=True):
    item: str
    text: str


class Purpose(_Table, frozen=True, kw_only=True):
    """What a room is for. Its words may speak of the first of its pieces, which is always there."""

    id: str
    factions: Lines = ()  # none: any
    pieces: Lines = ()
    keepers: Lines = ()  # the monsters that are most at home in it
    sights: Lines
    coins: str
    flask: str
    gear: Gear | None = None


class Lock(_Table, frozen=True, kw_only=True):
    name: str
    door: str
    sight: str


class Lever(_Table, frozen=True, kw_only=True):
    door: str
    ask: str
    done: str


class Vault(_Table, frozen=True, kw_only=True):
    sight: str
    find: str


class Props(_Table, frozen=True, kw_only=True):
    stairs: str
    chest: str
    throne: str
    for_errand: dict[str, str]
    centrepieces: Lines
    flask: str
    needle: str
    traps: tuple[Lines, ...]
    passing_trap: str


class Tables(_Table, frozen=True, kw_only=True):
    lengths: dict[Length, Size]
    difficulties: dict[Difficulty, Level]
    props: Props
    threats: dict[str, int]
    furniture: dict[str, int]
    factions: tuple[Faction, ...]
    strangers: Faction
    stranger: str
    errands: tuple[Errand, ...]
    towns: Lines
    patrons: Lines
    leaders: Lines
    purposes: tuple[Purpose, ...]
    arrivals: Lines
    falls: Lines
    draughts: Lines
    trap_signs: dict[str, Lines]
    needles: Lines
    finds: Lines
    hoards: Lines
    ways_home: Lines
    vaults: tuple[Vault, ...]
    locks: tuple[Lock, ...]
    levers: tuple[Lever, ...]


@cache
def tables() -> Tables:
    found: dict[str, Any] = {}
    for name in ("balance", "factions", "errands", "rooms", "devices"):
        found |= msgspec.toml.decode((BASE_PACK / "generator" / f"{name}.toml").read_bytes())
    return msgspec.convert(found, Tables)
