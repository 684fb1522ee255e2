"""What a playtest counts, in any game. A watcher reads it off the events, beside the rules."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from undercroft.core.engine.events import Entry, Event
from undercroft.core.screen.scene import Shape

Spot = tuple[int, int, int]  # a board's number, and the square of its scene
Facet = Literal["side", "figure", "cause", "level", "room", "trap", "square", "secret"]
Key = tuple[Facet, str, Spot | None]  # what is counted: its kind, its name and where it is


@dataclass
class Facts:
    """Of one game, or the sum of many. No key is particular to one game, so sums stay small."""

    damage: Counter[Key] = field(default_factory=Counter)
    deaths: Counter[Key] = field(default_factory=Counter)
    traffic: Counter[Spot] = field(default_factory=Counter)
    sprung: Counter[Key] = field(default_factory=Counter)
    missed: Counter[Key] = field(default_factory=Counter)  # what the game ended without finding
    gold: int = 0

    def hurt(self, keys: Sequence[Key], amount: int) -> None:
        for key in keys:
            self.damage[key] += amount

    def add(self, other: "Facts") -> None:
        self.damage.update(other.damage)
        self.deaths.update(other.deaths)
        self.traffic.update(other.traffic)
        self.sprung.update(other.sprung)
        self.missed.update(other.missed)
        self.gold += other.gold

    def forget_squares(self) -> None:
        self.traffic.clear()
        for counts in (self.damage, self.deaths):
            for key in [key for key in counts if key[0] == "square"]:
                del counts[key]


def side(name: str) -> Key:
    return "side", name, None


def blow(victims: str, figure: str, cause: str, spot: Spot) -> list[Key]:
    """What every wound and death of a player's figure is counted under."""
    return [side(victims), ("figure", figure, None), ("cause", cause, None), ("square", "", spot)]


class Watcher(Protocol):
    """Made from a game's opening state, which it reads as play changes it, and never writes."""

    needs_walks: bool  # for more than `traffic`

    def see(self, entry: Entry[Event]) -> None: ...

    def close(self) -> Facts: ...


@dataclass(frozen=True, kw_only=True)
class Statistics:
    watch: Callable[[Any], Watcher]
    endings: Mapping[str, str]  # each `Outcome.reason` in words
    figure: str  # what a player's figure is called
    damage: str  # what it loses
    has_gold: bool = True
    # The sides that the rules play by themselves, each with the option that seats a bot there.
    seated_by: Mapping[str, str] = field(default_factory=dict)
    # If each game builds its own map: the name and shapes of each board of a finished state.
    built: Callable[[Any], Sequence[tuple[str, Sequence[Shape]]]] | None = None
