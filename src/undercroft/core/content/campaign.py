"""What a game exports if its heroes go on from one quest to the next."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from undercroft.core.content.branching import Branch
from undercroft.core.engine.game import Setup
from undercroft.core.screen.message import Text


class Member(Struct, frozen=True):
    """One of a party, between quests."""

    name: Text
    art: str
    gold: int
    gear: dict[Text, int]  # how many, by name
    status: Text = ""  # set if he cannot set out as he is
    hurts: tuple[Text, ...] = ()  # those that last from quest to quest: "Lost a leg"
    seat: str = ""  # set if he keeps that seat from quest to quest


@dataclass(frozen=True, kw_only=True)
class Campaign:
    carry: Callable[[Any], str]  # a finished state's party, for `Setup.party`
    members: Callable[[str], list[Member]]  # of a `Setup.party`; raises BadInput
    repeatable: bool  # a quest's treasure is new each time, so a party gains by winning it again
    is_green: Callable[[str], bool] = lambda _: False  # new heroes would be just the same
    flags: Callable[[Any], Mapping[str, int]] = lambda _: {}  # of a finished state


class Homecoming(NamedTuple):
    """What a finished game leaves."""

    setup: Setup  # with the party and its flags as they now are
    is_won: bool
    ways: tuple[Branch, ...]  # the scenario's branches that are open
