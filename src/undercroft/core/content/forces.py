"""What a game exports if each player brings a force: a warband, or the like.

A list of fighters, from which forces are built, is read and kept as a force is, but never played.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from undercroft.core.files.problems import Problem
from undercroft.core.files.text import slug
from undercroft.core.screen.message import Text


class Summary(Struct, frozen=True):
    name: str
    story: str
    factions: tuple[str, ...]
    points: int
    size: int
    is_list: bool


class Recruit(Struct, frozen=True):
    """A fighter that the builder offers."""

    key: str
    name: str
    faction: str
    points: int
    lines: tuple[Text, ...]  # its profile, in words
    is_ally: bool
    may_lead: bool
    art: str


class Picks(Struct, frozen=True):
    """What has been chosen for a force, as the builder's form has it."""

    name: str
    faction: str
    counts: dict[str, int]  # by the recruit's key
    leader: str = ""


@dataclass(frozen=True, kw_only=True)
class Forces:
    """Where a sequence of forces is taken, it is the player's library, the newest first."""

    noun: Text
    points: int  # the most that one may cost
    common_abilities: str  # the id of the rule that gives what every fighter may use
    built_in: Callable[[], Mapping[str, Any]]
    read: Callable[[str], Any]  # from the game's own TOML; raises BadInput
    write: Callable[[Any], str]
    check: Callable[[Any], list[Problem]]  # one with an error cannot be played
    barred: Callable[[Any, Any], Sequence[Text]]  # why a force cannot play a scenario
    summary: Callable[[Any], Summary]
    outline: Callable[[Any], list[dict[str, Any]]]  # its `fighters` in `undercroft check --json`
    factions: Callable[[Sequence[Any]], list[str]]
    recruits: Callable[[str, Sequence[Any], Any], list[Recruit]]  # last, the one edited or None
    abilities: Callable[[Any], Sequence[tuple[Text, Text]]]  # a force's own: a heading and its text
    picks: Callable[[Any], Picks]
    assemble: Callable[[Picks, Sequence[Any], Any], Any]  # likewise

    def ready(self, word: str) -> Any:
        """A built-in one by its id, or a pack's with or without its prefix; else None."""
        found, id_ = self.built_in(), slug(word)
        return found.get(id_) or next((f for k, f in found.items() if k.endswith(f":{id_}")), None)
