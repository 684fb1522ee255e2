"""A warband, exactly as its TOML file has it."""

from typing import Annotated, Literal

from msgspec import Meta

from undercroft.core.content.entry import Data
from undercroft.games.warcry.entries import Profile, Status
from undercroft.games.warcry.vocabulary.ability import Ability

VERSION = 2

ARTS = (
    *("champion", "brute", "shield", "spear", "blade", "archer", "mage", "ghost", "wraith-lord"),
    *("flier", "beast", "swarm", "axe", "reaper", "minion"),
)


class Member(Profile, frozen=True, kw_only=True):
    faction: str = ""  # its name, if not the warband's
    alliance: str = ""  # likewise
    count: Annotated[int, Meta(ge=0, le=15)] = 1  # 0 keeps it on the list for the builder
    leader: bool = False


class Warband(Data, frozen=True, kw_only=True):
    """It needs no pack but the base one, so it outlasts any that its fighters came from."""

    version: int
    game: Literal["warcry"]
    kind: Literal["warband", "fighters"]  # the second is only a list to build warbands from
    name: str
    faction: str = ""
    alliance: str = ""
    story: str = ""
    fighters: tuple[Member, ...]
    # For the fighters of its own faction, or that name theirs.
    abilities: dict[str, Ability] = {}  # noqa: RUF012
    statuses: dict[str, Status] = {}  # noqa: RUF012
