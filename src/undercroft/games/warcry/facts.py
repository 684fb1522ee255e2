"""A battle's events as the facts that a playtest counts. Its squares are an inch across."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist, floor

from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.facts import Facts, Key, Spot, Statistics, blow
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.scene import names, shapes
from undercroft.games.warcry.state import State, Who
from undercroft.space.plane import Point

_STRIDE = 0.5  # inches between the points at which a path is looked at
_HAZARDS = {
    "WC-FAL-1": "Impact",
    "WC-FEA-2": "Cursed caskets",
    "WC-TWI-5": "A trapped door",
    "WC-TER-2": "Deadly terrain",
}
_FALLS = {
    "pit": "A move into the lava",
    "fall": "A fall from an edge",
    "push": "A push over an edge",
    "collapse": "A bridge's collapse",
}


def _spot(point: Point) -> Spot:
    x, y = shapes.to_screen(point)
    return 0, floor(x), floor(y)


def _crossed(path: Sequence[Point]) -> Iterator[Spot]:
    for (x, y), (to_x, to_y) in pairwise(path):
        steps = ceil(dist((x, y), (to_x, to_y)) / _STRIDE)
        for step in range(1, steps + 1):
            yield _spot((x + (to_x - x) * step / steps, y + (to_y - y) * step / steps))


class _Watcher:
    def __init__(self, state: State) -> None:
        self._state = state
        self._facts = Facts()
        self._attacker = self._ability = ""  # the latest; a reaction counts as an ability
        self._blows: dict[str, list[Key]] = {}  # the last that each fighter took

    def see(self, entry: Entry[Event]) -> None:
        facts = self._facts
        match event := entry.event:
            case ev.Moved():
                facts.traffic.update(dict.fromkeys(_crossed(event.path), 1))
            case ev.Attacked():
                self._attacker = self._name(event.who)
            case ev.AbilityUsed():
                self._ability = f"{event.name} (ability)"
            case ev.Reacted():
                self._ability = f"{event.name} (reaction)"
            case ev.Damaged():
                hazard = _HAZARDS.get(entry.rule, "")
                dealer = self._attacker if entry.rule == "WC-ATK-5" else self._ability
                keys = self._blow(event.who, hazard or dealer, hazard)
                self._blows[event.who.id] = keys
                facts.hurt(keys, event.amount)
                facts.sprung.update(key for key in keys if key[0] == "trap")
            case ev.TakenDown(cause="damage") if event.who.id in self._blows:
                facts.deaths.update(self._blows[event.who.id])
            case ev.TakenDown():
                hazard = _FALLS.get(event.cause, "")
                facts.deaths.update(self._blow(event.who, hazard or self._ability, hazard))
                facts.sprung["trap", hazard, None] += bool(hazard)

    def close(self) -> Facts:
        return self._facts

    def _name(self, who: Who) -> str:
        fighter = self._state.fighter(who.id)
        return f"{names.side(who.seat)} {fighter.profile.name if fighter else who.name}"

    def _blow(self, who: Who, cause: str, hazard: str) -> list[Key]:
        fighter = self._state.fighter(who.id)
        assert fighter
        keys = blow(who.seat, self._name(who), cause, _spot(fighter.at))
        return [*keys, ("trap", hazard, None)] if hazard else keys


STATISTICS = Statistics(
    watch=_Watcher,
    endings={name: title for name, (title, _) in names.VICTORIES.items()},
    figure="fighter",
    damage="Wounds",
    has_gold=False,
)
